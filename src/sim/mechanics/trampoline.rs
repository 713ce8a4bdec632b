//! Trampolines, and the jumps that they start.

use super::Mechanic;
use crate::{
    grid::{Cell, Dir},
    sim::{
        Transit, TransitKind,
        config::{Checker, FloorKind, FloorOrder},
        field::Course,
        floor::{Floor, Mover},
    },
};

const USUAL_TILES: u8 = 3;
const USUAL_SECONDS: f64 = 0.8;

pub(super) struct Trampolines;

impl Mechanic for Trampolines {
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Trampoline).then(|| Floor::Trampoline {
            distance: checker.whole(
                "distance",
                order.meaning.distance.unwrap_or(USUAL_TILES),
                1,
                32,
            ),
            frames: order.frames(USUAL_SECONDS, checker),
        })
    }

    fn bars(&self, floor: Floor, mover: Mover) -> bool {
        self.catches(floor) && matches!(mover, Mover::Bomb | Mover::Item)
    }

    fn catches(&self, floor: Floor) -> bool {
        matches!(floor, Floor::Trampoline { .. })
    }

    fn launch(&self, floor: Floor, cell: Cell, dir: Dir, course: &Course) -> Option<Transit> {
        let Floor::Trampoline { distance, frames } = floor else { return None };
        Some(Transit::jump(cell, dir, distance, frames.into(), course))
    }

    /// A jump comes down where a punched bomb could, items and actors aside, or back where it
    /// began. Another trampoline throws it on, and from anything else it hops a tile.
    fn arrive(&self, jump: &mut Transit, course: &Course) {
        if jump.kind != TransitKind::Jump {
            return;
        }
        let (over, map) = (jump.to, course.tiles);
        let (floor, is_free) = (course.floors.at(over), !course.is_filled(over));
        if is_free && (over == jump.origin || floor.admits(Mover::Bomb)) {
            return;
        }
        // By now it has tried every tile that it ever will.
        if jump.hops >= 2 * map.width().max(map.height()) as u32 {
            jump.to = jump.origin;
            return;
        }
        let (tiles, frames) = match floor {
            Floor::Trampoline { distance, frames } if is_free => (distance, frames.into()),
            _ => (1, course.rules.punch.frames / u32::from(course.rules.punch.distance)),
        };
        let onward = Transit::jump(over, jump.dir, tiles, frames, course);
        *jump = Transit { hops: jump.hops + 1, origin: jump.origin, ..onward };
    }
}

impl Transit {
    /// A jump of `tiles` that takes `frames`. It meets the map's edge as a punched bomb does.
    pub(crate) fn jump(origin: Cell, dir: Dir, tiles: u8, frames: u32, course: &Course) -> Self {
        let (from, to, dir) = course.rules.punch.arc(origin, dir, tiles, course.tiles);
        let (since, until) = (course.now, course.now.saturating_add(frames.max(1)));
        Self { kind: TransitKind::Jump, from, to, dir, since, until, hops: 0, origin }
    }
}
