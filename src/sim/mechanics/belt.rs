//! Belts: they carry bombers, on top of their walk, and resting bombs.

use bevy_ecs::prelude::*;

use super::{Fate, Mechanic, Tell};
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
    let belt = |cell: Cell| match course.floors.at(cell) {
        Floor::Belt { dir, speed } => Some((dir, speed)),
        _ => None,
    };
    // The last belt pushes it all the way to the centre of the tile beyond.
    let pushing = belt(bomb.cell).or_else(|| belt(bomb.cell.step(dir.opposite())));
    let speed = pushing.map_or(HALF, |(_, speed)| speed);
    let next = offset + speed;
    if next < 0 {
        bomb.motion = Motion::Riding { dir, offset: next };
        return;
    }
    let Some((onward, _)) = belt(bomb.cell) else {
        bomb.motion = Motion::Resting;
        return;
    };
    let ahead = course.floors.step(bomb.cell, onward, Mover::Bomb);
    bomb.motion = match ahead.filter(|&ahead| !course.is_taken(ahead, false)) {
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
