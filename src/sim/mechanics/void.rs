//! Void: a gap in the floor that only flames cross.

use super::Mechanic;
use crate::sim::floor::{Floor, Mover};

pub(super) struct Void;

impl Mechanic for Void {
    fn bars(&self, floor: Floor, _: Mover) -> bool {
        floor == Floor::Void
    }
}
