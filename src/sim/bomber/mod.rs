//! Bombers: their components, and how they are spawned and reset.

mod actions;
mod harm;
mod intent;
mod pickups;
mod powers;
mod transit;
mod view;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    actions::{
        Bumps, SparePresses, any_bomb_bumped, any_button_pressed, lay_bombs, take_intents,
        use_actions, walk,
    },
    harm::{deaths, record_deaths, scatter_items, suffer},
    intent::Control,
    pickups::{Picked, pick_up_items, pickups, wear_off},
    powers::{Modifiers, Powers},
    transit::{Arrived, come_down, hold_back, set_off},
    view::{view, views},
};
pub use self::{
    harm::Death,
    intent::Intent,
    transit::{Transit, TransitKind},
    view::BomberView,
};
use super::{
    Walker,
    actors::{Life, Roster},
    config::Rules,
    field::TileIndex,
    registry::{Carrier, Registrations},
};
use crate::grid::Cell;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bomber {
    pub id: u32,
    pub seat: u8,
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

/// What every bomber has. What only some have is registered by its mechanic.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BomberState {
    pub bomber: Bomber,
    pub walker: Walker,
    pub powers: Powers,
    pub tally: Tally,
    pub life: Life,
    /// Not hashed, as it follows from state that is.
    pub modifiers: Modifiers,
    /// Not hashed, as a replay gives each frame's intent afresh.
    pub control: Control,
}

pub(super) fn register(state: &mut Registrations) {
    state.scratch::<Bumps>();
    state.scratch::<SparePresses>();
    state.component::<Death>("death", Carrier::Bombers).unhashed();
    state.component::<Picked>("picked", Carrier::Bombers).unhashed();
    state.component::<Transit>("transit", Carrier::Bombers);
    state.component::<Arrived>("arrived", Carrier::Bombers);
}

/// A copy of every bomber, by seat.
pub(super) fn states(world: &World) -> impl Iterator<Item = BomberState> {
    world.resource::<Roster>().bombers.iter().filter_map(|&entity| {
        let parts = world.entity(entity);
        Some(BomberState {
            bomber: *parts.get()?,
            walker: *parts.get()?,
            powers: parts.get().cloned()?,
            tally: *parts.get()?,
            life: *parts.get()?,
            modifiers: *parts.get()?,
            control: *parts.get()?,
        })
    })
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
            modifiers: Modifiers::default(),
            control: Control::default(),
        };
        let entity = world.spawn(state).id();
        world.resource_mut::<Roster>().bombers.push(entity);
    }
}

/// Revives everyone on their start, or on start 1 where the map lacks theirs.
///
/// `renew` is given each bomber's seat, its powers and whether it had died.
pub(crate) fn line_up(world: &mut World, starts: &[Cell], renew: impl Fn(u8, &mut Powers, bool)) {
    let rules = world.resource::<Rules>().clone();
    let mut bombers =
        world.query::<(&Bomber, &mut Walker, &mut Powers, &mut Modifiers, &mut Life)>();
    for (bomber, mut walker, mut powers, mut modifiers, mut life) in bombers.iter_mut(world) {
        let start = rules.seats[usize::from(bomber.seat) - 1].start;
        *walker = Walker::at(*starts.get(usize::from(start) - 1).unwrap_or(&starts[0]));
        renew(bomber.seat, &mut powers, !life.alive());
        *modifiers = Modifiers::default();
        *life = Life::default();
    }
}
