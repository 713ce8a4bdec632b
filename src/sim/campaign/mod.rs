//! Stages, lives and the way from one stage to the next.

mod layout;
mod password;
mod release;
mod secrets;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::password::{Password, PasswordError};
pub(crate) use self::{release::release_monsters, secrets::watch_secret};
use super::{
    Event, EventKind, Phase,
    bomber::{self, Powers},
    config::{CampaignSpec, Rulebook, Rules, StageSpec},
    event::Events,
    field::Field,
    monster,
    phase::{Clock, emit, enter},
    world::with_layout,
};
use crate::grid::Cell;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CampaignState {
    /// An index into the stages.
    pub stage: usize,
    /// Whether this is the bonus stage after it.
    pub bonus: bool,
    pub lives: u32,
    pub cleared: u32,
    /// Outlasts a death, as a prize comes once a stage.
    secret_found: bool,
    pub attempt: Attempt,
}

/// What a death or a new stage starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub exit: Option<Cell>,
    pub door_open: bool,
    /// Whether the stage has a power-up that nobody has seen yet.
    pub power_up_hidden: bool,
    releases: release::Releases,
    feats: secrets::Feats,
}

impl CampaignState {
    fn stage_spec<'a>(&self, rules: &'a Rulebook) -> &'a StageSpec {
        &spec(rules).stages[self.stage]
    }

    /// The length of this stage's clock.
    pub fn clock(&self, spec: &CampaignSpec) -> Option<u32> {
        if self.bonus { Some(spec.bonus_clock) } else { spec.clock }
    }
}

fn spec(rules: &Rulebook) -> &CampaignSpec {
    rules.campaign().expect("campaign systems run only in a campaign")
}

fn state_mut(world: &mut World) -> &mut CampaignState {
    world.resource_mut::<CampaignState>().into_inner()
}

pub(super) fn start(world: &mut World, campaign: &CampaignSpec) {
    let (rules, progress) = (world.resource::<Rules>().clone(), &campaign.progress);
    let stage = progress.stage as usize - 1;
    world.insert_resource(CampaignState {
        stage,
        lives: campaign.lives,
        ..CampaignState::default()
    });
    for mut powers in world.query::<&mut Powers>().iter_mut(world) {
        let items = progress.items.iter().filter_map(|id| rules.item(id));
        items.for_each(|item| powers.gain(item, &rules.bomber));
    }
    bomber::record(world, 1, |tally| tally.score = progress.score);
    with_layout(world, layout::begin_stage);
}

pub(crate) fn add_lives(world: &mut World, count: u32) {
    let state = state_mut(world);
    state.lives = state.lives.saturating_add(count);
    let lives = state.lives;
    emit(world, EventKind::ExtraLife { lives });
}

/// The exit's tile, once it is uncovered.
fn uncovered_exit(world: &World) -> Option<Cell> {
    let exit = world.resource::<CampaignState>().attempt.exit;
    exit.filter(|&cell| Field::of(world).item_at(cell).is_some())
}

pub(crate) fn judge(world: &mut World) {
    let rules = world.resource::<Rules>().clone();
    let (campaign, living) = (spec(&rules), bomber::living_cells(world));
    let state = world.resource::<CampaignState>();
    let (stage, bonus) = (state.stage as u32 + 1, state.bonus);
    let calm = state.attempt.releases.none_pending() && monster::count_living(world) == 0;
    let door = uncovered_exit(world).filter(|_| calm);
    let shows_power_up = |event: &Event| {
        matches!(event.kind, EventKind::Revealed { .. }) && event.cell != state.attempt.exit
    };
    if world.resource::<Events>().this_frame().iter().any(shows_power_up) {
        state_mut(world).attempt.power_up_hidden = false;
    }
    let was_open = std::mem::replace(&mut state_mut(world).attempt.door_open, door.is_some());
    if let Some(cell) = door.filter(|_| !was_open) {
        world.resource_mut::<Events>().emit_at(cell, EventKind::DoorOpen);
    }
    let bonus_over = bonus && world.resource::<Clock>().played >= campaign.bonus_clock;
    if living.is_empty() {
        enter(world, Phase::Dying, Some(rules.bomber.death_frames));
    } else if bonus_over || door.is_some_and(|door| living.contains(&door)) {
        emit(world, EventKind::StageClear { stage, bonus });
        state_mut(world).cleared += u32::from(!bonus);
        if !bonus && campaign.extra_life_per_stage {
            add_lives(world, 1);
        }
        enter(world, Phase::Clear, Some(campaign.clear));
    }
}

pub(super) fn after_pause(world: &mut World, phase: Phase) {
    let rules = world.resource::<Rules>().clone();
    let (campaign, state) = (spec(&rules), state_mut(world));
    match phase {
        Phase::Dying => {
            state.lives = state.lives.saturating_sub(1);
            if state.lives == 0 {
                emit(world, EventKind::GameOver);
                return enter(world, Phase::GameOver, None);
            }
        }
        Phase::Clear if !state.bonus && state.stage_spec(&rules).bonus.is_some() => {
            state.bonus = true
        }
        Phase::Clear if state.stage + 1 == campaign.stages.len() => {
            emit(world, EventKind::Ending);
            return enter(world, Phase::Ending, Some(campaign.ending));
        }
        Phase::Ending if !campaign.loops => return enter(world, Phase::Complete, None),
        _ => {
            state.stage = (state.stage + 1) % campaign.stages.len();
            (state.bonus, state.secret_found) = (false, false);
        }
    }
    with_layout(world, layout::begin_stage);
}
