//! Bots. They send the same intents as people, and see only what people see.
//!
//! Each folder is a stage of a bot's thought, and imports only those before it:
//!
//! | Stage | Question |
//! |---|---|
//! | `sight` | What is there to see, and how much of it have I noticed yet? |
//! | `memory` | What was I doing, what can my hands do, and is it time to think again? |
//! | `forecast` | What will burn, fall or bite on each tile, and when? |
//! | `routes` | Where can I get to in time? |
//! | `situation` | What do I believe, what am I after, and what if there were another bomb? |
//! | `worth` | What is each tile worth? |
//! | `presses` | Do I lay, fire, kick, punch, throw or jump? |
//! | `search` | Would a few presses in a row catch an opponent, or one of theirs catch me? |
//! | `plan` | All of that, a few times a second |
//! | `steer` | Which keys follow the plan in this frame? |

mod forecast;
mod memory;
mod plan;
mod presses;
mod routes;
mod search;
mod seats;
mod sight;
mod situation;
mod steer;
#[cfg(test)]
mod tests;
mod worth;

use std::sync::Arc;

use bevy_ecs::component::Component;

pub use self::{
    memory::{Memory, Reason},
    sight::view::View,
};
pub(super) use self::{seats::Bots, sight::glimpse::Glimpse};
use crate::sim::{
    Intent,
    config::{Profile, Skill},
};

/// One seat's bot.
#[derive(Component, Clone, Debug)]
pub struct Bot {
    seat: u8,
    skill: Skill,
    memory: Memory,
}

impl Bot {
    /// A bot for `seat`, with a random stream of its own.
    pub fn new(seat: u8, skill: Skill, seed: u64) -> Self {
        Self { seat, skill, memory: Memory::new(seed, seat) }
    }

    /// Its intent for the frame that `view` shows. Call it once a frame.
    ///
    /// It overlooks whoever is off the map, itself included, and takes a speed under 1 for 1.
    pub fn intent(&mut self, view: &View) -> Intent {
        let view = view.made_sound();
        self.decide(&view, &Arc::new(Glimpse::of(&view)))
    }

    /// The same for a view that the rules have made, which needs no checking.
    pub(super) fn decide(&mut self, truth: &View, glimpse: &Arc<Glimpse>) -> Intent {
        let Self { seat, ref skill, ref mut memory } = *self;
        let Some(me) = truth.bomber(seat) else { return Intent::default() };
        let has_pressed = memory.hands.has_just_pressed(truth.board.now);
        memory.eyes.watch((truth, glimpse), me, skill.reaction, has_pressed);
        if !me.alive() {
            let wish = plan::riding::ride(truth, me, skill, memory);
            return memory.hands.play(wish, me, truth.board.now, true);
        }
        let as_the_rival = (truth.rival == Some(seat)).then(|| truth.for_the_rival());
        let truth = as_the_rival.as_ref().unwrap_or(truth);
        let presses = match memory.observe(truth, me) {
            true => plan::think(&memory.eyes.belief(truth, seat), me, skill, memory),
            false => Intent::default(),
        };
        steer::follow(truth, me, memory, presses)
    }

    /// The seat that it plays.
    pub fn seat(&self) -> u8 {
        self.seat
    }

    /// How it plays.
    pub fn profile(&self) -> Profile {
        self.skill.profile()
    }

    /// What it is doing, and why. Serialise this to store the bot.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Takes up a stored memory, and carries on from there.
    pub fn recall(&mut self, memory: Memory) {
        self.memory = memory;
    }
}
