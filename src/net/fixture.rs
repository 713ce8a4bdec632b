//! A game as it travels to the guests: a replay file, which is checked as any other is.

use serde::{Deserialize, Serialize};

use super::Trouble;
use crate::{
    game::{Game, Recording},
    level::{Level, cup::Standing, limits, text::printable},
    sim::config::Config,
    store::Replay,
};

/// What its replay may unpack to: over four hours with 16 bombers.
const MOST_UNPACKED: u64 = 32 << 20;
/// Of that, the config's share. It is several times a level file's limit, as JSON names every field.
const MOST_CONFIG: usize = 4 << 20;

/// A game that is on, or that the host has lined up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fixture {
    /// The config, its looks, and the frames so far.
    pub replay: Replay,
    /// A line for the lobby.
    pub about: String,
    pub cup: Option<Standing>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PackedFixture {
    pub replay: Vec<u8>,
    pub about: String,
    pub cup: Option<Standing>,
}

impl Fixture {
    /// A game of `config`, which was made from `level`.
    pub fn new(level: &Level, config: Config) -> Self {
        let replay = Replay::of_level(level, Recording::of_config(config));
        Self { replay, about: level.description.clone(), cup: None }
    }

    pub fn config(&self) -> &Config {
        self.replay.recording.config()
    }

    /// The game at its start, with no bots.
    pub(super) fn game(&self) -> Result<Game, Trouble> {
        Game::without_bots(self.config().clone()).map_err(unusable)
    }

    pub(super) fn pack(&self) -> PackedFixture {
        let about = self.about.chars().take(limits::LONGEST_DESCRIPTION).collect();
        PackedFixture { replay: self.replay.to_bytes(), about, cup: self.cup.clone() }
    }
}

impl PackedFixture {
    pub fn unpack(self) -> Result<Fixture, Trouble> {
        let Self { replay, about, cup } = self;
        let replay =
            Replay::read_unchecked(&replay, MOST_UNPACKED, MOST_CONFIG).map_err(unusable)?;
        if !replay.whole {
            return Err(Trouble::TooLarge);
        }
        limits::check_received(&replay.title, &about, replay.recording.config())
            .map_err(unusable)?;
        replay.recording.config().validate().map_err(unusable)?;
        if cup.as_ref().is_some_and(|cup| !cup.is_valid()) {
            return Err(unusable("its cup is not valid"));
        }
        Ok(Fixture { replay, about, cup })
    }
}

/// The cause may quote what the host sent, so it is cut short and made printable.
pub(super) fn unusable(cause: impl ToString) -> Trouble {
    Trouble::Unusable(printable(&String::from_iter(cause.to_string().chars().take(200))))
}
