//! A place in a list of turns, which time and the player move.

use crate::app::{
    input::Nav,
    ui::{El, Transport},
};

/// The bar's height, in art pixels.
pub(super) const BAR_HEIGHT: f32 = 15.0;
/// How many turns a press seeks while playing.
const LEAP: u64 = 5;

pub(super) struct Reel {
    /// The state that is shown, or that the turn being shown leads to.
    pub state: usize,
    /// How far that turn has got: at 1 it is done. It runs on while there is no next turn.
    pub progress: f32,
    /// `progress` a frame ago, so that a sound plays once.
    before: f32,
    pub transport: Transport,
}

impl Reel {
    pub fn new() -> Self {
        Self { state: 0, progress: 0.0, before: 0.0, transport: Transport::default() }
    }

    /// Plays on by `turns`, as far as the state `last`.
    pub fn advance(&mut self, turns: f32, last: usize) {
        self.before = self.progress;
        if self.transport.paused {
            self.progress = self.progress.max(1.0);
            self.before = self.progress;
            return;
        }
        // Time spent waiting for a turn is not made up for by skipping it.
        let waited = self.progress >= 1.0;
        self.progress += turns * self.transport.speed;
        while self.progress > 1.0 && self.state < last {
            (self.state, self.before) = (self.state + 1, 0.0);
            self.progress = if waited { 0.0 } else { self.progress - 1.0 };
        }
    }

    pub fn steer(&mut self, nav: &Nav, last: usize) {
        if let Some(state) = self.transport.steer(nav, self.state as u64, last as u64, LEAP) {
            (self.state, self.progress, self.before) = (last.min(state as usize), 1.0, 1.0);
        }
    }

    /// Whether the turn passed this point in this frame.
    pub fn passed(&self, point: f32) -> bool {
        (self.before..self.progress).contains(&point)
    }

    /// How far the turn is from `start` to `end`, from 0 to 1.
    pub fn between(&self, start: f32, end: f32) -> f32 {
        ((self.progress - start) / (end - start)).clamp(0.0, 1.0)
    }

    pub fn rests_on(&self, state: usize) -> bool {
        self.state == state && self.progress >= 1.0
    }

    pub fn bar(&self, nav: &Nav, last: usize, label: String) -> El {
        self.transport.bar(nav, (self.state as u64, last as u64), label, None)
    }
}
