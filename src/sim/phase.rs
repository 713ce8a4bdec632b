//! The phases of a game, and the clock that moves it through them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    config::{Rulebook, Rules},
    event::Events,
};

/// Where a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// The banner before a stage or round.
    #[default]
    Intro,
    /// Bombers are under control.
    Playing,
    /// The campaign's side is down.
    Dying,
    /// A stage has been cleared.
    Clear,
    /// The last stage has been cleared.
    Ending,
    /// The ending of a campaign that does not loop is over.
    Complete,
    /// The last life is lost.
    GameOver,
    /// A round has been scored.
    RoundOver,
    /// A team has taken the match, or a holdout is lost.
    MatchOver,
}

impl Phase {
    /// Whether nothing more will happen.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Complete | Self::GameOver | Self::MatchOver)
    }
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Frames stepped, the first banner's included.
    pub steps: u64,
    pub phase: Phase,
    /// The step on which this phase began.
    pub since: u64,
    /// The step on which this phase ends, if it is a pause.
    pub until: Option<u64>,
    /// Frames played in this stage or round.
    pub played: u32,
}

impl Clock {
    /// Frames since the first banner ended.
    pub fn frame(&self, rules: &Rulebook) -> u64 {
        self.steps.saturating_sub(rules.intro().into())
    }

    /// Enters `phase`, for `frames` or until a rule ends it.
    pub fn enter(&mut self, phase: Phase, frames: Option<u32>) {
        self.phase = phase;
        self.since = self.steps;
        self.until = frames.map(|frames| self.steps + u64::from(frames));
        if phase == Phase::Intro {
            self.played = 0;
        }
    }

    pub fn pause_is_over(&self) -> bool {
        self.until.is_some_and(|until| until <= self.steps)
    }
}

pub(crate) fn playing(clock: Res<Clock>) -> bool {
    clock.phase == Phase::Playing
}

/// Bombs and monsters go on while the side is dying, and freeze once a result is in.
pub(crate) fn field_is_live(clock: Res<Clock>) -> bool {
    matches!(clock.phase, Phase::Playing | Phase::Dying)
}

pub(crate) fn pause_is_over(clock: Res<Clock>) -> bool {
    clock.pause_is_over()
}

/// Moves the game's clock on.
pub(crate) fn count_frame(mut clock: ResMut<Clock>) {
    clock.steps += 1;
    clock.played += u32::from(clock.phase == Phase::Playing);
}

/// Begins the next frame's events.
pub(crate) fn close_frame(clock: Res<Clock>, rules: Res<Rules>, mut events: ResMut<Events>) {
    events.start_frame(clock.frame(&rules));
}
