//! Punch: the action button throws the bomb in front, which bounces on until it can land.

use serde::{Deserialize, Serialize};

use super::{Attempt, Fate, Mechanic, Press, Tell, Trick};
use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        BomberView, EventKind,
        config::{BombRules, Checker, Effect, Loadout},
        field::{Board, Bomb, Course, Field, LiveField, Motion, StorageMut},
        floor::Mover,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PunchRules {
    /// Tiles.
    pub distance: u8,
    /// How long a throw of that distance takes.
    pub frames: u32,
    pub wraps: bool,
}

impl PunchRules {
    pub fn check(config: &BombRules, checker: &mut Checker) -> Self {
        Self {
            distance: checker.whole("punch_distance", config.punch_distance, 1, 32),
            frames: checker.duration("punch_seconds", config.punch_seconds, 5.0),
            wraps: config.wrap_punch,
        }
    }

    /// Sends a bomb as far as a punch does. True if it goes round the map's edge.
    pub fn launch(&self, bomb: &mut Bomb, dir: Dir, now: u32, map: &Grid<Tile>) -> bool {
        self.hop(bomb, Hop { dir, tiles: self.distance, bounces: 0 }, now, map).wrapped
    }

    /// A flight of `tiles` that goes round the map's edge or turns back at it: where it seems to
    /// come from, where it ends, and the way it is going by then.
    pub fn arc(&self, from: Cell, mut dir: Dir, tiles: u8, map: &Grid<Tile>) -> (Cell, Cell, Dir) {
        if self.wraps {
            let beyond = from.steps(dir, tiles.into());
            let to = Cell::new(beyond.x.rem_euclid(map.width()), beyond.y.rem_euclid(map.height()));
            return (to.steps(dir, -i32::from(tiles)), to, dir);
        }
        let mut to = from;
        for _ in 0..tiles {
            if !map.contains(to.step(dir)) {
                dir = dir.opposite();
            }
            if map.contains(to.step(dir)) {
                to = to.step(dir);
            }
        }
        (from, to, dir)
    }

    /// Sends a bomb on a hop of `tiles`, at the speed of a punch.
    fn hop(&self, bomb: &mut Bomb, hop: Hop, now: u32, map: &Grid<Tile>) -> Heading {
        let Hop { dir, tiles, bounces } = hop;
        let beyond = bomb.cell.steps(dir, tiles.into());
        let (from, to, dir) = self.arc(bomb.cell, dir, tiles, map);
        bomb.cell = to;
        let frames = (self.frames * u32::from(tiles) / u32::from(self.distance)).max(1);
        bomb.motion = Motion::Flying { dir, from, since: now, lands: now + frames, bounces };
        Heading { dir, wrapped: self.wraps && bomb.cell != beyond }
    }
}

struct Hop {
    dir: Dir,
    tiles: u8,
    /// The hops before this one.
    bounces: u32,
}

/// How a hop turned out: it may have turned back at the map's edge, or gone round it.
struct Heading {
    dir: Dir,
    wrapped: bool,
}

pub(super) struct Punch;

impl Mechanic for Punch {
    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.punch |= effect == Effect::Punch;
        effect == Effect::Punch
    }

    fn act(&self, press: &Press, field: &mut LiveField) -> bool {
        let facing = press.walker.facing;
        let ahead = press.walker.cell().step(facing);
        press.loadout.punch && field.punch(ahead, facing, Some(press.seat))
    }

    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        let Motion::Flying { dir, lands, bounces, .. } = bomb.motion else { return None };
        let (id, over, map) = (bomb.id, bomb.cell, course.tiles);
        let is_down = course.now >= lands;
        if is_down && course.floors.admits(over, Mover::Bomb) && !course.is_taken(over, true) {
            bomb.motion = Motion::Resting;
            tell(over, EventKind::Landed { bomb: id });
            return Some(Fate::Stays);
        }
        bomb.hold_fuse();
        if !is_down {
            return Some(Fate::Stays);
        }
        // By now it has tried every tile of its row or column, there and back.
        if bounces >= 2 * map.width().max(map.height()) as u32 {
            tell(over, EventKind::Fizzled { bomb: id });
            return Some(Fate::Lost);
        }
        let bounce = Hop { dir, tiles: 1, bounces: bounces + 1 };
        let Heading { dir, wrapped } = course.rules.punch.hop(bomb, bounce, course.now, map);
        tell(over, EventKind::Bounced { bomb: id, dir });
        if wrapped {
            tell(bomb.cell, EventKind::Wrapped { bomb: id, dir });
        }
        Some(Fate::Stays)
    }

    fn gives_trick(&self, loadout: &Loadout) -> bool {
        loadout.punch
    }

    fn imagine_trick(&self, attempt: &Attempt) -> Option<Trick> {
        let &Attempt { bomber, mut bomb, dir, board, .. } = attempt;
        bomber.loadout.punch.then(|| {
            board.rules.punch.launch(&mut bomb, dir, board.now, &board.tiles);
            Trick { bomb, needs_button: true }
        })
    }

    fn claims_action(&self, bomber: &BomberView, board: &Board) -> bool {
        let ahead = bomber.cell().step(bomber.walker.facing);
        bomber.loadout.punch && board.bomb_at(ahead).is_some_and(|bomb| !bomb.is_sunk())
    }
}

impl<W: StorageMut> Field<W> {
    /// Throws the bomb on `cell` as far as the rules say. False if there is none.
    pub fn punch(&mut self, cell: Cell, dir: Dir, by: Option<u8>) -> bool {
        self.punch_tiles(cell, dir, self.rules().punch.distance, by)
    }

    /// Throws the bomb on `cell` this many `tiles`, at the usual speed. False if there is none, or
    /// `tiles` is 0.
    pub fn punch_tiles(&mut self, cell: Cell, dir: Dir, tiles: u8, by: Option<u8>) -> bool {
        let Some(mut bomb) = self.bomb_at(cell).copied().filter(|b| tiles > 0 && !b.is_sunk())
        else {
            return false;
        };
        let throw = Hop { dir, tiles, bounces: 0 };
        let heading = self.rules().punch.hop(&mut bomb, throw, self.now(), self.tiles());
        self.lift(cell, bomb);
        self.emit(cell, EventKind::Punched { bomb: bomb.id, by, dir });
        if heading.wrapped {
            self.emit(bomb.cell, EventKind::Wrapped { bomb: bomb.id, dir });
        }
        true
    }
}
