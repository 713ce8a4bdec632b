//! The built-in opponents. They know only what a program would be sent.

mod escape;
mod greed;
mod roam;
mod search;

use super::{Action, Board, protocol};
use crate::grid::{Cell, Stream};

/// A rival that has stood on one cell for this many turns is taken to be asleep.
const DOZE: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Idle,
    Random,
    Easy,
    Hard,
}

impl Level {
    pub const NAMES: [&str; 4] = ["idle", "random", "easy", "hard"];

    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some([Self::Idle, Self::Random, Self::Easy, Self::Hard][index])
    }
}

pub(super) struct Builtin {
    level: Level,
    seat: usize,
    dice: Stream,
    /// By seat, where each player is and the tick at which it came there.
    arrivals: Vec<(Cell, u32)>,
}

impl Builtin {
    pub fn new(level: Level, seed: u64, seat: usize) -> Self {
        Self { level, seat, dice: Stream::new(seed, protocol::name(seat)), arrivals: Vec::new() }
    }

    pub fn choose(&mut self, board: &Board) -> Action {
        self.note_arrivals(board);
        let (seat, dice) = (self.seat, &mut self.dice);
        let choice = match self.level {
            Level::Idle => None,
            Level::Random => dice.pick(Action::ALL),
            Level::Easy => {
                let board = board.as_shown();
                let safe = |&action: &Action| escape::survives_alone(&board, seat, action);
                roam::preferences(&board, seat, &roam::EASY, dice).into_iter().find(safe)
            }
            Level::Hard => {
                let board = board.as_shown();
                let actions = roam::preferences(&board, seat, &roam::HARD, dice);
                let is_awake = |rival: usize| board.tick() - self.arrivals[rival].1 < DOZE;
                search::best(&board, seat, &actions, is_awake)
            }
        };
        choice.unwrap_or(Action::Pass)
    }

    fn note_arrivals(&mut self, board: &Board) {
        let now = board.players().iter().map(|player| (player.cell, board.tick()));
        self.arrivals.extend(now.clone().skip(self.arrivals.len()));
        for (arrival, now) in self.arrivals.iter_mut().zip(now) {
            if arrival.0 != now.0 {
                *arrival = now;
            }
        }
    }
}

/// The actions that do something for `seat`.
fn choices(board: &Board, seat: usize) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(move |&action| board.allows(seat, action))
}

/// The board after a turn in which these seats act, and the others pass.
fn after(board: &Board, moves: &[(usize, Action)]) -> Board {
    let mut actions = [Action::Pass; *super::Layout::SEATS.end()];
    moves.iter().for_each(|&(seat, action)| actions[seat] = action);
    let mut next = board.clone();
    next.step(&actions);
    next
}
