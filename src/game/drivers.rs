//! Who gives a seat its intents: the caller, or a bot.

use std::sync::Arc;

use super::{Game, bot};
use crate::sim::{
    Intent,
    actors::Roster,
    bomber::Control,
    config::{Rules, Skill},
};

impl Game {
    /// Sets a seat's intent. What is held stays so until changed; a press waits for the next frame.
    ///
    /// False, and nothing changes, if there is no such seat or a bot plays it.
    pub fn control(&mut self, seat: u8, intent: Intent) -> bool {
        if self.bot(seat).is_some() {
            return false;
        }
        self.change_intent(seat, |next| intent.after(next))
    }

    /// Lets a bot play `seat` from the next frame on. False if there is no such seat.
    ///
    /// The config, the hash and a recording do not say who plays, so none of them changes. The bot
    /// starts with a blank memory: to have a snapshot's, give it the seat before you restore.
    pub fn give_to_bot(&mut self, seat: u8, skill: Skill) -> bool {
        self.set_bot(seat, Some(bot::Bot::new(seat, skill, self.config.seed)))
    }

    /// Takes `seat` back for [`Game::control`], standing still. False if there is no such seat.
    pub fn take_from_bot(&mut self, seat: u8) -> bool {
        self.set_bot(seat, None)
    }

    fn set_bot(&mut self, seat: u8, bot: Option<bot::Bot>) -> bool {
        let Some(place) = self.bots.seat_mut(seat) else { return false };
        *place = bot;
        self.change_intent(seat, |_| Intent::default())
    }

    /// Every bot decides on the same view, before any rule runs.
    pub(super) fn ask_bots(&mut self) {
        let rules = self.world.resource::<Rules>().clone();
        let view = bot::View::of(&self.world, &rules);
        let glimpse = Arc::new(bot::Glimpse::of(&view));
        let decide = |bot: &mut bot::Bot| (bot.seat(), bot.decide(&view, &glimpse));
        for (seat, intent) in self.bots.iter_mut().map(decide).collect::<Vec<_>>() {
            self.change_intent(seat, |_| intent);
        }
    }

    pub(super) fn change_intent(
        &mut self,
        seat: u8,
        change: impl FnOnce(Intent) -> Intent,
    ) -> bool {
        let entity = self.world.resource::<Roster>().seat(seat);
        let control = entity.and_then(|entity| self.world.get_mut::<Control>(entity));
        control.map(|mut control| control.next = change(control.next)).is_some()
    }
}
