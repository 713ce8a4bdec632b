//! Recording a game's intents, and playing them back.

use super::{Game, Snapshot};
use crate::{
    grid::Dir,
    sim::{
        Event, FPS, Intent,
        config::{Config, ConfigError},
    },
};

/// Goes up whenever the same intents would give other frames.
pub const RULES_VERSION: u32 = 1;

/// Steps between the snapshots that a playback keeps for seeking.
const KEYFRAME_EVERY: u64 = 20 * FPS as u64;

/// A game as its config and every seat's intents, so that changes to the bots cannot alter it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) config: Config,
    pub(crate) rules_version: u32,
    /// One byte a seat, step after step.
    pub(crate) intents: Vec<u8>,
    /// A byte of [`Game::pulse`] after each step, which places a difference to the frame.
    pub(crate) pulses: Vec<u8>,
    /// The full hash after every [`Recording::HASH_EVERY`] steps.
    pub(crate) hashes: Vec<u64>,
}

/// The first frame on which a playback differed from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("frame {frame} differs from the recording")]
#[non_exhaustive]
pub struct Divergence {
    /// The frame, counted like [`Game::frame`].
    pub frame: u64,
}

impl Recording {
    pub(crate) const HASH_EVERY: u64 = 2 * FPS as u64;

    /// An empty recording of a game that has not been stepped.
    pub fn new(game: &Game) -> Self {
        let (intents, pulses, hashes) = Default::default();
        Self {
            config: game.config().clone(),
            rules_version: RULES_VERSION,
            intents,
            pulses,
            hashes,
        }
    }

    /// Adds the frame that `game` has just played. Call it after every step.
    pub fn push(&mut self, game: &Game) {
        self.intents.extend(game.intents().map(pack));
        self.pulses.push(game.pulse());
        if self.steps().is_multiple_of(Self::HASH_EVERY) {
            self.hashes.push(game.hash());
        }
    }

    /// The game's config.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The [`RULES_VERSION`] it was played under.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// Its length, counted like [`Game::steps`].
    pub fn steps(&self) -> u64 {
        self.pulses.len() as u64
    }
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
        let (step, frame) = (self.game.steps() as usize, self.game.frame());
        let seats = self.recording.config.seats.len();
        let pulse = *self.recording.pulses.get(step)?;
        for (&byte, seat) in
            self.recording.intents.get(step * seats..(step + 1) * seats)?.iter().zip(1..)
        {
            self.game.control(seat, unpack(byte));
        }
        self.game.step();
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

impl Game {
    /// A one-byte digest of where actors stand and what is on the field: cheap enough for every frame.
    fn pulse(&self) -> u8 {
        let field = self.field();
        let index = field.index();
        let counts = [index.last_id, index.flames.len() as u32, index.items.len() as u32];
        let places = index.actors.iter().flat_map(|pos| [pos.x as u32, pos.y as u32]);
        let bombs =
            field.bombs().flat_map(|b| [b.cell.x as u32, b.cell.y as u32, b.due.unwrap_or(0)]);
        let words = counts.into_iter().chain(places).chain(bombs);
        let mixed = words.fold(self.phase() as u32, |sum, word| {
            (sum.rotate_left(5) ^ word).wrapping_mul(0x9E37_79B9)
        });
        (mixed >> 24) as u8
    }
}

fn pack(intent: Intent) -> u8 {
    let code = |dir: Option<Dir>| dir.map_or(0, |dir| dir as u8 + 1);
    code(intent.dir)
        | code(intent.older) << 3
        | u8::from(intent.bomb) << 6
        | u8::from(intent.action) << 7
}

fn unpack(byte: u8) -> Intent {
    let dir = |code: u8| Dir::ALL.get(usize::from(code & 7).wrapping_sub(1)).copied();
    Intent { dir: dir(byte), older: dir(byte >> 3), bomb: byte & 64 != 0, action: byte & 128 != 0 }
}
