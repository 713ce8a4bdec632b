//! Walls that open, close and regrow in a forecast, as `mechanics/walls.rs` has them on the field.

use super::Forecast;
use crate::{
    grid::{Cell, Tile},
    sim::{FPS, danger::NEVER},
};

/// Walls are followed for this long after the last blast, which is enough for a bot's routes.
const AFTERMATH: u32 = 3 * FPS;

#[derive(Default)]
pub(super) struct Timetable {
    /// How many of the board's changes have been made.
    made: usize,
    /// Blocks that will regrow, each with the first frame on which it could.
    regrowing: Vec<(Cell, u32)>,
    /// When each tile that has been shut again had opened before that.
    first_opened: Vec<(Cell, u32)>,
}

impl Forecast<'_> {
    /// Notes that the block on `cell` is gone on `frame`.
    #[inline]
    pub(super) fn expect_regrowth(&mut self, cell: Cell, frame: u32) {
        if let Some(delay) = self.board.walls.regrowth(cell) {
            self.timetable.regrowing.push((cell, frame.saturating_add(delay)));
        }
    }

    /// Notes that the item on `cell` has burnt, for a block that was waiting for it to go.
    pub(super) fn clear_for_regrowth(&mut self, cell: Cell) {
        for waiting in self.timetable.regrowing.iter_mut().filter(|found| **found == (cell, NEVER))
        {
            waiting.1 = self.now;
        }
    }

    /// The next frame on which a wall may change.
    #[inline]
    pub(super) fn next_wall_change(&self) -> u32 {
        let listed = self.board.walls.coming().get(self.timetable.made).map(|change| change.at);
        let regrowing = self.timetable.regrowing.iter().map(|&(_, frame)| frame);
        regrowing.chain(listed).min().map_or(NEVER, |frame| frame.max(self.now.saturating_add(1)))
    }

    /// Makes the changes that end this frame.
    #[inline]
    pub(super) fn change_walls(&mut self) {
        while let Some(change) = self.board.walls.coming().get(self.timetable.made)
            && change.at <= self.now
        {
            self.timetable.made += 1;
            match (self.tiles[change.cell], change.becomes) {
                (_, Tile::Soft) => self.timetable.regrowing.push((change.cell, self.now)),
                (Tile::Hard, Tile::Floor) => self.open(change.cell),
                (Tile::Floor | Tile::Soft, Tile::Hard) => self.close(change.cell),
                _ => {}
            }
        }
        if self.timetable.regrowing.iter().any(|&(_, frame)| frame <= self.now) {
            let mut regrowing = std::mem::take(&mut self.timetable.regrowing);
            regrowing.retain_mut(|(cell, frame)| *frame > self.now || !self.regrow(*cell, frame));
            self.timetable.regrowing = regrowing;
        }
    }

    /// Follows the walls until the last flames are out, and a little longer.
    pub(super) fn finish_walls(&mut self) {
        let end = self.now.saturating_add(AFTERMATH.max(self.board.rules.flame));
        while self.next_wall_change() <= end.min(NEVER - 2) {
            self.now = self.next_wall_change();
            self.change_walls();
        }
        for &(cell, opened) in self.timetable.first_opened.iter().rev() {
            self.map.spots[cell].opens = opened;
        }
    }

    fn open(&mut self, cell: Cell) {
        self.tiles.to_mut()[cell] = Tile::Floor;
        self.map.spots[cell].opens = self.elapsed() + 1;
    }

    fn close(&mut self, cell: Cell) {
        let elapsed = self.elapsed();
        // A block that is crushed while it burns never regrows.
        if self.map.spots[cell].opens > elapsed {
            self.timetable.regrowing.retain(|&(other, _)| other != cell);
        }
        self.shut(cell, Tile::Hard);
        let spot = &mut self.map.spots[cell];
        (spot.bomb, spot.item) = (0, 0);
        let mut link = spot.first_burn as usize;
        while let Some(burn) = self.map.burns.get_mut(link.wrapping_sub(1)) {
            burn.ends = burn.ends.min(elapsed);
            link = burn.next as usize;
        }
    }

    /// False if the block has to wait, which moves its `frame` on as far as is sure.
    fn regrow(&mut self, cell: Cell, frame: &mut u32) -> bool {
        let (spot, elapsed) = (self.map.spots[cell], self.elapsed());
        if spot.opens > elapsed && self.tiles[cell] != Tile::Floor {
            return true;
        }
        let flames_end = self.map.burns(cell).map(|burn| burn.ends).max().unwrap_or(0);
        if flames_end > elapsed {
            *frame = self.board.now.saturating_add(flames_end);
        } else if let Some(item) = self.item(&spot) {
            *frame = if item.until.is_none() { NEVER } else { self.now };
        } else if spot.bomb == 0 {
            self.shut(cell, Tile::Soft);
            return true;
        }
        false
    }

    fn shut(&mut self, cell: Cell, tile: Tile) {
        let elapsed = self.elapsed();
        // Anyone can keep a block from regrowing, so a bot takes no shelter behind one to come.
        if tile == Tile::Hard || !self.wary {
            self.tiles.to_mut()[cell] = tile;
            let opened = std::mem::replace(&mut self.map.spots[cell].opens, NEVER);
            self.timetable.first_opened.push((cell, opened));
        }
        let shuts = self.map.shuts.get_or_insert_with(|| self.board.tiles.like(NEVER));
        shuts[cell] = shuts[cell].min(elapsed);
    }
}
