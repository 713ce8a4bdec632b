//! Playing a recording back, and checking it on the way.

use super::{Game, Recording, Snapshot};
use crate::sim::{Event, FPS, config::ConfigError};

/// Steps between the snapshots that a playback keeps for seeking.
const KEYFRAME_EVERY: u64 = 20 * FPS as u64;

/// The first frame on which a playback differed from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame} differs from the recording")]
#[non_exhaustive]
pub struct Divergence {
    /// The frame, counted like [`Game::frame`].
    pub frame: u64,
}

/// A recording being played, forwards or from any point.
pub struct Playback {
    recording: Recording,
    game: Game,
    keyframes: Vec<Snapshot>,
    divergence: Option<Divergence>,
}

impl Playback {
    /// Stands at the recording's start.
    pub fn new(recording: Recording) -> Result<Self, ConfigError> {
        let game = Game::without_bots(recording.config.clone())?;
        Ok(Self { recording, keyframes: vec![game.snapshot()], game, divergence: None })
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The first difference met so far.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// Plays one frame and returns its events, or `None` at the end.
    pub fn step(&mut self) -> Option<Vec<Event>> {
        let (step, frame) = (self.game.steps(), self.game.frame());
        let pulse = *self.recording.pulses.get(step as usize)?;
        self.game.step_with(&self.recording.intents.row(step)?);
        let steps = self.game.steps();
        let hash =
            steps.is_multiple_of(Recording::HASH_EVERY).then(|| steps / Recording::HASH_EVERY - 1);
        let hash = hash.and_then(|index| self.recording.hashes.get(index as usize));
        if self.game.pulse() != pulse || hash.is_some_and(|&hash| hash != self.game.hash()) {
            self.divergence.get_or_insert(Divergence { frame });
        }
        if steps == self.keyframes.len() as u64 * KEYFRAME_EVERY {
            self.keyframes.push(self.game.snapshot());
        }
        Some(self.game.drain_events())
    }

    /// Goes to `step`, or as near as the recording reaches.
    pub fn seek(&mut self, step: u64) {
        let keyframe = ((step / KEYFRAME_EVERY) as usize).min(self.keyframes.len() - 1);
        if !(keyframe as u64 * KEYFRAME_EVERY..=step).contains(&self.game.steps()) {
            self.game.restore(&self.keyframes[keyframe]).expect("its own snapshot fits the game");
        }
        while self.game.steps() < step && self.step().is_some() {}
    }

    /// Plays to the end, or to the first difference.
    pub fn verify(&mut self) -> Result<(), Divergence> {
        while self.divergence.is_none() && self.step().is_some() {}
        self.divergence.map_or(Ok(()), Err)
    }
}
