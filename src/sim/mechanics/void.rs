//! Void: a gap in the floor that only flames cross.

use super::Mechanic;
use crate::sim::{
    config::{Checker, FloorKind, FloorOrder},
    floor::{Floor, Mover},
};

pub(super) struct Void;

impl Mechanic for Void {
    fn make_floor(&self, order: &FloorOrder, _: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Void).then_some(Floor::Void)
    }

    fn bars(&self, floor: Floor, _: Mover) -> bool {
        floor == Floor::Void
    }
}
