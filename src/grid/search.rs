//! Breadth-first search, in scan order.

use std::collections::VecDeque;

use super::{Cell, Dir, Grid};

/// The first step of a shortest path from `from` to `to` over `open` cells of `area`.
///
/// Gives up after visiting `limit` tiles. Ties go up, left, down, right.
pub fn first_step<T>(
    area: &Grid<T>,
    from: Cell,
    to: Cell,
    limit: usize,
    open: impl Fn(Cell) -> bool,
) -> Option<Dir> {
    if from == to {
        return None;
    }
    let mut seen = area.like(false);
    *seen.get_mut(from)? = true;
    let mut queue = VecDeque::with_capacity(32);
    queue.push_back((from, None));
    for _ in 0..limit {
        let (cell, first) = queue.pop_front()?;
        for dir in Dir::ALL {
            let next = cell.step(dir);
            if seen.get(next) == Some(&false) && open(next) {
                let first = first.or(Some(dir));
                if next == to {
                    return first;
                }
                seen[next] = true;
                queue.push_back((next, first));
            }
        }
    }
    None
}

/// Steps from the nearest of `sources` to every cell of `area` that `open` cells lead to.
pub fn distances<T>(
    area: &Grid<T>,
    sources: &[Cell],
    open: impl Fn(Cell) -> bool,
) -> Grid<Option<u16>> {
    let mut steps = area.like(None);
    let mut queue = VecDeque::new();
    for &source in sources.iter().filter(|&&source| area.contains(source)) {
        steps[source] = Some(0);
        queue.push_back((source, 0u16));
    }
    while let Some((cell, count)) = queue.pop_front() {
        for next in cell.neighbours() {
            if steps.get(next) == Some(&None) && open(next) {
                steps[next] = Some(count.saturating_add(1));
                queue.push_back((next, count.saturating_add(1)));
            }
        }
    }
    steps
}
