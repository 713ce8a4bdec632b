//! What registering a type gives, tried with types of no mechanic.

use serde::{Deserialize, Serialize};

use super::*;
use crate::{
    grid::Cell,
    sim::{
        config::{BattleConfig, BombRules, BomberRules, Config, Mode, Seat},
        field::NewBomb,
        invariants,
        registry::Carrier,
        world::new_world,
    },
};

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Hat(u8);

#[derive(Component, Debug, PartialEq, Serialize, Deserialize)]
struct Sticky;

#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wind {
    force: u8,
}

/// A battle with one bomb, and the entities of that bomb and of seat 2.
fn battle() -> (World, Entity, Entity) {
    let battle = BattleConfig { items: Default::default(), ..BattleConfig::default() };
    let config = Config {
        seed: 1,
        bombs: BombRules::battle(),
        rules: BomberRules::battle(),
        seats: vec![Seat::human(); 2],
        item_kinds: Vec::new(),
        monster_kinds: Vec::new(),
        mode: Mode::Battle(Box::new(battle)),
    };
    let mut world = new_world(&config.compile().unwrap(), 1);
    Field::of(&mut world).place(NewBomb::new(Cell::new(1, 1), 1)).unwrap();
    let bomb = world.resource::<TileIndex>().bombs[0];
    let bomber = world.resource::<Roster>().bombers[1];
    (world, bomb, bomber)
}

fn register_the_new_types(world: &mut World) {
    let mut state = registrations();
    state.component::<Hat>("hat", Carrier::Bombers);
    state.component::<Sticky>("sticky", Carrier::Bombs);
    state.resource::<Wind>("wind");
    state.finish().install(world);
}

#[test]
fn registered_state_is_hashed_only_while_it_is_used() {
    let (mut world, bomb, bomber) = battle();
    let mut hashes = vec![hash(&world)];
    register_the_new_types(&mut world);
    assert_eq!(hash(&world), hashes[0]);
    let changes: [&dyn Fn(&mut World); 4] = [
        &|world| _ = world.entity_mut(bomber).insert(Hat(0)),
        &|world| _ = world.entity_mut(bomber).insert(Hat(1)),
        &|world| _ = world.entity_mut(bomb).insert(Sticky),
        &|world| world.insert_resource(Wind { force: 2 }),
    ];
    for change in changes {
        change(&mut world);
        assert!(!hashes.contains(&hash(&world)));
        hashes.push(hash(&world));
    }
}

#[test]
fn registered_state_comes_and_goes_with_a_restore() {
    let (mut world, bomb, bomber) = battle();
    register_the_new_types(&mut world);
    let (without, hash_without) = (State::capture(&world), hash(&world));
    world.entity_mut(bomber).insert(Hat(3));
    world.entity_mut(bomb).insert(Sticky);
    world.insert_resource(Wind { force: 2 });
    let (with, hash_with) = (State::capture(&world), hash(&world));

    without.load(&mut world);
    assert_eq!((hash(&world), world.get::<Hat>(bomber)), (hash_without, None));
    with.load(&mut world);
    assert_eq!((hash(&world), world.get::<Hat>(bomber)), (hash_with, Some(&Hat(3))));
    Registry::start_afresh(&mut world);
    assert_eq!((world.resource::<Wind>().force, world.get::<Hat>(bomber)), (0, None));
    assert_eq!(with.check(&battle().0), Err(RestoreError::UNREADABLE));
}

/// Every rule's test checks the invariants on every frame, so none passes with such state.
#[test]
fn state_that_is_not_registered_breaks_the_invariants() {
    let strays: [fn(&mut World, Entity); 3] = [
        |world, bomber| _ = world.entity_mut(bomber).insert(Hat(1)),
        |world, _| world.insert_resource(Wind::default()),
        |world, _| _ = world.spawn(Tally::default()),
    ];
    for stray in strays {
        let (mut world, _, bomber) = battle();
        assert_eq!(invariants::check(&world), Ok(()));
        stray(&mut world, bomber);
        assert!(invariants::check(&world).is_err());
    }
    let (mut world, bomb, _) = battle();
    register_the_new_types(&mut world);
    world.entity_mut(bomb).insert(Sticky);
    assert_eq!(invariants::check(&world), Ok(()));
    world.entity_mut(bomb).insert(Hat(1));
    assert!(invariants::check(&world).is_err(), "hats are registered for bombers only");
}
