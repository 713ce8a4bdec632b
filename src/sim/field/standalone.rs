//! The field on its own, for someone else's game.

use bevy_ecs::world::World;

use super::{Field, FieldSnapshot, RestoreError, TileIndex};
use crate::{
    grid::{Grid, Tile},
    sim::{
        Event, Pos,
        config::{BombRules, ConfigError},
        event::Events,
        registry::Registry,
        state::registry,
    },
};

/// A field with no game round it. The caller owns the actors and decides what flames do to them.
///
/// ```
/// use blastgrid::{grid::*, sim::field::*};
///
/// let mut field = BombField::new(Grid::new(5, 1, Tile::Floor));
/// field.place(NewBomb::new(Cell::new(0, 0), 2));
/// (0..=160).for_each(|_| field.step());
/// assert_eq!(field.flames().count(), 3);
/// ```
pub type BombField = Field<Box<World>>;

impl BombField {
    /// A field with the campaign's rules.
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self::with_rules(tiles, &BombRules::campaign()).expect("the campaign's rules are valid")
    }

    /// A field with rules of your own.
    pub fn with_rules(tiles: Grid<Tile>, rules: &BombRules) -> Result<Self, ConfigError> {
        let mut world = World::new();
        world.insert_resource(TileIndex::new(rules.validate()?, Grid::new(0, 0, Tile::Hard)));
        world.init_resource::<Events>();
        registry().install(&mut world);
        let mut field = Self::of(Box::new(world));
        field.lay_out(tiles);
        Ok(field)
    }

    /// Says where your actors stand, so that they stop sliding bombs and bounce thrown ones.
    pub fn set_actors(&mut self, actors: impl IntoIterator<Item = Pos>) {
        self.index_mut().actors = actors.into_iter().collect();
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        self.burn_out();
        self.slide_blocks();
        self.move_bombs();
        self.explode_due();
        self.change_walls();
        self.index_mut().now += 1;
        self.stamp_events();
        self.storage.clear_trackers();
    }

    /// Takes the events since the last call, in order.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.events_mut().drain()
    }

    /// Returns to a snapshot, dropping undrained events.
    pub fn restore(&mut self, snapshot: &FieldSnapshot) -> Result<(), RestoreError> {
        snapshot.check(self.storage.resource::<Registry>())?;
        self.load(snapshot);
        self.drain_events();
        self.stamp_events();
        Ok(())
    }

    fn stamp_events(&mut self) {
        let now = self.now();
        self.events_mut().start_frame(now.into());
    }
}
