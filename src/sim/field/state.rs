//! The field's snapshot.

use std::ops::{Deref, DerefMut};

use bevy_ecs::world::World;
use serde::{Deserialize, Serialize};

use super::{Block, Bomb, Field, Flame, Item};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::Pos,
};

/// Everything on a field, as plain serialisable data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldSnapshot {
    now: u32,
    last_id: u32,
    tiles: Grid<Tile>,
    blocks: Vec<Block>,
    /// In the order they were lit, which is the order they open in.
    burning: Vec<Cell>,
    bombs: Vec<Bomb>,
    flames: Vec<Flame>,
    items: Vec<Item>,
    actors: Vec<Pos>,
}

/// Why a snapshot was refused. The game is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It was taken in a game with another config.
    #[error("the snapshot is from a game with another config")]
    OtherConfig,
    /// Its parts contradict each other.
    #[error("the snapshot is damaged: {0}")]
    Damaged(&'static str),
}

impl FieldSnapshot {
    pub(crate) fn check(&self) -> Result<(), RestoreError> {
        let mut cells = (self.blocks.iter().map(|block| block.cell))
            .chain(self.burning.iter().copied())
            .chain(self.bombs.iter().map(|bomb| bomb.cell))
            .chain(self.flames.iter().map(|flame| flame.cell))
            .chain(self.items.iter().map(|item| item.cell));
        if !self.tiles.is_whole() || !cells.all(|cell| self.tiles.contains(cell)) {
            return Err(RestoreError::Damaged("something is off the map"));
        }
        if !self.bombs.is_sorted_by(|a, b| a.id < b.id) {
            return Err(RestoreError::Damaged("the bombs are out of order"));
        }
        Ok(())
    }
}

impl<W: Deref<Target = World>> Field<W> {
    /// Copies the whole field, hidden items included.
    pub fn snapshot(&self) -> FieldSnapshot {
        let index = self.index();
        FieldSnapshot {
            now: index.now,
            last_id: index.last_id,
            tiles: index.tiles.clone(),
            blocks: self.blocks().cloned().collect(),
            burning: self.burning_blocks().map(|block| block.cell).collect(),
            bombs: self.bombs().copied().collect(),
            flames: self.flames().copied().collect(),
            items: self.items().cloned().collect(),
            actors: index.actors.clone(),
        }
    }
}

impl<W: DerefMut<Target = World>> Field<W> {
    /// Loads a snapshot that has passed its check.
    pub(crate) fn load(&mut self, snapshot: &FieldSnapshot) {
        self.clear_to(snapshot.tiles.clone());
        for block in &snapshot.blocks {
            self.spawn_block(block.clone());
        }
        snapshot.bombs.iter().for_each(|&bomb| self.spawn_bomb(bomb));
        snapshot.flames.iter().for_each(|&flame| self.spawn_flame(flame));
        snapshot.items.iter().for_each(|item| self.spawn_item(item.clone()));
        let index = self.index_mut();
        index.burning =
            snapshot.burning.iter().filter_map(|&cell| index.slots[cell].block).collect();
        index.actors.clone_from(&snapshot.actors);
        (index.now, index.last_id) = (snapshot.now, snapshot.last_id);
    }
}
