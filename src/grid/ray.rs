//! The cross of a blast: the one implementation behind flames, forecasts and bots.

use serde::{Deserialize, Serialize};

use super::{Cell, Dir};

/// What a tile does to an arm that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ray {
    /// The arm covers the tile and goes on.
    Pass,
    /// The arm covers the tile and ends there.
    Absorb,
    /// The arm ends before the tile.
    Block,
}

/// A tile that a blast covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RayTile {
    /// The tile.
    pub cell: Cell,
    /// The arm it belongs to; `None` for the centre.
    pub dir: Option<Dir>,
    /// Whether the arm ends here.
    pub tip: bool,
}

/// Calls `cover` for the centre and then for each arm in scan order, nearest tile first.
#[inline]
pub fn cast_blast(
    centre: Cell,
    range: u8,
    meet: impl Fn(Cell) -> Ray,
    mut cover: impl FnMut(RayTile),
) {
    cover(RayTile { cell: centre, dir: None, tip: false });
    for dir in Dir::ALL {
        let mut length = 0;
        while length < i32::from(range) {
            let met = meet(centre.steps(dir, length + 1));
            length += i32::from(met != Ray::Block);
            if met != Ray::Pass {
                break;
            }
        }
        for reach in 1..=length {
            cover(RayTile { cell: centre.steps(dir, reach), dir: Some(dir), tip: reach == length });
        }
    }
}
