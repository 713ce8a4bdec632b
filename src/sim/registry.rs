//! The list of everything in a game's world. A type is registered once, and its snapshot, its
//! restoring, its hash and its clearing before a new round all follow from that.

use std::{any::TypeId, borrow::Cow, collections::BTreeMap, marker::PhantomData, sync::Arc};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{actors::Roster, digest::Digest, field::TileIndex};

/// The entities that may carry a component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carrier {
    Bombers,
    Monsters,
    Blocks,
    Bombs,
    Flames,
    Items,
}

/// Whose snapshot holds a piece of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The bomb field's, which also stands alone.
    Field,
    /// That of the game round it.
    Game,
}

impl Carrier {
    pub const ALL: [Self; 6] =
        [Self::Bombers, Self::Monsters, Self::Blocks, Self::Bombs, Self::Flames, Self::Items];

    /// The carriers, in an order that a restore keeps.
    pub fn entities(self, world: &World) -> Cow<'_, [Entity]> {
        match self {
            Self::Bombers => Cow::from(&world.resource::<Roster>().bombers),
            Self::Monsters => Cow::from(&world.resource::<Roster>().monsters),
            Self::Blocks => world.resource::<TileIndex>().blocks().collect(),
            Self::Bombs => Cow::from(&world.resource::<TileIndex>().bombs),
            Self::Flames => Cow::from(&world.resource::<TileIndex>().flames),
            Self::Items => Cow::from(&world.resource::<TileIndex>().items),
        }
    }

    fn scope(self) -> Scope {
        if matches!(self, Self::Bombers | Self::Monsters) { Scope::Game } else { Scope::Field }
    }
}

/// The registered state in a snapshot: each type's postcard bytes under its tag. A type that has
/// its default is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sections(BTreeMap<Cow<'static, str>, Vec<u8>>);

/// The types in a game's world, while they are being listed.
#[derive(Default)]
pub(crate) struct Registrations {
    entries: Vec<Entry>,
    /// Types that need no section: see [`Self::in_snapshot`] and [`Self::scratch`].
    others: Vec<TypeId>,
    scratch: Vec<fn(&mut World)>,
}

/// One registered type. It is hashed, and cleared for each round or stage, unless it says otherwise.
pub(crate) struct Entry {
    type_id: TypeId,
    carrier: Option<Carrier>,
    keeper: Box<dyn Keeper>,
    hashed: bool,
    outlasts_stages: bool,
}

impl Entry {
    /// Gives it no section in the hash: either no rule reads it, or format 1 has a place for it.
    pub fn unhashed(&mut self) {
        self.hashed = false;
    }

    /// Keeps it from one stage of a campaign to the next. A new round still clears it.
    pub fn outlasts_stages(&mut self) {
        self.outlasts_stages = true;
    }

    fn scope(&self) -> Scope {
        self.carrier.map_or(Scope::Game, Carrier::scope)
    }
}

impl Registrations {
    /// Registers a component that some of `carrier` have. Once released, `tag` never changes.
    pub fn component<T>(&mut self, tag: &'static str, carrier: Carrier) -> &mut Entry
    where
        T: Component + Serialize + DeserializeOwned,
    {
        self.add::<T>(Some(carrier), OnEntities::<T> { tag, carrier, of: PhantomData })
    }

    /// Registers a resource, which starts at its default. Once released, `tag` never changes.
    pub fn resource<T>(&mut self, tag: &'static str) -> &mut Entry
    where
        T: Resource + Default + PartialEq + Serialize + DeserializeOwned,
    {
        self.add::<T>(None, InResource::<T> { tag, of: PhantomData })
    }

    /// Registers a resource that passes news between systems, and means nothing between frames.
    pub fn scratch<T: Resource + Default>(&mut self) {
        self.scratch.push(|world| _ = world.init_resource::<T>());
        self.others.push(TypeId::of::<T>());
    }

    /// Registers a type of the core, which a snapshot has a field for or can do without.
    pub fn in_snapshot<T: Component>(&mut self) -> &mut Self {
        self.others.push(TypeId::of::<T>());
        self
    }

    pub fn finish(mut self) -> Registry {
        // The hash must not depend on the order of registering.
        self.entries.sort_by_key(|entry| entry.keeper.tag());
        let tags_differ = self.entries.is_sorted_by(|a, b| a.keeper.tag() < b.keeper.tag());
        assert!(tags_differ, "two types are registered under one tag");
        Registry(Arc::new(self))
    }

    fn add<T: 'static>(&mut self, carrier: Option<Carrier>, keeper: impl Keeper) -> &mut Entry {
        let keeper = Box::new(keeper);
        self.entries.push_mut(Entry {
            type_id: TypeId::of::<T>(),
            carrier,
            keeper,
            hashed: true,
            outlasts_stages: false,
        })
    }
}

/// The finished list. Cloning it copies a pointer.
#[derive(Resource, Clone)]
pub(crate) struct Registry(Arc<Registrations>);

impl Registry {
    /// Puts itself in a new world, and every registered resource with it.
    pub fn install(&self, world: &mut World) {
        world.insert_resource(self.clone());
        self.0.scratch.iter().for_each(|insert| insert(world));
        for entry in self.0.entries.iter().filter(|entry| entry.carrier.is_none()) {
            entry.keeper.load(world, None);
        }
    }

    pub fn capture(world: &World, scope: Scope) -> Sections {
        let keepers = world.resource::<Self>().keepers(scope);
        let saved = keepers.filter_map(|keeper| Some((keeper.tag().into(), keeper.save(world)?)));
        Sections(saved.collect())
    }

    /// Whether every section can be read as the type that has its tag.
    pub fn can_load(&self, sections: &Sections, scope: Scope) -> bool {
        sections.0.iter().all(|(tag, bytes)| {
            self.keepers(scope).any(|keeper| keeper.tag() == tag && keeper.can_load(bytes))
        })
    }

    /// Loads sections that have passed [`Self::can_load`]. What they leave out gets its default.
    pub fn load(world: &mut World, sections: &Sections, scope: Scope) {
        for keeper in world.resource::<Self>().clone().keepers(scope) {
            keeper.load(world, sections.0.get(keeper.tag()).map(Vec::as_slice));
        }
    }

    /// Clears all registered state, for a new round. The field's goes with its entities.
    pub fn start_afresh(world: &mut World) {
        Self::load(world, &Sections::default(), Scope::Game);
    }

    /// The same for a new stage, but for the state that outlasts one.
    pub fn start_stage(world: &mut World) {
        let registry = world.resource::<Self>().clone();
        let entries = registry.0.entries.iter().filter(|entry| entry.scope() == Scope::Game);
        for entry in entries.filter(|entry| !entry.outlasts_stages) {
            entry.keeper.load(world, None);
        }
    }

    pub fn hash(world: &World, digest: &mut Digest) {
        for entry in world.resource::<Self>().0.entries.iter().filter(|entry| entry.hashed) {
            entry.keeper.hash(world, digest);
        }
    }

    /// All registered state by its tags, for a check that need not know the types.
    #[cfg(any(feature = "gui", feature = "online"))]
    pub fn as_json(world: &World) -> serde_json::Value {
        let keepers = world.resource::<Self>().0.entries.iter().map(|entry| &entry.keeper);
        keepers.map(|keeper| (keeper.tag(), keeper.as_json(world))).collect()
    }

    /// Whether a snapshot would keep this type on an entity of `carrier`, or as a resource.
    pub fn keeps(&self, type_id: TypeId, carrier: Option<Carrier>) -> bool {
        let is_it = |entry: &Entry| entry.type_id == type_id && entry.carrier == carrier;
        self.0.others.contains(&type_id) || self.0.entries.iter().any(is_it)
    }

    fn keepers(&self, scope: Scope) -> impl Iterator<Item = &dyn Keeper> {
        let entries = self.0.entries.iter().filter(move |entry| entry.scope() == scope);
        entries.map(|entry| &*entry.keeper)
    }
}

/// Saves, loads and hashes one type, without the registry knowing which.
trait Keeper: Send + Sync + 'static {
    fn tag(&self) -> &'static str;
    /// `None` stands for the default, here and in `load`.
    fn save(&self, world: &World) -> Option<Vec<u8>>;
    fn can_load(&self, bytes: &[u8]) -> bool;
    fn load(&self, world: &mut World, bytes: Option<&[u8]>);
    fn hash(&self, world: &World, digest: &mut Digest);
    #[cfg(any(feature = "gui", feature = "online"))]
    fn as_json(&self, world: &World) -> serde_json::Value;
}

struct OnEntities<T> {
    tag: &'static str,
    carrier: Carrier,
    of: PhantomData<T>,
}

impl<T: Component> OnEntities<T> {
    /// Whether the world has never heard of it, as with a mechanic that is not in this game.
    fn is_unused(world: &World) -> bool {
        world.component_id::<T>().is_none()
    }

    /// Each value, with its entity's place among the carriers.
    fn values<'a>(&self, world: &'a World) -> Vec<(usize, &'a T)> {
        if Self::is_unused(world) {
            return Vec::new();
        }
        let entities = self.carrier.entities(world);
        let value = |(place, &entity)| Some((place, world.get(entity)?));
        entities.iter().enumerate().filter_map(value).collect()
    }
}

impl<T: Component + Serialize + DeserializeOwned> Keeper for OnEntities<T> {
    fn tag(&self) -> &'static str {
        self.tag
    }

    fn save(&self, world: &World) -> Option<Vec<u8>> {
        let values = self.values(world);
        (!values.is_empty()).then(|| encode(&values))
    }

    fn can_load(&self, bytes: &[u8]) -> bool {
        postcard::from_bytes::<Vec<(usize, T)>>(bytes).is_ok()
    }

    fn load(&self, world: &mut World, bytes: Option<&[u8]>) {
        if bytes.is_none() && Self::is_unused(world) {
            return;
        }
        let mut values = decode::<Vec<(usize, T)>>(bytes).into_iter().peekable();
        for (place, entity) in self.carrier.entities(world).into_owned().into_iter().enumerate() {
            let mut entity = world.entity_mut(entity);
            if let Some((_, value)) = values.next_if(|(owner, _)| *owner == place) {
                entity.insert(value);
            } else if entity.contains::<T>() {
                entity.remove::<T>();
            }
        }
    }

    fn hash(&self, world: &World, digest: &mut Digest) {
        for (place, value) in self.values(world) {
            digest.section(self.tag, place, value);
        }
    }

    #[cfg(any(feature = "gui", feature = "online"))]
    fn as_json(&self, world: &World) -> serde_json::Value {
        serde_json::json!(self.values(world))
    }
}

struct InResource<T> {
    tag: &'static str,
    of: PhantomData<T>,
}

impl<T: Resource + Default + PartialEq> InResource<T> {
    fn unless_default(world: &World) -> Option<&T> {
        world.get_resource().filter(|&value| *value != T::default())
    }
}

impl<T: Resource + Default + PartialEq + Serialize + DeserializeOwned> Keeper for InResource<T> {
    fn tag(&self) -> &'static str {
        self.tag
    }

    fn save(&self, world: &World) -> Option<Vec<u8>> {
        Self::unless_default(world).map(encode)
    }

    fn can_load(&self, bytes: &[u8]) -> bool {
        postcard::from_bytes::<T>(bytes).is_ok()
    }

    fn load(&self, world: &mut World, bytes: Option<&[u8]>) {
        world.insert_resource(decode::<T>(bytes));
    }

    fn hash(&self, world: &World, digest: &mut Digest) {
        if let Some(value) = Self::unless_default(world) {
            digest.section(self.tag, 0, value);
        }
    }

    #[cfg(any(feature = "gui", feature = "online"))]
    fn as_json(&self, world: &World) -> serde_json::Value {
        serde_json::json!(Self::unless_default(world))
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data serialises")
}

fn decode<T: DeserializeOwned + Default>(bytes: Option<&[u8]>) -> T {
    let read = |bytes| postcard::from_bytes(bytes).expect("sections are checked before loading");
    bytes.map(read).unwrap_or_default()
}
