//! Monsters: their components, and where they appear.

mod brain;
mod harm;
mod roam;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::brain::Senses;
pub(crate) use self::{
    harm::{Combos, remove_remains, suffer},
    roam::roam,
};
use super::{
    Walker,
    config::{Id, Rulebook, Species},
    field::{Passes, TileIndex},
    world::{Cast, Life, Streams},
};
use crate::grid::{Cell, Dir, Grid, Mark, Stream, Template, Tile};

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Monster {
    pub id: u32,
    /// An index into the rules' species.
    pub kind: u16,
    /// Flames do no harm before this frame of the field.
    pub immune_until: u32,
}

#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MonsterState {
    pub monster: Monster,
    pub walker: Walker,
    pub life: Life,
}

/// A monster, as anyone watching sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MonsterView<'a> {
    /// Its stable id.
    pub id: u32,
    /// What it is.
    pub species: &'a Species,
    /// Where it is, the way it faces, and whether it is moving.
    pub walker: Walker,
    /// Frames since it died. The dead stay a moment, to be seen dying.
    pub dead_for: Option<u32>,
    /// Frames for which flames still do it no harm.
    pub immune: u32,
}

impl Species {
    /// The id of its kind.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// Units a frame.
    pub fn speed(&self) -> i32 {
        self.speed
    }

    /// What it walks through.
    pub fn passes(&self) -> Passes {
        Passes { walls: self.wallpass, bombs: self.bombpass }
    }
}

/// Every monster, oldest first.
pub(crate) fn views<'a>(
    world: &World,
    rules: &'a Rulebook,
) -> impl Iterator<Item = MonsterView<'a>> {
    let now = world.resource::<TileIndex>().now;
    world.resource::<Cast>().monsters.iter().filter_map(move |&entity| {
        let parts = world.get_entity(entity).ok()?;
        let monster = parts.get::<Monster>()?;
        Some(MonsterView {
            id: monster.id,
            species: &rules.monsters[usize::from(monster.kind)],
            walker: *parts.get()?,
            dead_for: parts.get::<Life>()?.dead_for(now),
            immune: monster.immune_until.saturating_sub(now),
        })
    })
}

pub(crate) fn count_living(world: &World) -> u32 {
    let monsters = world.resource::<Cast>().monsters.iter();
    monsters.filter(|&&entity| world.get::<Life>(entity).is_some_and(|l| l.alive())).count() as u32
}

pub(crate) fn spawn(world: &mut World, kind: u16, cell: Cell, immune_for: u32) {
    let mut index = world.resource_mut::<TileIndex>();
    let monster = Monster { id: index.new_id(), kind, immune_until: index.now + immune_for };
    let facing = Dir::ALL[world.resource_mut::<Streams>().monsters.below(4)];
    let walker = Walker { facing, ..Walker::at(cell) };
    spawn_state(world, MonsterState { monster, walker, life: Life::default() });
}

pub(crate) fn spawn_state(world: &mut World, state: MonsterState) {
    let entity = world.spawn(state).id();
    world.resource_mut::<Cast>().monsters.push(entity);
}

pub(crate) fn remove_all(world: &mut World) {
    for entity in std::mem::take(&mut world.resource_mut::<Cast>().monsters) {
        world.despawn(entity);
    }
}

/// Replaces the monsters with those of a new stage or round: on the `e` cells, then far away.
pub(crate) fn populate(
    world: &mut World,
    map: &Template,
    counts: &[(u16, u32)],
    distance: u32,
    stream: &mut Stream,
) {
    remove_all(world);
    world.insert_resource(Combos::default());
    if counts.is_empty() {
        return;
    }
    let marked = map.cells_marked(Mark::Monster);
    let tiles = &world.resource::<TileIndex>().tiles;
    let mut others = cells_away_from(tiles, map.starts(), distance, stream);
    others.retain(|&cell| map.marks()[cell] != Mark::Monster);
    let cells = marked.iter().chain(&others).cycle();
    let kinds = counts.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize));
    kinds.zip(cells).for_each(|(kind, &cell)| spawn(world, kind, cell, 0));
}

/// Floor at least `distance` from all of `bombers`, shuffled; or else the farthest there is.
pub(crate) fn cells_away_from(
    tiles: &Grid<Tile>,
    bombers: &[Cell],
    distance: u32,
    stream: &mut Stream,
) -> Vec<Cell> {
    let gap = |cell: &Cell| bombers.iter().map(|b| b.distance(*cell)).min().unwrap_or(u32::MAX);
    let mut cells = tiles.cells_where(|&tile| tile == Tile::Floor);
    let wanted = cells.iter().map(gap).max().unwrap_or(0).min(distance).max(1);
    cells.retain(|cell| gap(cell) >= wanted);
    stream.shuffle(&mut cells);
    cells
}
