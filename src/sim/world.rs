//! The resources and components that every part of a game shares.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Walker, battle, bomber, campaign,
    config::{ModeSpec, Rules},
    event::Events,
    field::TileIndex,
    monster,
    phase::Clock,
};
use crate::grid::{Grid, Stream, Tile};

/// The actors in a fixed order, since query order changes after a restore.
#[derive(Resource, Default)]
pub(crate) struct Cast {
    /// By seat.
    pub bombers: Vec<Entity>,
    /// Oldest first.
    pub monsters: Vec<Entity>,
}

impl Cast {
    pub fn seat(&self, seat: u8) -> Option<Entity> {
        self.bombers.get(usize::from(seat).wrapping_sub(1)).copied()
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

/// Whether an actor lives.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Life {
    /// The field's frame on which it died.
    pub died: Option<u32>,
}

impl Life {
    pub fn alive(self) -> bool {
        self.died.is_none()
    }

    pub fn dead_for(self, now: u32) -> Option<u32> {
        self.died.map(|died| now.saturating_sub(died))
    }
}

/// A world at the first banner of the game that `rules` describe.
pub(crate) fn new_world(rules: &Rules, seed: u64) -> World {
    let mut world = World::new();
    world.insert_resource(rules.clone());
    world.insert_resource(TileIndex::new(rules.field, Grid::new(0, 0, Tile::Hard)));
    world.insert_resource(Streams {
        layout: Stream::new(seed, "layout"),
        monsters: Stream::new(seed, "monsters"),
        luck: Stream::new(seed, "luck"),
    });
    world.init_resource::<Events>();
    world.init_resource::<Clock>();
    world.init_resource::<Cast>();
    world.init_resource::<bomber::Kicks>();
    world.init_resource::<monster::Combos>();
    bomber::spawn_all(&mut world);
    match &rules.mode {
        ModeSpec::Campaign(spec) => campaign::start(&mut world, spec),
        ModeSpec::Battle(_) => battle::start(&mut world),
    }
    super::phase::end_pauses(&mut world);
    world
}

/// Runs `draw` on the layout stream while it changes the rest of the world.
pub(crate) fn with_layout<T>(
    world: &mut World,
    draw: impl FnOnce(&mut World, &mut Stream) -> T,
) -> T {
    let mut stream = world.resource::<Streams>().layout.clone();
    let value = draw(world, &mut stream);
    world.resource_mut::<Streams>().layout = stream;
    value
}

/// Tells the field where the living stand, as they are in the way of moving bombs.
pub(crate) fn mark_actors(
    cast: Res<Cast>,
    actors: Query<(&Walker, &Life)>,
    mut index: ResMut<TileIndex>,
) {
    let living =
        actors.iter_many(cast.bombers.iter().chain(&cast.monsters)).filter(|a| a.1.alive());
    index.actors.clear();
    index.actors.extend(living.map(|(walker, _)| walker.pos));
}
