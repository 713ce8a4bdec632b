//! One entity for each thing in a list that changes.

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};

/// The number by which an entity's thing is known from frame to frame.
#[derive(Component)]
pub(in crate::app) struct StableId(u32);

/// The entities that each stand for a `T`, and carry a copy of it.
#[derive(SystemParam)]
pub(in crate::app) struct Counterparts<'w, 's, T: Component<Mutability = Mutable>> {
    entities: Query<'w, 's, (Entity, &'static StableId, &'static mut T)>,
    commands: Commands<'w, 's>,
}

impl<T: Component<Mutability = Mutable> + PartialEq> Counterparts<'_, '_, T> {
    /// Updates the copies from `things`, which come with their ids. The entity of a thing that has
    /// gone is despawned, and a new thing gets an entity with `bundle`.
    pub fn update<B: Bundle>(
        &mut self,
        things: impl IntoIterator<Item = (u32, T)>,
        bundle: impl Fn(&T) -> B,
    ) {
        let mut unseen: HashMap<u32, T> = things.into_iter().collect();
        for (entity, id, mut copy) in &mut self.entities {
            match unseen.remove(&id.0) {
                Some(thing) => _ = copy.set_if_neq(thing),
                None => self.commands.entity(entity).despawn(),
            }
        }
        for (id, thing) in unseen {
            self.commands.spawn((bundle(&thing), StableId(id), thing));
        }
    }
}
