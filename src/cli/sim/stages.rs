//! Measures how each stage of a campaign goes.

use serde::Serialize;

use crate::{
    game::Game,
    sim::{Event, EventKind, Phase},
};

/// A stage, over all the tries at it. A bonus stage, or the same stage a lap later, is another.
#[derive(Clone, Serialize)]
pub(super) struct StageOutcome {
    stage: u32,
    bonus: bool,
    /// One more for each life that was lost, unless it was the last.
    tries: u32,
    /// Of the players' side. In co-op there may be several in one try.
    deaths: u32,
    /// Frames of play, without banners and pauses.
    frames: u64,
    cleared: bool,
}

/// The stages that have begun, in order.
#[derive(Default)]
pub(super) struct Stages(pub Vec<StageOutcome>);

impl Stages {
    /// Call with each frame's events.
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        let is_player = |seat: u8| !game.config().seats[usize::from(seat) - 1].rival;
        for event in events {
            match (&event.kind, self.0.last_mut()) {
                (EventKind::Begin { .. }, Some(last)) if !last.cleared => last.tries += 1,
                (&EventKind::Begin { stage: Some(stage), bonus, .. }, _) => {
                    self.0.push(StageOutcome {
                        stage,
                        bonus,
                        tries: 1,
                        deaths: 0,
                        frames: 0,
                        cleared: false,
                    });
                }
                (&EventKind::BomberDied { seat, .. }, Some(last)) if is_player(seat) => {
                    last.deaths += 1;
                }
                (EventKind::StageClear { .. }, Some(last)) => last.cleared = true,
                _ => {}
            }
        }
    }

    /// Call before each step.
    pub fn count_frame(&mut self, game: &Game) {
        if let Some(last) = self.0.last_mut().filter(|_| game.phase() == Phase::Playing) {
            last.frames += 1;
        }
    }
}
