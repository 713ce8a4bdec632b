//! The messages and the datagrams, all in postcard.
//!
//! Each side first sends its [`Version`], whose form never changes. All else may differ between two
//! versions, as they do not play together.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    MachineId, Player, Roster, fixture::PackedFixture, link::Parcel, rows::Rows, trouble::Farewell,
};
use crate::{
    game::Snapshot,
    level,
    sim::{FPS, digest::fnv},
};

/// It goes up when a message changes, or a rule does without a new config field.
const PROTOCOL: u32 = 1;

/// The largest message of a guest's, and of a host's, in bytes.
pub(super) const MOST_FROM_GUEST: usize = 4 << 10;
pub(super) const MOST_FROM_HOST: usize = 8 << 20;

/// The datagrams that are read from a link in one tick. One is usual.
pub(super) const MOST_DATAGRAMS: usize = 32;

/// Ticks between two datagrams while no game is on.
pub(super) const IDLE_BEAT: u64 = FPS as u64 / 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Version {
    pub protocol: u32,
    pub release: String,
    /// A digest of the presets, which hold every config field. It tells apart builds between releases.
    pub rules: u64,
}

impl Version {
    pub fn ours() -> &'static Self {
        static OURS: LazyLock<Version> = LazyLock::new(|| {
            let presets = serde_json::to_vec(&(level::battle(), level::campaign()));
            let rules = fnv(&presets.expect("a config is plain data"));
            Version { protocol: PROTOCOL, release: env!("CARGO_PKG_VERSION").into(), rules }
        });
        &OURS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Emote {
    Hello,
    NiceOne,
    Oops,
    GoodGame,
}

impl Emote {
    pub const ALL: [Self; 4] = [Self::Hello, Self::NiceOne, Self::Oops, Self::GoodGame];

    pub fn words(self) -> &'static str {
        ["Hello!", "Nice one!", "Oops!", "Good game!"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum FromGuest {
    /// The code's secret lets it in, and the ticket gets it its seats back.
    Hello {
        secret: u64,
        ticket: u64,
        players: Vec<Player>,
    },
    Players(Vec<Player>),
    Emote(Emote),
}

#[derive(Serialize, Deserialize)]
pub(super) enum FromHost {
    Roster(Roster),
    /// What the lobby would start now, if anything.
    Bill(Option<PackedFixture>),
    /// A game as it stands. It serves to begin, to watch, to rejoin and to repair a desync.
    Start {
        game: u32,
        fixture: PackedFixture,
        snapshot: Option<Box<Snapshot>>,
    },
    Emote(MachineId, Emote),
    Farewell(Farewell),
}

/// A guest's datagram.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct GuestBeat {
    /// How many [`FromHost::Start`]s it has read. The rest is about the last of them.
    pub starts: u32,
    /// The first sealed row that it lacks.
    pub lacks: u32,
    /// Whether its game has come to another hash than the host's.
    pub is_astray: bool,
    /// Its players' intents that are not yet acknowledged.
    pub intents: Rows,
}

/// A host's datagram.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct HostBeat {
    /// From 1. With 0 it says only that the host is there.
    pub game: u32,
    /// The steps that are sealed.
    pub sealed: u32,
    /// The first step for which the host lacks this guest's intents.
    pub lacks: u32,
    /// The steps that were sealed before this guest's intents had come.
    pub late: u32,
    /// The sealed rows that are not yet acknowledged.
    pub rows: Rows,
    /// The game's hash after some of those rows, each with the number of steps by then.
    pub hashes: [Option<(u32, u64)>; 2],
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data serialises")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

pub(super) fn parcel(message: impl Serialize + Send + 'static) -> Parcel {
    Box::new(move || encode(&message))
}
