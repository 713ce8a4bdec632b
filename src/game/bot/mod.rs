//! Bots. They send the same intents as people, and see only what people see.
//!
//! A few times a second a bot plans (`plan.rs`): it searches tiles and time together
//! (`routes.rs`, `footing.rs`) against what will burn, fall or bite (`outlook.rs`, `prowl.rs`,
//! `getaway.rs`), decides on bombs (`bombing.rs`, `second_press.rs`, `remote.rs`, `mines.rs`,
//! `tricks.rs`) and its mount (`gifts.rs`), and picks a target (`targets.rs`, `odds.rs`).
//! On every frame it follows that plan (`steer.rs`). The round's goal sways what it wants
//! (`pursuit.rs`, `bearing.rs`, `painting.rs`), and once dead it rides its cart (`riding.rs`).
//! Against a monster with moves or a weakness, it works out where that will be (`halt.rs`,
//! `itinerary.rs`) and when it can be hurt there (`openings.rs`, `strays.rs`).

mod bearing;
mod bombing;
mod comfort;
mod doom;
mod footing;
mod gamble;
mod getaway;
mod gifts;
mod halt;
mod itinerary;
mod memory;
mod mines;
mod odds;
mod openings;
mod outlook;
mod painting;
mod plan;
mod pockets;
mod prowl;
mod pursuit;
mod remote;
mod riding;
mod routes;
mod seats;
mod second_press;
mod situation;
mod standing;
mod steer;
mod strays;
mod targets;
mod tricks;
mod view;

use bevy_ecs::component::Component;

pub(super) use self::seats::Bots;
pub use self::{
    memory::{Memory, Reason},
    view::View,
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
            return riding::ride(view, me, &self.skill, &mut self.memory);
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
