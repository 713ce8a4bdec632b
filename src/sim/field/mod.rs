//! The bomb field: blocks, bombs, flames and items. It knows nothing of bombers or modes.
//!
//! Every change goes through [`Field`], which updates an entity and the tile index together.
//! Deferred `Commands` would let two bombers see the same tile as free.

pub(crate) mod blast;
mod board;
mod bombs;
mod index;
mod items;
pub(crate) mod motion;
mod parts;
mod standalone;
mod state;
mod terrain;

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;

pub(crate) use self::index::TileIndex;
pub use self::{
    board::Board,
    index::Passes,
    parts::{Block, Bomb, Flame, FlameShape, Item, Motion, NewBomb},
    standalone::BombField,
    state::{FieldSnapshot, RestoreError},
};
use super::{
    Passage,
    event::{EventKind, Events},
};
use crate::grid::{Cell, Grid, Tile};

/// The field of a [`Game`](crate::game::Game), borrowed, or a [`BombField`] of its own.
pub struct Field<W> {
    world: W,
}

impl<W: Deref<Target = World>> Field<W> {
    pub(crate) fn of(world: W) -> Self {
        Self { world }
    }

    /// The field's own clock, in frames. All times in its parts are on this clock.
    pub fn now(&self) -> u32 {
        self.index().now
    }

    /// What every tile is made of. A burning block is still soft.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.index().tiles
    }

    /// What `cell` is to a mover with these passes.
    pub fn passage(&self, cell: Cell, passes: Passes) -> Passage {
        self.index().passage(cell, passes)
    }

    /// The soft block on `cell`.
    pub fn block_at(&self, cell: Cell) -> Option<&Block> {
        self.world.get(self.index().slots.get(cell)?.block?)
    }

    /// The bomb resting or sliding on `cell`.
    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        self.world.get(self.index().slots.get(cell)?.bomb?)
    }

    /// The uncovered item on `cell`.
    pub fn item_at(&self, cell: Cell) -> Option<&Item> {
        self.world.get(self.index().slots.get(cell)?.item?)
    }

    /// The flames on `cell`, oldest first. Blasts that cross leave one each.
    pub fn flames_at(&self, cell: Cell) -> impl Iterator<Item = &Flame> {
        self.parts(self.index().flames_at(cell))
    }

    /// Every soft block, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.index().slots.iter().filter_map(|(_, slot)| self.world.get(slot.block?))
    }

    /// The blocks that are burning.
    pub fn burning_blocks(&self) -> impl Iterator<Item = &Block> {
        self.parts(&self.index().burning)
    }

    /// Every bomb, airborne ones too, oldest first.
    pub fn bombs(&self) -> impl Iterator<Item = &Bomb> {
        self.parts(&self.index().bombs)
    }

    /// Every flame, oldest first.
    pub fn flames(&self) -> impl Iterator<Item = &Flame> {
        self.parts(&self.index().flames)
    }

    /// Every uncovered item, oldest first.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.parts(&self.index().items)
    }

    /// Floor with no bomb, flame, item or actor on it, row by row.
    pub fn free_cells(&self) -> Vec<Cell> {
        let index = self.index();
        let mut taken = index.tiles.map(|&tile| tile != Tile::Floor);
        for actor in &index.actors {
            taken.get_mut(actor.cell()).into_iter().for_each(|taken| *taken = true);
        }
        let free = index.slots.iter().filter(|&(cell, slot)| !taken[cell] && slot.is_empty());
        free.map(|(cell, _)| cell).collect()
    }

    pub(crate) fn index(&self) -> &TileIndex {
        self.world.resource()
    }

    fn parts<'a, T: Component>(&'a self, entities: &'a [Entity]) -> impl Iterator<Item = &'a T> {
        entities.iter().map(|&entity| self.part(entity))
    }

    fn part<T: Component>(&self, entity: Entity) -> &T {
        self.world.get(entity).expect("the index names only live parts")
    }
}

impl<W: DerefMut<Target = World>> Field<W> {
    fn index_mut(&mut self) -> &mut TileIndex {
        self.world.resource_mut::<TileIndex>().into_inner()
    }

    fn part_mut<T: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> &mut T {
        self.world.get_mut::<T>(entity).expect("the index names only live parts").into_inner()
    }

    fn emit(&mut self, cell: Cell, kind: EventKind) {
        self.world.resource_mut::<Events>().emit_at(cell, kind);
    }
}

/// Puts out spent flames, and opens blocks that have burnt through.
pub(crate) fn burn_out(world: &mut World) {
    let mut field = Field::of(world);
    field.expire_flames();
    field.open_burnt_blocks();
    field.expire_items();
}

/// Slides kicked bombs and flies punched ones.
pub(crate) fn move_bombs(world: &mut World) {
    Field::of(world).move_bombs();
}

/// Sets off the bombs that are due, and those they chain.
pub(crate) fn explode_bombs(world: &mut World) {
    Field::of(world).explode_due();
}

/// Ends the field's frame.
pub(crate) fn tick(mut index: ResMut<TileIndex>) {
    index.now += 1;
}
