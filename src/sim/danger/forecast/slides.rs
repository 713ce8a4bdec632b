//! The soft blocks that a shover has sent sliding.

use super::Forecast;
use crate::{
    grid::Tile,
    sim::{danger::NEVER, mechanics::shover::Slide},
};

impl Forecast<'_> {
    /// Moves a sliding block for one frame. True if it is still sliding.
    pub(super) fn slide_block(&mut self, slide: &mut Slide) -> bool {
        let is_burning = self.map.spots[slide.cell].opens != NEVER;
        if is_burning || !slide.is_due(self.now) {
            return !is_burning;
        }
        let is_aflame = |cell| self.map.burns(cell).any(|burn| burn.ends > self.elapsed());
        let Some(next) = self.with_course(|course| slide.onward(course, is_aflame)) else {
            return false;
        };
        self.map.spots[slide.cell].opens = 0;
        self.map.spots[next.cell].opens = NEVER;
        let tiles = self.tiles.to_mut();
        (tiles[slide.cell], tiles[next.cell]) = (Tile::Floor, Tile::Soft);
        *slide = next;
        true
    }
}
