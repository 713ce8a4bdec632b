//! The bomb field: blocks, bombs, flames and items. It knows nothing of bombers or modes.
//!
//! Every change goes through [`Field`], which updates an entity and the tile index together.
//! Deferred `Commands` would let two bombers see the same tile as free.

pub(crate) mod blast;
mod board;
mod bombs;
mod index;
mod items;
mod motion;
mod param;
mod parts;
mod standalone;
mod state;
mod storage;
mod terrain;
mod walls;

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use ref_cast::{RefCastCustom, ref_cast_custom};

use self::storage::{Holds, HoldsMut};
pub use self::{
    board::Board,
    index::Passes,
    parts::{Block, Bomb, Flame, FlameShape, Item, Motion, NewBomb},
    standalone::BombField,
    state::{FieldSnapshot, RestoreError},
    walls::{WallChange, Walls},
};
pub(crate) use self::{
    index::TileIndex,
    motion::{Course, Obstacle},
    param::{FieldReader, LiveField},
    storage::{Storage, StorageMut},
};
use super::{
    Floors, Passage,
    config::FieldRules,
    event::{EventKind, Events},
    floor::Mover,
};
use crate::grid::{Cell, Grid, Tile};

/// The field of a [`Game`](crate::game::Game), borrowed, or a [`BombField`] of its own.
///
/// A function that takes either can name [`FieldRef`] or [`FieldMut`].
#[derive(RefCastCustom)]
#[repr(transparent)]
pub struct Field<W> {
    storage: W,
}

/// Any field, borrowed to be read: see [`Field::by_ref`].
pub type FieldRef<'a> = Field<&'a World>;

/// Any field, borrowed to be changed: see [`Field::by_mut`].
pub type FieldMut<'a> = Field<&'a mut World>;

impl<W> Field<W> {
    pub(crate) fn of(storage: W) -> Self {
        Self { storage }
    }

    #[ref_cast_custom]
    fn over(storage: &W) -> &Self;

    #[ref_cast_custom]
    fn over_mut(storage: &mut W) -> &mut Self;
}

impl<W: Deref<Target = World>> Field<W> {
    /// Lends it out to be read.
    pub fn by_ref(&self) -> FieldRef<'_> {
        Field::of(&*self.storage)
    }
}

impl<W: DerefMut<Target = World>> Field<W> {
    /// Lends it out to be changed.
    pub fn by_mut(&mut self) -> FieldMut<'_> {
        Field::of(&mut *self.storage)
    }
}

impl<W: Storage> Field<W> {
    /// Its rules, in frames and units.
    pub fn rules(&self) -> &FieldRules {
        &self.index().rules
    }

    /// The field's own clock, in frames. All times in its parts are on this clock.
    pub fn now(&self) -> u32 {
        self.index().now
    }

    /// What every tile is made of. A burning block is still soft.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.index().tiles
    }

    /// What lies under every tile.
    pub fn floors(&self) -> &Floors {
        &self.index().floors
    }

    /// The walls that are going to open, close or regrow.
    pub fn walls(&self) -> &Walls {
        &self.index().walls
    }

    /// What `cell` is to a walker with these passes. A floor that bars it counts as hard.
    pub fn passage(&self, cell: Cell, passes: Passes) -> Passage {
        match self.floors().admits(cell, Mover::Bomber) {
            true => self.index().passage(cell, passes),
            false => Passage::Hard,
        }
    }

    /// The soft block on `cell`.
    pub fn block_at(&self, cell: Cell) -> Option<&Block> {
        Some(self.part(self.index().slots.get(cell)?.block?))
    }

    /// The bomb resting or sliding on `cell`.
    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        Some(self.part(self.index().slots.get(cell)?.bomb?))
    }

    /// The uncovered item on `cell`.
    pub fn item_at(&self, cell: Cell) -> Option<&Item> {
        Some(self.part(self.index().slots.get(cell)?.item?))
    }

    /// The flames on `cell`, oldest first. Blasts that cross leave one each.
    pub fn flames_at(&self, cell: Cell) -> impl Iterator<Item = &Flame> {
        self.parts(self.index().flames_at(cell))
    }

    /// Every soft block, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.index().blocks().map(|entity| self.part(entity))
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

    /// Floor that can hold an item, with no bomb, flame, item or actor on it, row by row.
    pub fn free_cells(&self) -> Vec<Cell> {
        let index = self.index();
        let mut taken = index.tiles.map(|&tile| tile != Tile::Floor);
        for actor in &index.actors {
            taken.get_mut(actor.cell()).into_iter().for_each(|taken| *taken = true);
        }
        let free = index.slots.iter().filter(|&(cell, slot)| !taken[cell] && slot.is_empty());
        free.map(|(cell, _)| cell).filter(|&cell| index.floors.admits(cell, Mover::Item)).collect()
    }

    pub(crate) fn index(&self) -> &TileIndex {
        self.storage.index()
    }

    fn parts<'a, T: 'a>(&'a self, entities: &'a [Entity]) -> impl Iterator<Item = &'a T>
    where
        W: Holds<T>,
    {
        entities.iter().map(|&entity| self.part(entity))
    }

    fn part<T>(&self, entity: Entity) -> &T
    where
        W: Holds<T>,
    {
        self.storage.get(entity)
    }
}

impl<W: StorageMut> Field<W> {
    pub(crate) fn events(&self) -> &Events {
        self.storage.events()
    }

    pub(crate) fn events_mut(&mut self) -> &mut Events {
        self.storage.events_mut()
    }

    pub(crate) fn emit(&mut self, cell: Cell, kind: EventKind) {
        self.events_mut().emit_at(cell, kind);
    }

    pub(crate) fn index_mut(&mut self) -> &mut TileIndex {
        self.storage.index_mut()
    }

    fn part_mut<T>(&mut self, entity: Entity) -> &mut T
    where
        W: HoldsMut<T>,
    {
        self.storage.get_mut(entity)
    }

    fn spawn<T>(&mut self, part: T) -> Entity
    where
        W: HoldsMut<T>,
    {
        self.storage.spawn(part)
    }

    fn despawn<T>(&mut self, entity: Entity)
    where
        W: HoldsMut<T>,
    {
        <W as HoldsMut<T>>::despawn(&mut self.storage, entity);
    }

    fn burn_out(&mut self) {
        self.expire_flames();
        self.open_burnt_blocks();
        self.expire_items();
    }
}

/// Puts out spent flames, opens blocks that have burnt through, and removes items whose time is up.
pub(crate) fn burn_out(mut field: LiveField) {
    field.burn_out();
}

/// Moves the bombs that are on their way, and then sets off those that are due and their chains.
pub(crate) fn move_and_explode_bombs(mut field: LiveField) {
    field.move_bombs();
    field.explode_due();
}

pub(crate) fn any_item_is_out(index: Res<TileIndex>) -> bool {
    !index.items.is_empty()
}

/// Ends the field's frame.
pub(crate) fn tick(mut index: ResMut<TileIndex>) {
    index.now += 1;
}
