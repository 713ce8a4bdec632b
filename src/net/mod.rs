//! Online play. The host seals one row of intents a frame, and guests predict and roll back.
//!
//! `Host` and `Guest` know only a `Link`, and count ticks instead of reading a clock. So the same
//! code runs over QUIC and on the fake network of [`trial`]. The host's own window is a guest too.

// Parts of it serve only the window, and others only the command line.
#![cfg_attr(not(all(feature = "gui", feature = "online")), allow(dead_code, unused_imports))]

mod code;
mod fixture;
mod follower;
mod guest;
mod host;
mod link;
mod prediction;
mod protocol;
mod room;
mod roster;
mod rows;
#[cfg(test)]
pub(crate) mod tests;
pub mod trial;
mod trouble;
#[cfg_attr(not(feature = "online"), path = "no_wire.rs")]
mod wire;

#[cfg(test)]
pub(crate) use self::link::local_pair;
pub(crate) use self::{
    code::{Code, Invitation, Place, Reach, Way},
    fixture::Fixture,
    follower::{Follower, Report, Statistics},
    guest::{Guest, News, Start},
    prediction::Prediction,
    protocol::Emote,
    room::{Metronome, Room, Ticket, join},
    roster::{MOST_MACHINES, Machine, MachineId, Player, Presence, Roster},
    trouble::Trouble,
    wire::Nearby,
};
