//! The field as a system parameter.

use std::ops::{Deref, DerefMut};

use bevy_ecs::{
    component::Mutable,
    entity::{EntityAllocator, EntityHashMap},
    prelude::*,
    system::{SystemBuffer, SystemMeta, SystemParam},
    world::DeferredWorld,
};

use super::{
    Block, Bomb, Field, Flame, Item, TileIndex,
    storage::{Holds, HoldsMut, LIVE, Storage, StorageMut},
};
use crate::sim::event::Events;

/// The field, for a system that changes it. It has every method of [`Field`], the events' too.
///
/// Unlike with `Commands`, a change shows at once: two bombers never see one tile as free. List it
/// before any `Commands` that add components to what it spawns.
#[derive(SystemParam)]
pub(crate) struct LiveField<'w, 's>(Writer<'w, 's>);

/// The field, for a system that only reads it.
#[derive(SystemParam)]
pub(crate) struct FieldReader<'w, 's>(Reader<'w, 's>);

#[derive(SystemParam)]
pub(crate) struct Reader<'w, 's> {
    index: Res<'w, TileIndex>,
    blocks: Query<'w, 's, &'static Block>,
    bombs: Query<'w, 's, &'static Bomb>,
    flames: Query<'w, 's, &'static Flame>,
    items: Query<'w, 's, &'static Item>,
}

#[derive(SystemParam)]
pub(crate) struct Writer<'w, 's> {
    index: ResMut<'w, TileIndex>,
    events: ResMut<'w, Events>,
    blocks: Parts<'w, 's, Block>,
    bombs: Parts<'w, 's, Bomb>,
    flames: Parts<'w, 's, Flame>,
    items: Parts<'w, 's, Item>,
    allocator: &'w EntityAllocator,
}

/// The parts of one kind: those in the world, and those that this system has spawned.
#[derive(SystemParam)]
struct Parts<'w, 's, T: Component<Mutability = Mutable>> {
    query: Query<'w, 's, &'static mut T>,
    pending: Deferred<'s, Pending<T>>,
}

/// What a system has spawned and despawned. The world gets it before the next system runs.
struct Pending<T> {
    spawned: EntityHashMap<T>,
    despawned: Vec<Entity>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { spawned: EntityHashMap::default(), despawned: Vec::new() }
    }
}

impl<T: Component> Pending<T> {
    fn carry_out(&mut self, world: &mut World) {
        // The map's order only decides the order of queries, on which no rule depends.
        for (entity, part) in self.spawned.drain() {
            world.spawn_at(entity, part).expect("the entity was allocated for it");
        }
        for entity in self.despawned.drain(..) {
            world.despawn(entity);
        }
    }
}

impl<T: Component> SystemBuffer for Pending<T> {
    #[inline]
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        if !self.spawned.is_empty() || !self.despawned.is_empty() {
            self.carry_out(world);
        }
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        let mut pending = std::mem::take(self);
        world.commands().queue(move |world: &mut World| pending.carry_out(world));
    }
}

/// Says in which field of the reader and the writer each kind of part is.
macro_rules! parts {
    ($($field:ident: $part:ty),*) => {$(
        impl Holds<$part> for Reader<'_, '_> {
            fn get(&self, entity: Entity) -> &$part {
                self.$field.get(entity).expect(LIVE)
            }
        }

        impl Holds<$part> for Writer<'_, '_> {
            fn get(&self, entity: Entity) -> &$part {
                let Parts { query, pending } = &self.$field;
                query.get(entity).ok().or_else(|| pending.spawned.get(&entity)).expect(LIVE)
            }
        }

        impl HoldsMut<$part> for Writer<'_, '_> {
            fn get_mut(&mut self, entity: Entity) -> &mut $part {
                let Parts { query, pending } = &mut self.$field;
                let in_world = query.get_mut(entity).ok().map(Mut::into_inner);
                in_world.or_else(|| pending.spawned.get_mut(&entity)).expect(LIVE)
            }

            fn spawn(&mut self, part: $part) -> Entity {
                let entity = self.allocator.alloc();
                self.$field.pending.spawned.insert(entity, part);
                entity
            }

            fn despawn(&mut self, entity: Entity) {
                self.$field.pending.despawned.push(entity);
            }
        }
    )*};
}

parts!(blocks: Block, bombs: Bomb, flames: Flame, items: Item);

impl Storage for Reader<'_, '_> {
    fn index(&self) -> &TileIndex {
        &self.index
    }
}

impl Storage for Writer<'_, '_> {
    fn index(&self) -> &TileIndex {
        &self.index
    }
}

impl StorageMut for Writer<'_, '_> {
    fn index_mut(&mut self) -> &mut TileIndex {
        &mut self.index
    }

    fn events(&self) -> &Events {
        &self.events
    }

    fn events_mut(&mut self) -> &mut Events {
        &mut self.events
    }
}

impl<'w, 's> Deref for FieldReader<'w, 's> {
    type Target = Field<Reader<'w, 's>>;

    fn deref(&self) -> &Self::Target {
        Field::over(&self.0)
    }
}

impl<'w, 's> Deref for LiveField<'w, 's> {
    type Target = Field<Writer<'w, 's>>;

    fn deref(&self) -> &Self::Target {
        Field::over(&self.0)
    }
}

impl DerefMut for LiveField<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Field::over_mut(&mut self.0)
    }
}
