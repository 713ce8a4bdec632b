//! What a bot adds to a forecast on a map whose floors move bombs.
//!
//! Anyone can hold such a bomb up by standing in its way, the bot included. So it fears the blast
//! all along the bomb's trail, which gets shorter as the fuse does.

use super::Forecast;
use crate::{
    grid::Cell,
    sim::{danger::Burn, field::Motion},
};

#[derive(Default)]
pub(super) struct Doubts {
    trails: Vec<Footprint>,
    /// Flames that may come. They are added last, so that they set nothing off.
    burns: Vec<(Cell, Burn)>,
}

/// A tile that a bomb crosses.
struct Footprint {
    bomb: usize,
    cell: Cell,
    /// A slow bomb is likely to be held up. A sliding one is feared only in its own lane.
    is_slow: bool,
    /// Whether the bomb is there now.
    is_first: bool,
}

impl Forecast<'_> {
    /// Notes where a bomb has just moved to.
    #[inline]
    pub(super) fn note_trail(&mut self, index: usize) {
        let Some(Doubts { trails, .. }) = &mut self.doubts else { return };
        let (cell, motion) = (self.bombs[index].cell, self.bombs[index].motion);
        // Where it has come to stay, its blast is no longer in doubt.
        let is_moved = motion != Motion::Sunk
            && (motion != Motion::Resting || self.board.floors.at(cell).stirs_bombs());
        if is_moved && !trails.iter().rev().any(|print| print.bomb == index && print.cell == cell) {
            let is_first = self.now == self.board.now;
            // One that has only just set off may as well not have.
            let is_slow = !matches!(motion, Motion::Sliding { .. })
                || (is_first && self.board.floors.at(cell).stirs_bombs());
            trails.push(Footprint { bomb: index, cell, is_slow, is_first });
        }
    }

    /// Notes what a bomb that is due would burn, had it been held up.
    #[inline]
    pub(super) fn doubt_blast(&mut self, index: usize) {
        let Some(mut doubts) = self.doubts.take() else { return };
        let (bomb, starts) = (self.bombs[index], self.elapsed());
        let ends = starts.saturating_add(self.board.rules.flame);
        let burn =
            Burn { starts, ends, owner: bomb.owner, is_strike: false, group: bomb.id, next: 0 };
        for print in doubts.trails.extract_if(.., |print| print.bomb == index) {
            match print.is_slow {
                true => self.cast(print.cell, &bomb, |cell| doubts.burns.push((cell, burn))),
                false => doubts.burns.push((print.cell, burn)),
            }
            if print.is_first && print.is_slow {
                let spot = &mut self.map.spots[print.cell];
                spot.bomb_until = spot.bomb_until.max(starts.saturating_add(1));
            }
        }
        self.doubts = Some(doubts);
    }

    /// Adds the doubtful flames to each tile's list, in order of time.
    pub(super) fn add_doubts(&mut self) {
        for (cell, mut burn) in self.doubts.take().into_iter().flat_map(|doubts| doubts.burns) {
            let (spots, burns) = (&mut self.map.spots, &mut self.map.burns);
            let (mut before, mut after) = (None, spots[cell].first_burn);
            while let Some(other) = burns.get((after as usize).wrapping_sub(1))
                && other.starts <= burn.starts
            {
                (before, after) = (Some(after as usize - 1), other.next);
            }
            let is_known = |other: &Burn| other.ends >= burn.ends && other.owner == burn.owner;
            if before.is_some_and(|before| is_known(&burns[before])) {
                continue;
            }
            burn.next = after;
            let link = burns.len() as u32 + 1;
            match before {
                Some(before) => burns[before].next = link,
                None => spots[cell].first_burn = link,
            }
            burns.push(burn);
        }
    }
}
