//! The floor layer, beside the tiles. What each floor does is in its file in `mechanics/`.

use std::sync::Arc;

use bevy_ecs::system::Res;
use serde::{Deserialize, Serialize};

use super::{Cause, digest::Digest, field::TileIndex, mechanics};
use crate::grid::{Cell, Dir, Grid};

/// What lies under a tile. Blocks stand on it, and flames cross it.
///
/// [`Legend::floor`](super::config::Legend::floor) makes one with the usual figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Floor {
    /// Ground that does nothing.
    #[default]
    Plain,
    /// A gap that nothing steps, slides or lands on.
    Void,
    /// Carries bombers and resting bombs along.
    #[non_exhaustive]
    Belt {
        /// The way it runs.
        dir: Dir,
        /// Units a frame.
        speed: i32,
    },
    /// Sends bombs sliding.
    #[non_exhaustive]
    Arrow {
        /// The way it points.
        dir: Dir,
    },
    /// A bomber who lets go on it slides on.
    Ice,
    /// Takes a bomber to the next warp of its link.
    #[non_exhaustive]
    Warp {
        /// 0 for warps that name no link; from 1, the named links in the order of the legend.
        link: u16,
        /// How long it takes.
        frames: u16,
    },
    /// Throws a bomber onward.
    #[non_exhaustive]
    Trampoline {
        /// How many tiles.
        distance: u8,
        /// How long that takes.
        frames: u16,
    },
    /// Kills bombers and swallows bombs.
    Hole,
    /// Swallows a bomb, and lobs it to a random tile.
    #[non_exhaustive]
    Mortar {
        /// The frames for which it holds the bomb.
        wait: u16,
        /// The frames of the flight.
        frames: u16,
        /// Seeds its aim.
        seed: u32,
    },
}

/// Who takes a step, or is put on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Bomber,
    /// A bomber who minds where it treads, as in a bot's routes.
    Careful,
    Monster,
    Bomb,
    Item,
}

impl Floor {
    /// Whether `mover` may be on it, however it would come there.
    #[inline]
    pub(crate) fn admits(self, mover: Mover) -> bool {
        self == Self::Plain || !mechanics::any(|mechanic| mechanic.bars(self, mover))
    }

    /// Whether a bomb that rests on it does not stay there.
    #[inline]
    pub(crate) fn stirs_bombs(self) -> bool {
        self != Self::Plain && mechanics::any(|mechanic| mechanic.stirs_bombs(self))
    }

    /// How it kills a bomber whose nearest tile it is, if it does.
    #[inline]
    pub(crate) fn kills(self) -> Option<Cause> {
        match self {
            Self::Plain => None,
            _ => mechanics::ask(|mechanic| mechanic.kills(self)),
        }
    }

    /// Whether it takes hold of a bomber who comes to its centre.
    #[inline]
    pub(crate) fn catches(self) -> bool {
        self != Self::Plain && mechanics::any(|mechanic| mechanic.catches(self))
    }
}

/// The floor of every tile. Cloning it copies a pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Floors(
    /// `None` while all are plain, which makes such a field cheap to ask.
    Option<Arc<Grid<Floor>>>,
);

impl Floors {
    pub(crate) const PLAIN: &Self = &Self(None);

    /// The floor of `cell`. Outside the map it is plain.
    #[inline]
    pub fn at(&self, cell: Cell) -> Floor {
        self.0.as_ref().and_then(|floors| floors.get(cell)).copied().unwrap_or_default()
    }

    /// The floors that are not plain, row by row.
    pub fn special(&self) -> impl Iterator<Item = (Cell, Floor)> {
        let all = self.0.iter().flat_map(|floors| floors.iter());
        all.map(|(cell, &floor)| (cell, floor)).filter(|&(_, floor)| floor != Floor::Plain)
    }

    #[inline]
    pub(crate) fn are_plain(&self) -> bool {
        self.0.is_none()
    }

    /// Where a step from `from` leads, or `None` if the floor forbids it. Blocks and bombs in the
    /// way are the caller's concern.
    ///
    /// Walkers, monsters, sliding bombs, the danger map and the bots' routes all ask this.
    #[inline]
    pub(crate) fn step(&self, from: Cell, dir: Dir, mover: Mover) -> Option<Cell> {
        let cell = from.step(dir);
        self.admits(cell, mover).then_some(cell)
    }

    /// Whether `mover` may be on `cell`, however it would come there.
    #[inline]
    pub(crate) fn admits(&self, cell: Cell, mover: Mover) -> bool {
        self.are_plain() || self.floor_admits(cell, mover)
    }

    /// Kept out of line, so that the searches of a game with no floors stay small and quick.
    #[inline(never)]
    fn floor_admits(&self, cell: Cell, mover: Mover) -> bool {
        self.at(cell).admits(mover)
    }

    /// Sets the floor of a cell of `map`.
    pub(crate) fn set<T>(&mut self, map: &Grid<T>, cell: Cell, floor: Floor) {
        if self.at(cell) != floor {
            Arc::make_mut(self.0.get_or_insert_with(|| map.like(Floor::Plain).into()))[cell] =
                floor;
        }
    }

    /// Adds each floor that differs from those before it, and then which of them each tile has.
    pub(crate) fn hash(&self, digest: &mut Digest) {
        let Some(floors) = &self.0 else { return };
        let mut kinds = vec![Floor::Plain];
        let places = floors.map(|floor| {
            kinds.iter().position(|kind| kind == floor).unwrap_or_else(|| {
                digest.section("floor", kinds.len(), floor);
                kinds.push(*floor);
                kinds.len() - 1
            })
        });
        if kinds.len() > 1 {
            digest.bulk("floors", &places);
        }
    }

    /// False only for deserialised floors of another size than `map`.
    pub(crate) fn fit<T>(&self, map: &Grid<T>) -> bool {
        self.0.iter().all(|floors| {
            floors.is_whole() && (floors.width(), floors.height()) == (map.width(), map.height())
        })
    }
}

pub(crate) fn any_special_floor(index: Res<TileIndex>) -> bool {
    !index.floors.are_plain()
}
