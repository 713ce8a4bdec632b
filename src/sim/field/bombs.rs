//! Laying, firing, kicking and punching bombs.

use std::ops::DerefMut;

use bevy_ecs::prelude::*;

use super::{
    Bomb, Field, Motion, NewBomb, Passes,
    motion::{self, Flight},
};
use crate::{
    grid::{Cell, Dir},
    sim::{EventKind, Passage},
};

impl<W: DerefMut<Target = World>> Field<W> {
    /// Lays a bomb on floor that has none. Returns its id.
    pub fn place(&mut self, new: NewBomb) -> Option<u32> {
        if self.passage(new.cell, Passes::default()) != Passage::Open {
            return None;
        }
        let index = self.index_mut();
        let mut bomb = new.laid(index.new_id(), index.now, index.rules.fuse);
        self.catch_fire(&mut bomb);
        self.spawn_bomb(bomb);
        self.emit(bomb.cell, EventKind::Placed { bomb: bomb.id, owner: bomb.owner });
        Some(bomb.id)
    }

    /// Sets a bomb off `delay` frames from now, unless it is due sooner. False if there is none.
    pub fn detonate(&mut self, id: u32, delay: u32) -> bool {
        let due = self.now().saturating_add(delay);
        self.change_bomb(id, |bomb| {
            bomb.hasten(due);
            bomb.triggered = true;
        })
    }

    /// Puts a bomb's fuse out, so that it waits to be detonated or chained.
    pub fn defuse(&mut self, id: u32) -> bool {
        self.change_bomb(id, |bomb| {
            *bomb = Bomb { due: None, group: None, remote: true, triggered: false, ..*bomb };
        })
    }

    /// Turns a remote bomb into a plain one, with a whole fuse.
    pub fn light_fuse(&mut self, id: u32) -> bool {
        let due = self.now() + self.index().rules.fuse;
        self.change_bomb(id, |bomb| {
            bomb.hasten(due);
            bomb.remote = false;
        })
    }

    /// Takes a bomb away without a blast.
    pub fn remove_bomb(&mut self, id: u32) -> bool {
        self.find_bomb(id).map(|entity| self.despawn_bomb(entity)).is_some()
    }

    /// Slides the bomb resting on `cell`. False if someone is on it, or it has nowhere to go.
    pub fn kick(&mut self, cell: Cell, dir: Dir, by: Option<u8>) -> bool {
        let Some(&Bomb { id, motion: Motion::Resting, .. }) = self.bomb_at(cell) else {
            return false;
        };
        let index = self.index();
        if index.actors.iter().any(|actor| actor.cell() == cell)
            || index.stops_bomb(cell.step(dir), index.rules.items_stop_slides)
        {
            return false;
        }
        self.emit(cell, EventKind::Kicked { bomb: id, by, dir });
        self.change_bomb(id, |bomb| motion::kick(bomb, dir, by))
    }

    /// Stops a sliding bomb at the next tile centre.
    pub fn stop(&mut self, id: u32) -> bool {
        let mut sliding = false;
        self.change_bomb(id, |bomb| {
            if let Motion::Sliding { halting, .. } = &mut bomb.motion {
                (*halting, sliding) = (true, true);
            }
        });
        sliding
    }

    /// Throws the bomb on `cell`. False if there is none.
    pub fn punch(&mut self, cell: Cell, dir: Dir, by: Option<u8>) -> bool {
        let Some(entity) = self.index().slots.get(cell).and_then(|slot| slot.bomb) else {
            return false;
        };
        let mut bomb = *self.part::<Bomb>(entity);
        let index = self.index_mut();
        let wrapped = motion::punch(&mut bomb, dir, index.now, &index.rules, &index.tiles);
        index.slots[cell].bomb = None;
        *self.part_mut(entity) = bomb;
        self.emit(cell, EventKind::Punched { bomb: bomb.id, by, dir });
        if wrapped {
            self.emit(bomb.cell, EventKind::Wrapped { bomb: bomb.id, dir });
        }
        true
    }

    pub(super) fn move_bombs(&mut self) {
        let moving = |&entity: &Entity| self.part::<Bomb>(entity).motion != Motion::Resting;
        for entity in self.index().bombs.iter().copied().filter(moving).collect::<Vec<_>>() {
            let bomb = *self.part::<Bomb>(entity);
            if bomb.is_airborne() { self.fly(entity, bomb) } else { self.slide(entity, bomb) }
        }
    }

    fn slide(&mut self, entity: Entity, mut bomb: Bomb) {
        let index = self.index_mut();
        index.slots[bomb.cell].bomb = None;
        let rules = index.rules;
        motion::slide(&mut bomb, &rules, |cell| index.stops_bomb(cell, rules.items_stop_slides));
        self.set_down(entity, bomb);
        if bomb.motion == Motion::Resting {
            self.emit(bomb.cell, EventKind::Stopped { bomb: bomb.id });
        }
    }

    fn fly(&mut self, entity: Entity, mut bomb: Bomb) {
        let (index, over, id) = (self.index(), bomb.cell, bomb.id);
        let taken = |cell| index.stops_bomb(cell, true);
        let flight = motion::fly(&mut bomb, index.now, &index.rules, &index.tiles, taken);
        *self.part_mut(entity) = bomb;
        match flight {
            Flight::Airborne => {}
            Flight::Bounced { dir, wrapped } => {
                self.emit(over, EventKind::Bounced { bomb: id, dir });
                if wrapped {
                    self.emit(bomb.cell, EventKind::Wrapped { bomb: id, dir });
                }
            }
            Flight::Landed => {
                self.set_down(entity, bomb);
                self.emit(over, EventKind::Landed { bomb: id });
            }
            Flight::Lost => {
                self.despawn_bomb(entity);
                self.emit(over, EventKind::Fizzled { bomb: id });
            }
        }
    }

    fn set_down(&mut self, entity: Entity, mut bomb: Bomb) {
        self.catch_fire(&mut bomb);
        self.index_mut().slots[bomb.cell].bomb = Some(entity);
        *self.part_mut(entity) = bomb;
    }

    fn catch_fire(&self, bomb: &mut Bomb) {
        let now = self.now();
        if let Some(flame) = self.flames_at(bomb.cell).find(|flame| flame.until > now) {
            bomb.ignite(now + self.index().rules.chain_delay, flame.group);
        }
    }

    pub(super) fn spawn_bomb(&mut self, bomb: Bomb) {
        let entity = self.world.spawn(bomb).id();
        let index = self.index_mut();
        index.bombs.push(entity);
        if !bomb.is_airborne() {
            index.slots[bomb.cell].bomb = Some(entity);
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
        self.world.despawn(entity);
    }

    fn bomb_position(&self, id: u32) -> Option<usize> {
        self.index().bombs.binary_search_by_key(&id, |&entity| self.part::<Bomb>(entity).id).ok()
    }

    pub(super) fn find_bomb(&self, id: u32) -> Option<Entity> {
        self.bomb_position(id).map(|position| self.index().bombs[position])
    }

    fn change_bomb(&mut self, id: u32, change: impl FnOnce(&mut Bomb)) -> bool {
        self.find_bomb(id).map(|entity| change(self.part_mut(entity))).is_some()
    }
}
