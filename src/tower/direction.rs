//! The ways that a unit can face, and the sides that it acts towards.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Dir};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Compass {
    North,
    #[default]
    East,
    South,
    West,
}

/// Relative to the way a unit faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Side {
    Forward,
    Right,
    Backward,
    Left,
}

impl Compass {
    pub fn turned(self, side: Side) -> Self {
        [Self::North, Self::East, Self::South, Self::West][(self as usize + side as usize) % 4]
    }

    pub fn dir(self) -> Dir {
        [Dir::Up, Dir::Right, Dir::Down, Dir::Left][self as usize]
    }

    /// The side on which `to` lies, for a unit at `from` that faces this way.
    pub fn side_of(self, from: Cell, to: Cell) -> Side {
        let way = if from.x.abs_diff(to.x) > from.y.abs_diff(to.y) {
            if to.x > from.x { Self::East } else { Self::West }
        } else if to.y > from.y {
            Self::South
        } else {
            Self::North
        };
        Side::ALL[(way as usize + 4 - self as usize) % 4]
    }
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Forward, Self::Right, Self::Backward, Self::Left];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["forward", "right", "backward", "left"][*self as usize])
    }
}

impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["north", "east", "south", "west"][*self as usize])
    }
}
