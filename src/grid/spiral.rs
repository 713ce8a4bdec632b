//! The order in which pressure blocks fall.

use super::{Cell, Dir, Grid, Tile};

/// Every cell that is not hard, clockwise from the top left and spiralling in.
pub fn spiral(tiles: &Grid<Tile>) -> Vec<Cell> {
    let mut seen = tiles.like(false);
    let mut order = Vec::new();
    let mut cell = Cell::new(-1, 0);
    for dir in [Dir::Right, Dir::Down, Dir::Left, Dir::Up].into_iter().cycle() {
        let corner = cell;
        while seen.get(cell.step(dir)) == Some(&false) {
            cell = cell.step(dir);
            seen[cell] = true;
            if tiles[cell] != Tile::Hard {
                order.push(cell);
            }
        }
        if cell == corner {
            break;
        }
    }
    order
}
