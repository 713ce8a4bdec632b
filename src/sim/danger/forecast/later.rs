//! Presses that a searching bot imagines on later frames.

use super::{DangerOptions, Forecast};
use crate::sim::field::Bomb;

impl Forecast<'_> {
    /// Lays `bomb` now, or sets the bomb with its id on its way. Nothing comes of it if the tile
    /// is taken by then, or that bomb has gone off.
    pub(super) fn bring_in(&mut self, bomb: Bomb, options: &DangerOptions) {
        match self.bombs.iter().position(|known| known.id == bomb.id) {
            Some(index) if self.is_on_ground(index) => {
                let Bomb { cell, due, group, .. } = self.bombs[index];
                let spot = &mut self.map.spots[cell];
                (spot.bomb, spot.bomb_until) = (0, self.now - self.board.now);
                self.bombs[index] = Bomb { due, group, ..bomb };
                self.add_bomb(index, options);
            }
            None if self.obstacle(bomb.cell, false).is_none() => {
                self.bombs.push(bomb);
                self.add_bomb(self.bombs.len() - 1, options);
                self.catch_fire(self.bombs.len() - 1);
            }
            _ => {}
        }
    }
}
