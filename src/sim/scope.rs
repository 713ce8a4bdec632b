//! What can come up in a game. Bevy spends time even on a system that it skips, so a frame leaves
//! out the systems of whatever cannot.

use super::config::{Effect, Goal, Loadout, Rulebook};

pub(crate) enum Scope {
    /// A program has changed the field by hand, or the stages differ in their loadouts.
    Anything,
    Only {
        /// Those of the items that can be picked up or carried in.
        effects: Vec<Effect>,
        start: Loadout,
        has_monsters: bool,
        has_floors: bool,
        has_changing_walls: bool,
    },
}

impl Scope {
    pub fn of(rules: &Rulebook) -> Self {
        if rules.every_variant().any(|variant| variant.bomber.start != rules.bomber.start) {
            return Self::Anything;
        }
        let placed = rules.maps().flat_map(|map| &map.contents).filter_map(|(_, held)| held.item);
        let mut items: Vec<u16> = placed.collect();
        if let Some(battle) = rules.battle() {
            items.extend(&battle.items);
        }
        let mut effects = Vec::new();
        if let Some(campaign) = rules.campaign() {
            for stage in &campaign.stages {
                items.extend(
                    stage.items.iter().chain(stage.rival.iter().flat_map(|rival| &rival.items)),
                );
                items
                    .extend(stage.power_up.into_iter().chain(stage.secret.map(|(_, prize)| prize)));
            }
            let carried = campaign.progress.items.iter().filter_map(|id| rules.item(id));
            effects.extend(carried.map(|item| item.effect));
        }
        effects.extend(items.into_iter().map(|item| rules.items[usize::from(item)].effect));
        let mut contents = rules.maps().flat_map(|map| &map.contents);
        Self::Only {
            effects,
            has_monsters: rules.battle().is_none_or(|battle| !battle.monsters.is_empty())
                || rules.goal() == Some(Goal::Holdout)
                || contents.any(|(_, held)| held.monster.is_some()),
            start: rules.bomber.start,
            has_floors: rules.maps().any(|map| !map.floors.are_plain()),
            has_changing_walls: rules.maps().any(|map| map.walls != Default::default()),
        }
    }

    /// Whether a bomber can have this effect's power. `is_in` looks for it in the starting loadout.
    pub fn has_power(&self, effect: Effect, is_in: fn(&Loadout) -> bool) -> bool {
        match self {
            Self::Anything => true,
            Self::Only { effects, start, .. } => effects.contains(&effect) || is_in(start),
        }
    }

    pub fn has_mounts(&self) -> bool {
        self.has_power(Effect::Mount, |start| start.mount)
    }

    pub fn has_monsters(&self) -> bool {
        !matches!(self, Self::Only { has_monsters: false, .. })
    }

    pub fn has_floors(&self) -> bool {
        !matches!(self, Self::Only { has_floors: false, .. })
    }

    pub fn has_changing_walls(&self) -> bool {
        !matches!(self, Self::Only { has_changing_walls: false, .. })
    }
}
