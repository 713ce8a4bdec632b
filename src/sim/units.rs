//! Integer time and space.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Dir};

/// Frames in a second.
pub const FPS: u32 = 60;

/// Units in a tile. This number makes every speed of the 1985 game a whole number a frame.
pub const TILE: i32 = 3840;
pub(crate) const HALF: i32 = TILE / 2;

/// Units a frame. Under half a tile, so that nothing skips a tile.
pub(crate) const TOP_SPEED: i32 = 1600;

pub(crate) fn frames(seconds: f64) -> u32 {
    (seconds * f64::from(FPS)).round() as u32
}

pub(crate) fn units(tiles: f64) -> i32 {
    (tiles * f64::from(TILE)).round() as i32
}

pub(crate) fn units_per_frame(tiles_per_second: f64) -> i32 {
    units(tiles_per_second / f64::from(FPS))
}

/// A point, in [`TILE`]ths of a tile. Tile centres are whole multiples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pos {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Pos {
    /// The centre of `cell`.
    #[inline]
    pub const fn centre(cell: Cell) -> Self {
        Self { x: cell.x * TILE, y: cell.y * TILE }
    }

    /// The nearest tile. A tie goes up or left.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new((self.x + HALF - 1).div_euclid(TILE), (self.y + HALF - 1).div_euclid(TILE))
    }

    /// `(x, y)` in tiles.
    pub fn tiles(self) -> (f64, f64) {
        (f64::from(self.x) / f64::from(TILE), f64::from(self.y) / f64::from(TILE))
    }

    /// The point `distance` units that way.
    #[inline]
    pub const fn moved(self, dir: Dir, distance: i32) -> Self {
        let (dx, dy) = dir.delta();
        Self { x: self.x + dx * distance, y: self.y + dy * distance }
    }

    /// The way and distance from the nearest tile's centre, for a point on a lane between tiles.
    #[inline]
    pub(crate) fn lean(self) -> Option<(Dir, i32)> {
        let centre = Self::centre(self.cell());
        match (self.x - centre.x, self.y - centre.y) {
            (0, 0) => None,
            (0, dy) => Some((if dy < 0 { Dir::Up } else { Dir::Down }, dy.abs())),
            (dx, _) => Some((if dx < 0 { Dir::Left } else { Dir::Right }, dx.abs())),
        }
    }

    /// Whether the two points are less than `reach` apart on both axes.
    #[inline]
    pub(crate) fn within(self, other: Self, reach: i32) -> bool {
        (self.x - other.x).abs() < reach && (self.y - other.y).abs() < reach
    }

    /// Whether an actor here covers any part of `cell`.
    #[inline]
    pub(crate) fn overlaps(self, cell: Cell) -> bool {
        self.within(Self::centre(cell), TILE)
    }
}
