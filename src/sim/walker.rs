//! Steering along the lanes: one movement function for people and bots.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use super::units::{Pos, TILE};
use crate::grid::{Cell, Dir};

/// What a tile is to a given mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// It may enter.
    Open,
    /// A bomb is in its way.
    Bomb,
    /// A soft block is in its way.
    Soft,
    /// A hard block is in its way.
    Hard,
}

/// How a walker moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gait {
    /// Units a frame.
    pub speed: i32,
    /// How far, in units, it slides to the farther lane round a corner.
    pub corner_reach: i32,
    /// Whether it lines up with bombs as it does with open lanes, to kick them.
    pub kick: bool,
}

impl Gait {
    /// `speed` units a frame, with the usual corner reach of 0.7 tiles.
    pub fn new(speed: i32) -> Self {
        Self { speed, corner_reach: TILE * 7 / 10, kick: false }
    }
}

/// Something that moves along the lanes through tile centres.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Walker {
    /// Where it is.
    pub pos: Pos,
    /// The way it last went, or tried to.
    pub facing: Dir,
    /// Whether it moved in the last frame.
    pub moving: bool,
    /// The bomb it has just walked off, which blocks it although it still overlaps it.
    pub(crate) stepped_off: Option<Cell>,
}

/// The next straight stretch of a walk.
#[derive(Clone, Copy)]
enum Leg {
    Go(Dir, i32),
    Bump(Cell),
    Blocked,
}

impl Walker {
    /// Standing on `cell`, facing down.
    pub fn at(cell: Cell) -> Self {
        Self { pos: Pos::centre(cell), facing: Dir::Down, moving: false, stepped_off: None }
    }

    /// The nearest tile.
    #[inline]
    pub fn cell(&self) -> Cell {
        self.pos.cell()
    }

    /// Walks for one frame with `held` down, falling back on the `older` held direction.
    ///
    /// Returns the cell of a bomb that it walked into, facing it, if its gait kicks.
    pub fn walk(
        &mut self,
        held: Option<Dir>,
        older: Option<Dir>,
        gait: Gait,
        passage: impl Fn(Cell) -> Passage,
    ) -> Option<Cell> {
        self.walk_by_steps(held, older, gait, |from, dir| passage(from.step(dir)), |_| false)
    }

    /// The same, where `passage` says what a step from a tile in a direction meets. The walk
    /// ends early on the centre of a tile that `halts` it.
    pub(crate) fn walk_by_steps(
        &mut self,
        held: Option<Dir>,
        older: Option<Dir>,
        gait: Gait,
        passage: impl Fn(Cell, Dir) -> Passage,
        halts: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        self.moving = false;
        let held = held?;
        // Falling back on the opposite way would shudder against the wall.
        let older = older.filter(|older| older.axis() != held.axis());
        self.facing = held;
        let mut budget = gait.speed;
        while budget > 0 {
            let (wanted, leg) = match (self.leg(held, gait, &passage), older) {
                (Leg::Bump(_), Some(older)) if !gait.kick => {
                    (older, self.leg(older, gait, &passage))
                }
                (Leg::Blocked, Some(older)) => (older, self.leg(older, gait, &passage)),
                (leg, _) => (held, leg),
            };
            match leg {
                Leg::Go(dir, distance) => {
                    self.advance(dir, distance.min(budget), &passage);
                    self.facing = wanted;
                    budget -= distance;
                    if budget > 0 && halts(self.cell()) {
                        break;
                    }
                }
                Leg::Bump(bomb) if gait.kick => {
                    self.facing = wanted;
                    return Some(bomb);
                }
                Leg::Bump(_) | Leg::Blocked => break,
            }
        }
        None
    }

    /// Moves it `distance` toward `dir` without a step of its own, by way of its tile's centre if
    /// it is on another lane. False if it could not move at all.
    pub(crate) fn carry(
        &mut self,
        dir: Dir,
        distance: i32,
        passage: impl Fn(Cell, Dir) -> Passage,
        halts: impl Fn(Cell) -> bool,
    ) -> bool {
        let mut carried = *self;
        let gait = Gait { speed: distance, corner_reach: 0, kick: false };
        carried.walk_by_steps(Some(dir), None, gait, passage, halts);
        (self.pos, self.stepped_off) = (carried.pos, carried.stepped_off);
        carried.moving
    }

    fn advance(&mut self, dir: Dir, distance: i32, passage: &impl Fn(Cell, Dir) -> Passage) {
        let before = self.cell();
        self.pos = self.pos.moved(dir, distance);
        self.moving = true;
        if self.pos.lean().is_none() {
            self.stepped_off = None;
        } else if self.cell() != before {
            let behind = passage(self.cell(), dir.opposite());
            self.stepped_off = (behind == Passage::Bomb).then_some(before);
        }
    }

    fn leg(&self, dir: Dir, gait: Gait, passage: &impl Fn(Cell, Dir) -> Passage) -> Leg {
        let cell = self.cell();
        let Some((lean, gone)) = self.pos.lean() else {
            return match passage(cell, dir) {
                Passage::Open => Leg::Go(dir, TILE),
                Passage::Bomb => Leg::Bump(cell.step(dir)),
                _ => Leg::Blocked,
            };
        };
        let far = cell.step(lean);
        let to_near = Leg::Go(lean.opposite(), gone);
        // What appears on a tile that a walker already overlaps must not wedge it.
        let to_far = match passage(cell, lean) {
            Passage::Hard => Leg::Blocked,
            Passage::Bomb if self.stepped_off == Some(far) => Leg::Bump(far),
            _ => Leg::Go(lean, TILE - gone),
        };
        let invites = |lane: Cell| match passage(lane, dir) {
            Passage::Open => true,
            Passage::Bomb => gait.kick,
            _ => false,
        };
        if dir == lean {
            to_far
        } else if dir == lean.opposite() || invites(cell) {
            to_near
        } else if TILE - gone <= gait.corner_reach && invites(far) && matches!(to_far, Leg::Go(..))
        {
            to_far
        } else {
            Leg::Blocked
        }
    }

    /// Moves it off a hard block that has appeared on the farther of its two tiles.
    pub(crate) fn shove_clear(&mut self, is_hard: impl Fn(Cell) -> bool) {
        let cell = self.cell();
        if self.pos.lean().is_some_and(|(lean, _)| is_hard(cell.step(lean))) {
            self.pos = Pos::centre(cell);
            self.stepped_off = None;
        }
    }
}
