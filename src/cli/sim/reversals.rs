//! Counts how often each seat turns about.

use std::collections::VecDeque;

use crate::{game::Game, grid::Dir, sim::FPS};

pub(super) struct Reversals(Vec<Seat>);

#[derive(Clone, Default)]
struct Seat {
    /// The last direction that it held, however long ago.
    held: Option<Dir>,
    /// The steps of the last second on which it changed to the opposite one.
    recent: VecDeque<u64>,
    most: usize,
}

impl Reversals {
    pub fn new(game: &Game) -> Self {
        Self(vec![Seat::default(); game.config().seats.len()])
    }

    /// Call once a frame.
    pub fn watch(&mut self, game: &Game) {
        let now = game.steps();
        for (seat, intent) in self.0.iter_mut().zip(game.intents()) {
            let Some(dir) = intent.dir else { continue };
            if seat.held.replace(dir) == Some(dir.opposite()) {
                seat.recent.retain(|&step| now - step < FPS.into());
                seat.recent.push_back(now);
                seat.most = seat.most.max(seat.recent.len());
            }
        }
    }

    /// The most that `seat` has made in any one second.
    pub fn most(&self, seat: u8) -> usize {
        self.0[usize::from(seat) - 1].most
    }
}
