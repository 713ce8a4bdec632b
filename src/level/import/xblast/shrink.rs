//! The ways in which a level shrinks, each as the frame on which every tile closes.

use super::{HEIGHT, ROUND, WIDTH};
use crate::{
    grid::{Cell, Grid},
    level::import::arena::ring_of,
    sim::config::Pattern,
};

/// The order and the pace, in the game's frames.
#[derive(Clone, Copy)]
enum Order {
    /// Clockwise from each ring's bottom left, with this many frames a tile.
    Spiral(i32),
    /// Anticlockwise and from the middle, so that it ends at the time given.
    Outward,
    /// A ring at once, this many frames apart. A ripple along it takes under a second, and is left out.
    Rings(i32),
    /// The same for rows, from the top.
    Rows(i32),
    /// From the middle of each side to the corners, with this many frames a step, ring after ring.
    Quarters(i32),
    /// The same, with each ring only one step behind the last.
    Wave(i32),
}

#[derive(Clone, Copy)]
pub(super) struct Shrink {
    order: Order,
    /// The first and the last ring or row. Ring 0 is the border.
    first: i32,
    last: i32,
    start: i32,
    /// Whether the ring outside the first goes with it.
    takes_outer: bool,
}

impl Shrink {
    /// The shrinking that `type` names, unless it follows a table of its own.
    pub fn named(name: &str) -> Option<Self> {
        use Order::*;
        let [half, third, quarter, sixth] = [2, 3, 4, 6].map(|parts| ROUND / parts);
        let (order, first, last, start) = match name {
            "spiral" => (Spiral(4), 1, 2, half),
            "speedSpiral" => (Spiral(2), 1, 2, half),
            "spiral3" => (Spiral(4), 1, 3, half),
            "earlySpiral" => (Spiral(4), 1, 2, 3 * ROUND / 8),
            "spiralPlus" => (Spiral(4), 0, 2, half),
            "spiral23" => (Spiral(2), 2, 3, half),
            "spiralLego" => (Spiral(4), 3, 3, 3 * quarter),
            "istySpiral" => (Spiral(5), 1, 3, ROUND / 12),
            "spiral5" => (Spiral(5), 1, 5, quarter),
            "compound" | "compoundSolid" | "compoundF" => (Rings(sixth), 1, 5, sixth),
            "compound2F" => (Rings(sixth), 1, 2, half),
            "lazyCompoundF" => (Rings(third), 1, 3, third),
            "istyCompound2F" => (Rings(quarter), 2, 5, half),
            "savageCompound" => (Rings(third), 2, 5, sixth),
            "compoundExtra" => (Rings(sixth), 2, 5, sixth),
            "down" | "downF" => (Rows(ROUND / 11), 1, 11, ROUND / 11),
            "quad" => (Quarters(16), 1, 3, half),
            "constrictWave" => (Wave(5), 1, 3, half),
            "outwardSpiral" => (Outward, 2, 5, 3 * ROUND / 8),
            _ => return None,
        };
        let takes_outer = first > 1 && !matches!(order, Outward);
        Some(Self { order, first, last, start, takes_outer })
    }

    /// The pattern of our own sudden death that is like it.
    pub fn pattern(self) -> Option<Pattern> {
        match self.order {
            _ if self.takes_outer => None,
            Order::Spiral(_) => Some(Pattern::Spiral),
            Order::Rings(_) => Some(Pattern::Rings),
            _ => None,
        }
    }

    /// The frame on which `cell` closes, if it does within the round.
    pub fn closes<T>(self, cell: Cell, map: &Grid<T>) -> Option<i32> {
        let first = self.first;
        let layer = if let Order::Rows(_) = self.order { cell.y } else { ring_of(cell, map) };
        if self.takes_outer && layer == first - 1 {
            let x = cell.x.clamp(first, WIDTH - 1 - first);
            return self.closes(Cell::new(x, cell.y.clamp(first, HEIGHT - 1 - first)), map);
        } else if !(first..=self.last).contains(&layer) {
            return None;
        }
        let before = |length: fn(i32) -> i32| (first..layer).map(length).sum::<i32>();
        let delay = match self.order {
            Order::Spiral(pace) => pace * (before(ring_length) + place_on_ring(cell, layer)),
            Order::Outward => -100 * (layer - first) - 3 * place_on_ring(cell, layer),
            Order::Rings(pace) | Order::Rows(pace) => pace * (layer - first),
            Order::Quarters(pace) => pace * (before(steps_to_corner) + from_middle(cell, layer)),
            Order::Wave(pace) => pace * (layer - first + from_middle(cell, layer)),
        };
        Some(self.start + delay).filter(|&frame| frame < ROUND)
    }
}

/// The steps along a ring's top, and along its side.
fn sides(ring: i32) -> (i32, i32) {
    (WIDTH - 1 - 2 * ring, HEIGHT - 1 - 2 * ring)
}

fn ring_length(ring: i32) -> i32 {
    let (across, down) = sides(ring);
    2 * (across + down)
}

/// The steps clockwise from the ring's bottom left to `cell`.
fn place_on_ring(cell: Cell, ring: i32) -> i32 {
    let (_, down) = sides(ring);
    let (x, y) = (cell.x - ring, cell.y - ring);
    if x == 0 || y == 0 { down - y + x } else { ring_length(ring) - (down - y + x) }
}

fn steps_to_corner(ring: i32) -> i32 {
    sides(ring).0 / 2 + 1
}

/// The steps to `cell` from the middle of its side of the ring.
fn from_middle(cell: Cell, ring: i32) -> i32 {
    let is_on_top_or_bottom = cell.y == ring || cell.y == HEIGHT - 1 - ring;
    if is_on_top_or_bottom { (cell.x - WIDTH / 2).abs() } else { (cell.y - HEIGHT / 2).abs() }
}
