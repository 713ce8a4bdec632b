//! The floor layer, beside the tiles, and the one answer to "where does this step lead, and when".

use serde::{Deserialize, Serialize};

use super::mechanics::MECHANICS;
use crate::grid::{Cell, Dir, Grid};

/// What lies under a tile. Blocks stand on it, and flames cross it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Floor {
    /// Ground that does nothing.
    #[default]
    Plain,
    /// A gap that nothing steps, slides or lands on.
    Void,
}

/// Who takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Bomber,
    Monster,
    Bomb,
}

/// Where a step leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub cell: Cell,
    /// The frames that it takes beyond those of crossing one tile.
    pub delay: u32,
}

/// The floor of every tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Floors(
    /// `None` while all are plain, which makes such a field cheap to copy and to ask.
    Option<Grid<Floor>>,
);

impl Floors {
    pub(crate) const PLAIN: &Self = &Self(None);

    /// The floor of `cell`. Outside the map it is plain.
    #[inline]
    pub fn at(&self, cell: Cell) -> Floor {
        self.0.as_ref().and_then(|floors| floors.get(cell)).copied().unwrap_or_default()
    }

    /// Where a step from `from` leads, or `None` if the floor forbids it. Blocks and bombs in the
    /// way are the caller's concern.
    ///
    /// Walkers, monsters, sliding bombs, the danger map and the bots' routes all ask this.
    #[inline]
    pub(crate) fn step(&self, from: Cell, dir: Dir, mover: Mover) -> Option<Arrival> {
        let plain = Arrival { cell: from.step(dir), delay: 0 };
        match self.at(plain.cell) {
            Floor::Plain => Some(plain),
            _ if !self.admits(plain.cell, mover) => None,
            floor => Some(
                MECHANICS
                    .iter()
                    .fold(plain, |arrival, mechanic| mechanic.lead_on(floor, dir, mover, arrival)),
            ),
        }
    }

    /// Whether `mover` may be on `cell`, however it would come there.
    #[inline]
    pub(crate) fn admits(&self, cell: Cell, mover: Mover) -> bool {
        let floor = self.at(cell);
        floor == Floor::Plain || !MECHANICS.iter().any(|mechanic| mechanic.bars(floor, mover))
    }

    /// The floors that are not plain, row by row.
    pub(crate) fn special(&self) -> impl Iterator<Item = (Cell, Floor)> {
        let all = self.0.iter().flat_map(Grid::iter).map(|(cell, &floor)| (cell, floor));
        all.filter(|&(_, floor)| floor != Floor::Plain)
    }

    /// Sets the floor of a cell of `map`.
    pub(crate) fn set<T>(&mut self, map: &Grid<T>, cell: Cell, floor: Floor) {
        self.0.get_or_insert_with(|| map.like(Floor::Plain))[cell] = floor;
    }

    /// False only for deserialised floors of another size than `map`.
    pub(crate) fn fit<T>(&self, map: &Grid<T>) -> bool {
        self.0.iter().all(|floors| {
            floors.is_whole() && (floors.width(), floors.height()) == (map.width(), map.height())
        })
    }
}
