//! The built-in opponents. They know only what a program would be sent.

mod escape;
mod roam;
mod search;

use super::{Action, Board, protocol};
use crate::grid::Stream;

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
}

impl Builtin {
    pub fn new(level: Level, seed: u64, seat: usize) -> Self {
        Self { level, seat, dice: Stream::new(seed, protocol::name(seat)) }
    }

    pub fn choose(&mut self, board: &Board) -> Action {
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
                search::best(&board, seat, &roam::preferences(&board, seat, &roam::HARD, dice))
            }
        };
        choice.unwrap_or(Action::Pass)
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
