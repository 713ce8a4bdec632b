//! Why a room could not be opened or joined, or why a guest is no longer in it.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::roster::MOST_MACHINES;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Trouble {
    #[error(transparent)]
    Farewell(#[from] Farewell),
    #[error("the connection to the host is lost: one of you may be offline")]
    Lost,
    #[error("no room answers to this code: check it, and that the room is still open")]
    NoAnswer,
    #[error("no room with this code answers at {0}: check both, and the host's firewall")]
    NoAnswerAt(SocketAddr),
    #[error("no room with this code is on the local network")]
    NotNearby,
    #[error("this room is reached by its address, which the code does not hold: ask the host")]
    NeedsAddress,
    #[error("this room is on the host's own relay, which the code does not name: ask the host")]
    NeedsRelay,
    #[error("the relay cannot be reached: check that this machine is online")]
    NoRelay,
    #[error("this machine is on no local network")]
    NoLocalNetwork,
    #[error("a room cannot be opened at {0}, which must be this machine's and free: {1}")]
    CannotListen(SocketAddr, String),
    #[error("the network cannot be used: {0}")]
    Network(String),
    #[error("the host has another version of Blastgrid ({0}): you both need the same one")]
    OtherVersion(String),
    #[error("the host sent something that cannot be used: {0}")]
    Unusable(String),
    #[error("the host's game is too large to fetch: join when the next one begins")]
    TooLarge,
}

/// The last thing that a host says to a guest.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum Farewell {
    #[error("the host has closed the room")]
    Closed,
    #[error("the room is full: it takes {MOST_MACHINES} machines")]
    Full,
    #[error("the host has locked the room")]
    Locked,
    #[error("the host has removed you from the room")]
    Removed,
    #[error("this is not the room's code")]
    WrongCode,
    #[error("the host could not read what this machine sent")]
    Unreadable,
}

impl Trouble {
    /// Whether trying again is of no use.
    pub fn is_for_good(&self) -> bool {
        matches!(self, Self::Farewell(Farewell::Closed | Farewell::Removed) | Self::OtherVersion(_))
    }
}
