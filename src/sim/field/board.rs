//! The field as a player sees it.

use super::{Bomb, Field, Flame, Item, Storage, Walls};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{Floors, Pos, config::FieldRules, mechanics::shover::Slide},
};

/// A plain copy of everything visible on a field. It never holds what a block hides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The field's clock: the frame about to be played.
    pub now: u32,
    /// The field's rules.
    pub rules: FieldRules,
    /// What every tile is made of.
    pub tiles: Grid<Tile>,
    /// What lies under every tile.
    pub floors: Floors,
    /// What the walls are going to do.
    pub walls: Walls,
    /// Burning blocks, each with the frame on which it is gone.
    pub burning: Vec<(Cell, u32)>,
    /// Bombs, oldest first.
    pub bombs: Vec<Bomb>,
    /// Flames, oldest first.
    pub flames: Vec<Flame>,
    /// Uncovered items.
    pub items: Vec<Item>,
    /// The soft blocks that are sliding.
    pub(crate) slides: Vec<Slide>,
    /// Where the living stand.
    pub(crate) actors: Vec<Pos>,
}

impl Board {
    /// The bomb resting or sliding on `cell`.
    pub fn bomb_at(&self, cell: Cell) -> Option<&Bomb> {
        self.bombs.iter().find(|bomb| bomb.cell == cell && !bomb.is_airborne())
    }
}

impl<W: Storage> Field<W> {
    /// Copies what a player can see.
    pub fn board(&self) -> Board {
        let index = self.index();
        let burning = self.burning_blocks().filter_map(|b| Some((b.cell, b.burns_until?)));
        Board {
            now: index.now,
            rules: index.rules,
            tiles: index.tiles.clone(),
            floors: index.floors.clone(),
            walls: index.walls.clone(),
            burning: burning.collect(),
            bombs: self.bombs().copied().collect(),
            flames: self.flames().copied().collect(),
            items: self.items().cloned().collect(),
            slides: index.slides.clone(),
            actors: index.actors.clone(),
        }
    }
}
