//! Who is in a room.

use serde::{Deserialize, Serialize};

use crate::sim::config::{CHARACTERS, MOST_HEARTS, SEAT_LIMIT, is_a_name};

/// The host's and the spectators' count too.
pub(crate) const MOST_MACHINES: usize = 8;

/// In the order of their coming. The host's is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct MachineId(pub(super) u32);

impl MachineId {
    pub const HOST: Self = Self(0);
}

/// A person, and what they have chosen in the lobby.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: Option<String>,
    pub character: Option<u8>,
    /// The extra hits that they survive.
    pub hearts: u8,
    /// The team that they last asked for. The host's lobby has the last word.
    pub team: Option<u8>,
    /// Whether they are still on the page where all that is chosen.
    pub is_choosing: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roster {
    /// The machine that it is sent to.
    pub you: MachineId,
    pub machines: Vec<Machine>,
    pub is_locked: bool,
    /// The number of the game that is on, or whose result is up.
    pub game: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub id: MachineId,
    /// A spectator has none.
    pub players: Vec<Player>,
    /// By player. One who waits for a round to begin has none yet.
    pub seats: Vec<Option<u8>>,
    /// The round trip to the host, in milliseconds.
    pub ping: u16,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Presence {
    Here,
    /// Connected, but not heard from just now.
    Silent,
    /// It is listed while its seats are kept for it.
    Gone,
}

pub(super) fn are_valid(players: &[Player]) -> bool {
    let is_valid = |player: &Player| {
        player.name.as_deref().is_none_or(is_a_name)
            && player.character.is_none_or(|character| (1..=CHARACTERS).contains(&character))
            && player.team.is_none_or(|team| (1..=SEAT_LIMIT).contains(&team.into()))
            && player.hearts <= MOST_HEARTS
    };
    players.len() <= SEAT_LIMIT && players.iter().all(is_valid)
}

impl Roster {
    pub(super) fn is_valid(&self) -> bool {
        let is_valid = |machine: &Machine| {
            are_valid(&machine.players)
                && machine.seats.len() == machine.players.len()
                && machine.seats.iter().flatten().all(|&it| (1..=SEAT_LIMIT).contains(&it.into()))
        };
        self.machines.len() <= MOST_MACHINES + SEAT_LIMIT && self.machines.iter().all(is_valid)
    }

    pub fn machine(&self, id: MachineId) -> Option<&Machine> {
        self.machines.iter().find(|machine| machine.id == id)
    }

    /// The seat of each of this machine's players.
    pub fn own_seats(&self) -> &[Option<u8>] {
        self.machine(self.you).map_or(&[], |machine| &machine.seats)
    }

    /// Who has `seat`, if a person does.
    pub fn player_in(&self, seat: u8) -> Option<(&Machine, &Player)> {
        self.machines.iter().find_map(|machine| {
            let index = machine.seats.iter().position(|&own| own == Some(seat))?;
            Some((machine, &machine.players[index]))
        })
    }

    /// Whether a latecomer would get `seat`.
    pub fn is_free(&self, seat: u8) -> bool {
        self.player_in(seat).is_none_or(|(machine, _)| machine.presence == Presence::Gone)
    }

    /// Whether the host's machine and at least so many `guests` are heard.
    pub fn has_gathered(&self, guests: u8) -> bool {
        self.machines.iter().filter(|it| it.presence == Presence::Here).count() > guests.into()
    }

    /// The machines that are connected.
    pub fn connected(&self) -> impl Iterator<Item = &Machine> {
        self.machines.iter().filter(|machine| machine.presence != Presence::Gone)
    }
}

impl Machine {
    /// That of its first player with a name, or else `Host` or `Guest 2`.
    pub fn name(&self) -> String {
        match self.players.iter().find_map(|player| player.name.clone()) {
            Some(name) => name,
            None if self.id == MachineId::HOST => "Host".into(),
            None => format!("Guest {}", self.id.0),
        }
    }

    /// In a word: its ping, or why it has none.
    pub fn connection(&self) -> String {
        match self.presence {
            _ if self.id == MachineId::HOST => "Host".into(),
            Presence::Here => format!("{} ms", self.ping),
            Presence::Silent | Presence::Gone => "Silent".into(),
        }
    }
}
