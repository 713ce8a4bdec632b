//! Saving and restoring a frame.

use serde::{Deserialize, Serialize};

use super::{Game, bot::Memory};
use crate::sim::{
    field::RestoreError,
    state::{self, State},
};

/// A game between two frames, as plain serialisable data.
///
/// It fits any game made from the same config by the same release. To keep a game for later
/// releases, keep a [`Recording`](super::Recording).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    fingerprint: u64,
    state: State,
    is_edited: bool,
    /// By seat. They are not in the hash, since a replay runs without bots.
    memories: Vec<Option<Memory>>,
}

impl Game {
    /// A digest of the state that the rules read, the same on every platform.
    ///
    /// Two games of one config with equal hashes play on alike if they are given the same intents.
    /// It does not cover the config, pending input or bots' memories: compare snapshots for those.
    pub fn hash(&self) -> u64 {
        state::hash(&self.world)
    }

    /// Copies everything: field, actors, bots' memories, random streams and pending input.
    pub fn snapshot(&self) -> Snapshot {
        let state = State::capture(&self.world);
        Snapshot {
            fingerprint: self.fingerprint,
            state,
            is_edited: self.is_edited,
            memories: self.bots.memories(),
        }
    }

    /// Returns to a snapshot, dropping undrained events. Bots keep the seats that they have now.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        if snapshot.fingerprint != self.fingerprint {
            return Err(RestoreError::OtherConfig);
        }
        snapshot.state.check(&self.world)?;
        snapshot.state.load(&mut self.world);
        self.set_edited(snapshot.is_edited);
        self.bots.recall(&snapshot.memories, self.config.seed);
        self.opening.truncate(self.steps());
        Ok(())
    }
}

/// What online play needs. Its bots run on the host alone.
#[cfg(any(feature = "gui", feature = "online"))]
impl Game {
    pub(crate) fn snapshot_without_bots(&self) -> Snapshot {
        let state = State::capture(&self.world);
        Snapshot { fingerprint: self.fingerprint, state, is_edited: false, memories: Vec::new() }
    }

    /// Restores a snapshot from another machine, which gets every check that there is. If it is
    /// refused, the game is of no more use.
    pub(crate) fn restore_received(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        self.restore(snapshot).map_err(|error| error.to_string())?;
        state::received::check(&self.world)?;
        self.check_invariants()
    }

    /// Becomes what `other` is now. Both are games of one config, with no bots.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        State::capture(&other.world).load(&mut self.world);
        self.set_edited(other.is_edited);
        self.opening.truncate(self.steps());
    }
}
