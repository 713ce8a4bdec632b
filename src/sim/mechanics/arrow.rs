//! Arrows: they turn sliding bombs, and start resting ones. The sliding itself is the kick's.

use super::{Coast, Fate, Mechanic, Tell, collision::onward, kick::start_sliding};
use crate::sim::{
    EventKind, Floor,
    config::{Checker, FloorKind, FloorOrder},
    field::{Bomb, Course, Motion},
};

pub(super) struct Arrows;

impl Mechanic for Arrows {
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Arrow).then(|| Floor::Arrow { dir: order.dir(checker) })
    }

    fn stirs_bombs(&self, floor: Floor) -> bool {
        matches!(floor, Floor::Arrow { .. })
    }

    /// It only aims the bomb, and so comes before the kick in the list of mechanics.
    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        let Floor::Arrow { dir: arrow } = course.floors.at(bomb.cell) else { return None };
        match bomb.motion {
            Motion::Sliding { offset, by, halting, .. }
                if (-course.rules.kick.speed..=0).contains(&offset) =>
            {
                bomb.motion = Motion::Sliding { dir: arrow, offset, by, halting };
            }
            Motion::Resting
                if course.actors.iter().all(|actor| actor.cell() != bomb.cell)
                    && onward(bomb, bomb.cell, arrow, course).is_ok() =>
            {
                tell(bomb.cell, EventKind::Kicked { bomb: bomb.id, by: None, dir: arrow });
                start_sliding(bomb, arrow, None);
            }
            _ => {}
        }
        None
    }

    fn coast(&self, bomb: &Bomb, course: &Course) -> Option<Coast> {
        let Floor::Arrow { dir } = course.floors.at(bomb.cell) else { return None };
        let is_blocked = || onward(bomb, bomb.cell, dir, course).is_err();
        (bomb.motion == Motion::Resting && is_blocked()).then_some(Coast::BLOCKED)
    }
}
