//! Monsters: their components, and how they are read.

mod brain;
mod harm;
mod ladder;
mod roam;
mod routine;
mod routine_odds;
mod spawning;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use self::harm::Bounty;
pub use self::{brain::Senses, routine::Routine};
pub(crate) use self::{
    harm::{Combos, remove_remains, suffer},
    roam::roam,
    routine::{PIXEL, follow_routines},
    spawning::{Monsters, populate, replace_all},
};
use super::{
    Deed, Walker,
    actors::{Life, Roster},
    campaign::quirks::GuardedBlocks,
    config::{Id, Rulebook, Species, Weakness},
    field::{Passes, TileIndex},
    mechanics::{
        attacks::{Acting, Shielded, Turn},
        wounds::{Wounds, is_company, is_guarded},
    },
    registry::{Carrier, Registrations},
};
use crate::grid::Chance;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Monster {
    pub id: u32,
    /// An index into the rules' species.
    pub kind: u16,
    /// Flames do no harm before this frame of the field.
    pub immune_until: u32,
}

#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MonsterState {
    pub monster: Monster,
    pub walker: Walker,
    pub life: Life,
}

/// A monster, as anyone watching sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MonsterView<'a> {
    /// Its stable id.
    pub id: u32,
    /// What it is.
    pub species: &'a Species,
    /// Where it is, the way it faces, and whether it is moving.
    pub walker: Walker,
    /// Frames since it died. The dead stay a moment, to be seen dying.
    pub dead_for: Option<u32>,
    /// Frames for which flames still do it no harm.
    pub immune: u32,
    /// Once it is dead, the points that it gave.
    pub points: Option<u64>,
    /// The hits that it would still take to kill it.
    pub hit_points: u8,
    /// Frames since it last lost one.
    pub hurt_for: Option<u32>,
    /// The move that it is making.
    pub deed: Option<Deed>,
    /// Frames for which its shield still lasts.
    pub shield: u32,
    /// Whether its [`Weakness`] keeps every flame off for now.
    pub is_guarded: bool,
    pub(crate) turn: Option<Turn>,
    /// To a bot that sees it late: the units that it may have walked on from `walker` since.
    pub(crate) lead: i32,
}

impl<'a> MonsterView<'a> {
    /// A living monster of your own game. Change any field after.
    pub fn new(id: u32, species: &'a Species, walker: Walker) -> Self {
        Self {
            id,
            species,
            walker,
            dead_for: None,
            immune: 0,
            points: None,
            hit_points: species.fight.hit_points,
            hurt_for: None,
            deed: None,
            shield: 0,
            is_guarded: false,
            turn: None,
            lead: 0,
        }
    }
}

impl Species {
    /// The id of its kind.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// Units a frame.
    pub fn speed(&self) -> i32 {
        self.speed
    }

    /// Points for killing it.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The chance that it heads for a bomber within its range.
    pub fn chase(&self) -> Chance {
        self.chase
    }

    /// How far it notices bombers, in Manhattan tiles.
    pub fn range(&self) -> u32 {
        self.range
    }

    /// The hits that kill it.
    pub fn hit_points(&self) -> u8 {
        self.fight.hit_points
    }

    /// The tiles that it is across.
    pub fn size(&self) -> u8 {
        self.fight.size
    }

    /// Whether it is a boss.
    pub fn is_boss(&self) -> bool {
        self.fight.is_boss
    }

    /// When flames hurt it, in its present phase.
    pub fn weakness(&self) -> Weakness {
        self.fight.weakness
    }

    /// What it walks through.
    pub fn passes(&self) -> Passes {
        Passes { walls: self.wallpass, bombs: self.bombpass }
    }
}

pub(super) fn register(state: &mut Registrations) {
    state.component::<Bounty>("bounty", Carrier::Monsters).unhashed();
    state.component::<routine::Counters>("routine", Carrier::Monsters);
    state.resource::<ladder::Streak>("streak");
    state.resource::<GuardedBlocks>("guarded-blocks");
}

pub(crate) fn any_monsters(roster: Res<Roster>) -> bool {
    !roster.monsters.is_empty()
}

/// Every monster, oldest first.
pub(crate) fn views<'a>(
    world: &World,
    rules: &'a Rulebook,
) -> impl Iterator<Item = MonsterView<'a>> {
    let now = world.resource::<TileIndex>().now;
    world.resource::<Roster>().monsters.iter().filter_map(move |&entity| {
        let parts = world.get_entity(entity).ok()?;
        let monster = parts.get::<Monster>()?;
        let dead_for = parts.get::<Life>()?.dead_for(now);
        let species = &rules.monsters[usize::from(monster.kind)];
        let mut view = MonsterView {
            dead_for,
            immune: monster.immune_until.saturating_sub(now),
            points: dead_for.and_then(|_| Some(parts.get::<Bounty>()?.0)),
            ..MonsterView::new(monster.id, species, *parts.get()?)
        };
        if !species.fight.is_plain() {
            let (wounds, acting) = (parts.get::<Wounds>(), parts.get::<Acting>());
            view.hit_points =
                view.hit_points.saturating_sub(wounds.map_or(0, |wounds| wounds.taken));
            view.hurt_for = wounds.map(|wounds| now.saturating_sub(wounds.last));
            view.deed =
                acting.filter(|_| dead_for.is_none()).and_then(|it| it.deed(monster, rules));
            view.turn = Turn::of(&species.fight, parts.get(), acting, now);
            view.shield =
                parts.get::<Shielded>().map_or(0, |shield| shield.until.saturating_sub(now));
            let protects = |other: MonsterState| {
                other.life.alive()
                    && is_company(species, &rules.monsters[usize::from(other.monster.kind)])
            };
            view.is_guarded = is_guarded(&species.fight, acting, || states(world).any(protects));
        }
        view.hit_points *= u8::from(dead_for.is_none());
        Some(view)
    })
}

/// A copy of every monster, oldest first.
pub(super) fn states(world: &World) -> impl Iterator<Item = MonsterState> {
    world.resource::<Roster>().monsters.iter().filter_map(|&entity| {
        let parts = world.entity(entity);
        Some(MonsterState { monster: *parts.get()?, walker: *parts.get()?, life: *parts.get()? })
    })
}
