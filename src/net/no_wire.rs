//! What stands in for `wire` in a build without the feature `online`, so that the window needs no
//! second version of itself.

use super::{Invitation, Reach, Trouble, link::Link};

pub(super) enum Door {}

pub(crate) enum Nearby {}

fn left_out<T>() -> Result<T, Trouble> {
    Err(Trouble::Network("this build has no online play (the `online` feature)".into()))
}

pub(super) fn open(_: &Reach, _: u64) -> Result<(Invitation, Door), Trouble> {
    left_out()
}

pub(super) fn dial(_: &Invitation) -> Result<Box<dyn Link>, Trouble> {
    left_out()
}

impl Door {
    pub fn next_caller(&mut self) -> Option<Box<dyn Link>> {
        match *self {}
    }
}

impl Nearby {
    pub fn look() -> Result<Self, Trouble> {
        left_out()
    }

    pub fn rooms(&mut self) -> Vec<Invitation> {
        match *self {}
    }
}
