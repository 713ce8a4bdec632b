//! The usual mistakes of a first bot, and what to say about them.

use std::fmt;

/// What a bot was seen to do.
#[derive(Default)]
pub(super) struct Habits {
    /// Whether any line came, in time or not.
    pub has_answered: bool,
    pub has_timed_out: bool,
    pub leaves_states_unread: bool,
    /// Its first answer that was no action.
    pub invalid: Option<String>,
    /// Its first line beyond the one that it owed.
    pub surplus: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Hint {
    Flush,
    Stdout(String),
    Read,
}

impl Habits {
    pub fn hints(&self) -> impl Iterator<Item = Hint> {
        let hints = [
            (self.has_timed_out && !self.has_answered).then_some(Hint::Flush),
            self.invalid.clone().or(self.surplus.clone()).map(Hint::Stdout),
            self.leaves_states_unread.then_some(Hint::Read),
        ];
        hints.into_iter().flatten()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flush => write!(
                f,
                "no answer ever came. End each one with a newline and flush stdout: \
                 `STDOUT.flush` in Ruby, `print(action, flush=True)` in Python"
            ),
            // Quoted as Rust would, which shows invisible characters.
            Self::Stdout(line) => write!(
                f,
                "it printed {line:?}. Stdout takes one line a turn: move up, move down, move left, \
                 move right, bomb or pass. Write logs to stderr"
            ),
            Self::Read => write!(f, "it answers without reading: read a line of stdin each turn"),
        }
    }
}
