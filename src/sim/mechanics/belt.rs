//! Belts: they carry bombers, on top of their walk, and resting bombs.

use bevy_ecs::prelude::*;

use super::{Coast, Fate, Mechanic, Tell};
use crate::{
    grid::{Cell, Dir},
    sim::{
        TILE, Transit, Walker,
        actors::Life,
        bomber::Powers,
        config::{Checker, FloorKind, FloorOrder, Rulebook},
        field::{Bomb, Course, Motion, TileIndex},
        floor::{Floor, Mover},
        frame::{FramePlan, FrameSet},
        scope::Scope,
        units::HALF,
    },
};

/// Tiles a second.
const USUAL_SPEED: f64 = 2.0;

pub(super) struct Belts;

impl Mechanic for Belts {
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Belt).then(|| Floor::Belt {
            dir: order.dir(checker),
            speed: checker.speed("speed", order.meaning.speed.unwrap_or(USUAL_SPEED), 0.25),
        })
    }

    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_floors()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Floors, carry_bombers);
    }

    fn stirs_bombs(&self, floor: Floor) -> bool {
        matches!(floor, Floor::Belt { .. })
    }

    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, _: Tell) -> Option<Fate> {
        let (dir, offset) = match (bomb.motion, course.floors.at(bomb.cell)) {
            (Motion::Riding { dir, offset }, _) => (dir, offset),
            (Motion::Resting, Floor::Belt { dir, .. }) => (dir, 0),
            _ => return None,
        };
        ride(bomb, dir, offset, course);
        Some(Fate::Stays)
    }

    fn coast(&self, bomb: &Bomb, course: &Course) -> Option<Coast> {
        let is_free = || way_on(bomb.cell, course).map(|(_, ahead)| ahead.is_some());
        let (dir, offset) = match bomb.motion {
            Motion::Riding { dir, offset } => (dir, offset),
            Motion::Resting if !is_free()? => return Some(Coast::BLOCKED),
            _ => return None,
        };
        let room = if offset < 0 { -1 - offset } else { is_free()?.then_some(HALF - offset)? };
        let speed = riding_speed(bomb.cell, dir, course);
        Some(Coast { frames: (room / speed).max(0) as u32, speed })
    }

    fn drift(&self, floor: Floor, toward: Dir) -> Option<i32> {
        match floor {
            Floor::Belt { dir, speed } if dir == toward => Some(speed),
            Floor::Belt { dir, speed } if dir == toward.opposite() => Some(-speed),
            _ => None,
        }
    }
}

/// Moves each bomber whose nearest tile is a belt.
fn carry_bombers(
    index: Res<TileIndex>,
    mut bombers: Query<(&Powers, &Life, &mut Walker), Without<Transit>>,
) {
    for (powers, life, mut walker) in &mut bombers {
        let Floor::Belt { dir, speed } = index.bare_floor(walker.cell()) else { continue };
        // Between two lanes there is no room to drift, and whoever walks there is not pulled back.
        let is_between = walker.pos.lean().is_some_and(|(lean, _)| lean.axis() != dir.axis());
        if !life.alive() || (walker.moving && is_between) {
            continue;
        }
        let mut carried = *walker;
        let passage = |from, dir| index.passage_ahead(from, dir, powers.loadout.passes());
        // One who is making for a side lane is not carried past it.
        let is_turning = walker.moving && walker.facing.axis() != dir.axis();
        carried.carry(dir, speed, passage, |_| is_turning);
        // Two belts that run at each other would shake it to and fro.
        if Belts.drift(index.bare_floor(carried.cell()), dir).is_none_or(|drift| drift > 0) {
            *walker = carried;
        }
    }
}

/// Moves a bomb that is `offset` past its tile's centre toward `dir`, for one frame.
fn ride(bomb: &mut Bomb, dir: Dir, offset: i32, course: &Course) {
    let speed = riding_speed(bomb.cell, dir, course);
    let next = offset + speed;
    if next < 0 {
        bomb.motion = Motion::Riding { dir, offset: next };
        return;
    }
    let Some((onward, ahead)) = way_on(bomb.cell, course) else {
        bomb.motion = Motion::Resting;
        return;
    };
    bomb.motion = match ahead {
        // Blocked, it slips back to the centre of its own tile.
        None if offset > speed => Motion::Riding { dir, offset: offset - speed },
        None => Motion::Resting,
        Some(ahead) if next > HALF => {
            bomb.cell = ahead;
            Motion::Riding { dir: onward, offset: next - TILE }
        }
        Some(_) => Motion::Riding { dir: onward, offset: next },
    };
}

/// The speed of a bomb on `cell`. The last belt pushes it on to the centre of the tile beyond.
fn riding_speed(cell: Cell, dir: Dir, course: &Course) -> i32 {
    match [cell, cell.step(dir.opposite())].map(|cell| course.floors.at(cell)) {
        [Floor::Belt { speed, .. }, _] | [_, Floor::Belt { speed, .. }] => speed.max(1),
        _ => HALF,
    }
}

/// The way that the belt on `cell` runs, and the tile that way if a bomb can go there.
fn way_on(cell: Cell, course: &Course) -> Option<(Dir, Option<Cell>)> {
    let Floor::Belt { dir, .. } = course.floors.at(cell) else { return None };
    let ahead = course.floors.step(cell, dir, Mover::Bomb);
    Some((dir, ahead.filter(|&ahead| !course.is_taken(ahead, false))))
}
