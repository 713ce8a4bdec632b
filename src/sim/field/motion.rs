//! How a kicked or punched bomb moves. The field and the danger map both run this.

use super::{Bomb, Motion};
use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        config::FieldRules,
        units::{HALF, TILE},
    },
};

/// What one frame in the air came to.
pub(crate) enum Flight {
    Airborne,
    Bounced { dir: Dir, wrapped: bool },
    Landed,
    Lost,
}

pub(crate) fn kick(bomb: &mut Bomb, dir: Dir, by: Option<u8>) {
    bomb.motion = Motion::Sliding { dir, offset: 0, by, halting: false };
}

/// Slides for one frame. A bomb whose next tile gets taken drops back to the centre of its own.
pub(crate) fn slide(bomb: &mut Bomb, rules: &FieldRules, blocked: impl Fn(Cell) -> bool) {
    let Motion::Sliding { dir, offset, halting, .. } = &mut bomb.motion else { return };
    let next = *offset + rules.slide_speed;
    if next >= 0 && ((*halting && *offset <= 0) || blocked(bomb.cell.step(*dir))) {
        bomb.motion = Motion::Resting;
    } else if next > HALF {
        bomb.cell = bomb.cell.step(*dir);
        *offset = next - TILE;
    } else {
        *offset = next;
    }
}

/// Throws a bomb. True if the throw wraps round the map.
pub(crate) fn punch(
    bomb: &mut Bomb,
    dir: Dir,
    now: u32,
    rules: &FieldRules,
    map: &Grid<Tile>,
) -> bool {
    let (from, dir, wrapped) = hop(&mut bomb.cell, dir, rules.punch_distance.into(), rules, map);
    bomb.motion =
        Motion::Flying { dir, from, since: now, lands: now + rules.punch_frames, bounces: 0 };
    wrapped
}

/// Flies for one frame.
pub(crate) fn fly(
    bomb: &mut Bomb,
    now: u32,
    rules: &FieldRules,
    map: &Grid<Tile>,
    taken: impl Fn(Cell) -> bool,
) -> Flight {
    let Motion::Flying { dir, lands, bounces, .. } = bomb.motion else { return Flight::Landed };
    if now >= lands && !taken(bomb.cell) {
        bomb.motion = Motion::Resting;
        return Flight::Landed;
    }
    bomb.due = bomb.due.map(|due| due.saturating_add(1));
    if now < lands {
        return Flight::Airborne;
    }
    // By now it has tried every tile of its row or column, there and back.
    if bounces >= 2 * map.width().max(map.height()) as u32 {
        return Flight::Lost;
    }
    let (from, dir, wrapped) = hop(&mut bomb.cell, dir, 1, rules, map);
    let lands = now + (rules.punch_frames / u32::from(rules.punch_distance)).max(1);
    bomb.motion = Motion::Flying { dir, from, since: now, lands, bounces: bounces + 1 };
    Flight::Bounced { dir, wrapped }
}

/// Moves `cell` on by `tiles`. Returns where the hop seems to begin, its heading, and if it wrapped.
fn hop(
    cell: &mut Cell,
    mut dir: Dir,
    tiles: i32,
    rules: &FieldRules,
    map: &Grid<Tile>,
) -> (Cell, Dir, bool) {
    let from = *cell;
    if rules.wrap_punch {
        let beyond = from.steps(dir, tiles);
        *cell = Cell::new(beyond.x.rem_euclid(map.width()), beyond.y.rem_euclid(map.height()));
        return (cell.steps(dir, -tiles), dir, *cell != beyond);
    }
    for _ in 0..tiles {
        if !map.contains(cell.step(dir)) {
            dir = dir.opposite();
        }
        if map.contains(cell.step(dir)) {
            *cell = cell.step(dir);
        }
    }
    (from, dir, false)
}
