//! Warps: each takes a bomber to the next of its link, in reading order and round again.

use super::Mechanic;
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        Transit, TransitKind,
        config::{Checker, FloorKind, FloorOrder},
        field::Course,
        floor::{Floor, Mover},
    },
};

const USUAL_SECONDS: f64 = 0.4;

pub(super) struct Warps;

impl Mechanic for Warps {
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Warp)
            .then(|| Floor::Warp { link: order.link, frames: order.frames(USUAL_SECONDS, checker) })
    }

    fn bars(&self, floor: Floor, mover: Mover) -> bool {
        self.catches(floor) && matches!(mover, Mover::Bomb | Mover::Item)
    }

    fn catches(&self, floor: Floor) -> bool {
        matches!(floor, Floor::Warp { .. })
    }

    fn launch(&self, floor: Floor, cell: Cell, dir: Dir, course: &Course) -> Option<Transit> {
        let Floor::Warp { frames, .. } = floor else { return None };
        Some(Transit {
            kind: TransitKind::Warp,
            from: cell,
            to: next_exit(cell, course)?,
            dir,
            since: course.now,
            until: course.now.saturating_add(frames.into()),
            hops: 0,
            origin: cell,
        })
    }

    /// A block that has fallen on the exit sends the bomber on to the next, which may be where it
    /// went in. With none left, it is crushed.
    fn arrive(&self, transit: &mut Transit, course: &Course) {
        if transit.kind == TransitKind::Warp && course.tiles.tile(transit.to) != Tile::Floor {
            transit.to = next_exit(transit.to, course).unwrap_or(transit.origin);
        }
    }
}

/// The next other warp of this one's link that has no block on it.
fn next_exit(warp: Cell, course: &Course) -> Option<Cell> {
    let link_of = |cell| match course.floors.at(cell) {
        Floor::Warp { link, .. } => Some(link),
        _ => None,
    };
    let (link, width) = (link_of(warp)?, course.tiles.width());
    let (cells, place) = (width * course.tiles.height(), warp.y * width + warp.x);
    let others = (place + 1..cells).chain(0..place).map(|at| Cell::new(at % width, at / width));
    others
        .filter(|&cell| link_of(cell) == Some(link))
        .find(|&cell| course.tiles[cell] == Tile::Floor)
}
