//! What bombers and monsters have in common: a place in the roster, a life, and luck.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Transit, Walker, field::TileIndex};
use crate::grid::Stream;

/// The actors in a fixed order, since query order changes after a restore.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    /// By seat.
    pub bombers: Vec<Entity>,
    /// Oldest first.
    pub monsters: Vec<Entity>,
}

impl Roster {
    pub fn seat(&self, seat: u8) -> Option<Entity> {
        self.bombers.get(usize::from(seat).wrapping_sub(1)).copied()
    }
}

/// A value for each seat, however many there are. A seat that was never given one has the default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BySeat<T>(pub Vec<T>);

impl<T: Clone + Default> BySeat<T> {
    /// The value of `seat`, counted from 1.
    pub fn seat_mut(&mut self, seat: u8) -> &mut T {
        let count = usize::from(seat);
        self.0.resize(self.0.len().max(count), T::default());
        &mut self.0[count - 1]
    }
}

/// Separate streams, so that what players do cannot change the next layout.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Streams {
    pub layout: Stream,
    pub monsters: Stream,
    /// Ties, diseases, scattering and prizes.
    pub luck: Stream,
}

/// Runs `draw` on the layout stream while it changes the rest of the world.
pub(crate) fn with_layout(world: &mut World, draw: impl FnOnce(&mut World, &mut Stream)) {
    let mut stream = world.resource::<Streams>().layout.clone();
    draw(world, &mut stream);
    world.resource_mut::<Streams>().layout = stream;
}

/// Whether an actor lives.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    /// The field's frame on which it died.
    pub died: Option<u32>,
}

impl Life {
    /// That of a rival in a stage that it is not in. It counts as dead for ever.
    pub const ABSENT: Self = Self { died: Some(u32::MAX) };

    pub fn alive(self) -> bool {
        self.died.is_none()
    }

    pub fn dead_for(self, now: u32) -> Option<u32> {
        self.died.map(|died| if self == Self::ABSENT { died } else { now.saturating_sub(died) })
    }
}

/// Tells the field where the living stand, as they are in the way of moving bombs.
pub(crate) fn mark_actors(
    roster: Res<Roster>,
    actors: Query<(&Walker, &Life), Without<Transit>>,
    mut index: ResMut<TileIndex>,
) {
    let everyone = actors.iter_many(roster.bombers.iter().chain(&roster.monsters));
    let living = everyone.filter(|(_, life)| life.alive());
    index.actors.clear();
    index.actors.extend(living.map(|(walker, _)| walker.pos));
}
