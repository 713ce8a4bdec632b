//! What must hold after every frame. The property tests and the soak run check it.

use bevy_ecs::{
    component::ComponentInfo, entity::EntityHashMap, entity_disabling::DefaultQueryFilters,
    prelude::*, resource::IsResource,
};

use super::{
    TILE, Walker, bomber,
    config::{Revenge, Rules},
    field::{Block, Bomb, Field, Flame, Item, Passes},
    monster,
    registry::{Carrier, Registry},
};
use crate::grid::Tile;

/// Names the first invariant that is broken.
pub(crate) fn check(world: &World) -> Result<(), String> {
    check_actors(world)?;
    check_index(world)?;
    check_registered(world)
}

fn ensure(holds: bool, broken: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(broken()) }
}

fn check_actors(world: &World) -> Result<(), String> {
    let field = Field::of(world);
    let check_walker = |walker: Walker, passes: Passes| {
        let (pos, near) = (walker.pos, walker.cell());
        ensure(pos.x % TILE == 0 || pos.y % TILE == 0, || format!("{walker:?} is off its lane"))?;
        let far = pos.lean().map_or(near, |(lean, _)| near.step(lean));
        let may_enter = |cell| match field.tiles().tile(cell) {
            Tile::Floor => true,
            Tile::Soft => passes.walls,
            Tile::Hard => false,
        };
        ensure(may_enter(near) && may_enter(far), || format!("{walker:?} is inside a block"))
    };
    let battle = world.resource::<Rules>().battle();
    let revives = battle
        .is_some_and(|battle| battle.goal.is_for_points() || battle.revenge == Revenge::Super);
    for bomber in bomber::views(world).filter(|bomber| bomber.alive()) {
        if bomber.transit.is_none() {
            check_walker(bomber.walker, bomber.loadout.passes())?;
        }
        let out = field.bombs().filter(|bomb| bomb.owner == Some(bomber.seat)).count();
        // Bombs from before a respawn may be more than it has now.
        let has_died = bomber.tally.deaths > 0 && revives;
        ensure(has_died || out <= bomber.loadout.bombs.into(), || {
            format!("seat {} has {out} bombs out", bomber.seat)
        })?;
    }
    monster::views(world, world.resource::<Rules>())
        .filter(|monster| monster.dead_for.is_none())
        .try_for_each(|monster| check_walker(monster.walker, monster.species.passes()))
}

fn count<T: Component>(world: &World) -> usize {
    world.try_query::<&T>().map_or(0, |mut query| query.iter(world).count())
}

fn check_index(world: &World) -> Result<(), String> {
    let field = Field::of(world);
    let index = field.index();
    let mut on_cells = [0; 4];
    for (cell, &tile) in index.tiles.iter() {
        let (block, bomb, item) = (field.block_at(cell), field.bomb_at(cell), field.item_at(cell));
        let fits = block.is_some() == (tile == Tile::Soft)
            && block.is_none_or(|block| block.cell == cell)
            && bomb
                .is_none_or(|bomb| bomb.cell == cell && !bomb.is_airborne() && tile == Tile::Floor)
            && item.is_none_or(|item| item.cell == cell && tile == Tile::Floor)
            && field.flames_at(cell).all(|flame| flame.cell == cell && tile != Tile::Hard);
        ensure(fits, || format!("the index is wrong about {cell:?}"))?;
        let here = [
            block.is_some().into(),
            bomb.is_some().into(),
            item.is_some().into(),
            index.flames_at(cell).len(),
        ];
        on_cells.iter_mut().zip(here).for_each(|(sum, here)| *sum += here);
    }
    // A bomb that shared its tile with another would be missing from these sums.
    on_cells[1] += field.bombs().filter(|bomb| bomb.is_airborne()).count();
    let listed = [on_cells[0], index.bombs.len(), index.items.len(), index.flames.len()];
    let entities =
        [count::<Block>(world), count::<Bomb>(world), count::<Item>(world), count::<Flame>(world)];
    ensure(on_cells == entities && listed == entities, || {
        format!(
            "blocks, bombs, items and flames: {entities:?} exist, {on_cells:?} are on cells, {listed:?} are listed"
        )
    })
}

/// Whatever is not registered would be lost in a rollback, and missed by the hash.
fn check_registered(world: &World) -> Result<(), String> {
    let registry = world.resource::<Registry>();
    let mut carriers = EntityHashMap::default();
    for carrier in Carrier::ALL {
        carriers.extend(carrier.entities(world).iter().map(|&entity| (entity, carrier)));
    }
    let is_resource_id = world.component_id::<IsResource>();
    let bevys_own = [
        is_resource_id,
        world.component_id::<DefaultQueryFilters>(),
        world.component_id::<Schedules>(),
    ];
    for archetype in world.archetypes().iter() {
        // A resource is a component of an entity of its own.
        let is_resource = is_resource_id.is_some_and(|id| archetype.contains(id));
        let mut kinds: Vec<_> =
            archetype.entities().iter().map(|e| carriers.get(&e.id())).collect();
        kinds.dedup();
        let ours = archetype.components().iter().filter(|&&id| !bevys_own.contains(&Some(id)));
        for (&id, &carrier) in ours.flat_map(|id| kinds.iter().map(move |kind| (id, kind))) {
            let type_id = world.components().get_info(id).and_then(ComponentInfo::type_id);
            let is_kept = type_id.is_some_and(|type_id| registry.keeps(type_id, carrier.copied()));
            ensure(is_kept && is_resource == carrier.is_none(), || match carrier {
                Some(carrier) => format!("a component of the {carrier:?} is not registered"),
                None if is_resource => "a resource is not registered".into(),
                None => "an entity is neither an actor nor a part of the field".into(),
            })?;
        }
    }
    Ok(())
}
