//! The budget of a search. It is counted in steps and not in time, so that games can be repeated.

use std::cell;

/// What a search has left. A step is one forecast, or one search for routes.
pub(crate) struct Steps(cell::Cell<u32>);

impl Steps {
    pub fn new(count: u32) -> Self {
        Self(count.into())
    }

    pub fn left(&self) -> u32 {
        self.0.get()
    }

    /// Takes a step, unless there is none left.
    pub fn take(&self) -> Option<()> {
        self.0.set(self.left().checked_sub(1)?);
        Some(())
    }
}
