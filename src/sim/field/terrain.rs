//! Blocks: setting tiles, burning through and crushing.

use std::ops::DerefMut;

use bevy_ecs::prelude::*;

use super::{Block, Field, TileIndex};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::EventKind,
};

impl<W: DerefMut<Target = World>> Field<W> {
    /// Changes a tile. A block removes the bomb, flames and item under it. False outside the map.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> bool {
        if !self.tiles().contains(cell) {
            return false;
        }
        self.remove_block(cell);
        if tile != Tile::Floor {
            if let Some(bomb) = self.index().slots[cell].bomb {
                self.despawn_bomb(bomb);
            }
            self.take_item(cell);
            for flame in std::mem::take(&mut self.index_mut().slots[cell].flames) {
                self.index_mut().flames.retain(|&other| other != flame);
                self.world.despawn(flame);
            }
        }
        self.index_mut().tiles[cell] = tile;
        if tile == Tile::Soft {
            self.grow_block(cell);
        }
        true
    }

    /// Makes a tile hard, removing everything on it and under it.
    pub fn crush(&mut self, cell: Cell) {
        if self.set_tile(cell, Tile::Hard) {
            self.emit(cell, EventKind::Crushed);
        }
    }

    /// Starts afresh on `tiles`. The clock and the ids run on.
    pub(crate) fn lay_out(&mut self, tiles: Grid<Tile>) {
        let soft = tiles.cells_where(|&tile| tile == Tile::Soft);
        self.clear_to(tiles);
        soft.into_iter().for_each(|cell| self.grow_block(cell));
    }

    /// Despawns every part, and leaves the soft tiles of `tiles` for the caller to give blocks.
    pub(super) fn clear_to(&mut self, tiles: Grid<Tile>) {
        let index = self.index_mut();
        let fresh = TileIndex {
            now: index.now,
            last_id: index.last_id,
            ..TileIndex::new(index.rules, tiles)
        };
        let old = std::mem::replace(index, fresh);
        let blocks = old.slots.iter().filter_map(|(_, slot)| slot.block);
        for entity in blocks.chain(old.bombs).chain(old.flames).chain(old.items) {
            self.world.despawn(entity);
        }
    }

    pub(super) fn spawn_block(&mut self, block: Block) -> Entity {
        let cell = block.cell;
        let entity = self.world.spawn(block).id();
        self.index_mut().slots[cell].block = Some(entity);
        entity
    }

    pub(super) fn open_burnt_blocks(&mut self) {
        let now = self.now();
        let burnt = |block: &&Block| block.burns_until.is_some_and(|until| until <= now);
        let opened: Vec<Block> = self.burning_blocks().filter(burnt).cloned().collect();
        for Block { cell, hidden, lit_by, .. } in opened {
            self.set_tile(cell, Tile::Floor);
            if let Some(traits) = hidden {
                let kind = traits.kind.clone();
                let item = self.create_item(cell, traits, None, lit_by);
                self.emit(cell, EventKind::Revealed { item, kind });
            }
        }
    }

    fn grow_block(&mut self, cell: Cell) {
        let id = self.index_mut().new_id();
        self.spawn_block(Block { id, cell, hidden: None, burns_until: None, lit_by: None });
    }

    fn remove_block(&mut self, cell: Cell) {
        let index = self.index_mut();
        if let Some(block) = index.slots[cell].block.take() {
            index.burning.retain(|&other| other != block);
            self.world.despawn(block);
        }
    }
}
