//! Measures how long each bomber goes without doing anything new.

use crate::{
    game::Game,
    grid::Grid,
    sim::{Event, EventKind, FPS, Phase},
};

/// A tile is new again once this long has passed since the bomber was on it.
const FORGET: u64 = 8 * FPS as u64;

pub(super) struct Idleness(Vec<Seat>);

#[derive(Clone, Default)]
struct Seat {
    /// The step on which it was last on each tile, in this stage or round.
    seen: Grid<Option<u64>>,
    last_progress: u64,
    longest: u64,
}

impl Idleness {
    pub fn new(game: &Game) -> Self {
        Self(vec![Seat::default(); game.config().seats.len()])
    }

    /// Call once a frame, with that frame's events.
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        let now = game.steps();
        for event in events {
            match event.kind {
                EventKind::Go => {
                    self.0.iter_mut().for_each(|seat| seat.seen = game.field().tiles().like(None))
                }
                EventKind::Placed { owner: Some(seat), .. } | EventKind::Picked { seat, .. } => {
                    self.0[usize::from(seat) - 1].last_progress = now;
                }
                _ => {}
            }
        }
        if game.phase() != Phase::Playing {
            return;
        }
        for (seat, bomber) in
            self.0.iter_mut().zip(game.bombers()).filter(|(_, bomber)| bomber.alive())
        {
            if seat.seen[bomber.cell()].replace(now).is_none_or(|seen| now - seen > FORGET) {
                seat.last_progress = now;
            }
            seat.longest = seat.longest.max(now - seat.last_progress);
        }
    }

    /// The most frames that a seat went without a bomb, an item or a new tile.
    pub fn longest(&self, seat: u8) -> u64 {
        self.0[usize::from(seat) - 1].longest
    }
}
