//! What is on each cell, in constant time, and each kind of entity in order of age.

use bevy_ecs::prelude::*;

use super::{Bomb, Obstacle, Walls};
use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        Floor, Floors, Passage, Pos, config::FieldRules, floor::Mover, mechanics::shover::Slide,
    },
};

/// What a mover may walk through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passes {
    /// Soft blocks.
    pub walls: bool,
    /// Bombs.
    pub bombs: bool,
}

impl Passes {
    /// What a tile, with or without a bomb on it, is to this mover.
    #[inline]
    pub fn passage(self, tile: Tile, has_bomb: bool) -> Passage {
        match tile {
            Tile::Hard => Passage::Hard,
            Tile::Soft if !self.walls => Passage::Soft,
            _ if has_bomb && !self.bombs => Passage::Bomb,
            _ => Passage::Open,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Slot {
    pub block: Option<Entity>,
    pub bomb: Option<Entity>,
    /// Whether that bomb is a sunk mine, which is walked over.
    pub sunk: bool,
    pub item: Option<Entity>,
    pub flames: Vec<Entity>,
}

impl Slot {
    pub fn is_empty(&self) -> bool {
        self.block.is_none() && self.bomb.is_none() && self.item.is_none() && self.flames.is_empty()
    }
}

#[derive(Resource)]
pub struct TileIndex {
    pub rules: FieldRules,
    pub now: u32,
    pub last_id: u32,
    pub tiles: Grid<Tile>,
    pub floors: Floors,
    pub walls: Walls,
    /// The soft blocks that are sliding, in the order in which they set off.
    pub slides: Vec<Slide>,
    pub slots: Grid<Slot>,
    pub bombs: Vec<Entity>,
    pub flames: Vec<Entity>,
    pub items: Vec<Entity>,
    pub burning: Vec<Entity>,
    /// Where living actors stand, as they stop sliding bombs and bounce thrown ones.
    pub actors: Vec<Pos>,
}

impl TileIndex {
    pub fn new(rules: FieldRules, tiles: Grid<Tile>) -> Self {
        Self {
            rules,
            now: 0,
            last_id: 0,
            slots: tiles.like(Slot::default()),
            tiles,
            floors: Floors::default(),
            walls: Walls::default(),
            slides: Vec::new(),
            bombs: Vec::new(),
            flames: Vec::new(),
            items: Vec::new(),
            burning: Vec::new(),
            actors: Vec::new(),
        }
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    #[inline]
    pub fn has_bomb(&self, cell: Cell) -> bool {
        self.slots.get(cell).is_some_and(|slot| slot.bomb.is_some())
    }

    /// Whether `cell` has a bomb that is in the way of walkers.
    #[inline]
    pub fn has_solid_bomb(&self, cell: Cell) -> bool {
        self.slots.get(cell).is_some_and(|slot| slot.bomb.is_some() && !slot.sunk)
    }

    /// Notes that a bomb is on the ground of its tile.
    pub fn set_down(&mut self, entity: Entity, bomb: &Bomb) {
        let slot = &mut self.slots[bomb.cell];
        (slot.bomb, slot.sunk) = (Some(entity), bomb.is_sunk());
    }

    #[inline]
    pub fn passage(&self, cell: Cell, passes: Passes) -> Passage {
        passes.passage(self.tiles.tile(cell), self.has_solid_bomb(cell))
    }

    /// What a bomber with these passes meets in a step from `from`.
    #[inline]
    pub fn passage_ahead(&self, from: Cell, dir: Dir, passes: Passes) -> Passage {
        let arrival = self.floors.step(from, dir, Mover::Bomber);
        arrival.map_or(Passage::Hard, |_| self.passage(from.step(dir), passes))
    }

    /// The floor that acts on whoever is on `cell`. Under a block, none does.
    #[inline]
    pub fn bare_floor(&self, cell: Cell) -> Floor {
        if self.tiles.tile(cell) == Tile::Floor { self.floors.at(cell) } else { Floor::Plain }
    }

    /// The soft blocks, row by row.
    pub fn blocks(&self) -> impl Iterator<Item = Entity> {
        self.slots.values().iter().filter_map(|slot| slot.block)
    }

    #[inline]
    pub fn flames_at(&self, cell: Cell) -> &[Entity] {
        self.slots.get(cell).map_or(&[], |slot| &slot.flames)
    }

    /// What keeps a moving bomb from coming to `cell`.
    pub(crate) fn obstacle(&self, cell: Cell, items_count: bool) -> Option<Obstacle> {
        if self.tiles.tile(cell) != Tile::Floor {
            Some(Obstacle::Block)
        } else if self.has_bomb(cell) {
            Some(Obstacle::Bomb)
        } else if items_count && self.slots[cell].item.is_some() {
            Some(Obstacle::Item)
        } else {
            self.actors.iter().any(|actor| actor.overlaps(cell)).then_some(Obstacle::Actor)
        }
    }
}
