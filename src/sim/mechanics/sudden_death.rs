//! Sudden death: as the clock runs down, pressure blocks fill the arena, or bombs rain on it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Cell, Grid, Tile, spiral},
    sim::{
        EventKind, FPS,
        actors::Streams,
        battle::BattleState,
        config::{Checker, Rulebook, Rules},
        field::{LiveField, NewBomb},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        phase::Clock,
    },
};

/// The range of the bombs of [`Pattern::Rain`].
const RAIN_RANGE: u8 = 2;

/// On a map of more tiles than this, rain is faster in proportion.
const RAIN_AREA: u32 = 120;

/// The rain that follows the blocks has short bombs, which seldom kill two at once.
const LATE_RAIN_RANGE: u8 = 1;

/// It drops a bomb for each open tile in this many frames: at first, and as the clock runs out.
const LATE_RAIN_PERIODS: [u32; 2] = [12 * FPS, 4 * FPS];

/// The order in which pressure blocks fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pattern {
    /// Clockwise from the top left, and inward.
    #[default]
    Spiral,
    /// A whole ring at once, from the outside in.
    Rings,
    /// Along the top row, back along the bottom one, and so on inward.
    Rows,
    /// Down the left column, up the right one, and so on inward.
    Columns,
    /// The spiral backwards, from the middle.
    Outward,
    /// No blocks, but bombs with no owner on random tiles, ever faster.
    Rain,
}

impl Pattern {
    /// Its rings, rows or columns in order, each with its tiles in order. None is empty.
    fn layers(self, tiles: &Grid<Tile>) -> Vec<Vec<Cell>> {
        let open = spiral(tiles);
        let mut layers = match self {
            Self::Rain => Vec::new(),
            Self::Rows => from_both_sides(open, |cell| (cell.y, cell.x)),
            Self::Columns => from_both_sides(open, |cell| (cell.x, cell.y)),
            Self::Spiral | Self::Rings | Self::Outward => {
                let (right, bottom) = (tiles.width() - 1, tiles.height() - 1);
                let ring = |&Cell { x, y }: &Cell| x.min(y).min(right - x).min(bottom - y);
                open.chunk_by(|a, b| ring(a) == ring(b)).map(Vec::from).collect()
            }
        };
        if self == Self::Outward {
            layers.reverse();
            layers.iter_mut().for_each(|layer| layer.reverse());
        }
        layers
    }
}

/// Sorts cells into lines, and takes those from each side in turn, so that no side is safer.
///
/// `place` gives a cell's line, and where it is along that.
fn from_both_sides(mut cells: Vec<Cell>, place: fn(&Cell) -> (i32, i32)) -> Vec<Vec<Cell>> {
    cells.sort_by_key(place);
    let mut lines = cells.chunk_by(|a, b| place(a).0 == place(b).0);
    let mut layers = Vec::new();
    while let Some(near) = lines.next() {
        layers.push(near.to_vec());
        layers.extend(lines.next_back().map(|far| far.iter().rev().copied().collect()));
    }
    layers
}

/// When, how fast and in what order pressure blocks fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SuddenDeath {
    /// Seconds left on the clock. Default: 60, or a third of a clock that is no longer than that.
    pub at: Option<f64>,
    /// Seconds between blocks, whole rings, or the first bombs of rain. Default: 0.5 for each
    /// block or bomb, or less if the arena is too large for that.
    pub interval: Option<f64>,
    /// The order.
    pub pattern: Pattern,
    /// The rings, rows or columns after which it stops. Default: all.
    pub depth: Option<u32>,
    /// Whether bombs rain on what `depth` leaves, from the last block on. By default the blocks
    /// then take half of the time at most.
    pub then_rain: bool,
}

/// [`SuddenDeath`] in frames.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    at: Option<u32>,
    interval: Option<u32>,
    pattern: Pattern,
    depth: usize,
    then_rain: bool,
}

/// When it all happens on one arena, in frames since the round began.
#[derive(Debug)]
pub(crate) struct Timetable {
    pub hurry: u32,
    pub blocks: Vec<(Cell, u32)>,
    /// The frames on which it rains a bomb.
    pub rain: Vec<u32>,
    rain_range: u8,
    /// Whether `depth` leaves any of the arena standing.
    pub stops_short: bool,
}

impl SuddenDeath {
    /// The frames left when it begins, in a round of `seconds`.
    #[cfg(feature = "gui")]
    pub(crate) fn frames_left(&self, seconds: f64) -> u32 {
        self.check(&mut Checker::default()).frames_left(crate::sim::units::frames(seconds))
    }

    pub(crate) fn check(&self, checker: &mut Checker) -> Pace {
        Pace {
            at: self.at.map(|at| checker.duration("at", at, 3600.0)),
            interval: self.interval.map(|interval| checker.duration("interval", interval, 60.0)),
            pattern: self.pattern,
            then_rain: self.then_rain,
            depth: self
                .depth
                .map_or(usize::MAX, |depth| checker.whole("depth", depth, 1, 999) as usize),
        }
    }
}

impl Pace {
    /// The frames left on a round's `clock` when sudden death begins.
    pub fn frames_left(self, clock: u32) -> u32 {
        match self.at {
            Some(at) if at <= clock => at,
            None if clock > 60 * FPS => 60 * FPS,
            _ => clock / 3,
        }
    }

    pub fn timetable(self, ground: &Grid<Tile>, clock: u32) -> Timetable {
        let left = self.frames_left(clock);
        let hurry = clock - left;
        let mut layers = self.pattern.layers(ground);
        let stops_short = self.depth < layers.len();
        layers.truncate(self.depth);
        let blocks = self.blocks(&layers, hurry, if self.then_rain { left / 2 } else { left });
        let area = ground.values().iter().filter(|&&tile| tile != Tile::Hard).count() as u32;
        let (rain, rain_range) = match (self.pattern, blocks.last()) {
            (Pattern::Rain, _) => {
                let usual = FPS / 2 * RAIN_AREA / area.max(RAIN_AREA);
                (rain(self.interval.unwrap_or(usual), hurry, clock), RAIN_RANGE)
            }
            (_, Some(&(_, last))) if self.then_rain => {
                let open = area.saturating_sub(blocks.len() as u32);
                (late_rain(open, last, clock), LATE_RAIN_RANGE)
            }
            _ => Default::default(),
        };
        Timetable { hurry, blocks, rain, rain_range, stops_short }
    }

    fn blocks(self, layers: &[Vec<Cell>], hurry: u32, left: u32) -> Vec<(Cell, u32)> {
        let cells = layers.concat();
        // A wave is the blocks that fall together.
        let waves: Vec<&[Cell]> = match self.pattern {
            Pattern::Rings => layers.iter().map(Vec::as_slice).collect(),
            _ => cells.chunks(1).collect(),
        };
        let count = waves.len() as u64;
        // The span is shared out, not the interval rounded, as a huge arena needs several a frame.
        let span = match self.interval {
            Some(interval) => u64::from(interval) * count,
            None => (u64::from(FPS / 2) * cells.len() as u64).min(left.saturating_sub(1).into()),
        };
        let times = (1..=count).map(|nth| hurry + (span * nth / count) as u32);
        let timed = waves.into_iter().zip(times);
        timed.flat_map(|(wave, at)| wave.iter().map(move |&cell| (cell, at))).collect()
    }
}

/// The frames of rain between `from` and the end of the `clock`. `gap` is given the frames left.
fn drops(from: u32, clock: u32, gap: impl Fn(u32) -> Option<u32>) -> Vec<u32> {
    let next = |&at: &u32| Some(at + gap(clock.checked_sub(at)?)?.max(1)).filter(|&it| it < clock);
    std::iter::successors(next(&from), next).collect()
}

/// The gaps shrink with the time that is left, down to a tenth of the `first`.
fn rain(first: u32, from: u32, clock: u32) -> Vec<u32> {
    drops(from, clock, |left| Some((first * left).checked_div(clock - from)?.max(first / 10)))
}

/// The rain that follows the blocks, on the `open` tiles that they leave.
fn late_rain(open: u32, from: u32, clock: u32) -> Vec<u32> {
    let [first, last] = LATE_RAIN_PERIODS;
    drops(from, clock, |left| {
        (last + ((first - last) * left).checked_div(clock - from)?).checked_div(open)
    })
}

impl Timetable {
    pub fn of<'a>(rules: &'a Rulebook, state: &BattleState) -> Option<&'a Self> {
        rules.battle()?.arenas[state.arena].sudden_death.as_ref()
    }

    /// The blocks that fall on frame `played` or later, each with the frames until it does.
    pub fn blocks_from(&self, played: u32) -> impl Iterator<Item = (Cell, u32)> {
        let fallen = self.blocks.partition_point(|&(_, at)| at < played);
        self.blocks[fallen..].iter().map(move |&(cell, at)| (cell, at - played))
    }
}

pub(super) struct PressureBlocks;

impl Mechanic for PressureBlocks {
    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.battle().is_some() {
            frame.add(FrameSet::Arena, drop_blocks.run_if(has_begun));
        }
    }

    fn foretell_doom(&self, world: &World, doomed: &mut Vec<(Cell, u32)>) {
        doomed.extend(coming_blocks(world));
    }
}

fn has_begun(rules: Res<Rules>, clock: Res<Clock>, state: Res<BattleState>) -> bool {
    Timetable::of(&rules, &state).is_some_and(|timetable| clock.played >= timetable.hurry)
}

/// Sounds the alarm, and then drops each block or bomb on its frame.
fn drop_blocks(
    rules: Res<Rules>,
    clock: Res<Clock>,
    state: Res<BattleState>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
) {
    let Some(timetable) = Timetable::of(&rules, &state) else { return };
    if clock.played == timetable.hurry {
        field.events_mut().emit(EventKind::Hurry);
    }
    for (cell, _) in timetable.blocks_from(clock.played).take_while(|&(_, frames)| frames == 0) {
        field.emit(cell, EventKind::Pressure);
        field.crush(cell);
    }
    if timetable.rain.binary_search(&clock.played).is_ok() {
        let mut free = field.free_cells();
        free.retain(|&cell| field.floors().admits(cell, Mover::Bomb));
        if let Some(cell) = streams.luck.pick(&free) {
            field.place(NewBomb::new(cell, timetable.rain_range));
        }
    }
}

/// Once sudden death has begun: the blocks still to fall, each with the frames until it does.
pub(crate) fn coming_blocks(world: &World) -> impl Iterator<Item = (Cell, u32)> {
    let begun = timetable(world).filter(|(timetable, played)| *played > timetable.hurry);
    begun.into_iter().flat_map(|(timetable, played)| timetable.blocks_from(played))
}

/// This round's timetable, and the frames of it that have been played.
pub(crate) fn timetable(world: &World) -> Option<(&Timetable, u32)> {
    let timetable = Timetable::of(world.resource::<Rules>(), world.get_resource()?)?;
    Some((timetable, world.resource::<Clock>().played))
}
