//! Hiding, dropping and taking items.

use super::{Block, Field, Item, StorageMut};
use crate::{
    grid::{Cell, Tile},
    sim::{config::ItemTraits, floor::Mover},
};

impl<W: StorageMut> Field<W> {
    /// Hides an item in the soft block on `cell`. False if there is none, or it hides one already.
    pub fn hide_item(&mut self, cell: Cell, traits: ItemTraits) -> bool {
        self.block_at(cell).is_some_and(|block| block.hidden.is_none())
            && self.set_hidden(cell, Some(traits))
    }

    /// Replaces or clears what the soft block on `cell` hides. False if there is no block.
    pub fn set_hidden(&mut self, cell: Cell, traits: Option<ItemTraits>) -> bool {
        let Some(entity) = self.index().slots.get(cell).and_then(|slot| slot.block) else {
            return false;
        };
        self.part_mut::<Block>(entity).hidden = traits.map(|traits| traits.under(self.rules()));
        true
    }

    /// Drops an item on floor that has none, for `frames` or for good. Returns its id.
    pub fn drop_item(
        &mut self,
        cell: Cell,
        traits: ItemTraits,
        frames: Option<u32>,
    ) -> Option<u32> {
        let until = frames.map(|frames| self.now().saturating_add(frames));
        let free = self.tiles().tile(cell) == Tile::Floor
            && self.item_at(cell).is_none()
            && self.floors().admits(cell, Mover::Item);
        let traits = traits.under(self.rules());
        free.then(|| self.create_item(cell, traits, until, None))
    }

    /// Takes the uncovered item off `cell`.
    pub fn take_item(&mut self, cell: Cell) -> Option<Item> {
        let index = self.index_mut();
        let entity = index.slots.get_mut(cell)?.item.take()?;
        index.items.retain(|&other| other != entity);
        let item = self.part::<Item>(entity).clone();
        self.despawn::<Item>(entity);
        Some(item)
    }

    pub(super) fn create_item(
        &mut self,
        cell: Cell,
        traits: ItemTraits,
        until: Option<u32>,
        opened_by: Option<u32>,
    ) -> u32 {
        let id = self.index_mut().new_id();
        self.spawn_item(Item { id, cell, traits, until, opened_by });
        id
    }

    pub(super) fn spawn_item(&mut self, item: Item) {
        let cell = item.cell;
        let entity = self.spawn(item);
        let index = self.index_mut();
        index.slots[cell].item = Some(entity);
        index.items.push(entity);
    }

    pub(super) fn expire_items(&mut self) {
        let now = self.now();
        let spent = self.items().filter(|item| item.until.is_some_and(|until| until <= now));
        for cell in spent.map(|item| item.cell).collect::<Vec<_>>() {
            self.take_item(cell);
        }
    }
}
