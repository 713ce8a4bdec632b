//! What the pressure blocks of sudden death, and closing walls, mean for each tile.

use crate::{
    game::bot::sight::view::View,
    grid::{Grid, Tile},
    sim::{danger::NEVER, floor::Mover},
};

/// Times are in frames from now.
pub(crate) struct Doom {
    /// When a block lands on the tile.
    pub lands: Grid<u32>,
    /// When blocks shut it off from the last tile to stand, which may be much sooner.
    pub strands: Grid<u32>,
}

impl Doom {
    pub fn of(view: &View) -> Option<Self> {
        let tiles = &view.board.tiles;
        let mut coming = view.doomed.clone();
        coming.retain(|&(cell, _)| tiles.tile(cell) != Tile::Hard);
        coming.sort_by_key(|&(_, frames)| frames);
        let &(last, _) = coming.last()?;
        let mut lands = tiles.like(NEVER);
        coming.iter().for_each(|&(cell, frames)| lands[cell] = frames);
        // Time runs backwards: each block that is lifted joins up the tiles that it had shut off.
        let mut strands = lands.map(|&lands| if lands == NEVER { NEVER } else { 0 });
        let mut joined = Vec::new();
        for &(cell, frames) in coming.iter().rev() {
            let is_ground = |side| {
                tiles.tile(side) != Tile::Hard && view.board.floors.admits(side, Mover::Careful)
            };
            let is_joined = |&side: &_| is_ground(side) && strands[side] > 0;
            if cell == last || cell.neighbours().iter().any(is_joined) {
                joined.push(cell);
            }
            while let Some(cell) = joined.pop() {
                if strands.get(cell) == Some(&0) && lands[cell] >= frames {
                    strands[cell] = frames.max(1);
                    joined.extend(cell.neighbours());
                }
            }
        }
        Some(Self { lands, strands })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::Cell, sim::field::BombField};

    #[test]
    fn a_corner_is_stranded_when_its_last_way_out_is_blocked() {
        let mut tiles = Grid::new(9, 9, Tile::Floor);
        tiles.cells().filter(|cell| cell.x == 0 || cell.y == 0).for_each(|c| tiles[c] = Tile::Hard);
        let mut view = View::new(BombField::new(tiles).board(), Vec::new());
        let [corner, east, south, centre] =
            [(1, 1), (2, 1), (1, 2), (7, 7)].map(|(x, y)| Cell::new(x, y));
        view.doomed = vec![(east, 10), (south, 20), (corner, 100), (centre, 200)];
        let doom = Doom::of(&view).unwrap();
        assert_eq!([corner, east, south, centre].map(|cell| doom.strands[cell]), [20, 10, 20, 200]);
        assert_eq!(doom.lands[corner], 100);
    }
}
