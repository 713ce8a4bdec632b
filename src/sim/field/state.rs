//! The field's snapshot.

use std::ops::{Deref, DerefMut};

use bevy_ecs::world::World;
use serde::{Deserialize, Serialize};

use super::{Block, Bomb, Field, Flame, Item, Walls};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        Floors, Pos, TILE,
        mechanics::shover::Slide,
        registry::{Registry, Scope, Sections},
    },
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
    #[serde(default)]
    floors: Floors,
    #[serde(default)]
    walls: Walls,
    #[serde(default)]
    slides: Vec<Slide>,
    #[serde(default)]
    registered: Sections,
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

impl RestoreError {
    pub(crate) const UNREADABLE: Self = Self::Damaged("a part of it cannot be read");
}

impl FieldSnapshot {
    /// Refuses a snapshot that no field could have made, as the tile index could not hold it.
    pub(crate) fn check(&self, registry: &Registry) -> Result<(), RestoreError> {
        let ensure = |holds: bool, damage| holds.then_some(()).ok_or(RestoreError::Damaged(damage));
        let blocks = || self.blocks.iter().map(|block| block.cell);
        let items = || self.items.iter().map(|item| item.cell);
        let flames = || self.flames.iter().map(|flame| flame.cell);
        let burning = || self.burning.iter().copied();
        let bombs = || self.bombs.iter().filter(|bomb| !bomb.is_airborne()).map(|bomb| bomb.cell);

        let all_bombs = self.bombs.iter().map(|bomb| bomb.cell);
        let mut cells = blocks().chain(burning()).chain(all_bombs).chain(flames()).chain(items());
        let is_whole =
            self.tiles.is_whole() && self.floors.fit(&self.tiles) && self.walls.fit(&self.tiles);
        ensure(
            is_whole && cells.all(|cell| self.tiles.contains(cell)),
            "something is off the map",
        )?;
        let newest = self.bombs.last().map_or(0, |bomb| bomb.id);
        let in_order = self.bombs.is_sorted_by(|a, b| a.id < b.id) && newest <= self.last_id;
        ensure(in_order, "the bombs are out of order")?;
        ensure(self.are_apart(bombs()), "two bombs are on one tile")?;
        ensure(self.are_apart(items()), "two items are on one tile")?;

        let soft = self.tiles.values().iter().filter(|&&tile| tile == Tile::Soft).count();
        let blocks_match = self.blocks.len() == soft
            && self.are_apart(blocks())
            && self.are_apart(burning())
            && self.slides.iter().all(|slide| self.tiles.tile(slide.cell) == Tile::Soft)
            && blocks().chain(burning()).all(|cell| self.tiles[cell] == Tile::Soft);
        ensure(blocks_match, "the blocks do not match the tiles")?;
        let in_the_open = bombs().chain(items()).all(|cell| self.tiles[cell] == Tile::Floor)
            && flames().all(|cell| self.tiles[cell] != Tile::Hard);
        ensure(in_the_open, "something is inside a block")?;
        registry
            .can_load(&self.registered, Scope::Field)
            .then_some(())
            .ok_or(RestoreError::UNREADABLE)
    }

    /// Whether an actor at `pos` is on the map.
    pub(crate) fn has_room_for(&self, pos: Pos) -> bool {
        let within =
            |units: i32, tiles: i32| (0..=(tiles - 1).saturating_mul(TILE)).contains(&units);
        within(pos.x, self.tiles.width()) && within(pos.y, self.tiles.height())
    }

    fn are_apart(&self, mut cells: impl Iterator<Item = Cell>) -> bool {
        let mut taken = self.tiles.like(false);
        cells.all(|cell| !std::mem::replace(&mut taken[cell], true))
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
            floors: index.floors.clone(),
            walls: index.walls.clone(),
            slides: index.slides.clone(),
            registered: Registry::capture(&self.storage, Scope::Field),
        }
    }
}

impl<W: DerefMut<Target = World>> Field<W> {
    /// Loads a snapshot that has passed its check.
    pub(crate) fn load(&mut self, snapshot: &FieldSnapshot) {
        // A rollback finds most blocks where they were, and their entities are dear to remake.
        let slots = &mut self.index_mut().slots;
        let standing: Vec<_> =
            snapshot.blocks.iter().map(|block| slots.get_mut(block.cell)?.block.take()).collect();
        self.clear_to(snapshot.tiles.clone());
        for (block, standing) in snapshot.blocks.iter().zip(standing) {
            if let Some(entity) = standing {
                self.part_mut::<Block>(entity).clone_from(block);
                self.index_mut().slots[block.cell].block = standing;
            } else {
                self.spawn_block(block.clone());
            }
        }
        snapshot.bombs.iter().for_each(|&bomb| self.spawn_bomb(bomb));
        snapshot.flames.iter().for_each(|&flame| self.spawn_flame(flame));
        snapshot.items.iter().for_each(|item| self.spawn_item(item.clone()));
        let index = self.index_mut();
        index.burning =
            snapshot.burning.iter().filter_map(|&cell| index.slots[cell].block).collect();
        index.actors.clone_from(&snapshot.actors);
        index.floors.clone_from(&snapshot.floors);
        index.walls.clone_from(&snapshot.walls);
        index.slides.clone_from(&snapshot.slides);
        index.now = snapshot.now;
        index.last_id = snapshot.last_id;
        Registry::load(&mut self.storage, &snapshot.registered, Scope::Field);
    }
}
