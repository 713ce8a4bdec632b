//! Collects a config's problems while converting its numbers, so that one run reports them all.

use std::fmt::{self, Display};

use indexmap::IndexMap;

use super::{Config, Counts, Id, LegendSpec, synonyms::our_name};
use crate::{
    grid::{Chance, MapError, Template},
    sim::units::{FPS, frames, units_per_frame},
};

/// The most monsters that a stage or round may start with.
pub(super) const MAX_MONSTERS: u32 = 1000;

/// The most kinds of item, or of monster: a file's own 200, and room for the shipped ones.
const MAX_KINDS: usize = 300;

/// One thing wrong with a config.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The field, as a file would write it: `bombs.fuse`, `stages[2].monsters.ballom`.
    pub field: String,
    /// The character at fault, from 0, where the field is a map row.
    pub column: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// What might fix it.
    pub help: Option<String>,
}

impl Problem {
    pub(crate) fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { field: field.into(), column: None, message: message.into(), help: None }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Why a config cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
#[non_exhaustive]
pub struct ConfigError {
    /// At least one problem.
    pub problems: Vec<Problem>,
}

/// Each method returns a usable value even for bad input, so that checking can go on.
#[derive(Default)]
pub(crate) struct Checker {
    prefix: String,
    problems: Vec<Problem>,
}

impl Checker {
    /// Finding the closest name is slow, and past this many problems nobody reads it.
    pub const MOST_SUGGESTIONS: usize = 500;

    pub fn finish<T>(self, value: T) -> Result<T, ConfigError> {
        if self.problems.is_empty() {
            Ok(value)
        } else {
            Err(ConfigError { problems: self.problems })
        }
    }

    pub fn within<T>(&mut self, field: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prefix.len();
        self.prefix = format!("{}{field}.", self.prefix);
        let value = check(self);
        self.prefix.truncate(outer);
        value
    }

    /// As [`Self::within`], for a changed copy of fields that are checked already. A mistake that
    /// it only inherits is not told again.
    pub fn within_copy<T>(&mut self, field: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = Self::default();
        let value = check(&mut copy);
        for problem in copy.problems {
            if !self.problems.iter().take(Self::MOST_SUGGESTIONS).any(|told| *told == problem) {
                let field = format!("{}{field}.{}", self.prefix, problem.field);
                self.problems.push(Problem { field, ..problem });
            }
        }
        value
    }

    pub fn has_problems(&self) -> bool {
        !self.problems.is_empty()
    }

    /// A name for players to read, if one is given.
    pub fn line(&mut self, field: &str, text: Option<&str>) {
        self.readable(field, text, char::is_control);
    }

    /// The same for a text that may have several lines.
    pub fn paragraphs(&mut self, field: &str, text: Option<&str>) {
        self.readable(field, text, |ch| ch.is_control() && ch != '\n');
    }

    fn readable(&mut self, field: &str, text: Option<&str>, is_unfit: fn(char) -> bool) {
        let Some(text) = text else { return };
        if let Some(unfit) = text.chars().find(|&ch| is_unfit(ch)) {
            self.fail(field, format!("the game cannot show the control character {unfit:?}"))
                .help = Some("type a space instead".into());
        } else if text.trim().is_empty() {
            self.fail(field, "this text is empty").help = Some("leave the field out".into());
        }
    }

    pub fn fail(&mut self, field: &str, message: impl Into<String>) -> &mut Problem {
        self.problems.push_mut(Problem::new(format!("{}{field}", self.prefix), message))
    }

    pub fn whole<T: PartialOrd + Display>(&mut self, field: &str, value: T, min: T, max: T) -> T {
        self.bounded(field, value, min, max, "")
    }

    pub fn number(&mut self, field: &str, value: f64, min: f64, max: f64) -> f64 {
        self.bounded(field, value, min, max, "")
    }

    /// Seconds from 0 to `max`, as frames.
    pub fn pause(&mut self, field: &str, seconds: f64, max: f64) -> u32 {
        frames(self.bounded(field, seconds, 0.0, max, " seconds"))
    }

    /// Seconds from one frame to `max`, as frames.
    pub fn duration(&mut self, field: &str, seconds: f64, max: f64) -> u32 {
        frames(self.bounded(field, seconds, 0.6 / f64::from(FPS), max, " seconds")).max(1)
    }

    /// Tiles a second, as units a frame. The limit keeps a step under half a tile.
    pub fn speed(&mut self, field: &str, tiles: f64, min: f64) -> i32 {
        units_per_frame(self.bounded(field, tiles, min, 25.0, " tiles a second"))
    }

    pub fn chance(&mut self, field: &str, probability: f64) -> Chance {
        if (2.0..=100.0).contains(&probability) && probability.fract() == 0.0 {
            self.fail(field, format!("must be from 0 to 1, not {probability}")).help =
                Some(format!("for {probability}%, write {}", probability / 100.0));
            return Chance::default();
        }
        Chance::new(self.number(field, probability, 0.0, 1.0))
    }

    fn bounded<T: PartialOrd + Display>(
        &mut self,
        field: &str,
        value: T,
        min: T,
        max: T,
        unit: &str,
    ) -> T {
        if value >= min && value <= max {
            return value;
        }
        let mut shown = value.to_string();
        if shown.len() > 20 {
            shown = "a number of that size".into();
        }
        self.fail(field, format!("must be from {min} to {max}{unit}, not {shown}"));
        min
    }

    /// Checks a list of kinds, whose ids must be plain and differ.
    pub fn kinds<K, S>(
        &mut self,
        field: &str,
        kinds: &[K],
        id: impl Fn(&K) -> &Id,
        check: impl Fn(&K, &mut Self) -> S,
    ) -> Vec<S> {
        if kinds.len() > MAX_KINDS {
            self.fail(field, format!("a game has at most {MAX_KINDS} kinds, the shipped included"));
        }
        let check_one = |(index, kind)| {
            let name = id(kind);
            self.within(&format!("{field}.{name}"), |c| {
                let plain = name.as_str().chars().all(|ch| ch.is_alphanumeric() || ch == '-');
                if !plain || !(1..=32).contains(&name.as_str().chars().count()) {
                    c.fail("id", "an id is 1 to 32 letters, digits and dashes");
                } else if kinds[..index].iter().any(|earlier| id(earlier) == name) {
                    c.fail("id", format!("`{name}` is defined twice"));
                }
                check(kind, c)
            })
        };
        kinds.iter().enumerate().take(MAX_KINDS).map(check_one).collect()
    }

    /// The index of a monster kind.
    pub fn monster(&mut self, field: &str, id: &Id, config: &Config) -> u16 {
        self.find(field, "monster", id, config.monster_kinds.iter().map(|kind| &kind.id))
    }

    /// The index of an item kind.
    pub fn item(&mut self, field: &str, id: &Id, config: &Config) -> u16 {
        self.find(field, "item", id, config.item_kinds.iter().map(|kind| &kind.id))
    }

    /// Each kind's index and count.
    pub fn monsters(&mut self, counts: &Counts, config: &Config) -> Vec<(u16, u32)> {
        let before = self.problems.len();
        let check = |(id, count)| {
            let field = format!("monsters.{id}");
            (self.monster(&field, id, config), self.whole(&field, count, 0, MAX_MONSTERS))
        };
        let counts: Vec<_> = counts.iter().map(check).collect();
        let total: u32 = counts.iter().map(|&(_, count)| count).sum();
        if self.problems.len() == before && total > MAX_MONSTERS {
            self.fail("monsters", format!("{total} monsters, and the limit is {MAX_MONSTERS}"));
        }
        counts
    }

    /// One entry for each item to hide, as an index into the kinds.
    pub fn items(&mut self, counts: &Counts, config: &Config) -> Vec<u16> {
        let mut items = Vec::new();
        for (id, count) in counts.iter() {
            let field = format!("items.{id}");
            let kind = self.item(&field, id, config);
            if config
                .item_kinds
                .iter()
                .any(|kind| kind.id == *id && kind.effect == super::Effect::Exit)
            {
                self.fail(
                    &field,
                    if config.battle().is_some() {
                        "a battle has no exit"
                    } else {
                        "a stage has one exit"
                    },
                );
            }
            let count = self.whole(&field, count, 0, crate::grid::MAX_CELLS as u32);
            // An unknown id is an error already, and thousands of them must not fill the memory.
            if config.item_kinds.get(usize::from(kind)).is_some_and(|kind| kind.id == *id) {
                items.extend(std::iter::repeat_n(kind, count as usize));
            }
        }
        items
    }

    fn find<'a>(
        &mut self,
        field: &str,
        noun: &str,
        id: &Id,
        known: impl Iterator<Item = &'a Id> + Clone,
    ) -> u16 {
        let known = known.take(MAX_KINDS).map(Id::as_str);
        known.clone().position(|name| name == id.as_str()).unwrap_or_else(|| {
            let help = match self.problems.len() < Self::MOST_SUGGESTIONS {
                true => suggestion(id.as_str(), &known.collect::<Vec<_>>()),
                false => "check its spelling".into(),
            };
            self.fail(field, format!("there is no {noun} `{id}`")).help = Some(help);
            0
        }) as u16
    }

    /// Parses the map in `field`, which needs at least one start.
    pub fn map_in(
        &mut self,
        field: &str,
        rows: &[String],
        legend: &LegendSpec,
    ) -> Option<Template> {
        let marks = |found| legend.0.get(&found).map(|cell| (cell.mark, &cell.starts[..]));
        match Template::parse_with(rows, marks) {
            Ok(map) if !map.starts().is_empty() => return Some(map),
            Ok(_) => {
                self.fail(field, "the map has no start").help =
                    Some("mark where bombers begin with 1, 2, ...".into());
            }
            Err(errors) => self.map_errors(field, &errors),
        }
        None
    }

    /// A character that is wrong in many places is one mistake, told at the first.
    fn map_errors(&mut self, field: &str, errors: &[MapError]) {
        // Any more, and the rows are not a map at all.
        const MOST_CHARACTERS: usize = 30;
        let mut characters: IndexMap<char, (&MapError, usize)> = IndexMap::new();
        self.missing_starts(field, errors);
        for error in errors {
            match *error {
                MapError::MissingStart { .. } => {}
                MapError::Unknown { found, .. } | MapError::Repeated { found, .. } => {
                    characters.entry(found).or_insert((error, 0)).1 += 1
                }
                _ => self.map_error(field, error, error.to_string()),
            }
        }
        for (found, (error, count)) in characters.into_iter().take(MOST_CHARACTERS) {
            let message = match error {
                _ if count == 1 => error.to_string(),
                MapError::Repeated { .. } => format!("{found:?} is on the map {} times", count + 1),
                _ => format!("{error}, and is in {count} places"),
            };
            self.map_error(field, error, message);
        }
    }

    /// All the gaps in the starts' numbers are one mistake.
    fn missing_starts(&mut self, field: &str, errors: &[MapError]) {
        let gaps = errors.iter().filter_map(|error| match *error {
            MapError::MissingStart { missing, highest } => Some((error, missing, highest)),
            _ => None,
        });
        let Some((error, _, highest)) = gaps.clone().next() else { return };
        let numbers: Vec<String> = gaps.map(|(_, missing, _)| missing.to_string()).collect();
        let message = match &numbers[..] {
            [others @ .., last] if !others.is_empty() => format!(
                "starts {} and {last} are missing, though there is a start {highest}",
                others.join(", ")
            ),
            _ => error.to_string(),
        };
        self.map_error(field, error, message);
    }

    fn map_error(&mut self, field: &str, error: &MapError, message: String) {
        let (place, help) = match *error {
            MapError::Ragged { row, .. } => (Some((row, None)), "give every row the same width"),
            MapError::Unknown { row, col, found: '…' } => {
                (Some((row, Some(col))), "an editor has joined three dots: type ... again")
            }
            MapError::Unknown { row, col, found } if found.is_whitespace() => {
                (Some((row, Some(col))), "it only looks like a space: type . for floor")
            }
            MapError::Unknown { row, col, .. } => (
                Some((row, Some(col))),
                "use # hard, % soft, . floor, ? maybe soft, x clear, 1-9 starts, e monster, \
                 D exit, P power-up or a floor of ^v<> udlr ~@*O_M; or define it in `legend`",
            ),
            MapError::Repeated { row, col, found: 'P' } => (
                Some((row, Some(col))),
                "P hides a stage's one power-up; players start at 1 to 9, and % is a soft block",
            ),
            MapError::Repeated { row, col, .. } => (Some((row, Some(col))), "keep one of them"),
            MapError::StartTaken { row, col, .. } => {
                (Some((row, Some(col))), "give one of them another number")
            }
            MapError::MissingStart { .. } => (None, "number the starts from 1, without gaps"),
            MapError::TooLarge { .. } => (None, "remove rows or columns"),
            MapError::Empty => (None, "write it as rows: map: [\"#####\", \"#1.2#\", \"#####\"]"),
        };
        let field = place.map_or(field.into(), |(row, _)| format!("{field}[{row}]"));
        let problem = self.fail(&field, message);
        problem.column = place.and_then(|(_, column)| column);
        problem.help = Some(help.into());
    }
}

/// "Did you mean" the closest of `known`, or the whole list where none is close.
pub(crate) fn suggestion(found: &str, known: &[&str]) -> String {
    if let Some(name) = our_name(found, known) {
        return format!("did you mean `{name}`?");
    }
    let found: String = found.to_lowercase().chars().take(64).collect();
    // What other games of this kind call two of our items.
    let found = match found.as_str() {
        "flame" | "flames" | "range" if known.contains(&"fire") => "fire".into(),
        "glove" if known.contains(&"throw") => "throw".into(),
        _ => found,
    };
    let scored = known.iter().map(|name| (strsim::jaro_winkler(&found, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.8 => format!("did you mean `{name}`?"),
        _ => format!("choose from: {}", some_of(known)),
    }
}

/// As many of `names` as a message has room for, and how many more there are.
fn some_of(names: &[&str]) -> String {
    let mut length = 0;
    let fits = |name: &&&str| {
        length += name.chars().count() + 2;
        length <= 290
    };
    let shown = names.iter().take_while(fits).count();
    match names.len() - shown {
        0 => names.join(", "),
        more => format!("{}, and {more} more", names[..shown].join(", ")),
    }
}
