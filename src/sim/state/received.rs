//! The checks that a state gets on top of the usual ones, if it has come from another machine.

use std::ops::RangeInclusive;

use bevy_ecs::world::World;
use serde_json::Value;

use super::State;
use crate::sim::{Phase, registry::Registry};

/// No count, time or place comes near it in weeks of play, and no sum of a few such overflows.
const LARGEST: i64 = 1 << 28;

/// The fields that may be any number: random bits, and those that the rules only saturate.
const UNBOUNDED: [&str; 6] = ["streams", "died", "score", "points", "bounty", "lives"];

/// The fields that hold a seat.
const SEATS: [&str; 3] = ["seat", "owner", "by"];

/// Says what is wrong with a world that has just been loaded.
pub(crate) fn check(world: &World) -> Result<(), &'static str> {
    let state = State::capture(world);
    let core = serde_json::to_value(&state).expect("a state is plain data");
    let seats = state.bombers.len() as i64;
    if ![core, Registry::as_json(world)].iter().all(|it| fits(it, &(-LARGEST..=LARGEST), seats)) {
        return Err("a number in it is out of range");
    }
    state.has_a_possible_clock().then_some(()).ok_or("its clock is impossible")
}

fn fits(value: &Value, range: &RangeInclusive<i64>, seats: i64) -> bool {
    let field_fits = |(name, field): (&String, &Value)| match name.as_str() {
        name if UNBOUNDED.contains(&name) => true,
        name if SEATS.contains(&name) => fits(field, &(1..=seats), seats),
        _ => fits(field, &(-LARGEST..=LARGEST), seats),
    };
    match value {
        Value::Number(number) => number.as_i64().is_some_and(|number| range.contains(&number)),
        Value::Array(list) => list.iter().all(|element| fits(element, range, seats)),
        Value::Object(fields) => fields.iter().all(field_fits),
        _ => true,
    }
}

impl State {
    /// Whether its phase is one of its mode's, and has an end if and only if it is a pause.
    fn has_a_possible_clock(&self) -> bool {
        use Phase::*;
        let clock = &self.clock;
        let is_of_its_mode = match clock.phase {
            Intro | Playing => true,
            RoundOver | MatchOver => self.battle.as_ref().is_some_and(|it| !it.rounds.is_empty()),
            Dying | Clear | Ending | Complete | GameOver => self.campaign.is_some(),
        };
        let is_a_pause = clock.phase != Playing && !clock.phase.is_final();
        is_of_its_mode && clock.until.is_some() == is_a_pause && clock.since <= clock.steps
    }
}
