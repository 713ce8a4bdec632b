//! Everything the rules read, copied out of the world and back into it.

use std::hash::Hasher;

use bevy_ecs::prelude::*;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::{
    battle::BattleState,
    bomber::BomberState,
    campaign::CampaignState,
    config::{Rulebook, Rules},
    event::Events,
    field::{Field, FieldSnapshot, RestoreError},
    monster::{self, Combos, MonsterState},
    phase::Clock,
    world::{Cast, Streams},
};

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
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

impl State {
    pub fn capture(world: &World) -> Self {
        let cast = world.resource::<Cast>();
        let bombers = cast.bombers.iter().filter_map(|&entity| {
            let e = world.entity(entity);
            let (bomber, walker, tally, life) = (*e.get()?, *e.get()?, *e.get()?, *e.get()?);
            Some(BomberState { bomber, walker, powers: e.get().cloned()?, tally, life })
        });
        let monsters = cast.monsters.iter().filter_map(|&entity| {
            let e = world.entity(entity);
            Some(MonsterState { monster: *e.get()?, walker: *e.get()?, life: *e.get()? })
        });
        Self {
            clock: world.resource::<Clock>().clone(),
            streams: world.resource::<Streams>().clone(),
            field: Field::of(world).snapshot(),
            bombers: bombers.collect(),
            monsters: monsters.collect(),
            combos: world.resource::<Combos>().clone(),
            battle: world.get_resource().cloned(),
            campaign: world.get_resource().cloned(),
        }
    }

    /// The digest of the state in postcard's wire format, whose bytes are specified.
    pub fn hash(&self) -> u64 {
        digest(&postcard::to_allocvec(self).expect("plain data serialises"))
    }

    /// Refuses a state whose indices would lead outside `rules`.
    pub fn check(&self, rules: &Rulebook) -> Result<(), RestoreError> {
        self.field.check()?;
        let seats = self.bombers.iter().map(|state| usize::from(state.bomber.seat));
        let mode_fits = match (&self.battle, &self.campaign) {
            (Some(state), None) => rules.battle().is_some_and(|b| state.arena < b.arenas.len()),
            (None, Some(state)) => rules.campaign().is_some_and(|c| state.stage < c.stages.len()),
            _ => false,
        };
        let fits = mode_fits
            && seats.eq(1..=rules.seats.len())
            && self.monsters.iter().all(|m| usize::from(m.monster.kind) < rules.monsters.len());
        fits.then_some(()).ok_or(RestoreError::Damaged("it names something the config lacks"))
    }

    /// Loads a state that has passed its check, dropping undrained events.
    pub fn load(&self, world: &mut World) {
        Field::of(&mut *world).load(&self.field);
        for (entity, state) in
            world.resource::<Cast>().bombers.clone().into_iter().zip(&self.bombers)
        {
            world.entity_mut(entity).insert(state.clone());
        }
        monster::remove_all(world);
        for state in &self.monsters {
            monster::spawn_state(world, state.clone());
        }
        world.insert_resource(self.clock.clone());
        world.insert_resource(self.streams.clone());
        world.insert_resource(self.combos.clone());
        self.battle.iter().for_each(|state| world.insert_resource(state.clone()));
        self.campaign.iter().for_each(|state| world.insert_resource(state.clone()));
        let frame = self.clock.frame(world.resource::<Rules>());
        let mut events = world.resource_mut::<Events>();
        events.drain();
        events.start_frame(frame);
    }
}
