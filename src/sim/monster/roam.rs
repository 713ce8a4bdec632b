//! Monsters walking from centre to centre.

use std::cell::OnceCell;

use bevy_ecs::prelude::*;

use super::{Monster, Senses};
use crate::{
    grid::{Cell, Stream},
    sim::{
        DangerMap, DangerOptions, TILE, Walker,
        config::{Rules, Species},
        field::{Field, TileIndex},
        world::{Cast, Life, Streams},
    },
};

pub(crate) fn roam(world: &mut World) {
    if world.resource::<Cast>().monsters.is_empty() {
        return;
    }
    let mut stream = world.resource::<Streams>().monsters.clone();
    for (entity, walker) in moves(world, &mut stream) {
        *world.get_mut(entity).expect("the cast names only live entities") = walker;
    }
    world.resource_mut::<Streams>().monsters = stream;
}

fn moves(world: &World, stream: &mut Stream) -> Vec<(Entity, Walker)> {
    let (rules, cast) = (world.resource::<Rules>(), world.resource::<Cast>());
    let index = world.resource::<TileIndex>();
    let living = |&entity: &Entity| {
        let parts = world.entity(entity);
        parts.get::<Life>()?.alive().then_some((parts, *parts.get::<Walker>()?))
    };
    let bombers: Vec<Cell> =
        cast.bombers.iter().filter_map(living).map(|(_, w)| w.cell()).collect();
    let quiet = index.bombs.is_empty() && index.flames.is_empty();
    let danger = OnceCell::new();
    // Monsters see lit fuses only: nothing tells them when a remote will be pressed.
    let lit_only = DangerOptions { others_remote: None, ..DangerOptions::default() };
    let forecast = || DangerMap::new(&Field::of(world).board(), &lit_only);
    let has_bomb = |cell| index.has_bomb(cell);
    let step = |(parts, mut walker): (EntityRef, Walker)| {
        let species = &rules.monsters[usize::from(parts.get::<Monster>()?.kind)];
        stride(&mut walker, species, index, |cell, facing| {
            let danger = (species.evade && !quiet).then(|| danger.get_or_init(forecast));
            let senses =
                Senses { tiles: &index.tiles, has_bomb: &has_bomb, bombers: &bombers, danger };
            species.decide(cell, facing, &senses, stream)
        });
        Some((parts.id(), walker))
    };
    cast.monsters.iter().filter_map(living).filter_map(step).collect()
}

/// One frame's walk. No distance is lost at a centre.
fn stride(
    walker: &mut Walker,
    species: &Species,
    index: &TileIndex,
    mut decide: impl FnMut(Cell, crate::grid::Dir) -> Option<crate::grid::Dir>,
) {
    walker.moving = false;
    if let Some((lean, _)) = walker.pos.lean() {
        let near = walker.cell();
        let ahead = if lean == walker.facing { near.step(lean) } else { near };
        let behind = ahead.step(walker.facing.opposite());
        if !species.bombpass && index.has_bomb(ahead) && !index.has_bomb(behind) {
            walker.facing = walker.facing.opposite();
        }
    }
    let mut budget = species.speed;
    while budget > 0 {
        let to_centre = match walker.pos.lean() {
            Some((lean, gone)) if lean == walker.facing => TILE - gone,
            Some((_, gone)) => gone,
            None => {
                let Some(dir) = decide(walker.cell(), walker.facing) else { return };
                walker.facing = dir;
                TILE
            }
        };
        walker.pos = walker.pos.moved(walker.facing, to_centre.min(budget));
        walker.moving = true;
        budget -= to_centre;
    }
}
