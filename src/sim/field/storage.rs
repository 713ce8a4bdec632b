//! Where a [`Field`](super::Field) keeps its entities: in a whole `World`, or behind a system's
//! queries (`param.rs`). The rules of the field are written once, against these traits.

use std::ops::{Deref, DerefMut};

use bevy_ecs::{component::Mutable, prelude::*};

use super::{Block, Bomb, Flame, Item, TileIndex};
use crate::sim::event::Events;

pub(super) const LIVE: &str = "the index names only live parts";

/// Reads one kind of part.
pub trait Holds<T> {
    fn get(&self, entity: Entity) -> &T;
}

/// Changes one kind of part. Whatever is spawned can be read at once.
pub trait HoldsMut<T> {
    fn get_mut(&mut self, entity: Entity) -> &mut T;
    fn spawn(&mut self, part: T) -> Entity;
    fn despawn(&mut self, entity: Entity);
}

/// What a field can be read through: a `&World`, or anything else that derefs to one.
pub trait Storage: Holds<Block> + Holds<Bomb> + Holds<Flame> + Holds<Item> {
    fn index(&self) -> &TileIndex;
}

/// What a field can be changed through: a `&mut World`, or anything else that derefs to one.
pub trait StorageMut:
    Storage + HoldsMut<Block> + HoldsMut<Bomb> + HoldsMut<Flame> + HoldsMut<Item>
{
    fn index_mut(&mut self) -> &mut TileIndex;
    fn events(&self) -> &Events;
    fn events_mut(&mut self) -> &mut Events;
}

impl<W: Deref<Target = World>, T: Component> Holds<T> for W {
    fn get(&self, entity: Entity) -> &T {
        World::get(self, entity).expect(LIVE)
    }
}

impl<W: DerefMut<Target = World>, T: Component<Mutability = Mutable>> HoldsMut<T> for W {
    fn get_mut(&mut self, entity: Entity) -> &mut T {
        World::get_mut::<T>(self, entity).expect(LIVE).into_inner()
    }

    fn spawn(&mut self, part: T) -> Entity {
        World::spawn(self, part).id()
    }

    fn despawn(&mut self, entity: Entity) {
        World::despawn(self, entity);
    }
}

impl<W: Deref<Target = World>> Storage for W {
    fn index(&self) -> &TileIndex {
        self.resource()
    }
}

impl<W: DerefMut<Target = World>> StorageMut for W {
    fn index_mut(&mut self) -> &mut TileIndex {
        self.resource_mut::<TileIndex>().into_inner()
    }

    fn events(&self) -> &Events {
        self.resource()
    }

    fn events_mut(&mut self) -> &mut Events {
        self.resource_mut::<Events>().into_inner()
    }
}
