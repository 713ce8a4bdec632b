//! Blocks and floors: setting tiles, burning through and crushing.

use bevy_ecs::prelude::*;

use super::{Block, Bomb, Field, Flame, Item, StorageMut, TileIndex};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        EventKind, Floor,
        config::{ItemTraits, MapSpec},
        mechanics::shover::Slide,
    },
};

impl<W: StorageMut> Field<W> {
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
                self.despawn::<Flame>(flame);
            }
        }
        self.index_mut().tiles[cell] = tile;
        if tile == Tile::Soft {
            self.grow_block(cell);
        }
        true
    }

    /// Changes what lies under a tile, and leaves what is on it. False outside the map.
    pub fn set_floor(&mut self, cell: Cell, floor: Floor) -> bool {
        let TileIndex { tiles, floors, .. } = self.index_mut();
        tiles.contains(cell).then(|| floors.set(tiles, cell, floor)).is_some()
    }

    /// Makes a tile hard for good, removing everything on it and under it.
    pub fn crush(&mut self, cell: Cell) {
        self.walls_mut().cancel(|change| change.cell == cell);
        self.bury(cell);
    }

    /// The same, but a wall that was going to open there still does.
    pub(crate) fn bury(&mut self, cell: Cell) {
        let (block, item) = (self.block_at(cell), self.item_at(cell));
        let traits = item.map(|item| &item.traits).or_else(|| block?.hidden.as_ref());
        let kind = traits.map(|traits| traits.kind.clone());
        let (block, item) = (block.is_some(), item.map(|item| item.id));
        let bomb = self.bomb_at(cell).map(|bomb| bomb.id);
        if self.set_tile(cell, Tile::Hard) {
            self.emit(cell, EventKind::Crushed);
        }
        if block || bomb.is_some() || item.is_some() {
            self.emit(cell, EventKind::Buried { block, bomb, item, kind });
        }
    }

    /// Starts afresh on `tiles`. The clock and the ids run on.
    pub(crate) fn lay_out(&mut self, tiles: Grid<Tile>) {
        let soft = tiles.cells_where(|&tile| tile == Tile::Soft);
        self.clear_to(tiles);
        soft.into_iter().for_each(|cell| self.grow_block(cell));
    }

    /// The same, with the floors and timed walls of `map`. Play begins after `intro` frames.
    pub(crate) fn lay_out_map(&mut self, tiles: Grid<Tile>, map: &MapSpec, intro: u32) {
        self.lay_out(tiles);
        let index = self.index_mut();
        (index.floors, index.walls) = (map.floors.clone(), map.walls.delayed(index.now + intro));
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
        old.blocks().for_each(|entity| self.despawn::<Block>(entity));
        old.bombs.into_iter().for_each(|entity| self.despawn::<Bomb>(entity));
        old.flames.into_iter().for_each(|entity| self.despawn::<Flame>(entity));
        old.items.into_iter().for_each(|entity| self.despawn::<Item>(entity));
    }

    pub(super) fn spawn_block(&mut self, block: Block) -> Entity {
        let cell = block.cell;
        let entity = self.spawn(block);
        self.index_mut().slots[cell].block = Some(entity);
        entity
    }

    pub(super) fn open_burnt_blocks(&mut self) {
        let now = self.now();
        let burnt = |block: &&Block| block.burns_until.is_some_and(|until| until <= now);
        let opened: Vec<Block> = self.burning_blocks().filter(burnt).cloned().collect();
        for Block { cell, hidden, lit_by, lit_by_seat, .. } in opened {
            self.set_tile(cell, Tile::Floor);
            if let Some(delay) = self.walls().regrowth(cell) {
                self.schedule_wall(cell, Tile::Soft, delay);
            }
            if let Some(traits) = hidden {
                self.reveal(cell, traits, lit_by);
            } else {
                self.emit(cell, EventKind::Crumbled { owner: lit_by_seat, group: lit_by });
            }
        }
    }

    /// Moves a soft block to an empty tile. What it hid stays behind, in the open.
    pub(crate) fn move_block(&mut self, from: Cell, to: Cell) {
        let index = self.index_mut();
        let Some(entity) = index.slots[from].block.take() else { return };
        index.slots[to].block = Some(entity);
        (index.tiles[from], index.tiles[to]) = (Tile::Floor, Tile::Soft);
        let block = self.part_mut::<Block>(entity);
        block.cell = to;
        if let Some(traits) = block.hidden.take() {
            self.reveal(from, traits, None);
        }
    }

    pub(crate) fn slides_mut(&mut self) -> &mut Vec<Slide> {
        &mut self.index_mut().slides
    }

    fn reveal(&mut self, cell: Cell, traits: ItemTraits, opened_by: Option<u32>) {
        let kind = traits.kind.clone();
        let item = self.create_item(cell, traits, None, opened_by);
        self.emit(cell, EventKind::Revealed { item, kind });
    }

    fn grow_block(&mut self, cell: Cell) {
        let id = self.index_mut().new_id();
        self.spawn_block(Block {
            id,
            cell,
            hidden: None,
            burns_until: None,
            lit_by: None,
            lit_by_seat: None,
        });
    }

    fn remove_block(&mut self, cell: Cell) {
        let index = self.index_mut();
        if let Some(block) = index.slots[cell].block.take() {
            index.burning.retain(|&other| other != block);
            index.slides.retain(|slide| slide.cell != cell);
            self.despawn::<Block>(block);
        }
    }
}
