//! The 20-letter passwords of the 1985 game, both ways.

use std::{fmt, str::FromStr};

use serde::Serialize;

use crate::sim::config::{Id, Loadout, Progress};

const LETTERS: &[u8; 16] = b"AOFKCPGELBHMJDNI";
const LENGTH: usize = 20;
const LAST_STAGE: u32 = 50;

// Where each fact sits among the code's 20 values.
const REMOTE: usize = 1;
const STAGE_LOW: usize = 2;
const RANGE: usize = 6;
const FLAMEPASS: usize = 8;
const BOMBS: usize = 10;
const SPEED: usize = 12;
const MARK_HIDDEN: usize = 16;
const STAGE_HIGH: usize = 17;
const WALLPASS: usize = 18;
/// The hundreds of the score, highest digit first.
const SCORE_DIGITS: [usize; 7] = [3, 13, 11, 7, 15, 5, 0];

/// What a password holds. Parse one with [`str::parse`]; its `Display` is the code.
///
/// ```
/// let password: blastgrid::sim::Password = "nmih-ppbp-cafh-abdp-cpch".parse()?;
/// assert_eq!((password.score, password.bombs), (3_591_500, 10));
/// # Ok::<(), blastgrid::sim::PasswordError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Password {
    pub stage: u32,
    pub score: u64,
    pub bombs: u8,
    pub range: u8,
    pub speed: bool,
    pub wallpass: bool,
    pub remote: bool,
    pub flamepass: bool,
    /// Whether blocks that hide something are marked.
    pub mark_hidden: bool,
}

/// Why a code is not a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PasswordError {
    #[error("a password has 20 letters, and this has {0}")]
    Length(usize),
    #[error("{0:?} is not a password letter: they run from A to P")]
    Letter(char),
    #[error("the password fails its check: a letter is wrong")]
    Check,
    #[error("the password names stage {0}, and stages run from 1 to 50")]
    Stage(u32),
    #[error("the password's score is not a decimal number")]
    Score,
}

impl Password {
    /// The password for a stage from 1 to 50. Score and powers are cut to what a code can hold.
    pub fn new(stage: u32, score: u64, loadout: &Loadout) -> Result<Self, PasswordError> {
        if !(1..=LAST_STAGE).contains(&stage) {
            return Err(PasswordError::Stage(stage));
        }
        Ok(Self {
            stage,
            score: (score / 100).min(9_999_999) * 100,
            bombs: loadout.bombs.clamp(1, 10),
            range: loadout.range.clamp(1, 5),
            speed: loadout.speed > 0,
            wallpass: loadout.wallpass,
            remote: loadout.remote,
            flamepass: loadout.flamepass,
            mark_hidden: false,
        })
    }

    /// Where it puts a campaign: its powers become items, so that a death takes the usual ones.
    pub fn progress(&self) -> Progress {
        let counts = [
            ("bomb", self.bombs.saturating_sub(1)),
            ("fire", self.range.saturating_sub(1)),
            ("speed", self.speed.into()),
            ("wallpass", self.wallpass.into()),
            ("remote", self.remote.into()),
            ("flamepass", self.flamepass.into()),
        ];
        let items =
            counts.iter().flat_map(|&(id, count)| vec![Id::from(id); count.into()]).collect();
        Progress { stage: self.stage, score: self.score, items, mark_hidden: self.mark_hidden }
    }
}

/// Fills in the four check values.
fn sealed(mut v: [u8; LENGTH]) -> [u8; LENGTH] {
    for check in [4, 9, 14] {
        v[check] = v[check - 4..check].iter().sum::<u8>() % 16;
    }
    v[19] = (v[15..19].iter().sum::<u8>() + 2 * (v[4] + v[9] + v[14])) % 16;
    v
}

impl FromStr for Password {
    type Err = PasswordError;

    fn from_str(code: &str) -> Result<Self, PasswordError> {
        let position = |ch: char| {
            let found =
                LETTERS.iter().position(|&letter| char::from(letter) == ch.to_ascii_uppercase());
            found.map(|index| index as u8).ok_or(PasswordError::Letter(ch))
        };
        let letters = code.chars().filter(|ch| !ch.is_whitespace() && *ch != '-').map(position);
        let letters: Vec<u8> = letters.collect::<Result<_, _>>()?;
        if letters.len() != LENGTH {
            return Err(PasswordError::Length(letters.len()));
        }
        let before = |i: usize| i.checked_sub(1).map_or(0, |i| letters[i]);
        let v: [u8; LENGTH] = std::array::from_fn(|i| (letters[i] + before(i) + 7) % 16);
        if v != sealed(v) {
            return Err(PasswordError::Check);
        }
        let stage = u32::from(16 * v[STAGE_HIGH] + v[STAGE_LOW]);
        if !(1..=LAST_STAGE).contains(&stage) {
            return Err(PasswordError::Stage(stage));
        }
        if SCORE_DIGITS.iter().any(|&place| v[place] > 9) {
            return Err(PasswordError::Score);
        }
        Ok(Self {
            stage,
            score: 100
                * SCORE_DIGITS.iter().fold(0, |score, &place| 10 * score + u64::from(v[place])),
            bombs: v[BOMBS] + 1,
            range: v[RANGE],
            speed: v[SPEED] != 0,
            wallpass: v[WALLPASS] != 0,
            remote: v[REMOTE] != 0,
            flamepass: v[FLAMEPASS] != 0,
            mark_hidden: v[MARK_HIDDEN] != 0,
        })
    }
}

impl fmt::Display for Password {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut v = [0; LENGTH];
        (v[STAGE_HIGH], v[STAGE_LOW]) = ((self.stage / 16 % 16) as u8, (self.stage % 16) as u8);
        (v[BOMBS], v[RANGE]) = (self.bombs.saturating_sub(1) % 16, self.range % 16);
        (v[SPEED], v[WALLPASS]) = (self.speed.into(), self.wallpass.into());
        (v[REMOTE], v[FLAMEPASS]) = (self.remote.into(), self.flamepass.into());
        v[MARK_HIDDEN] = self.mark_hidden.into();
        for (&place, power) in SCORE_DIGITS.iter().rev().zip(2..) {
            v[place] = (self.score / 10u64.pow(power) % 10) as u8;
        }
        let mut letter = 0;
        sealed(v).iter().try_for_each(|value| {
            letter = (value + 32 - 7 - letter) % 16;
            write!(f, "{}", char::from(LETTERS[usize::from(letter)]))
        })
    }
}
