//! The rival's coming and going.

use bevy_ecs::prelude::*;

use crate::{
    grid::{Cell, Tile, distances},
    sim::{
        Walker,
        actors::{Life, Roster},
        bomber::Powers,
        config::{MapSpec, Rulebook, ShowdownSpec},
        field::TileIndex,
        floor::Mover,
    },
};

/// Puts the rival as far from start 1 as it can stand, or keeps it away if this is no stage of its.
pub(super) fn place(
    world: &mut World,
    rules: &Rulebook,
    map: &MapSpec,
    showdown: Option<&ShowdownSpec>,
) {
    let Some(entity) = rules.rival().and_then(|seat| world.resource::<Roster>().seat(seat)) else {
        return;
    };
    let Some(showdown) = showdown else {
        world.entity_mut(entity).insert(Life::ABSENT);
        return;
    };
    let index = world.resource::<TileIndex>();
    let is_safe = |cell| index.floors.admits(cell, Mover::Careful);
    let steps = distances(&index.tiles, &map.starts()[..1], |cell| {
        index.tiles[cell] != Tile::Hard && is_safe(cell)
    });
    // It needs a tile to step to, or its first bomb would be its last.
    let is_open = |cell: Cell| index.tiles.tile(cell) == Tile::Floor && is_safe(cell);
    let room =
        |cell: Cell| cell.neighbours().into_iter().filter(|&side| is_open(side)).count().min(2);
    let places = index.tiles.cells().filter(|&cell| is_open(cell) && steps[cell].is_some());
    let cell = places.max_by_key(|&cell| (room(cell), steps[cell])).unwrap_or(map.starts()[0]);
    let mut powers = Powers { spare_lives: showdown.hearts, ..Powers::new(&rules.bomber) };
    showdown
        .items
        .iter()
        .for_each(|&item| powers.gain(&rules.items[usize::from(item)], &rules.bomber));
    world.entity_mut(entity).insert((Walker::at(cell), powers));
}
