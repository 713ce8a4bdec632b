//! The slow replay of the kill that has decided a round.

use std::collections::VecDeque;

use super::{Kill, Live};
use crate::{
    game::{Game, Snapshot},
    sim::{Event, FPS, Phase},
};

/// The share of the usual speed at which it plays.
pub(super) const SLOW_MOTION: f64 = 0.4;

// In frames.
const BEFORE_THE_KILL: u64 = 50;
const AFTER_THE_KILL: u64 = 30;
/// A kill that came longer than this before the round's end did not decide it.
const DECIDING: u64 = FPS as u64;
/// For how long the end of the round is seen as it is, first.
const DELAY: u64 = 40;
const SNAPSHOT_EVERY: u64 = FPS as u64 / 2;
/// Enough to reach back over all of the above.
const SNAPSHOTS_KEPT: usize = 8;

/// The last few seconds of a battle, each snapshot with its step.
#[derive(Default)]
pub(super) struct RecentPast(VecDeque<(u64, Snapshot)>);

impl RecentPast {
    pub fn remember(&mut self, game: &Game) {
        if game.steps().is_multiple_of(SNAPSHOT_EVERY) && game.config().battle().is_some() {
            self.0.truncate(SNAPSHOTS_KEPT - 1);
            self.0.push_front((game.steps(), game.snapshot()));
        }
    }
}

/// A copy of the game, which plays the kill again while the real one waits.
pub(in crate::app) struct Highlight {
    pub game: Game,
    pub kill: Kill,
}

impl Live {
    /// Begins the replay, if the round has just been decided by a kill.
    pub(super) fn begin_highlight(&mut self) {
        if self.game.phase() == Phase::RoundOver && self.game.phase_age() == DELAY {
            self.highlight =
                self.deciding_kill().and_then(|kill| self.rewound_to(kill)).map(Box::new);
        }
    }

    fn deciding_kill(&self) -> Option<Kill> {
        let (kill, ended) = (*self.chronicle.kills.last()?, self.game.steps() - DELAY);
        let was_by_the_clock = self.game.time_left() == Some(0) && kill.step != ended;
        (kill.step + DECIDING >= ended && !was_by_the_clock).then_some(kill)
    }

    fn rewound_to(&self, kill: Kill) -> Option<Highlight> {
        let start = kill.step.saturating_sub(BEFORE_THE_KILL);
        let (_, snapshot) = self.recent_past.0.iter().find(|&&(step, _)| step <= start)?;
        let mut game = Game::without_bots(self.game.config().clone()).ok()?;
        game.restore(snapshot).ok()?;
        while game.steps() < start {
            game.step_with(&self.recorder.recording.intents.row(game.steps())?);
        }
        game.drain_events();
        Some(Highlight { game, kill })
    }

    /// Plays a frame of the replay, or ends it.
    pub(super) fn step_highlight(&mut self) -> Vec<Event> {
        let Some(Highlight { game, kill }) = self.highlight.as_deref_mut() else {
            return Vec::new();
        };
        let intents = self.recorder.recording.intents.row(game.steps());
        let Some(intents) = intents.filter(|_| game.steps() < kill.step + AFTER_THE_KILL) else {
            self.highlight = None;
            return Vec::new();
        };
        game.step_with(&intents);
        game.drain_events()
    }
}
