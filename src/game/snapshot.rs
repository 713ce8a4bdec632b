//! Saving and restoring a frame.

use serde::{Deserialize, Serialize};

use super::{
    Game,
    bot::{Bot, Memory},
};
use crate::sim::{bomber::Control, field::RestoreError, state::State, world::Cast};

/// A game between two frames, as plain serialisable data.
///
/// It fits any game made from the same config by the same release. To keep a game for later
/// releases, keep a [`Recording`](super::Recording).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    fingerprint: u64,
    state: State,
    /// By seat. Neither is in the hash, since a replay runs without bots.
    seats: Vec<(Control, Option<Memory>)>,
}

impl Game {
    /// A digest of all that the rules read. Equal hashes mean equal games, on any platform.
    pub fn hash(&self) -> u64 {
        State::capture(&self.world).hash()
    }

    /// Copies everything: field, actors, bots' memories, random streams and pending input.
    pub fn snapshot(&self) -> Snapshot {
        let seats = self.world.resource::<Cast>().bombers.iter().filter_map(|&entity| {
            let memory = self.world.get::<Bot>(entity).map(|bot| bot.memory().clone());
            Some((*self.world.get::<Control>(entity)?, memory))
        });
        let state = State::capture(&self.world);
        Snapshot { fingerprint: self.fingerprint, state, seats: seats.collect() }
    }

    /// Returns to a snapshot, dropping undrained events.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), RestoreError> {
        if snapshot.fingerprint != self.fingerprint {
            return Err(RestoreError::OtherConfig);
        }
        snapshot.state.check(self.rules())?;
        snapshot.state.load(&mut self.world);
        let bombers = self.world.resource::<Cast>().bombers.clone();
        for (entity, (control, memory)) in bombers.into_iter().zip(&snapshot.seats) {
            self.world.entity_mut(entity).insert(*control);
            if let Some((mut bot, memory)) = self.world.get_mut::<Bot>(entity).zip(memory.as_ref())
            {
                bot.recall(memory.clone());
            }
        }
        Ok(())
    }
}
