//! Following a game with no window.

use serde::Serialize;

use super::{Guest, Prediction, Start, rows::Row};
use crate::{
    game::{Game, Recording},
    sim::Event,
};

pub(crate) struct Follower {
    pub number: u32,
    /// The sealed game.
    pub game: Game,
    pub prediction: Prediction,
}

/// How a game has gone for one machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Statistics {
    pub late_inputs: u32,
    pub rollbacks: u64,
    pub longest_rollback: usize,
    pub resyncs: u32,
}

/// What is done with a game that is over.
pub(crate) type Report = fn(&Recording, Statistics);

impl Statistics {
    pub fn of(guest: &Guest, prediction: &Prediction) -> Self {
        Self {
            late_inputs: guest.late_inputs(),
            rollbacks: prediction.rollbacks,
            longest_rollback: prediction.longest_rollback,
            resyncs: guest.resyncs(),
        }
    }
}

impl Follower {
    /// Follows `start`, which may be a repair of the game that `old` has followed.
    pub fn new(Start { number, game, .. }: Start, old: Option<Self>) -> Self {
        let prediction = match old.filter(|old| old.number == number) {
            Some(old) => old.prediction.restarted(&game),
            None => Prediction::new(&game),
        };
        Self { number, game, prediction }
    }

    /// Plays the rows that have come. `goes_on` is shown each frame, and may stop the game there.
    pub fn play_sealed(&mut self, guest: &mut Guest, mut goes_on: impl FnMut(&Game) -> bool) {
        while guest.play_sealed(&mut self.game) {
            let events = self.game.drain_events();
            self.prediction.confirm(&self.game, events);
            if !goes_on(&self.game) {
                break;
            }
        }
    }

    /// Sends this tick's intents and guesses on. It returns the events that a window would show.
    pub fn predict(&mut self, guest: &mut Guest, intents: impl FnMut(u64) -> Row) -> Vec<Event> {
        guest.send(intents);
        let guesses = guest.guesses();
        self.prediction.correct(&self.game, &guesses);
        self.prediction.advance(&self.game, &guesses);
        self.prediction.drain_events()
    }
}
