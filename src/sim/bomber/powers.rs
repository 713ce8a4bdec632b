//! What items and diseases make of a bomber.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::{
    grid::Cell,
    sim::{
        config::{BomberSpec, Disease, Effect, Id, ItemSpec, Loadout, Rulebook},
        field::NewBomb,
        units::TOP_SPEED,
    },
};

/// A disease and how long it has to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sickness {
    /// Which.
    pub disease: Disease,
    /// Frames left.
    pub left: u32,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Powers {
    pub loadout: Loadout,
    pub invincible: u32,
    pub spare_lives: u8,
    pub sickness: Option<Sickness>,
    /// The lasting items picked up this life, in order.
    pub items: Vec<Id>,
}

impl Powers {
    pub fn new(rules: &BomberSpec) -> Self {
        Self {
            loadout: rules.start,
            invincible: 0,
            spare_lives: 0,
            sickness: None,
            items: Vec::new(),
        }
    }

    pub fn has(&self, disease: Disease) -> bool {
        self.sickness.is_some_and(|sickness| sickness.disease == disease)
    }

    pub fn speed(&self, rules: &BomberSpec) -> i32 {
        match self.sickness.map(|sickness| sickness.disease) {
            Some(Disease::Slow) => rules.slow_speed,
            Some(Disease::Fast) => rules.fast_speed,
            _ => (rules.speed + rules.speed_step * i32::from(self.loadout.speed)).min(TOP_SPEED),
        }
    }

    pub fn bomb(&self, seat: u8, cell: Cell, rules: &Rulebook) -> NewBomb {
        NewBomb {
            cell,
            range: if self.has(Disease::LowPower) { 1 } else { self.loadout.range },
            owner: Some(seat),
            pierce: self.loadout.pierce,
            remote: self.loadout.remote,
            fuse: self.has(Disease::ShortFuse).then(|| rules.bomber.shortened(rules.field.fuse)),
        }
    }

    /// Takes a lasting item. Those that are used up on the spot change nothing here.
    pub fn gain(&mut self, item: &ItemSpec, rules: &BomberSpec) {
        let loadout = &mut self.loadout;
        let raise = |level: &mut u8, most: u8| *level = level.saturating_add(item.amount).min(most);
        match item.effect {
            Effect::Bomb => raise(&mut loadout.bombs, rules.max_bombs),
            Effect::Fire => raise(&mut loadout.range, rules.max_range),
            Effect::Speed => raise(&mut loadout.speed, rules.max_speed_steps),
            Effect::FullFire => loadout.range = rules.max_range,
            Effect::Wallpass => loadout.wallpass = true,
            Effect::Remote => loadout.remote = true,
            Effect::Bombpass => loadout.bombpass = true,
            Effect::Flamepass => loadout.flamepass = true,
            Effect::Kick => loadout.kick = true,
            Effect::Punch => loadout.punch = true,
            Effect::Pierce => loadout.pierce = true,
            Effect::Invincible | Effect::Skull | Effect::Life | Effect::Exit | Effect::Prize => {
                return;
            }
        }
        self.items.push(item.traits.kind.clone());
    }

    /// The starting powers and those items that outlast a death.
    pub fn after_death(&self, rules: &Rulebook) -> Self {
        let mut powers = Self::new(&rules.bomber);
        let kept = self.items.iter().filter_map(|id| rules.item(id)).filter(|i| i.keep_on_death);
        kept.for_each(|item| powers.gain(item, &rules.bomber));
        powers
    }
}
