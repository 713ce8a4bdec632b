//! Bombers: their components, and how they are read and reset.

mod actions;
mod harm;
mod pickups;
mod powers;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::powers::Sickness;
pub(crate) use self::{
    actions::{Kicks, kick_bombs, lay_bombs, take_intents, use_actions, walk},
    harm::{record, settle_deaths, suffer},
    pickups::{pick_up_items, spread_diseases, wear_off},
    powers::Powers,
};
use super::{
    Pos, Walker,
    config::{Disease, Loadout, Rules},
    field::{Field, NewBomb, Passes, TileIndex},
    world::{Cast, Life},
};
use crate::grid::{Cell, Dir};

/// What a seat asks of its bomber for one frame. People, bots and replays all send this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intent {
    /// The held direction; the newer, if two are held.
    pub dir: Option<Dir>,
    /// The older held direction, taken when `dir` is blocked.
    pub older: Option<Dir>,
    /// A press of the bomb button.
    pub bomb: bool,
    /// A press of the action button.
    pub action: bool,
}

impl Intent {
    /// Holds `dir`, or nothing.
    pub fn walk(dir: impl Into<Option<Dir>>) -> Self {
        Self { dir: dir.into(), ..Self::default() }
    }

    /// The same, with the bomb button pressed.
    pub fn with_bomb(self) -> Self {
        Self { bomb: true, ..self }
    }

    /// The same, with the action button pressed.
    pub fn with_action(self) -> Self {
        Self { action: true, ..self }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bomber {
    pub id: u32,
    pub seat: u8,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    /// For the coming frame. Directions stay held; a press is used once.
    pub next: Intent,
    /// What the present or last frame was played with.
    pub used: Intent,
}

/// A seat's record over the whole game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Points.
    pub score: u64,
    /// Monsters and opponents killed.
    pub kills: u32,
    /// Rounds won by its team.
    pub wins: u32,
    /// Deaths of any cause.
    pub deaths: u32,
    /// Deaths by its own bomb.
    pub suicides: u32,
}

/// All of a bomber that the state hash covers.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BomberState {
    pub bomber: Bomber,
    pub walker: Walker,
    pub powers: Powers,
    pub tally: Tally,
    pub life: Life,
}

/// A bomber, as anyone watching sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BomberView {
    /// Its stable id.
    pub id: u32,
    /// Its seat, from 1.
    pub seat: u8,
    /// Its team.
    pub team: u8,
    /// Where it is, the way it faces, and whether it is moving.
    pub walker: Walker,
    /// Frames since it died.
    pub dead_for: Option<u32>,
    /// Its powers.
    pub loadout: Loadout,
    /// Its present speed, in units a frame.
    pub speed: i32,
    /// How many more bombs it may lay now.
    pub spare_bombs: u8,
    /// The bomb it would lay now, diseases counted.
    pub next_bomb: NewBomb,
    /// Frames of invincibility left.
    pub invincible: u32,
    /// Hits it will survive in battle.
    pub spare_lives: u8,
    /// Its disease.
    pub sickness: Option<Sickness>,
    /// Its record.
    pub tally: Tally,
}

impl BomberView {
    /// Whether it lives.
    pub fn alive(&self) -> bool {
        self.dead_for.is_none()
    }

    /// Where it is.
    pub fn pos(&self) -> Pos {
        self.walker.pos
    }

    /// Its nearest tile.
    pub fn cell(&self) -> Cell {
        self.walker.cell()
    }

    /// Whether it has this disease.
    pub fn has(&self, disease: Disease) -> bool {
        self.sickness.is_some_and(|sickness| sickness.disease == disease)
    }
}

impl Loadout {
    /// What it walks through.
    pub fn passes(&self) -> Passes {
        Passes { walls: self.wallpass, bombs: self.bombpass }
    }
}

pub(crate) fn view(world: &World, entity: Entity) -> Option<BomberView> {
    let parts = world.get_entity(entity).ok()?;
    let (&Bomber { id, seat }, &walker) = (parts.get()?, parts.get::<Walker>()?);
    let (powers, rules, field) =
        (parts.get::<Powers>()?, world.resource::<Rules>(), Field::of(world));
    let out = field.bombs().filter(|bomb| bomb.owner == Some(seat)).count();
    let allowed = if powers.has(Disease::Constipation) { 0 } else { powers.loadout.bombs };
    Some(BomberView {
        id,
        seat,
        team: rules.seats[usize::from(seat) - 1].team,
        walker,
        dead_for: parts.get::<Life>()?.dead_for(field.now()),
        loadout: powers.loadout,
        speed: powers.speed(&rules.bomber),
        spare_bombs: usize::from(allowed).saturating_sub(out) as u8,
        next_bomb: powers.bomb(seat, walker.cell(), rules),
        invincible: powers.invincible,
        spare_lives: powers.spare_lives,
        sickness: powers.sickness,
        tally: *parts.get()?,
    })
}

/// Every bomber, by seat.
pub(crate) fn views(world: &World) -> impl Iterator<Item = BomberView> {
    world.resource::<Cast>().bombers.iter().filter_map(|&entity| view(world, entity))
}

/// The tiles of the living.
pub(crate) fn living_cells(world: &World) -> Vec<Cell> {
    views(world).filter(BomberView::alive).map(|bomber| bomber.cell()).collect()
}

pub(super) fn spawn_all(world: &mut World) {
    let rules = world.resource::<Rules>().clone();
    for seat in 1..=rules.seats.len() as u8 {
        let state = BomberState {
            bomber: Bomber { id: world.resource_mut::<TileIndex>().new_id(), seat },
            walker: Walker::at(Cell::default()),
            powers: Powers::new(&rules.bomber),
            tally: Tally::default(),
            life: Life::default(),
        };
        let entity = world.spawn((state, Control::default())).id();
        world.resource_mut::<Cast>().bombers.push(entity);
    }
}

/// Revives everyone on their start, or on start 1 where the map lacks theirs.
///
/// `renew` is given each bomber's powers and whether it had died.
pub(crate) fn line_up(world: &mut World, starts: &[Cell], renew: impl Fn(&mut Powers, bool)) {
    let rules = world.resource::<Rules>().clone();
    let mut bombers = world.query::<(&Bomber, &mut Walker, &mut Powers, &mut Life)>();
    for (bomber, mut walker, mut powers, mut life) in bombers.iter_mut(world) {
        let start = rules.seats[usize::from(bomber.seat) - 1].start;
        *walker = Walker::at(*starts.get(usize::from(start) - 1).unwrap_or(&starts[0]));
        renew(&mut powers, !life.alive());
        *life = Life::default();
    }
}
