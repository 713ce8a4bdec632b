//! The phases of a game, and the clock that moves it through them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    EventKind, battle, campaign,
    config::{ModeSpec, Rulebook, Rules},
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
    /// A team has taken the match.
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
        let intro = match &rules.mode {
            ModeSpec::Campaign(campaign) => campaign.intro,
            ModeSpec::Battle(battle) => battle.intro,
        };
        self.steps.saturating_sub(intro.into())
    }
}

/// Enters `phase`, for `frames` or until a rule ends it.
pub(crate) fn enter(world: &mut World, phase: Phase, frames: Option<u32>) {
    let mut clock = world.resource_mut::<Clock>();
    clock.phase = phase;
    clock.since = clock.steps;
    clock.until = frames.map(|frames| clock.steps + u64::from(frames));
    if phase == Phase::Intro {
        clock.played = 0;
    }
}

/// Frames left on the stage's or round's clock, if it has one.
pub(crate) fn time_left(world: &World) -> Option<u32> {
    let length = match &world.resource::<Rules>().mode {
        ModeSpec::Campaign(spec) => world.resource::<campaign::CampaignState>().clock(spec),
        ModeSpec::Battle(spec) => spec.clock,
    };
    Some(length?.saturating_sub(world.resource::<Clock>().played))
}

pub(crate) fn emit(world: &mut World, kind: EventKind) {
    world.resource_mut::<Events>().emit(kind);
}

pub(crate) fn playing(clock: Res<Clock>) -> bool {
    clock.phase == Phase::Playing
}

/// Bombs and monsters go on while the side is dying, and freeze once a result is in.
pub(crate) fn field_is_live(clock: Res<Clock>) -> bool {
    matches!(clock.phase, Phase::Playing | Phase::Dying)
}

pub(crate) fn count_frame(mut clock: ResMut<Clock>) {
    clock.steps += 1;
    clock.played += u32::from(clock.phase == Phase::Playing);
}

/// Moves on from a pause that has run out, and from any of no length after it.
pub(crate) fn end_pauses(world: &mut World) {
    loop {
        let clock = world.resource::<Clock>();
        if clock.until.is_none_or(|until| until > clock.steps) {
            return;
        }
        match clock.phase {
            Phase::Intro => {
                enter(world, Phase::Playing, None);
                emit(world, EventKind::Go);
            }
            Phase::RoundOver => battle::after_round(world),
            phase => campaign::after_pause(world, phase),
        }
    }
}

pub(crate) fn close_frame(clock: Res<Clock>, rules: Res<Rules>, mut events: ResMut<Events>) {
    events.start_frame(clock.frame(&rules));
}
