//! Holes: a bomber who steps in dies, and a bomb that enters is gone.

use super::{Fate, Mechanic, Tell};
use crate::sim::{
    Cause, EventKind,
    config::{Checker, FloorKind, FloorOrder},
    field::{Bomb, Course},
    floor::{Floor, Mover},
};

pub(super) struct Holes;

impl Mechanic for Holes {
    fn make_floor(&self, order: &FloorOrder, _: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Hole).then_some(Floor::Hole)
    }

    fn kills(&self, floor: Floor) -> Option<Cause> {
        (floor == Floor::Hole).then_some(Cause::Fell)
    }

    fn bars(&self, floor: Floor, mover: Mover) -> bool {
        floor == Floor::Hole && !matches!(mover, Mover::Bomber | Mover::Bomb)
    }

    fn stirs_bombs(&self, floor: Floor) -> bool {
        floor == Floor::Hole
    }

    fn take_bomb(&self, floor: Floor, bomb: &mut Bomb, _: &Course, tell: Tell) -> Option<Fate> {
        (floor == Floor::Hole).then(|| {
            tell(bomb.cell, EventKind::Fizzled { bomb: bomb.id });
            Fate::Lost
        })
    }
}
