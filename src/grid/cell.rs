//! Tile coordinates and the four directions.

use serde::{Deserialize, Serialize};

/// A tile: `x` grows to the right and `y` downwards.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Cell {
    /// Column, from 0.
    pub x: i32,
    /// Row, from 0.
    pub y: i32,
}

impl Cell {
    /// The cell at column `x`, row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour that way.
    #[inline]
    pub const fn step(self, dir: Dir) -> Self {
        self.steps(dir, 1)
    }

    /// The cell `count` tiles that way.
    #[inline]
    pub const fn steps(self, dir: Dir, count: i32) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x + dx * count, self.y + dy * count)
    }

    /// The four neighbours, in scan order.
    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        Dir::ALL.map(|dir| self.step(dir))
    }

    /// Manhattan distance in tiles.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The direction of `other`, if it is a neighbour.
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(dir) == other)
    }
}

/// A direction on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Dir {
    Up,
    Left,
    Down,
    Right,
}

/// One of the grid's two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    /// Left and right.
    X,
    /// Up and down.
    Y,
}

impl Dir {
    /// The order of every scan and tie-break.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The change in `(x, y)` of one step.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The axis this direction runs along.
    #[inline]
    pub const fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Up | Self::Down => Axis::Y,
        }
    }
}
