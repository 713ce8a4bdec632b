//! Who is who: the names, characters and colours of seats and teams.

use bevy::prelude::*;

use super::Session;
use crate::{
    app::assets::{Picture, palette},
    level::text::printable,
    net::Player,
    sim::config::{Config, Goal, Seat},
};

/// The seat's own name, or `P2`.
pub(in crate::app) fn seat_name(config: &Config, seat: u8) -> String {
    let name = config.seats.get(usize::from(seat) - 1).and_then(|seat| seat.name.as_deref());
    name.map_or_else(|| format!("P{seat}"), printable)
}

impl Session {
    fn seat(&self, seat: u8) -> Option<&Seat> {
        self.game().config().seats.get(usize::from(seat) - 1)
    }

    /// Those of the players, which leaves a campaign's rival out.
    pub fn seats(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        1..=self.teams.len() as u8
    }

    /// `None` in a campaign.
    pub fn goal(&self) -> Option<Goal> {
        self.game().config().battle().map(|battle| battle.goal)
    }

    /// Whether one win takes the match, so that wins are not worth showing.
    pub fn is_one_round(&self) -> bool {
        self.game().config().battle().is_some_and(|battle| battle.wins == 1)
    }

    pub fn character(&self, seat: u8) -> u8 {
        self.seat(seat).and_then(|seat| seat.character).unwrap_or(seat)
    }

    pub fn face(&self, seat: u8, alive: bool) -> Picture {
        Picture::Face { character: self.character(seat), alive }
    }

    pub fn seat_colour(&self, seat: u8) -> Color {
        palette::character_colour(self.character(seat))
    }

    /// The points that count for a seat: its team's, where they decide the round.
    pub fn side_points(&self, seat: u8) -> i32 {
        let counts = |&other: &u8| {
            other == seat || (self.has_teams() && self.team(other) == self.team(seat))
        };
        self.game().points_together(self.seats().filter(counts))
    }

    pub fn is_human(&self, seat: u8) -> bool {
        self.seat(seat).is_some_and(Seat::is_human) || self.person_in(seat).is_some()
    }

    /// Online, a latecomer may have a seat that the config gives to another.
    fn person_in(&self, seat: u8) -> Option<&Player> {
        Some(self.remote()?.roster.player_in(seat)?.1)
    }

    /// The seat of each person at this machine. Online, one may be waiting for a seat.
    pub fn own_seats(&self) -> Vec<Option<u8>> {
        match self.remote() {
            Some(remote) => remote.roster.own_seats().into(),
            None => self.seats().filter(|&seat| self.is_human(seat)).map(Some).collect(),
        }
    }

    /// Whether a person at this machine has `seat`.
    pub fn is_own(&self, seat: u8) -> bool {
        self.remote().map_or(self.is_human(seat), |it| it.roster.own_seats().contains(&Some(seat)))
    }

    pub fn team(&self, seat: u8) -> u8 {
        self.teams.get(usize::from(seat) - 1).copied().unwrap_or(seat)
    }

    /// Whether it is a battle of sides, in which some seats share a team.
    pub fn has_teams(&self) -> bool {
        let has_mate = |(seat, team)| self.teams[..seat].contains(team);
        self.goal().is_some_and(|goal| goal != Goal::Holdout)
            && self.teams.iter().enumerate().any(has_mate)
    }

    pub fn seat_name(&self, seat: u8) -> String {
        match self.person_in(seat) {
            Some(person) => person.name.clone().unwrap_or_else(|| format!("P{seat}")),
            None => seat_name(self.game().config(), seat),
        }
    }

    /// The name of the seat, or of its team if there are teams.
    pub fn side_name(&self, seat: u8) -> String {
        if self.has_teams() { format!("Team {}", self.team(seat)) } else { self.seat_name(seat) }
    }

    pub fn side_colour(&self, seat: u8) -> Color {
        match self.has_teams() {
            true => palette::team_colour(self.team(seat)),
            false => self.seat_colour(seat),
        }
    }
}
