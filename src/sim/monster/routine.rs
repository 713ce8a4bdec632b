//! The brains of the 1985 game. They act once for each pixel walked, not once for each tile.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Monster, Senses};
use crate::{
    grid::{Axis, Cell, Dir, Stream, Tile},
    sim::{
        TILE, Walker,
        actors::{Life, Roster, Streams},
        campaign::quirks::GuardedBlocks,
        config::{Checker, Rules, Species},
        field::TileIndex,
        floor::Mover,
        mechanics::attacks::Acting,
    },
};

/// The units walked in a tick.
pub(crate) const PIXEL: i32 = TILE / 16;

/// The ticks in a wanderer's round of calm and hunting.
pub(super) const CYCLE: u32 = 256;

/// A run lasts one to four times this many ticks.
const SHORTEST_RUN: u8 = 32;

/// The ticks for which a bounce drives a monster off.
const RETREAT: u8 = 96;

/// From this many ticks after its last turn, a zigzagger swaps its hand on every tick.
const RESTLESS: u8 = 31;

/// A brain of the 1985 game. It acts on every tick: a sixteenth of a tile at the monster's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Routine {
    /// Whether it turns right and left by turns. If not, it wanders in random runs.
    pub zigzag: bool,
    /// The ticks, of every 256, in which a wanderer ignores bombers.
    pub calm: u32,
    /// The only axis along which it aims at a bomber. Default: both.
    pub aim: Option<Axis>,
    /// Whether a soft block turns it back, as a bomb does. If not, one only stops it.
    pub bounces: bool,
}

impl Routine {
    pub(crate) fn check(&self, c: &mut Checker) -> Self {
        Self { calm: c.whole("brain.routine.calm", self.calm, 0, CYCLE), ..*self }
    }

    /// The way from `cell` to the nearest bomber on a line that it watches.
    pub(super) fn aim_from(&self, cell: Cell, bombers: &[Cell]) -> Option<Dir> {
        let way_to = |prey: &Cell| {
            let on_row = prey.y == cell.y && self.aim != Some(Axis::Y);
            let on_column = prey.x == cell.x && self.aim != Some(Axis::X);
            let way = match (on_row, on_column) {
                (true, _) if prey.x > cell.x => Dir::Right,
                (true, _) => Dir::Left,
                (_, true) if prey.y > cell.y => Dir::Down,
                (_, true) => Dir::Up,
                _ => return None,
            };
            Some((prey.distance(cell), way))
        };
        bombers.iter().filter_map(way_to).min_by_key(|&(distance, _)| distance).map(|(_, way)| way)
    }
}

/// What a routine remembers. Nobody watching sees any of it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters {
    /// A wanderer's place in its cycle, from 1.
    phase: u32,
    /// The ticks left of a wanderer's run.
    run: u8,
    /// Which way a zigzagger tries to turn.
    anticlockwise: bool,
    /// The ticks since a zigzagger last turned.
    straight: u8,
    /// The ticks until a zigzagger aims again.
    fright: u8,
    /// A turn off its lane, which waits for the next centre.
    turn: Option<Dir>,
}

/// What the next tile does to a monster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ahead {
    Open,
    Stop,
    Bounce,
}

impl Species {
    pub(super) fn ahead(&self, cell: Cell, dir: Dir, senses: &Senses) -> Ahead {
        let Some(next) = senses.floors.step(cell, dir, Mover::Monster) else { return Ahead::Stop };
        match senses.tiles.tile(next) {
            Tile::Hard => Ahead::Stop,
            Tile::Soft if senses.guarded.contains(&next) => Ahead::Bounce,
            Tile::Soft if self.wallpass => Ahead::Open,
            Tile::Soft if self.routine.is_some_and(|routine| routine.bounces) => Ahead::Bounce,
            Tile::Soft => Ahead::Stop,
            Tile::Floor if !self.bombpass && (senses.has_bomb)(next) => Ahead::Bounce,
            Tile::Floor => Ahead::Open,
        }
    }

    /// How many ticks fall on `frame`: one on each odd frame, at half a pixel a frame.
    fn ticks_on(&self, frame: u32) -> i64 {
        let ticks_before = |frame: i64| frame * i64::from(self.speed) / i64::from(PIXEL);
        ticks_before(i64::from(frame) + 1) - ticks_before(frame.into())
    }
}

/// `dir` after a quarter turn, as seen on the screen.
pub(super) fn turned(dir: Dir, anticlockwise: bool) -> Dir {
    Dir::ALL[(dir as usize + if anticlockwise { 1 } else { 3 }) % 4]
}

type Follower<'a> = (Entity, &'a Monster, &'a Life, &'a mut Walker, Option<&'a mut Counters>);

/// Plays this frame's ticks of every living monster that has a routine, oldest first.
pub(crate) fn follow_routines(
    (rules, roster, index): (Res<Rules>, Res<Roster>, Res<TileIndex>),
    guarded: Res<GuardedBlocks>,
    bombers: Query<(&Walker, &Life), Without<Monster>>,
    mut monsters: Query<Follower, Without<Acting>>,
    mut streams: ResMut<Streams>,
    mut commands: Commands,
) {
    let living = bombers.iter_many(&roster.bombers).filter(|(_, life)| life.alive());
    let bombers: Vec<Cell> = living.map(|(walker, _)| walker.cell()).collect();
    let senses = &Senses {
        has_bomb: &|cell| index.has_solid_bomb(cell),
        floors: &index.floors,
        guarded: &guarded.0,
        ..Senses::new(&index.tiles, &bombers)
    };
    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((entity, monster, life, mut walker, kept)) = by_age.fetch_next() {
        let species = &rules.monsters[usize::from(monster.kind)];
        let walks = life.alive() && !species.fight.is_rooted;
        let Some(routine) = species.routine.filter(|_| walks) else { continue };
        let counters = kept.as_deref().copied().unwrap_or_default();
        let mut mind = Mind { species, routine, senses, walker: &mut walker, counters };
        for _ in 0..species.ticks_on(index.now) {
            mind.tick(&mut streams.monsters);
        }
        match kept {
            Some(mut kept) => *kept = mind.counters,
            None => _ = commands.entity(entity).insert(mind.counters),
        }
    }
}

/// One monster, for the length of a frame.
struct Mind<'a> {
    species: &'a Species,
    routine: Routine,
    senses: &'a Senses<'a>,
    walker: &'a mut Walker,
    counters: Counters,
}

impl Mind<'_> {
    fn tick(&mut self, stream: &mut Stream) {
        if let Some(turn) = self.counters.turn {
            self.face(turn);
        }
        if self.routine.zigzag { self.zigzag() } else { self.wander(stream) }
    }

    fn wander(&mut self, stream: &mut Stream) {
        self.counters.phase = self.counters.phase % CYCLE + 1;
        if self.counters.phase > self.routine.calm {
            self.aim();
        }
        if self.counters.run == 0 {
            self.counters.run = SHORTEST_RUN * (1 + stream.below(4) as u8);
            return self.face(Dir::ALL[stream.below(4)]);
        }
        self.counters.run -= 1;
        match self.step() {
            Ahead::Open => {}
            Ahead::Stop => self.counters.run = 0,
            Ahead::Bounce => {
                self.reverse();
                self.counters.run = RETREAT;
                self.counters.phase = 0;
            }
        }
    }

    fn zigzag(&mut self) {
        let has_aimed = self.counters.fright == 0 && self.aim();
        if self.counters.fright > 0 {
            self.counters.fright -= 1;
            if self.counters.fright == 0 {
                return;
            }
        }
        let is_on_centre = self.walker.pos.lean().is_none();
        let side = turned(self.walker.facing, self.counters.anticlockwise);
        if is_on_centre && self.ahead(side) == Ahead::Open {
            // On the cartridge the next tick's aim takes this turn back, by cutting the corner.
            if !has_aimed {
                self.face(side);
            }
            self.counters.anticlockwise ^= true;
            self.counters.straight = 0;
        }
        self.counters.straight = self.counters.straight.wrapping_add(1);
        self.counters.anticlockwise ^= self.counters.straight >= RESTLESS;
        match self.step() {
            Ahead::Open => {}
            Ahead::Stop if is_on_centre => self.face(turned(self.walker.facing, true)),
            // Between centres, the way back is the only other.
            Ahead::Stop => self.reverse(),
            Ahead::Bounce => {
                self.reverse();
                self.counters.fright = RETREAT;
            }
        }
    }

    /// Faces a bomber who is in line with it. False if none is.
    fn aim(&mut self) -> bool {
        let way = self.routine.aim_from(self.walker.cell(), self.senses.bombers);
        way.map(|way| self.face(way)).is_some()
    }

    /// Turns at once along its lane, and otherwise at the next centre.
    fn face(&mut self, dir: Dir) {
        let leaves_lane = self.walker.pos.lean().is_some_and(|(lean, _)| lean.axis() != dir.axis());
        self.counters.turn = leaves_lane.then_some(dir);
        if !leaves_lane {
            self.walker.facing = dir;
        }
    }

    fn reverse(&mut self) {
        self.face(self.walker.facing.opposite());
    }

    fn ahead(&self, dir: Dir) -> Ahead {
        self.species.ahead(self.walker.cell(), dir, self.senses)
    }

    /// Walks a pixel if it can. Up to its own tile's centre, nothing is in the way.
    fn step(&mut self) -> Ahead {
        let facing = self.walker.facing;
        let (ahead, distance) = match self.walker.pos.lean() {
            Some((lean, gone)) if lean != facing => (Ahead::Open, gone.min(PIXEL)),
            _ => (self.ahead(facing), PIXEL),
        };
        self.walker.moving = ahead == Ahead::Open;
        if self.walker.moving {
            self.walker.pos = self.walker.pos.moved(facing, distance);
        }
        ahead
    }
}
