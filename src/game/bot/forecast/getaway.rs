//! How long a bomber can stay on each tile before a monster could corner it.

use std::collections::BinaryHeap;

use super::{
    outlook::Outlook,
    reach::{Reach, UNTOUCHED},
};
use crate::{
    grid::{Cell, Grid},
    sim::{TILE, danger::NEVER},
};

/// A stretch of time in which a tile can be stood on: before its flames, or after them.
#[derive(Clone, Copy, Default)]
struct Stay {
    /// When it can be entered, which is never for the tile of a bomb that the bomber is on.
    opens: u32,
    closes: u32,
    /// The last frame on which it can be left for somewhere safe.
    last_chance: u32,
}

/// For each touched tile, in order, the last frame on which the bomber can leave it and keep ahead
/// of every monster, to a tile that none can touch or to one where it `can_wall` them out.
///
/// It is Dijkstra's search, run backwards from those tiles.
pub(crate) fn last_chances(
    outlook: &Outlook,
    reach: &Reach,
    can_wall: impl Fn(Cell) -> bool,
) -> Vec<u32> {
    let crossing = (TILE / outlook.who.speed) as u32;
    let mut search = Search {
        places: reach.soonest.like(UNTOUCHED),
        stays: reach
            .touched
            .iter()
            .map(|&cell| stays(outlook, cell, reach.soonest[cell]))
            .collect(),
        queue: BinaryHeap::with_capacity(reach.touched.len()),
    };
    reach.touched.iter().zip(0..).for_each(|(&cell, place)| search.places[cell] = place);
    for &cell in &reach.touched {
        if can_wall(cell) {
            search.allow_leaving(cell, reach.soonest[cell].into(), NEVER);
        }
        for side in cell.neighbours() {
            if reach.soonest.get(side) == Some(&UNTOUCHED) && outlook.opens(side) != NEVER {
                for stay in stays(outlook, side, UNTOUCHED) {
                    search.allow_leaving(cell, stay.opens, stay.closes.saturating_sub(crossing));
                }
            }
        }
    }
    while let Some((last_chance, place, opens)) = search.queue.pop() {
        for side in reach.touched[usize::from(place)].neighbours() {
            search.allow_leaving(side, opens, last_chance.saturating_sub(crossing));
        }
    }
    let is_burning = |cell| outlook.deadline(cell) == 0;
    let chance = |(&cell, stays): (_, [Stay; 2])| stays[usize::from(is_burning(cell))].last_chance;
    reach.touched.iter().zip(search.stays).map(chance).collect()
}

struct Search {
    /// Where each touched tile is in `stays`.
    places: Grid<u16>,
    stays: Vec<[Stay; 2]>,
    queue: BinaryHeap<(u32, u16, u32)>,
}

impl Search {
    /// Notes that `cell` can be left for somewhere safe between these frames.
    fn allow_leaving(&mut self, cell: Cell, earliest: u32, latest: u32) {
        let Some(&place) = self.places.get(cell).filter(|&&place| place != UNTOUCHED) else {
            return;
        };
        for (late, stay) in [false, true].into_iter().zip(&mut self.stays[usize::from(place)]) {
            let leaves = latest.min(stay.closes);
            if leaves > stay.last_chance && leaves >= earliest && (!late || leaves >= stay.opens) {
                stay.last_chance = leaves;
                self.queue.push((leaves, place, stay.opens));
            }
        }
    }
}

/// The tile's first window, if that is open now, and its last other one.
fn stays(outlook: &Outlook, cell: Cell, touches: u16) -> [Stay; 2] {
    let (mut stays, opens) = ([Stay::default(); 2], outlook.opens(cell));
    if opens != NEVER || cell == outlook.who.cell() {
        outlook.windows(cell, 0, |window| {
            stays[usize::from(window.opens > 0)] = Stay {
                opens: window.opens.max(opens),
                closes: window.closes.min(touches.into()),
                last_chance: 0,
            };
        });
    }
    stays
}
