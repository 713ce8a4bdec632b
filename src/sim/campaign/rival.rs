//! The rival's coming and going.

use bevy_ecs::prelude::*;

use super::spec;
use crate::{
    grid::{Cell, Tile, distances},
    sim::{
        Walker,
        actors::{Life, Roster},
        bomber::Powers,
        config::{Effect, Mount, Rulebook, ShowdownSpec},
        field::TileIndex,
        floor::Mover,
    },
};

/// The tiles that the rival starts from every monster, where the map allows.
const CLEARANCE: u32 = 3;

/// Brings the rival into a stage that has been laid out, or keeps it away if this is none of its.
pub(super) fn place(world: &mut World, rules: &Rulebook, showdown: Option<&ShowdownSpec>) {
    let Some(entity) = rules.rival().and_then(|seat| world.resource::<Roster>().seat(seat)) else {
        return;
    };
    // It keeps nothing from one stage or life to the next.
    world.entity_mut(entity).remove::<Mount>();
    let mut powers = Powers::new(&rules.bomber);
    let Some(showdown) = showdown else {
        powers.loadout.mount = false;
        world.entity_mut(entity).insert((Life::ABSENT, powers));
        return;
    };
    powers.spare_lives = showdown.hearts;
    for item in showdown.items.iter().map(|&item| &rules.items[usize::from(item)]) {
        powers.gain(item, &rules.bomber);
        powers.loadout.mount |= item.effect == Effect::Mount;
    }
    // No bomb could beat it otherwise.
    powers.loadout.flamepass = false;
    let start = best_start(world, rules).map(Walker::at);
    world.entity_mut(entity).insert(powers);
    start.into_iter().for_each(|walker| _ = world.entity_mut(entity).insert(walker));
}

/// The open tile farthest from the players, of those that give the rival a fair start.
fn best_start(world: &World, rules: &Rulebook) -> Option<Cell> {
    let (roster, index) = (world.resource::<Roster>(), world.resource::<TileIndex>());
    let cells_of = |entities: &[Entity]| -> Vec<Cell> {
        entities.iter().filter_map(|&entity| world.get(entity).map(Walker::cell)).collect()
    };
    let (_rival, side) = roster.bombers.split_last()?;
    let (players, monsters) = (cells_of(side), cells_of(&roster.monsters));
    let is_ground =
        |cell| index.tiles.tile(cell) != Tile::Hard && index.floors.admits(cell, Mover::Careful);
    let is_open =
        |cell| is_ground(cell) && index.tiles.tile(cell) == Tile::Floor && !index.has_bomb(cell);
    let steps = distances(&index.tiles, &players, is_ground);
    let merit = |&cell: &Cell| {
        let from_players = steps[cell].map(u32::from);
        let from_monsters = monsters.iter().map(|monster| monster.distance(cell)).min();
        // It needs tiles to step to, or its first bomb would be its last.
        let room = cell.neighbours().into_iter().filter(|&side| is_open(side)).count();
        (
            from_players.min(Some(spec(rules).enemy_distance.max(1))),
            from_monsters.unwrap_or(CLEARANCE).min(CLEARANCE),
            room.min(2),
            from_players,
        )
    };
    index.tiles.cells().filter(|&cell| is_open(cell) && steps[cell].is_some()).max_by_key(merit)
}
