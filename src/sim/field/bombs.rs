//! Laying, changing and removing bombs.

use bevy_ecs::entity::Entity;

use super::{Bomb, Field, NewBomb, StorageMut};
use crate::grid::Tile;
use crate::sim::{EventKind, floor::Mover};

impl<W: StorageMut> Field<W> {
    /// Lays a bomb on floor that has none. Returns its id.
    pub fn place(&mut self, new: NewBomb) -> Option<u32> {
        let is_open =
            self.tiles().tile(new.cell) == Tile::Floor && !self.index().has_bomb(new.cell);
        if !is_open || !self.floors().admits(new.cell, Mover::Bomb) {
            return None;
        }
        let index = self.index_mut();
        let mut bomb = new.laid(index.new_id(), index.now, &index.rules);
        self.catch_fire(&mut bomb);
        self.spawn_bomb(bomb);
        self.emit(bomb.cell, EventKind::Placed { bomb: bomb.id, owner: bomb.owner });
        Some(bomb.id)
    }

    /// Adds a bomb that `launch` has put in the air, whatever is under it. Returns its id.
    pub(crate) fn place_in_the_air(&mut self, new: NewBomb, launch: impl Fn(Bomb) -> Bomb) -> u32 {
        let index = self.index_mut();
        let bomb = launch(new.laid(index.new_id(), index.now, &index.rules));
        self.spawn_bomb(bomb);
        bomb.id
    }

    /// Takes a bomb away without a blast.
    pub fn remove_bomb(&mut self, id: u32) -> bool {
        self.find_bomb(id).map(|entity| self.despawn_bomb(entity)).is_some()
    }

    /// The ids of the bombs that pass `test`, oldest first.
    pub(crate) fn bomb_ids(&self, test: impl Fn(&Bomb) -> bool) -> Vec<u32> {
        self.bombs().filter(|bomb| test(bomb)).map(|bomb| bomb.id).collect()
    }

    /// Changes a bomb in a way that leaves it on its tile. False if there is none.
    pub(crate) fn change_bomb(&mut self, id: u32, change: impl FnOnce(&mut Bomb)) -> bool {
        self.find_bomb(id).map(|entity| change(self.part_mut(entity))).is_some()
    }

    pub(super) fn catch_fire(&self, bomb: &mut Bomb) {
        let now = self.now();
        if let Some(flame) = self.flames_at(bomb.cell).find(|flame| flame.until > now) {
            bomb.ignite(now + self.rules().chain_delay, flame.group);
        }
    }

    pub(super) fn spawn_bomb(&mut self, bomb: Bomb) {
        let entity = self.spawn(bomb);
        let index = self.index_mut();
        index.bombs.push(entity);
        if !bomb.is_airborne() {
            index.set_down(entity, &bomb);
        }
    }

    pub(super) fn despawn_bomb(&mut self, entity: Entity) {
        let bomb = *self.part::<Bomb>(entity);
        let position = self.bomb_position(bomb.id);
        let index = self.index_mut();
        position.map(|position| index.bombs.remove(position));
        if !bomb.is_airborne() {
            index.slots[bomb.cell].bomb = None;
        }
        self.despawn::<Bomb>(entity);
    }

    pub(super) fn find_bomb(&self, id: u32) -> Option<Entity> {
        self.bomb_position(id).map(|position| self.index().bombs[position])
    }

    fn bomb_position(&self, id: u32) -> Option<usize> {
        self.index().bombs.binary_search_by_key(&id, |&entity| self.part::<Bomb>(entity).id).ok()
    }
}
