//! Bots. They send the same intents as people, and see only what people see.
//!
//! A few times a second a bot plans (`plan.rs`): it searches tiles and time together
//! (`routes.rs`) against what will burn, fall or bite (`outlook.rs`, `prowl.rs`, `getaway.rs`),
//! decides on bombs (`bombing.rs`, `remote.rs`, `tricks.rs`) and picks a target (`targets.rs`,
//! `odds.rs`). On every frame it follows that plan (`steer.rs`).

mod bombing;
mod comfort;
mod doom;
mod gamble;
mod getaway;
mod memory;
mod odds;
mod outlook;
mod plan;
mod pockets;
mod prowl;
mod remote;
mod routes;
mod situation;
mod steer;
mod targets;
mod tricks;
mod view;

use bevy_ecs::prelude::*;

pub use self::{
    memory::{Memory, Reason},
    view::View,
};
use crate::sim::{
    Intent,
    bomber::Control,
    config::{Rules, Skill},
    world::Cast,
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
    pub fn intent(&mut self, view: &View) -> Intent {
        let Some(me) = view.bombers.iter().find(|b| b.seat == self.seat && b.alive()) else {
            return Intent::default();
        };
        let presses = match self.memory.observe(view, me) {
            true => plan::think(view, me, &self.skill, &mut self.memory),
            false => Intent::default(),
        };
        steer::follow(view, me, &mut self.memory, presses)
    }

    /// What it is doing, and why.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub(super) fn recall(&mut self, memory: Memory) {
        self.memory = memory;
    }
}

/// Gives each bot seat its bot. False if there are none.
pub(super) fn seat_all(world: &mut World, seed: u64) -> bool {
    let rules = world.resource::<Rules>().clone();
    for ((spec, entity), seat) in
        rules.seats.iter().zip(world.resource::<Cast>().bombers.clone()).zip(1..)
    {
        if let Some(skill) = spec.skill {
            world.entity_mut(entity).insert(Bot::new(seat, skill, seed));
        }
    }
    rules.seats.iter().any(|spec| spec.skill.is_some())
}

/// Every bot decides on the same view, before any rule runs.
pub(super) fn drive(world: &mut World, bots: &mut QueryState<(&mut Bot, &mut Control)>) {
    let rules = world.resource::<Rules>().clone();
    let view = View::of(world, &rules);
    for (mut bot, mut control) in bots.iter_mut(world) {
        control.next = bot.intent(&view);
    }
}
