//! Who is who: the names and colours of seats and teams.

use bevy::prelude::*;

use super::Session;
use crate::{app::assets::palette, level::text::printable, sim::config::Seat};

impl Session {
    fn seat(&self, seat: u8) -> Option<&Seat> {
        self.game().config().seats.get(usize::from(seat) - 1)
    }

    pub fn is_human(&self, seat: u8) -> bool {
        self.seat(seat).is_some_and(Seat::is_human)
    }

    pub fn team(&self, seat: u8) -> u8 {
        self.teams.get(usize::from(seat) - 1).copied().unwrap_or(seat)
    }

    /// Whether it is a battle in which some seats share a team.
    pub fn has_teams(&self) -> bool {
        let has_mate = |(seat, team)| self.teams[..seat].contains(team);
        self.game().stage().is_none() && self.teams.iter().enumerate().any(has_mate)
    }

    /// The seat's own name, or `P2`.
    pub fn seat_name(&self, seat: u8) -> String {
        let name = self.seat(seat).and_then(|seat| seat.name.as_deref());
        name.map_or_else(|| format!("P{seat}"), |name| printable(name).to_string())
    }

    /// The name of the seat, or of its team if there are teams.
    pub fn side_name(&self, seat: u8) -> String {
        if self.has_teams() { format!("Team {}", self.team(seat)) } else { self.seat_name(seat) }
    }

    pub fn side_colour(&self, seat: u8) -> Color {
        match self.has_teams() {
            true => palette::team_colour(self.team(seat)),
            false => palette::seat_colour(seat),
        }
    }
}
