//! Explosions, chains and flames.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy_ecs::prelude::*;

use super::{Block, Bomb, Field, Flame, FlameShape, Storage, StorageMut};
use crate::{
    grid::{Cell, Ray, RayTile, Tile, cast_blast},
    sim::EventKind,
};

/// What a tile does to an arm. `obstacle` is a bomb, or an item that blocks flames.
#[inline]
pub(crate) fn meets(tile: Tile, obstacle: bool, pierce: bool) -> Ray {
    match tile {
        Tile::Hard => Ray::Block,
        Tile::Soft if !pierce => Ray::Absorb,
        _ if obstacle => Ray::Absorb,
        _ => Ray::Pass,
    }
}

impl<W: Storage> Field<W> {
    /// The tiles that a blast from `centre` would cover now, without its chain.
    pub fn reach(&self, centre: Cell, range: u8, pierce: bool) -> Vec<RayTile> {
        let index = self.index();
        let meet = |cell| {
            let item_blocks = self.item_at(cell).is_some_and(|item| item.traits.blocks_flame);
            meets(index.tiles.tile(cell), index.has_bomb(cell) || item_blocks, pierce)
        };
        let mut tiles = Vec::new();
        if index.tiles.contains(centre) {
            cast_blast(centre, range, meet, |tile| tiles.push(tile));
        }
        tiles
    }
}

impl<W: StorageMut> Field<W> {
    /// A worklist, oldest bomb first: a chain of thousands must not recurse.
    pub(super) fn explode_due(&mut self) {
        let now = self.now();
        let is_due = |bomb: &&Bomb| !bomb.is_airborne() && bomb.due.is_some_and(|due| due <= now);
        let mut due: BinaryHeap<_> = self.bombs().filter(is_due).map(|b| Reverse(b.id)).collect();
        while let Some(Reverse(id)) = due.pop() {
            if let Some(entity) = self.find_bomb(id) {
                self.explode(entity, &mut due);
            }
        }
    }

    fn explode(&mut self, entity: Entity, due: &mut BinaryHeap<Reverse<u32>>) {
        let bomb = *self.part::<Bomb>(entity);
        self.despawn_bomb(entity);
        let (now, rules) = (self.now(), self.index().rules);
        let (owner, group) = (bomb.owner, bomb.group.unwrap_or(bomb.id));
        let tiles = self.reach(bomb.cell, bomb.range, bomb.pierce);
        let cells = tiles.iter().map(|tile| tile.cell).collect();
        let (chained, triggered) = (bomb.group.is_some(), bomb.triggered);
        self.emit(
            bomb.cell,
            EventKind::Exploded { bomb: bomb.id, owner, group, chained, triggered, cells },
        );
        for RayTile { cell, dir, tip } in tiles {
            let shape = match dir {
                None => FlameShape::Centre,
                Some(_) if tip => FlameShape::Tip,
                Some(_) => FlameShape::Arm,
            };
            let id = self.index_mut().new_id();
            self.spawn_flame(Flame {
                id,
                cell,
                owner,
                group,
                dir,
                shape,
                lit: now,
                until: now + rules.flame,
            });
            self.light_block(cell, owner, group);
            self.hit_item(cell, owner, group);
            if let Some(next) = self.index().slots[cell].bomb {
                let next = self.part_mut::<Bomb>(next);
                next.ignite(now + rules.chain_delay, group);
                if next.due <= Some(now) {
                    due.push(Reverse(next.id));
                }
            }
        }
    }

    fn light_block(&mut self, cell: Cell, owner: Option<u8>, group: u32) {
        let Some(entity) = self.index().slots[cell].block else { return };
        let until = self.now() + self.index().rules.burn;
        let block = self.part_mut::<Block>(entity);
        if block.burns_until.is_none() {
            block.burns_until = Some(until);
            block.lit_by = Some(group);
            block.lit_by_seat = owner;
            let hides = block.hidden.as_ref().map(|traits| traits.kind.clone());
            self.index_mut().burning.push(entity);
            self.emit(cell, EventKind::SoftHit { owner, group, hides });
        }
    }

    fn hit_item(&mut self, cell: Cell, owner: Option<u8>, group: u32) {
        let Some(item) = self.item_at(cell).filter(|item| item.opened_by != Some(group)) else {
            return;
        };
        let (kind, destroyed) = (item.traits.kind.clone(), item.traits.burnable);
        let hit = EventKind::ItemHit { item: item.id, kind, owner, group, destroyed };
        if destroyed {
            self.take_item(cell);
        }
        self.emit(cell, hit);
    }

    pub(super) fn spawn_flame(&mut self, flame: Flame) {
        let entity = self.spawn(flame);
        let index = self.index_mut();
        index.slots[flame.cell].flames.push(entity);
        index.flames.push(entity);
    }

    /// All flames last equally long, so the spent ones are always the oldest.
    pub(super) fn expire_flames(&mut self) {
        let now = self.now();
        let spent = self.flames().take_while(|flame| flame.until <= now).count();
        if spent == 0 {
            return;
        }
        for entity in self.index_mut().flames.drain(..spent).collect::<Vec<_>>() {
            let cell = self.part::<Flame>(entity).cell;
            self.index_mut().slots[cell].flames.retain(|&other| other != entity);
            self.despawn::<Flame>(entity);
        }
    }
}
