//! The bots of a game, by seat.

use super::{Bot, Memory};
use crate::sim::config::Rulebook;

/// They live beside the game's world, not in it: like a pad, a bot is only a source of intents.
pub(in crate::game) struct Bots(Vec<Option<Bot>>);

impl Bots {
    /// A bot for each seat that the rules give to one.
    pub fn seated(rules: &Rulebook, seed: u64) -> Self {
        let seats = rules.seats.iter().zip(1..);
        Self(seats.map(|(spec, seat)| Some(Bot::new(seat, spec.skill?, seed))).collect())
    }

    pub fn none(seats: usize) -> Self {
        Self(vec![None; seats])
    }

    pub fn get(&self, seat: u8) -> Option<&Bot> {
        self.0.get(usize::from(seat).wrapping_sub(1))?.as_ref()
    }

    /// Where the bot of `seat` would sit, if there is such a seat.
    pub fn seat_mut(&mut self, seat: u8) -> Option<&mut Option<Bot>> {
        self.0.get_mut(usize::from(seat).wrapping_sub(1))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Bot> {
        self.0.iter_mut().flatten()
    }

    pub fn memories(&self) -> Vec<Option<Memory>> {
        self.0.iter().map(|bot| Some(bot.as_ref()?.memory.clone())).collect()
    }

    /// A bot that has taken its seat since the memories were made starts afresh.
    pub fn recall(&mut self, memories: &[Option<Memory>], seed: u64) {
        for bot in self.iter_mut() {
            let memory = memories.get(usize::from(bot.seat) - 1).cloned().flatten();
            bot.recall(memory.unwrap_or_else(|| Memory::new(seed, bot.seat)));
        }
    }
}
