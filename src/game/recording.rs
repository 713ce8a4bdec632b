//! Recording a game's intents.

use super::{Game, History};
use crate::sim::{FPS, config::Config};

/// Would go up if the same config and intents gave other frames. A changed rule has a config field
/// of its own, so that they never do.
pub const RULES_VERSION: u32 = 1;

/// A game as its config and every seat's intents, so that changes to the bots cannot alter it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub(crate) config: Config,
    pub(crate) rules_version: u32,
    pub(crate) intents: History,
    /// A byte of [`Game::pulse`] after each step, which places a difference to the frame.
    pub(crate) pulses: Vec<u8>,
    /// The full hash after every [`Recording::HASH_EVERY`] steps.
    pub(crate) hashes: Vec<u64>,
    /// Whether the game has played frames that are not here.
    left_behind: bool,
}

impl Recording {
    pub(crate) const HASH_EVERY: u64 = 2 * FPS as u64;

    /// A recording of `game` from its start, the frames that it has already played included.
    ///
    /// Those are known for the first ten minutes, unless the game was changed through its field or
    /// restored to a snapshot from elsewhere. Otherwise the recording is not [whole](Self::is_whole).
    pub fn new(game: &Game) -> Self {
        let mut recording = Self::empty(game.config().clone(), RULES_VERSION);
        if game.steps() > 0 && recording.catch_up(game) != Some(game.hash()) {
            recording.truncate(0);
            recording.left_behind = true;
        }
        recording
    }

    pub(crate) fn empty(config: Config, rules_version: u32) -> Self {
        let intents = History::new(config.seats.len());
        let (pulses, hashes) = Default::default();
        Self { config, rules_version, intents, pulses, hashes, left_behind: false }
    }

    #[cfg(any(feature = "gui", feature = "online"))]
    pub(crate) fn of_config(config: Config) -> Self {
        Self::empty(config, RULES_VERSION)
    }

    /// The last full hash within the first `steps`, with the number of steps by then.
    #[cfg(any(feature = "gui", feature = "online"))]
    pub(crate) fn last_hash_by(&self, steps: u64) -> Option<(u64, u64)> {
        let count = steps / Self::HASH_EVERY;
        Some((count * Self::HASH_EVERY, *self.hashes.get(count.checked_sub(1)? as usize)?))
    }

    /// Plays the game's opening again while recording it, and returns the hash that it comes to.
    fn catch_up(&mut self, game: &Game) -> Option<u64> {
        let mut again = Game::without_bots(self.config.clone()).ok()?;
        while again.steps() < game.steps() {
            again.step_with(&game.opening.row(again.steps())?);
            again.drain_events();
            self.push(&again);
        }
        Some(again.hash())
    }

    /// Adds the frame that `game` has just played. Call it after every step.
    ///
    /// After a rollback, the frame replaces the old one and all that followed. The first call also
    /// adds the frames before it, such as those of [`Game::skip_intro`]. Later, a frame is left out
    /// if the one before was missed, as [`Game::advance`] may do, or if the config has changed. The
    /// recording is then not [whole](Self::is_whole).
    ///
    /// Only intents are kept. If the game is changed through its field, or restored to a state that
    /// these intents do not lead to, playback differs from that frame on.
    pub fn push(&mut self, game: &Game) {
        let Some(step) = game.steps().checked_sub(1) else { return };
        let is_next = step == self.steps();
        let is_other_game = (!is_next || self.left_behind) && *game.config() != self.config;
        if !is_next && !is_other_game && !self.left_behind && self.steps() == 0 {
            *self = Self::new(game);
            return;
        }
        if is_other_game || step > self.steps() {
            self.left_behind = true;
            return;
        }
        self.truncate(step);
        self.intents.push(game.intents());
        self.pulses.push(game.pulse());
        if self.steps().is_multiple_of(Self::HASH_EVERY) {
            self.hashes.push(game.hash());
        }
    }

    /// Cuts it back to its first `steps`, as for a game that has been restored to that point.
    pub fn truncate(&mut self, steps: u64) {
        let kept = steps.min(self.steps());
        self.left_behind &= steps > kept;
        self.intents.truncate(kept);
        self.pulses.truncate(kept as usize);
        self.hashes.truncate((kept / Self::HASH_EVERY) as usize);
    }

    /// False if it missed a frame, and so stops before the game did. Its file counts as cut off.
    pub fn is_whole(&self) -> bool {
        !self.left_behind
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

impl Game {
    /// A one-byte digest of where actors stand and what is on the field: cheap enough for every frame.
    pub(super) fn pulse(&self) -> u8 {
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
