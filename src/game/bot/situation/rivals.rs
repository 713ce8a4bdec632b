//! What opponents could do to a bot.

use super::Situation;
use crate::{
    game::bot::routes::footing::distance_to_edge,
    grid::{Dir, Grid},
    sim::{BomberView, DangerMap, FPS, TILE, field::Bomb},
};

/// How far, in tiles, a rival is taken to run to cut the bot off.
const RIVAL_REACH: u32 = 5;

impl Situation<'_> {
    /// Whether a rival has a bomb to lay, or soon will.
    pub fn is_armed(&self, rival: &BomberView) -> bool {
        let soon = |bomb: &Bomb| {
            bomb.owner == Some(rival.seat) && bomb.due.is_none_or(|due| due < self.now() + FPS / 2)
        };
        rival.spare_bombs > 0 || self.bombs.iter().any(soon)
    }

    /// How soon an armed opponent could stand on each tile.
    pub fn rivals(&self, danger: &DangerMap) -> Option<Grid<u16>> {
        let near = |rival: &&BomberView| rival.cell().distance(self.me.cell()) <= 2 * RIVAL_REACH;
        let mut armed =
            self.opponents().filter(near).filter(|rival| self.is_armed(rival)).peekable();
        armed.peek()?;
        let mut soonest = self.view.board.tiles.like(u16::MAX);
        for rival in armed {
            let (outlook, crossing) = (self.outlook_of(rival, danger), TILE / rival.speed);
            soonest[rival.cell()] = 0;
            let first =
                |dir| (rival.cell().step(dir), distance_to_edge(rival.pos(), dir) / rival.speed, 1);
            let mut queue = Vec::from(Dir::ALL.map(first));
            let mut next = 0;
            while let Some(&(cell, frames, tiles)) = queue.get(next) {
                next += 1;
                if outlook.opens(cell) == 0 && frames < i32::from(soonest[cell]) {
                    soonest[cell] = frames as u16;
                    if tiles < RIVAL_REACH {
                        queue.extend(
                            cell.neighbours().map(|cell| (cell, frames + crossing, tiles + 1)),
                        );
                    }
                }
            }
        }
        Some(soonest)
    }
}
