//! Which person has which seat. Guests take the bots' seats, in order.

use crate::{
    level::deal_characters,
    net::{MachineId, Player},
    sim::config::{Config, Driver, SEAT_LIMIT, Seat},
};

/// A machine's player, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Person {
    pub machine: MachineId,
    pub index: usize,
}

/// By seat, but for a rival's. They outlast a game, as a cup's points go by seat.
#[derive(Clone, Default)]
pub(super) struct Owners(Vec<Option<Person>>);

impl Owners {
    pub fn seats(&self) -> impl Iterator<Item = (u8, Option<Person>)> {
        (1..).zip(self.0.iter().copied())
    }

    pub fn seat_of(&self, person: Person) -> Option<u8> {
        self.seats().find(|&(_, owner)| owner == Some(person)).map(|(seat, _)| seat)
    }

    pub fn has(&self, machine: MachineId) -> bool {
        self.0.iter().flatten().any(|owner| owner.machine == machine)
    }

    /// Frees the seats of a machine's players, but for the first `kept`.
    pub fn release(&mut self, machine: MachineId, kept: usize) {
        for owner in &mut self.0 {
            owner.take_if(|owner| owner.machine == machine && owner.index >= kept);
        }
    }

    /// Gives each of `people` who has none a bot's seat, or else that of someone who is not among them.
    pub fn fill(&mut self, people: &[(Person, &Player)]) {
        let is_here = |owner: Person| people.iter().any(|&(person, _)| person == owner);
        for &(person, _) in people {
            let free = self.0.iter().position(Option::is_none);
            let left = || self.0.iter().position(|owner| !owner.is_some_and(is_here));
            if let Some(index) = free.or_else(left).filter(|_| self.seat_of(person).is_none()) {
                self.0[index] = Some(person);
            }
        }
    }

    /// Seats `people` for a new game, and writes them into its config. If there are too few seats,
    /// it gets more, as far as its map allows.
    pub fn line_up(&mut self, people: &[(Person, &Player)], config: &mut Config) {
        config.seats.retain(|seat| !seat.rival);
        while config.seats.len() < people.len().min(SEAT_LIMIT) {
            config.seats.push(Seat::human());
            if config.validate().is_err() {
                config.seats.pop();
                break;
            }
        }
        self.0.resize(config.seats.len(), None);
        self.fill(people);
        let player = |owner: &Option<Person>| {
            people.iter().find(|&&(person, _)| Some(person) == *owner).map(|&(_, player)| player)
        };
        let players: Vec<_> = self.0.iter().map(player).collect();
        for (seat, player) in config.seats.iter_mut().zip(&players) {
            let Some(player) = player else { continue };
            seat.driver = Driver::Human;
            seat.name.clone_from(&player.name);
            seat.character = seat.character.or(player.character);
            seat.hearts = seat.hearts.or(Some(player.hearts).filter(|&hearts| hearts > 0));
        }
        let chosen: Vec<_> = config.seats.iter().map(|seat| seat.character).collect();
        if chosen.iter().any(Option::is_some) {
            let dealt = config.seats.iter_mut().zip(deal_characters(&chosen));
            dealt.for_each(|(seat, character)| seat.character = Some(character));
        }
    }
}
