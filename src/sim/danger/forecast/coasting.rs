//! Skipping the frames in which every moving bomb only rides on or waits.

use super::Forecast;
use crate::sim::{
    field::Motion,
    mechanics::{self, Coast},
};

impl Forecast<'_> {
    /// Moves the clock and the bombs on to the next frame that matters, or to `limit`.
    pub(super) fn coast(&mut self, mut limit: u32) {
        self.coasts.clear();
        for place in 0..self.moving.len() {
            let index = self.moving[place];
            let bomb = &self.bombs[index];
            // A mine has a clock of its own, and a bomb that has just gone is still in the list.
            if limit <= self.now || bomb.mine || !(bomb.is_airborne() || self.is_on_ground(index)) {
                return;
            }
            let coast =
                self.with_course(|course| mechanics::ask(|mechanic| mechanic.coast(bomb, course)));
            let Some(Coast { frames, speed }) = coast else { return };
            limit = limit.min(self.now.saturating_add(frames));
            if speed == 0 {
                limit = limit.min(self.next_clearing(index));
            }
            self.coasts.push(speed);
        }
        for (&index, speed) in self.moving.iter().zip(&self.coasts) {
            if let Motion::Riding { offset, .. } = &mut self.bombs[index].motion {
                *offset += speed * (limit - self.now) as i32;
            }
        }
        self.now = limit;
    }

    /// The next frame on which a burning block or a passing item beside a bomb is gone.
    fn next_clearing(&self, index: usize) -> u32 {
        let sides = self.bombs[index].cell.neighbours().into_iter();
        let spots = sides.filter_map(|side| self.map.spots.get(side));
        let times = spots.flat_map(|spot| {
            let opens = self.board.now.saturating_add(spot.opens);
            [Some(opens), self.item(spot).and_then(|item| item.until)]
        });
        times.flatten().filter(|&frame| frame > self.now).min().unwrap_or(u32::MAX)
    }
}
