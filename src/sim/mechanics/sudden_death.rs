//! Sudden death: as the clock runs down, pressure blocks fill the arena.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Cell, Grid, Tile, spiral},
    sim::{
        EventKind, FPS,
        battle::BattleState,
        config::{Checker, Rulebook, Rules},
        field::LiveField,
        frame::{FramePlan, FrameSet},
        phase::Clock,
    },
};

/// When and how fast pressure blocks fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SuddenDeath {
    /// Seconds left on the clock. Default: 60, or a third of a clock that is no longer than that.
    pub at: Option<f64>,
    /// Seconds between blocks. Default: 0.5, or less if the spiral would not finish in time.
    pub interval: Option<f64>,
}

/// [`SuddenDeath`] in frames.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    at: Option<u32>,
    interval: Option<u32>,
}

/// When it all happens on one arena, in frames since the round began.
#[derive(Debug)]
pub(crate) struct Timetable {
    pub hurry: u32,
    pub blocks: Vec<(Cell, u32)>,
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
        let cells = spiral(ground);
        let count = cells.len() as u64;
        // The span is shared out, not the interval rounded, as a huge arena needs several a frame.
        let span = match self.interval {
            Some(interval) => u64::from(interval) * count,
            None => (u64::from(FPS / 2) * count).min(u64::from(left.saturating_sub(1))),
        };
        let times = (1..=count).map(|nth| hurry + (span * nth / count) as u32);
        Timetable { hurry, blocks: cells.into_iter().zip(times).collect() }
    }
}

impl Timetable {
    fn of<'a>(rules: &'a Rulebook, state: &BattleState) -> Option<&'a Self> {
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
            frame.add(FrameSet::Arena, drop_blocks);
        }
    }

    fn foretell_doom(&self, world: &World, doomed: &mut Vec<(Cell, u32)>) {
        doomed.extend(coming_blocks(world));
    }
}

/// Sounds the alarm, and then drops each block on its frame.
fn drop_blocks(
    rules: Res<Rules>,
    clock: Res<Clock>,
    state: Res<BattleState>,
    mut field: LiveField,
) {
    let timetable = Timetable::of(&rules, &state);
    let Some(timetable) = timetable.filter(|timetable| clock.played >= timetable.hurry) else {
        return;
    };
    if clock.played == timetable.hurry {
        field.events_mut().emit(EventKind::Hurry);
    }
    for (cell, _) in timetable.blocks_from(clock.played).take_while(|&(_, frames)| frames == 0) {
        field.emit(cell, EventKind::Pressure);
        field.crush(cell);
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
