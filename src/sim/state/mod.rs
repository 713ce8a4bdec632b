//! Everything the rules read, copied out of the world and back into it.
//!
//! The core has a field each in [`State`]. All else is in the [`Registry`], and needs no line here.

mod format_1;
#[cfg(any(feature = "gui", feature = "online"))]
pub(crate) mod received;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Tally, Walker,
    actors::{Life, Roster, Streams},
    battle::{self, BattleState},
    bomber::{self, Bomber, BomberState, Control, Modifiers, Powers},
    campaign::{self, CampaignState, quirks},
    config::{GameRules, Rulebook, Rules},
    digest::Digest,
    event::Events,
    field::{Block, Bomb, Field, FieldSnapshot, Flame, Item, RestoreError, TileIndex},
    mechanics::MECHANICS,
    monster::{self, Combos, Monster, MonsterState},
    phase::Clock,
    registry::{Registrations, Registry, Scope, Sections},
};

/// Every type that a game's world may hold.
pub(crate) fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| registrations().finish());
    &REGISTRY
}

fn registrations() -> Registrations {
    let mut state = Registrations::default();
    state.in_snapshot::<Clock>().in_snapshot::<Streams>().in_snapshot::<Combos>();
    state.in_snapshot::<BattleState>().in_snapshot::<CampaignState>();
    state.in_snapshot::<Block>().in_snapshot::<Bomb>().in_snapshot::<Flame>().in_snapshot::<Item>();
    state.in_snapshot::<Bomber>().in_snapshot::<Monster>();
    state.in_snapshot::<Walker>().in_snapshot::<Life>().in_snapshot::<Control>();
    state.in_snapshot::<Powers>().in_snapshot::<Modifiers>().in_snapshot::<Tally>();
    // These never change, or a restore rebuilds them.
    state.in_snapshot::<Rules>().in_snapshot::<GameRules>().in_snapshot::<Registry>();
    state.in_snapshot::<TileIndex>().in_snapshot::<Roster>().in_snapshot::<Events>();
    bomber::register(&mut state);
    monster::register(&mut state);
    battle::register(&mut state);
    for mechanic in MECHANICS {
        mechanic.register(&mut state);
    }
    state
}

/// The digest of all that the rules read.
pub(crate) fn hash(world: &World) -> u64 {
    let mut digest = Digest::default();
    format_1::write(world, &mut digest);
    let TileIndex { floors, walls, .. } = world.resource();
    floors.hash(&mut digest);
    walls.hash(&mut digest);
    Registry::hash(world, &mut digest);
    digest.finish()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    clock: Clock,
    streams: Streams,
    field: FieldSnapshot,
    bombers: Vec<BomberState>,
    monsters: Vec<MonsterState>,
    combos: Combos,
    battle: Option<BattleState>,
    campaign: Option<CampaignState>,
    registered: Sections,
}

impl State {
    pub fn capture(world: &World) -> Self {
        Self {
            clock: world.resource::<Clock>().clone(),
            streams: world.resource::<Streams>().clone(),
            field: Field::of(world).snapshot(),
            bombers: bomber::states(world).collect(),
            monsters: monster::states(world).collect(),
            combos: world.resource::<Combos>().clone(),
            battle: world.get_resource().cloned(),
            campaign: world.get_resource().cloned(),
            registered: Registry::capture(world, Scope::Game),
        }
    }

    /// Refuses a state that contradicts itself, or whose indices would lead outside the rules.
    pub fn check(&self, world: &World) -> Result<(), RestoreError> {
        let registry = world.resource::<Registry>();
        self.field.check(registry)?;
        let bombers = self.bombers.iter().map(|state| state.walker);
        let mut walkers = bombers.chain(self.monsters.iter().map(|state| state.walker));
        if !walkers.all(|walker| self.field.has_room_for(walker.pos)) {
            Err(RestoreError::Damaged("someone is off the map"))
        } else if !self.fits(world.resource::<Rules>()) {
            Err(RestoreError::Damaged("it names something the config lacks"))
        } else if !registry.can_load(&self.registered, Scope::Game) {
            Err(RestoreError::UNREADABLE)
        } else {
            Ok(())
        }
    }

    fn fits(&self, rules: &Rulebook) -> bool {
        let seats = self.bombers.iter().map(|state| usize::from(state.bomber.seat));
        let mode_fits = match (&self.battle, &self.campaign) {
            (Some(state), None) => rules.battle().is_some_and(|b| state.arena < b.arenas.len()),
            (None, Some(state)) => rules.campaign().is_some_and(|c| state.stage < c.stages.len()),
            _ => false,
        };
        mode_fits
            && seats.eq(1..=rules.seats.len())
            && self.monsters.iter().all(|m| usize::from(m.monster.kind) < rules.monsters.len())
    }

    /// Loads a state that has passed its check, dropping undrained events.
    pub fn load(&self, world: &mut World) {
        Field::of(&mut *world).load(&self.field);
        let bombers = world.resource::<Roster>().bombers.clone();
        for (entity, state) in bombers.into_iter().zip(&self.bombers) {
            world.entity_mut(entity).insert(state.clone());
        }
        monster::replace_all(world, self.monsters.iter().cloned());
        world.resource_mut::<Clock>().clone_from(&self.clock);
        world.resource_mut::<Streams>().clone_from(&self.streams);
        world.resource_mut::<Combos>().clone_from(&self.combos);
        self.battle.iter().for_each(|state| *world.resource_mut() = state.clone());
        self.campaign.iter().for_each(|state| *world.resource_mut() = state.clone());
        campaign::follow_the_stage(world);
        quirks::set_flames(world);
        Registry::load(world, &self.registered, Scope::Game);
        let frame = self.clock.frame(world.resource::<Rules>());
        let mut events = world.resource_mut::<Events>();
        events.drain();
        events.start_frame(frame);
    }
}
