//! Search over tiles and time: a route may wait, or cross a tile before or after it burns.
//!
//! This is safe-interval path planning (Phillips and Likhachev, 2011): a state is a tile together
//! with one of its safe windows, and only the earliest arrival in each matters.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{
    memory::Step,
    outlook::{Outlook, Window},
    steer::distance_to_edge,
};
use crate::{
    grid::{Cell, Dir},
    sim::{
        TILE,
        danger::NEVER,
        floor::{Arrival, Mover},
    },
};

/// How many frames late it may be in leaving the tile that it is on for a monster.
const GRACE: u32 = 3;

/// A tile, reached in one of its windows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub cell: Cell,
    /// The frame, from now, on which it becomes the nearest tile.
    pub arrives: u32,
    pub window: Window,
    /// The stop before; the first is its own.
    pub parent: usize,
    /// Whether this or an earlier stop is safe to stay on. Only then may a route count on luck.
    secure: bool,
}

/// The stops that a bomber can reach. The first is where it stands; parents come before children.
pub(super) struct Routes {
    pub stops: Vec<Stop>,
}

/// When a search may stop.
#[derive(Clone, Copy)]
pub(super) enum Until {
    /// At this many tiles that are safe to stay on.
    Refuges(usize),
    /// At this many stops.
    Stops(usize),
}

impl Routes {
    pub fn search(outlook: &Outlook, until: Until) -> Self {
        let (who, here) = (outlook.who, outlook.who.cell());
        let crossing = (TILE as u32).div_ceil(who.speed as u32);
        let (mut wanted, limit, room) = match until {
            Until::Refuges(count) => (count, 200, 24),
            Until::Stops(count) => (usize::MAX, count, count.min(160)),
        };
        let mut first = Window::default();
        outlook.windows(here, 0, |window| first = if window.opens == 0 { window } else { first });
        first.lasting |= outlook.allows_a_stay(here, first, 0);
        let mut stops = Vec::with_capacity(room);
        stops.push(Stop {
            cell: here,
            arrives: 0,
            window: first,
            parent: 0,
            secure: first.lasting,
        });
        // One bit for each of a tile's windows.
        let mut reached = outlook.tiles.like(0u8);
        reached[here] = u8::from(first.closes > 0 && outlook.opens(here) == 0);
        wanted -= usize::from(first.lasting).min(wanted);
        let mut queue = BinaryHeap::with_capacity(32);
        queue.push(Reverse(0u64));
        while wanted > 0
            && stops.len() < limit
            && let Some(Reverse(key)) = queue.pop()
        {
            let parent = key as u32 as usize;
            let from = stops[parent];
            for dir in Dir::ALL {
                let arrival = outlook.floors.step(from.cell, dir, Mover::Careful);
                let Some(Arrival { cell }) = arrival else { continue };
                let opens = outlook.opens(cell);
                if opens == NEVER || reached[cell] == u8::MAX {
                    continue;
                }
                let (mut ready, mut latest) =
                    (from.arrives.saturating_add(crossing), from.window.closes);
                if parent == 0 {
                    // Margins cannot help where it already stands: leaving at once is the best there is.
                    ready = (distance_to_edge(who.pos(), dir) / who.speed) as u32;
                    let bitten = outlook.bite(here).map_or(NEVER, |(from, _)| from + GRACE);
                    latest = latest.max(ready.min(outlook.deadline(here)).min(bitten));
                }
                // A bomb laid on a tile that it already overlaps does not bar it.
                let barred = outlook.rivals.map_or(NEVER, |rivals| match rivals[cell] {
                    u16::MAX => NEVER,
                    frames => u32::from(frames) + crossing / 2,
                });
                // A block or a bomb holds it back at the centre until it is gone.
                let ready =
                    if opens == 0 { ready } else { ready.max(opens.saturating_add(crossing / 2)) };
                let mut bit = 1;
                outlook.windows(cell, opens, |mut window| {
                    let arrives = ready.max(window.opens);
                    window.lasting |= outlook.allows_a_stay(cell, window, arrives);
                    let in_time = arrives <= latest.min(barred)
                        && arrives < window.closes
                        && window.opens <= outlook.patience;
                    if reached[cell] & bit == 0 && in_time && (from.secure || !window.hopeful) {
                        let is_only = bit == 1 && window.closes == NEVER;
                        reached[cell] |= if is_only { u8::MAX } else { bit };
                        wanted -= usize::from(window.lasting).min(wanted);
                        queue.push(Reverse(u64::from(arrives) << 32 | stops.len() as u64));
                        stops.push(Stop {
                            cell,
                            arrives,
                            window,
                            parent,
                            secure: from.secure || window.lasting,
                        });
                    }
                    bit <<= 1;
                });
            }
        }
        Self { stops }
    }

    /// How many tiles were found that are safe to stay on.
    pub fn refuges(&self) -> usize {
        self.stops.iter().filter(|stop| stop.window.lasting).count()
    }

    /// The frame on which the longest way out ends.
    pub fn survival(&self) -> u32 {
        self.stops.iter().map(|stop| stop.window.closes).max().unwrap_or(0)
    }

    /// For each stop, the soonest stop at or beyond it that is safe to stay on.
    pub fn onward_refuges(&self) -> Vec<Option<usize>> {
        let mut onward: Vec<Option<usize>> = vec![None; self.stops.len()];
        for (index, stop) in self.stops.iter().enumerate().rev() {
            if stop.window.lasting {
                onward[index] = Some(index);
            }
            let soonest = [onward[index], onward[stop.parent]].into_iter().flatten();
            onward[stop.parent] = soonest.min_by_key(|&refuge| self.stops[refuge].arrives);
        }
        onward
    }

    /// The steps to a stop, timed on the field's clock.
    pub fn path_to(&self, mut index: usize, now: u32) -> VecDeque<Step> {
        let mut path = VecDeque::new();
        while index != 0 {
            let stop = self.stops[index];
            path.push_front(Step {
                cell: stop.cell,
                not_before: now.saturating_add(stop.window.opens),
            });
            index = stop.parent;
        }
        path
    }
}
