//! Rows of intents as a datagram holds them: only what differs from the row before.

use serde::{Deserialize, Serialize};

use crate::{
    game::history::{pack, unpack},
    sim::{Intent, config::SEAT_LIMIT},
};

/// One step's intents, by seat or by a machine's players.
pub(crate) type Row = Vec<Intent>;

const MOST_ROWS: usize = 120;
/// A change takes up to 4 bytes, and a datagram holds about 1,100.
const MOST_CHANGES: usize = 240;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rows {
    first: u32,
    width: u8,
    count: u8,
    /// How many intents are as in the row before, and then the bits of one that is not.
    changes: Vec<(u16, u16)>,
}

impl Rows {
    /// As many of `rows` as fit. The first is that of step `first`.
    pub fn of(first: u64, width: usize, rows: impl Iterator<Item = Row>) -> Self {
        let mut packed = Self { first: first as u32, width: width as u8, ..Self::default() };
        let mut before = vec![0; width];
        let mut unchanged = 0;
        for row in rows.take(MOST_ROWS) {
            if packed.changes.len() + width > MOST_CHANGES {
                break;
            }
            packed.count += 1;
            for (column, old) in before.iter_mut().enumerate() {
                let bits = row.get(column).copied().map_or(0, pack);
                if std::mem::replace(old, bits) == bits {
                    unchanged += 1;
                } else {
                    packed.changes.push((std::mem::take(&mut unchanged), bits));
                }
            }
        }
        packed
    }

    pub fn steps(&self) -> std::ops::Range<u64> {
        self.first.into()..u64::from(self.first) + u64::from(self.count)
    }

    /// Each row with its step. Nothing, if there are more or wider ones than anyone sends.
    pub fn read(&self) -> Vec<(u64, Row)> {
        if usize::from(self.width) > SEAT_LIMIT || usize::from(self.count) > MOST_ROWS {
            return Vec::new();
        }
        let mut changes = self.changes.iter().peekable();
        let mut row = vec![Intent::default(); self.width.into()];
        let mut unchanged = 0;
        let next_row = |step| {
            for intent in &mut row {
                match changes.next_if(|&&(gap, _)| gap == unchanged) {
                    Some(&(_, bits)) => (*intent, unchanged) = (unpack(bits), 0),
                    None => unchanged += 1,
                }
            }
            (step, row.clone())
        };
        self.steps().map(next_row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dir;

    #[test]
    fn only_changes_are_sent() {
        let (still, up) = (Intent::default(), Intent::walk(Dir::Up));
        let rows = [vec![still, up], vec![still, up], vec![still.with_bomb(), up]];
        let packed = Rows::of(7, 2, rows.clone().into_iter());
        assert_eq!(packed.changes, [(1, 1), (2, 64)]);
        assert_eq!(packed.read(), Vec::from_iter((7..).zip(rows)));
    }

    #[test]
    fn the_busiest_rows_still_fit_a_datagram() {
        let busy = |dir| vec![Intent { bomb_held: true, ..Intent::walk(dir) }; 16];
        let packed = Rows::of(0, 16, Dir::ALL.into_iter().cycle().map(busy));
        assert_eq!(packed.steps(), 0..15);
        assert!(postcard::to_allocvec(&packed).unwrap().len() < 1000);
    }
}
