//! All that follows a game for the sake of its result line.

use super::{Idleness, Reversals, outcome::Outcome, stages::Stages};
use crate::{
    game::{Game, balance::OVERTIME_MINUTES},
    sim::{Event, FPS, Phase},
};

/// How many rounds in a row may be drawn.
const DRAW_LIMIT: usize = 20;

pub(in crate::cli) struct Watchers {
    idleness: Idleness,
    reversals: Reversals,
    stages: Stages,
}

impl Watchers {
    pub fn new(game: &Game) -> Self {
        let stages = Stages::default();
        Self { idleness: Idleness::new(game), reversals: Reversals::new(game), stages }
    }

    /// Call with each frame's events.
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        self.idleness.watch(game, events);
        self.stages.watch(game, events);
        self.reversals.watch(game);
    }

    /// Call before each step.
    pub fn count_frame(&mut self, game: &Game) {
        self.stages.count_frame(game);
    }

    pub fn outcome(self, game: &Game, limit_reached: bool) -> Outcome {
        Outcome::of(game, &self.idleness, &self.reversals, self.stages, limit_reached)
    }
}

/// Ends a game with no window that would not end by itself.
#[derive(Default)]
pub(in crate::cli) struct Limits {
    /// Frames of play since a clock last ran.
    overtime: u32,
}

impl Limits {
    /// Call once a frame. It names the limit that `game` has come to.
    pub fn reached(&mut self, game: &Game) -> Option<String> {
        let is_overtime = game.phase() == Phase::Playing && game.time_left().unwrap_or(0) == 0;
        self.overtime = if is_overtime { self.overtime + 1 } else { 0 };
        let draws = game.rounds().iter().rev().take_while(|round| round.is_none()).count();
        if self.overtime > OVERTIME_MINUTES * 60 * FPS {
            Some(format!("{OVERTIME_MINUTES} minutes with no clock running"))
        } else {
            (draws >= DRAW_LIMIT).then(|| format!("{DRAW_LIMIT} drawn rounds in a row"))
        }
    }
}
