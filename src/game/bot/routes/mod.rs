//! Search over tiles and time: a route may wait, or cross a tile before or after it burns.
//!
//! This is safe-interval path planning (Phillips and Likhachev, 2011): a state is a tile together
//! with one of its safe windows, and only the earliest arrival in each matters.

pub(crate) mod footing;

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use self::footing::{Leap, distance_to_edge};
use super::{
    forecast::outlook::{Outlook, Window},
    memory::Step,
};
use crate::{
    grid::{Cell, Dir, Grid},
    sim::{TILE, danger::NEVER, floor::Mover},
};

/// How many frames late it may be in leaving the tile that it is on for a monster.
const GRACE: u32 = 3;

/// In place of a tile's bits, once no later step can add a stop there.
const FINISHED: u8 = u8::MAX;

/// A tile, reached in one of its windows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub cell: Cell,
    /// The frame, from now, on which it becomes the nearest tile.
    pub arrives: u32,
    pub window: Window,
    /// The stop before; the first is its own.
    pub parent: usize,
    /// The way that it walks in, unless it is there already or comes down on the centre.
    pub came: Option<Dir>,
    /// The way to the warp or trampoline that leads here, and the frames from stepping onto that.
    leap: Option<(Dir, u16)>,
    /// Whether this or an earlier stop is safe to stay on. Only then may a route count on luck.
    secure: bool,
}

/// The stops that a bomber can reach. The first is where it stands; parents come before children.
pub(crate) struct Routes {
    pub stops: Vec<Stop>,
}

/// When a search may stop.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    /// At this many tiles that are safe to stay on.
    Refuges(usize),
    /// At this many stops.
    Stops(usize),
}

/// A search under way.
struct Search<'a> {
    outlook: &'a Outlook<'a>,
    stops: Vec<Stop>,
    /// One bit for each of a tile's windows, or [`FINISHED`].
    reached: Grid<u8>,
    /// Stops by their frame and then their index, packed into one number.
    queue: BinaryHeap<Reverse<u64>>,
    /// The refuges still to find.
    wanted: usize,
    /// The frames that it takes to cross a plain tile.
    crossing: u32,
}

/// A step from a stop, which can be made from frame `ready` to frame `latest`.
#[derive(Clone, Copy)]
struct Departure {
    parent: usize,
    dir: Dir,
    ready: u32,
    latest: u32,
    /// The frames from stepping onto a warp or a trampoline until coming down.
    leap: Option<u32>,
}

impl Search<'_> {
    /// Tries every step from a stop.
    fn leave(&mut self, parent: usize) {
        let (outlook, from) = (self.outlook, self.stops[parent]);
        let is_still = outlook.is_still(from.cell);
        for dir in Dir::ALL {
            let Some(cell) = outlook.floors.step(from.cell, dir, Mover::Careful) else { continue };
            let Some(reached) = self.reached.get_mut(cell) else { continue };
            // A warp that it has come out of may still be worth going into.
            if *reached == FINISHED && !outlook.floors.at(cell).catches() {
                continue;
            }
            let opens = outlook.opens(cell);
            if opens == NEVER {
                *reached = FINISHED;
                continue;
            }
            let leap = outlook.leap(cell, dir);
            let frames = match (parent, is_still) {
                (0, true) => {
                    Some((distance_to_edge(outlook.who.pos(), dir) / outlook.who.speed) as u32)
                }
                (0, false) => outlook.leaving(dir),
                (_, true) if from.came.is_some() => Some(self.crossing),
                _ => outlook.crossing(from.cell, from.came, dir),
            };
            let Some(frames) = frames else { continue };
            let (mut ready, mut latest) = (from.arrives.saturating_add(frames), from.window.closes);
            if parent == 0 {
                ready = ready.saturating_add(outlook.held_up[dir as usize]);
                // Margins cannot help where it already stands: leaving at once is the best there is.
                let bitten = outlook.bite(from.cell).map_or(NEVER, |(from, _)| from + GRACE);
                latest = latest.max(ready.min(outlook.deadline(from.cell)).min(bitten));
            }
            if !is_still && !outlook.can_stand(from.cell) {
                latest = latest.min(ready);
            }
            // A block or a bomb holds it back at the centre until it is gone.
            if opens > 0 {
                ready = ready.max(opens.saturating_add(self.crossing / 2));
            }
            let step =
                Departure { parent, dir, ready, latest: latest.min(self.barred(cell)), leap: None };
            match leap {
                None => self.arrive(cell, opens, step),
                Some(leap) => self.go_through(cell, opens, leap, step),
            }
        }
    }

    /// The last frame on which `cell` is sure not to be barred by a rival's bomb or a new block.
    #[inline]
    fn barred(&self, cell: Cell) -> u32 {
        // What appears on a tile that it already overlaps does not bar it.
        let by_rival = self.outlook.rivals.map_or(NEVER, |rivals| match rivals[cell] {
            u16::MAX => NEVER,
            frames => u32::from(frames) + self.crossing / 2,
        });
        match self.outlook.danger.shuts(cell) {
            shuts if shuts < by_rival && !self.outlook.who.pos().overlaps(cell) => shuts,
            _ => by_rival,
        }
    }

    /// Steps onto a warp or a trampoline, whose tile must be safe as far as its centre.
    fn go_through(&mut self, entry: Cell, opens: u32, leap: Leap, step: Departure) {
        let (outlook, half) = (self.outlook, self.crossing.div_ceil(2));
        let lag = half + leap.frames;
        if leap.to == entry || outlook.opens(leap.to).max(outlook.danger.bomb_until(leap.to)) > 0 {
            return;
        }
        outlook.windows(entry, opens, |window| {
            let ready = step.ready.max(window.opens);
            let latest = step.latest.min(window.closes.saturating_sub(half));
            if ready <= latest && window.opens <= outlook.patience {
                let latest = latest.saturating_add(lag).min(self.barred(leap.to));
                let ready = ready.saturating_add(lag);
                self.arrive(leap.to, 0, Departure { ready, latest, leap: Some(lag), ..step });
            }
        });
    }

    /// Adds a stop for each window of `cell` that the step is in time for.
    #[inline]
    fn arrive(&mut self, cell: Cell, opens: u32, step: Departure) {
        let outlook = self.outlook;
        let can_stand = outlook.can_stand(cell);
        // Most tiles have one window that never closes, and most of a bot's time goes on them.
        if opens == 0 && outlook.is_untroubled(cell) {
            if step.ready <= step.latest.min(NEVER - 1) && self.reached[cell] & 1 == 0 {
                self.reached[cell] = FINISHED;
                let window = Window { opens, closes: NEVER, lasting: can_stand, hopeful: false };
                self.add_stop(cell, window, step);
            }
            return;
        }
        let Stop { secure, arrives: searched_to, .. } = self.stops[step.parent];
        let (mut bit, mut any_left) = (1, false);
        outlook.windows(cell, opens, |mut window| {
            let arrives = step.ready.max(window.opens);
            let in_time = arrives <= step.latest
                && arrives < window.closes
                && window.opens <= outlook.patience;
            if self.reached[cell] & bit == 0 && in_time && (secure || !window.hopeful) {
                self.reached[cell] |= bit;
                window.lasting |= outlook.allows_a_stay(cell, window, arrives);
                window.lasting &= can_stand;
                self.add_stop(cell, window, step);
            }
            // The search goes in order of time, so a window that has closed is missed for good.
            any_left |= self.reached[cell] & bit == 0 && window.closes > searched_to;
            bit <<= 1;
        });
        if !any_left {
            self.reached[cell] = FINISHED;
        }
    }

    #[inline]
    fn add_stop(&mut self, cell: Cell, window: Window, step: Departure) {
        let arrives = step.ready.max(window.opens);
        self.wanted -= usize::from(window.lasting).min(self.wanted);
        self.queue.push(Reverse(u64::from(arrives) << 32 | self.stops.len() as u64));
        self.stops.push(Stop {
            cell,
            arrives,
            window,
            parent: step.parent,
            came: step.leap.is_none().then_some(step.dir),
            leap: step.leap.map(|lag| (step.dir, u16::try_from(lag).unwrap_or(u16::MAX))),
            secure: self.stops[step.parent].secure || window.lasting,
        });
    }
}

impl Routes {
    pub fn search(outlook: &Outlook, until: Until) -> Self {
        let here = outlook.who.cell();
        let (wanted, limit, room) = match until {
            Until::Refuges(count) => (count, 200, 24),
            Until::Stops(count) => (usize::MAX, count, count.min(160)),
        };
        let (mut first, mut bit) = (Window::default(), 0u8);
        outlook.windows(here, 0, |window| {
            if window.opens <= outlook.sets_off {
                (first, bit) = (window, (bit << 1).max(1));
            }
        });
        first.lasting |= outlook.allows_a_stay(here, first, 0);
        first.lasting &= outlook.can_stand(here);
        let mut search = Search {
            outlook,
            stops: Vec::with_capacity(room),
            reached: outlook.tiles.like(0),
            queue: BinaryHeap::with_capacity(32),
            wanted: wanted.saturating_sub(first.lasting.into()),
            crossing: (TILE as u32).div_ceil(outlook.who.speed as u32),
        };
        search.stops.push(Stop {
            cell: here,
            arrives: outlook.sets_off,
            window: first,
            parent: 0,
            came: None,
            leap: None,
            secure: first.lasting,
        });
        search.reached[here] = if outlook.opens(here) == 0 { bit } else { 0 };
        search.queue.push(Reverse(0));
        while search.wanted > 0
            && search.stops.len() < limit
            && let Some(Reverse(key)) = search.queue.pop()
        {
            search.leave(key as u32 as usize);
        }
        Self { stops: search.stops }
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
            let arrives = |refuge: usize| self.stops[refuge].arrives;
            if let Some(refuge) = onward[index]
                && onward[stop.parent].is_none_or(|other| arrives(refuge) <= arrives(other))
            {
                onward[stop.parent] = Some(refuge);
            }
        }
        onward
    }

    /// The stops on the way to one, from that one back to the first.
    pub fn back_from(&self, index: usize) -> impl Iterator<Item = &Stop> {
        let before = |&index: &usize| (index != 0).then(|| self.stops[index].parent);
        std::iter::successors(Some(index), before).map(|index| &self.stops[index])
    }

    /// How many frames later the bomber could set off, and still get to a stop this way.
    pub fn slack(&self, index: usize) -> u32 {
        let steps = self.back_from(index).zip(self.back_from(index).skip(1));
        steps.map(|(to, from)| from.window.closes.saturating_sub(to.arrives)).min().unwrap_or(NEVER)
    }

    /// The steps to a stop, timed on the field's clock.
    pub fn path_to(&self, mut index: usize, now: u32) -> VecDeque<Step> {
        let mut path = VecDeque::new();
        while index != 0 {
            let stop = self.stops[index];
            let (cell, after) = (stop.cell, |frames| now.saturating_add(frames));
            match stop.leap {
                None => {
                    path.push_front(Step { cell, not_before: after(stop.window.opens), leap: None })
                }
                Some((dir, lag)) => {
                    path.push_front(Step {
                        cell,
                        not_before: after(stop.arrives),
                        leap: Some(dir),
                    });
                    let entry = self.stops[stop.parent].cell.step(dir);
                    let not_before = after(stop.arrives - u32::from(lag));
                    path.push_front(Step { cell: entry, not_before, leap: None });
                }
            }
            index = stop.parent;
        }
        path
    }
}
