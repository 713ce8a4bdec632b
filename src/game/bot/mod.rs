//! Bots. They send the same intents as people, and see only what people see.
//!
//! Each folder is a stage of a bot's thought, and imports only those before it:
//!
//! | Stage | Question |
//! |---|---|
//! | `sight` | What is there to see? |
//! | `memory` | What was I doing, and is it time to think again? |
//! | `forecast` | What will burn, fall or bite on each tile, and when? |
//! | `routes` | Where can I get to in time? |
//! | `situation` | What do I believe, what am I after, and what if there were another bomb? |
//! | `worth` | What is each tile worth? |
//! | `presses` | Do I lay, fire, kick, punch, throw or jump? |
//! | `plan` | All of that, a few times a second |
//! | `steer` | Which keys follow the plan in this frame? |

mod forecast;
mod memory;
mod plan;
mod presses;
mod routes;
mod seats;
mod sight;
mod situation;
mod steer;
#[cfg(test)]
mod tests;
mod worth;

use bevy_ecs::component::Component;

pub(super) use self::seats::Bots;
pub use self::{
    memory::{Memory, Reason},
    sight::view::View,
};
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
        self.decide(&view.made_sound())
    }

    /// The same for a view that the rules have made, which needs no checking.
    pub(super) fn decide(&mut self, view: &View) -> Intent {
        let Some(me) = view.bomber(self.seat) else { return Intent::default() };
        if !me.alive() {
            return plan::riding::ride(view, me, &self.skill, &mut self.memory);
        }
        let as_the_rival = (view.rival == Some(self.seat)).then(|| view.for_the_rival());
        let view = as_the_rival.as_ref().unwrap_or(view);
        let presses = match self.memory.observe(view, me, &self.skill) {
            true => plan::think(view, me, &self.skill, &mut self.memory),
            false => Intent::default(),
        };
        steer::follow(view, me, &mut self.memory, presses)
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
