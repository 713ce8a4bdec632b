//! Stages, lives and the way from one stage to the next.

mod layout;
mod password;
pub(crate) mod quirks;
mod release;
mod rival;
mod secrets;
mod stage_rules;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::{
    password::{Password, PasswordError},
    release::PendingRelease,
};
pub(crate) use self::{release::Releases, secrets::Feats, stage_rules::follow_the_stage};
use super::{
    Event, EventKind, FPS, Phase, Tally, Walker,
    actors::{Life, Roster, with_layout},
    bomber::{Powers, pickups},
    config::{CampaignSpec, Effect, MapSpec, Rulebook, Rules, StageSpec},
    event::{Events, anything_happened},
    field::TileIndex,
    frame::{FramePlan, FrameSet},
    phase::Clock,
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
    pub secret_found: bool,
    pub attempt: Attempt,
}

/// What a death or a new stage starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub exit: Option<Cell>,
    pub door_open: bool,
    /// Whether the stage has a power-up that nobody has seen yet.
    pub power_up_hidden: bool,
    pub releases: Releases,
    pub feats: Feats,
}

impl CampaignState {
    fn stage_spec<'a>(&self, rules: &'a Rulebook) -> &'a StageSpec {
        &spec(rules).stages[self.stage]
    }

    /// The monster kind of this stage, if it is a bonus stage.
    fn horde(&self, rules: &Rulebook) -> Option<u16> {
        self.stage_spec(rules).bonus.filter(|_| self.bonus)
    }

    /// The map of this stage.
    pub fn map<'a>(&self, rules: &'a Rulebook) -> &'a MapSpec {
        let stage = self.stage_spec(rules);
        let map = match self.bonus {
            true => stage.bonus_map.as_ref().or(spec(rules).bonus_map.as_deref()),
            false => stage.map.as_deref(),
        };
        map.expect("a valid config has its maps")
    }

    /// The length of this stage's clock.
    pub fn clock(&self, spec: &CampaignSpec) -> Option<u32> {
        if self.bonus { Some(spec.bonus_clock) } else { spec.stages[self.stage].clock }
    }

    /// The exit's tile, once it is uncovered.
    fn uncovered_exit(&self, index: &TileIndex) -> Option<Cell> {
        let has_item = |&cell: &Cell| index.slots.get(cell).is_some_and(|slot| slot.item.is_some());
        self.attempt.exit.filter(has_item)
    }

    fn add_lives(&mut self, count: u32, events: &mut Events) {
        if count > 0 {
            self.lives = self.lives.saturating_add(count);
            events.emit(EventKind::ExtraLife { lives: self.lives });
        }
    }
}

fn spec(rules: &Rulebook) -> &CampaignSpec {
    rules.campaign().expect("campaign systems run only in a campaign")
}

pub(super) fn add_systems(frame: &mut FramePlan, campaign: &CampaignSpec) {
    if campaign.quirks.guard_hidden {
        frame.add(FrameSet::Stand, quirks::lift_guards);
    }
    frame.add(FrameSet::AfterItems, count_life_items.run_if(anything_happened));
    frame.add(FrameSet::Judge, (release::release_monsters, secrets::watch_secret, judge));
}

pub(super) fn start(world: &mut World, campaign: &CampaignSpec) {
    let rules = world.resource::<Rules>().clone();
    let progress = &campaign.progress;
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
    let lead = world.resource::<Roster>().bombers[0];
    world.entity_mut(lead).insert(Tally { score: progress.score, ..Tally::default() });
    with_layout(world, layout::begin_stage);
}

/// Gives the side the lives of the life items that were just picked up.
fn count_life_items(
    rules: Res<Rules>,
    mut state: ResMut<CampaignState>,
    mut events: ResMut<Events>,
) {
    let items = pickups(&events, Effect::Life)
        .filter(|pickup| Some(pickup.seat) != rules.rival())
        .filter_map(|pickup| rules.item(&pickup.kind));
    for item in items.collect::<Vec<_>>() {
        state.add_lives(item.amount.into(), &mut events);
    }
}

/// Opens the exit when all is calm, and ends the stage when someone takes it or nobody is left.
fn judge(
    rules: Res<Rules>,
    roster: Res<Roster>,
    index: Res<TileIndex>,
    actors: Query<(&Walker, &Life)>,
    mut state: ResMut<CampaignState>,
    mut clock: ResMut<Clock>,
    mut events: ResMut<Events>,
) {
    let campaign = spec(&rules);
    let stage = state.stage_spec(&rules);
    let (side, rival) =
        roster.bombers.split_at(roster.bombers.len() - usize::from(rules.rival().is_some()));
    let living = |entities| {
        let living = actors.iter_many::<&[_]>(entities).filter(|(_, life)| life.alive());
        living.map(|(walker, _)| walker.cell())
    };
    let calm = state.attempt.releases.pending.is_empty()
        && living(&roster.monsters).chain(living(rival)).next().is_none();
    let door = state.uncovered_exit(&index).filter(|_| calm);
    let shows_power_up = |event: &Event| {
        let is_placed = |cell| state.map(&rules).contents_of(cell).item.is_some();
        let power_up = stage.power_up.map(|kind| &rules.items[usize::from(kind)].traits.kind);
        matches!(&event.kind, EventKind::Revealed { kind, .. } if stage.items.is_empty() || Some(kind) == power_up)
            && event.cell.is_some_and(|cell| Some(cell) != state.attempt.exit && !is_placed(cell))
    };
    if events.this_frame().iter().any(shows_power_up) {
        state.attempt.power_up_hidden = false;
    }
    let was_open = std::mem::replace(&mut state.attempt.door_open, door.is_some());
    if let Some(cell) = door.filter(|_| !was_open) {
        events.emit_at(cell, EventKind::DoorOpen);
    }
    let bonus_over = state.bonus && clock.played >= campaign.bonus_clock;
    // The last to fall is seen to its end first.
    let has_faded = |(_, life): (_, &Life)| life.dead_for(index.now) >= Some(FPS);
    let is_won = !stage.needs_exit
        && !state.bonus
        && calm
        && roster.monsters.is_empty()
        && actors.iter_many(rival).all(has_faded);
    if living(side).next().is_none() {
        clock.enter(Phase::Dying, Some(rules.bomber.death_frames));
    } else if bonus_over || is_won || living(side).any(|cell| Some(cell) == door) {
        events.emit(EventKind::StageClear { stage: state.stage as u32 + 1, bonus: state.bonus });
        if !state.bonus {
            state.cleared += 1;
            let lives = state.stage_spec(&rules).extra_lives.unwrap_or(campaign.extra_lives);
            state.add_lives(lives, &mut events);
        }
        clock.enter(Phase::Clear, Some(campaign.clear));
    }
}

/// Goes on from a death, a cleared stage or the ending.
pub(super) fn after_pause(world: &mut World, phase: Phase) {
    let rules = world.resource::<Rules>().clone();
    let campaign = spec(&rules);
    let state = world.resource_mut::<CampaignState>().into_inner();
    match phase {
        Phase::Dying => {
            state.lives = state.lives.saturating_sub(1);
            if state.lives == 0 {
                world.resource_mut::<Events>().emit(EventKind::GameOver);
                return world.resource_mut::<Clock>().enter(Phase::GameOver, None);
            }
        }
        Phase::Clear if !state.bonus && state.stage_spec(&rules).bonus.is_some() => {
            state.bonus = true
        }
        Phase::Clear if state.stage + 1 == campaign.stages.len() => {
            world.resource_mut::<Events>().emit(EventKind::Ending);
            return world.resource_mut::<Clock>().enter(Phase::Ending, Some(campaign.ending));
        }
        Phase::Ending if !campaign.loops => {
            return world.resource_mut::<Clock>().enter(Phase::Complete, None);
        }
        _ => {
            state.stage = (state.stage + 1) % campaign.stages.len();
            (state.bonus, state.secret_found) = (false, false);
        }
    }
    with_layout(world, layout::begin_stage);
}
