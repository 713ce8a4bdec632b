//! The replay file. `docs/replays.md` gives the format.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    game::Recording,
    level::{Level, Styling, Theme},
    sim::config::{Config, ConfigError},
};

const MAGIC: &[u8] = b"BLASTGRID REPLAY\n";
const FORMAT_VERSION: u8 = 2;

/// Days of play. The limit keeps a hostile file from filling the memory.
const MAX_BYTES: u64 = 128 << 20;

/// A recording, with what it takes to show it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// The level's name.
    pub title: String,
    /// The theme of each of the game's arenas. Empty for the default.
    pub themes: Vec<Theme>,
    /// The game.
    pub recording: Recording,
    /// False if the file was cut off or damaged, and the recording is what came before that.
    pub whole: bool,
    pub(crate) styling: Styling,
}

/// Why a file is not a replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    #[error("this is not a Blastgrid replay")]
    NotAReplay,
    #[error(
        "this replay is format {0}, and this game reads up to {FORMAT_VERSION}: update Blastgrid"
    )]
    Newer(u8),
    #[error("the replay is cut off or damaged before its first frame")]
    Header(#[source] serde_json::Error),
    #[error("the replay's config is not valid: {0}")]
    Config(#[from] ConfigError),
}

#[derive(Serialize, Deserialize)]
struct Header {
    rules: u32,
    title: String,
    themes: Vec<Theme>,
    #[serde(default, skip_serializing_if = "Styling::is_plain")]
    styling: Styling,
    config: Config,
}

impl Replay {
    /// A replay with the default theme.
    pub fn new(title: impl Into<String>, recording: Recording) -> Self {
        let (themes, styling) = Default::default();
        Self { title: title.into(), themes, styling, whole: recording.is_whole(), recording }
    }

    /// One with the name and the looks of `level`.
    pub(crate) fn of_level(level: &Level, recording: Recording) -> Self {
        let (themes, styling) = (level.theme.into_iter().collect(), level.styling.clone());
        Self { themes, styling, ..Self::new(&level.name, recording) }
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err(ReplayError::NotAReplay);
        }
        Self::from_bytes(&fs::read(path)?)
    }

    /// Writes a file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        super::write_atomically(path.as_ref(), &self.to_bytes())
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Recording { config, rules_version, intents, pulses, hashes, .. } = &self.recording;
        let (title, themes, styling) =
            (self.title.clone(), self.themes.clone(), self.styling.clone());
        let header =
            Header { rules: *rules_version, title, themes, styling, config: config.clone() };
        let mut body = serde_json::to_vec(&header).expect("a header is plain data");
        body.push(b'\n');
        let (block, seats) = (Recording::HASH_EVERY as usize, config.seats.len());
        for (index, (pulses, intents)) in
            pulses.chunks(block).zip(intents.packed.chunks(block * seats.max(1))).enumerate()
        {
            body.push(pulses.len() as u8);
            // Seat by seat and byte by byte, as those repeat and so compress.
            for seat in 0..seats {
                let own = || intents[seat..].iter().step_by(seats).map(|bits| bits.to_le_bytes());
                body.extend(own().map(|[low, _]| low));
                body.extend(own().map(|[_, high]| high));
            }
            body.extend(pulses);
            body.extend(hashes.get(index).into_iter().flat_map(|hash| hash.to_le_bytes()));
        }
        if self.recording.is_whole() {
            body.push(0);
        }
        let mut packer =
            GzEncoder::new([MAGIC, &[FORMAT_VERSION]].concat(), Compression::default());
        packer.write_all(&body).and_then(|()| packer.finish()).expect("writing to memory succeeds")
    }

    /// Reads a file's bytes, as far as they go.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let replay = Self::read_unchecked(bytes, MAX_BYTES, usize::MAX)?;
        replay.recording.config.validate()?;
        Ok(replay)
    }

    /// The same within limits for all of it and for its header, and with the config not validated.
    pub(crate) fn read_unchecked(
        bytes: &[u8],
        most_bytes: u64,
        most_in_header: usize,
    ) -> Result<Self, ReplayError> {
        let (&version, packed) = bytes
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first)
            .ok_or(ReplayError::NotAReplay)?;
        if version > FORMAT_VERSION {
            return Err(ReplayError::Newer(version));
        }
        let mut body = Vec::new();
        let unpacked = GzDecoder::new(packed).take(most_bytes).read_to_end(&mut body).is_ok();
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let header = parts.next().unwrap_or_default();
        let header = serde_json::from_slice(&header[..header.len().min(most_in_header)]);
        let Header { rules, title, themes, styling, config } =
            header.map_err(ReplayError::Header)?;
        let mut recording = Recording::empty(config, rules);
        let blocks = parts.next().unwrap_or_default();
        let ended = read_blocks(blocks, version, &mut recording).is_some();
        Ok(Self { title, themes, styling, recording, whole: unpacked && ended })
    }
}

/// `None` if the blocks stop short of their end mark.
fn read_blocks(mut bytes: &[u8], version: u8, recording: &mut Recording) -> Option<()> {
    let seats = recording.config.seats.len();
    // Format 1 has only the low byte of each intent.
    let width = if version < 2 { 1 } else { 2 };
    loop {
        let steps = usize::from(*bytes.split_off_first()?);
        if steps == 0 {
            return Some(());
        }
        let columns = bytes.split_off(..steps * width * seats)?;
        let pulses = bytes.split_off(..steps)?;
        for step in 0..steps {
            let bits =
                |own: &[u8]| u16::from_le_bytes([own[step], *own.get(steps + step).unwrap_or(&0)]);
            recording.intents.packed.extend(columns.chunks(steps * width).map(bits));
        }
        recording.pulses.extend(pulses);
        if steps as u64 == Recording::HASH_EVERY {
            recording.hashes.push(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?));
        }
    }
}
