//! All that happened in a game, and its file. `docs/arena.md` gives the format.

use std::{
    fmt, fs,
    io::{self, Read},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{Action, Board};
use crate::{
    level::text::printable,
    store::{CONTEST_MAGIC as MAGIC, OutputKind},
};

const FORMAT_VERSION: u8 = 1;
/// Well above the longest game with the longest logs. It keeps a hostile file from filling the memory.
const MAX_BYTES: u64 = 256 << 20;

/// What came of asking a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    Act(Action),
    /// The start of a line that names no action.
    Invalid(String),
    Timeout,
    /// The timeout that loses the game.
    Forfeit,
    /// The program is no longer running: this is how it ended.
    Ended(String),
}

/// One living seat's part in a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reply {
    /// False if the bot was not sent this turn's state.
    pub sent: bool,
    pub answer: Answer,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub seed: u64,
    /// Each seat's bot, as the user named it.
    pub bots: Vec<String>,
    pub max_turns: u32,
    pub start: Board,
    /// By tick, then by seat. A fallen seat has `None`.
    pub turns: Vec<Vec<Option<Reply>>>,
    /// By seat, what each bot logged after its last turn.
    pub last_words: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RecordError {
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    #[error("this game is format {0}, and Blastgrid reads up to {FORMAT_VERSION}: update it")]
    Newer(u8),
    #[error("the recorded game is cut off or damaged")]
    Damaged,
}

impl Reply {
    pub(super) fn of(answer: Answer) -> Self {
        Self { sent: true, answer, log: String::new() }
    }

    pub fn action(&self) -> Action {
        if let Answer::Act(action) = self.answer { action } else { Action::Pass }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Act(action) => write!(f, "{action}"),
            Self::Invalid(line) => write!(f, "invalid: {line:?}"),
            Self::Timeout => write!(f, "timeout"),
            Self::Forfeit => write!(f, "timeout: it forfeits"),
            Self::Ended(how) => write!(f, "none: it {}", printable(how)),
        }
    }
}

impl Board {
    /// Plays a turn of a game between programs, where too many timeouts are fatal.
    pub(crate) fn play(&mut self, replies: &[Option<Reply>]) {
        let action = |reply: &Option<Reply>| reply.as_ref().map_or(Action::Pass, Reply::action);
        self.step(&replies.iter().map(action).collect::<Vec<_>>());
        for (seat, reply) in replies.iter().enumerate() {
            if reply.as_ref().is_some_and(|reply| reply.answer == Answer::Forfeit) {
                self.eliminate(seat);
            }
        }
    }

    pub(super) fn is_over(&self, max_turns: u32) -> bool {
        self.survivors().count() < 2 || self.tick() >= max_turns
    }
}

impl Record {
    /// The board at each tick, and the one that the game ended on.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut turns = self.turns.iter();
        std::iter::successors(Some(self.start.clone()), move |board| {
            let mut next = board.clone();
            next.play(turns.next()?);
            Some(next)
        })
    }

    /// A seat's replies, from tick 0 until it fell.
    pub fn replies(&self, seat: usize) -> impl Iterator<Item = &Reply> {
        self.turns.iter().map_while(move |turn| turn[seat].as_ref())
    }

    /// Whether the rules, given these replies, fell the same seats and end on the same turn.
    fn follows_the_rules(&self) -> bool {
        self.boards().enumerate().all(|(tick, board)| match self.turns.get(tick) {
            None => board.is_over(self.max_turns),
            Some(turn) => {
                !board.is_over(self.max_turns)
                    && turn.iter().map(Option::is_some).eq(board.players().iter().map(|p| p.alive))
            }
        })
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        let head = [MAGIC, &[FORMAT_VERSION]].concat();
        let mut packer = io::BufWriter::new(GzEncoder::new(head, Compression::default()));
        serde_json::to_writer(&mut packer, self)?;
        OutputKind::REPLAY.write(path, &packer.into_inner()?.finish()?)
    }

    /// `None` if the file is something else, such as a replay of the real-time game.
    pub fn load(path: &Path) -> Result<Option<Self>, RecordError> {
        // Opening a named pipe would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Ok(None);
        }
        let (mut file, mut head) = (fs::File::open(path)?, Vec::new());
        file.by_ref().take(MAGIC.len() as u64 + 1).read_to_end(&mut head)?;
        match head.strip_prefix(MAGIC) {
            None => return Ok(None),
            Some(&[version]) if version > FORMAT_VERSION => {
                return Err(RecordError::Newer(version));
            }
            Some(_) => {}
        }
        let body = io::BufReader::new(GzDecoder::new(file).take(MAX_BYTES));
        let record = serde_json::from_reader(body).ok().filter(Self::is_sound);
        record.map(Some).ok_or(RecordError::Damaged)
    }

    fn is_sound(&self) -> bool {
        let mut lengths =
            self.turns.iter().map(Vec::len).chain([self.bots.len(), self.last_words.len()]);
        self.start.is_sound()
            && lengths.all(|length| length == self.start.players().len())
            && self.follows_the_rules()
    }
}
