//! A cup: matches on a list of arenas, played for points.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{
    Document, FORMAT_VERSION, Level, Report,
    catalog::{Kind, Source},
    limits::shown_name,
    pack::Section,
    shipped_cups, shipped_document,
    text::printable,
};
use crate::sim::config::{Checker, Goal, SEAT_LIMIT};

/// More than an evening holds.
const MOST_MATCHES: usize = 50;
/// For a place in one match.
const MOST_POINTS: u32 = 99;

/// A cup's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CupFile {
    pub version: u32,
    pub name: String,
    pub description: String,
    /// For first place in a match, second, and so on. Later places get none.
    pub points: Vec<u32>,
    pub matches: Vec<CupMatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CupMatch {
    /// An arena's name, or its path from the cup's folder.
    pub arena: String,
    /// Default: the arena's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// Round wins that take the match. Default: 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<u32>,
    /// A round's clock, in seconds. Default: the arena's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
}

impl Default for CupFile {
    fn default() -> Self {
        let (name, description, matches) = Default::default();
        Self { version: FORMAT_VERSION, name, description, points: vec![5, 3, 2, 1], matches }
    }
}

/// A cup, with its arenas loaded.
#[derive(Clone, Debug)]
pub(crate) struct Cup {
    pub file: CupFile,
    /// One for each match, with the cup's goal, wins and clock laid over it.
    pub arenas: Vec<(Source, Level)>,
}

impl Cup {
    /// The shipped cups, then the user's, then those of the installed packs.
    pub fn all(data: Option<&Path>) -> Vec<Source> {
        let shipped = shipped_cups().into_iter().map(Source::Shipped);
        let own = Source::own(Section::Cups, data);
        shipped.chain(own).chain(Source::in_packs(Section::Cups, data)).collect()
    }

    /// `PACK/NAME` or a path, else the name of a cup.
    pub fn find(name: &Path, data: Option<&Path>) -> Result<Source, Report> {
        let by_name = || Source::first_named(Self::all(data), Section::Cups, name);
        Source::at(Section::Cups, name, data)?.map_or_else(by_name, Ok)
    }

    pub fn load(source: &Source, data: Option<&Path>) -> Result<Self, Report> {
        match source {
            // No arena of the user's may stand in for one of ours.
            Source::Shipped(name) => {
                let document = shipped_document(&format!("{}/{name}", Section::Cups.folder()));
                Self::decode(&document.expect("its name came from the folder"), None)
            }
            Source::File(path) => Self::decode(&Document::read(path)?, data),
        }
    }

    /// The user's arenas are looked for under `data`.
    pub fn decode(document: &Document, data: Option<&Path>) -> Result<Self, Report> {
        let path = Path::new(&document.file);
        let mut arenas = Vec::new();
        let mut file = document.decode(|file: &CupFile, checker| {
            file.check_lengths(checker);
            for (index, entry) in file.matches.iter().enumerate().take(MOST_MATCHES) {
                let field = format!("matches[{index}]");
                arenas
                    .extend(checker.within(&field, |checker| entry.load(document, data, checker)));
            }
        })?;
        if file.name.trim().is_empty() {
            file.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        file.name = shown_name(&file.name);
        file.description = printable(&file.description);
        Ok(Self { file, arenas })
    }
}

/// A cup that is being played, without its arenas: all that a guest needs of it.
#[cfg(any(feature = "gui", feature = "online"))]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub name: String,
    /// By place.
    pub points: Vec<u32>,
    /// Each one's arena, goal and wins.
    pub matches: Vec<(String, Goal, u32)>,
    /// The match that is on, from 0.
    pub index: usize,
    /// Each seat's points from the matches before it.
    pub earlier: Vec<u32>,
}

#[cfg(any(feature = "gui", feature = "online"))]
impl Standing {
    #[cfg(feature = "gui")]
    pub fn at_the_start(cup: &Cup) -> Self {
        let entry = |(_, level): &(Source, Level)| {
            level.config.battle().map(|battle| (level.name.clone(), battle.goal, battle.wins))
        };
        let (name, points) = (cup.file.name.clone(), cup.file.points.clone());
        let matches = cup.arenas.iter().filter_map(entry).collect();
        Self { name, points, matches, index: 0, earlier: Vec::new() }
    }

    #[cfg(feature = "gui")]
    pub fn is_last_match(&self) -> bool {
        self.index + 1 == self.matches.len()
    }

    /// Whether a cup's file could have led to it.
    pub fn is_valid(&self) -> bool {
        let names = self.matches.iter().map(|(name, ..)| name).chain([&self.name]);
        let fit = |points: &[u32], most| {
            points.len() <= SEAT_LIMIT && points.iter().all(|&points| points <= most)
        };
        (self.index..MOST_MATCHES).contains(&self.matches.len().wrapping_sub(1))
            && fit(&self.points, MOST_POINTS)
            && fit(&self.earlier, MOST_POINTS * MOST_MATCHES as u32)
            && names.into_iter().all(|name| name.chars().count() <= super::limits::LONGEST_NAME)
    }
}

impl CupFile {
    fn check_lengths(&self, checker: &mut Checker) {
        if !(1..=MOST_MATCHES).contains(&self.matches.len()) {
            let count = self.matches.len();
            checker.fail("matches", format!("a cup has 1 to {MOST_MATCHES} matches, not {count}"));
        }
        if !(1..=SEAT_LIMIT).contains(&self.points.len()) {
            checker.fail("points", format!("give the points of 1 to {SEAT_LIMIT} places"));
        }
        for (index, &points) in self.points.iter().enumerate().take(SEAT_LIMIT) {
            checker.whole(&format!("points[{index}]"), points, 0, MOST_POINTS);
        }
    }
}

impl CupMatch {
    /// A pack's cup has the pack's arenas and the shipped ones, and no others.
    fn find(&self, cup: &Document, data: Option<&Path>) -> Result<Source, Report> {
        let (name, path) = (Path::new(&self.arena), Path::new(&cup.file));
        let is_path = name.extension().is_some() || self.arena.contains(['/', '\\']);
        match (&cup.pack, is_path) {
            (None, true) => Ok(Source::File(path.parent().unwrap_or(Path::new("")).join(name))),
            (None, false) => Source::named(Kind::Arena, name, data),
            (Some(pack), true) => pack.follow(path, &self.arena).map(Source::File),
            (Some(pack), false) => {
                let own = pack.levels(Section::Arenas)?.into_iter().map(Source::File);
                let shipped = Kind::Arena.shipped().into_iter().map(Source::Shipped);
                Source::first_named(own.chain(shipped).collect(), Section::Arenas, name)
            }
        }
    }

    fn load(
        &self,
        cup: &Document,
        data: Option<&Path>,
        checker: &mut Checker,
    ) -> Option<(Source, Level)> {
        let found = self.find(cup, data);
        let loaded = found.and_then(|source| Ok((source.load(Kind::Arena)?, source)));
        let (mut level, source) = loaded
            .map_err(|report| checker.fail("arena", report.brief().next().unwrap_or_default()))
            .ok()?;
        let mut config = level.config.clone();
        let battle = config.battle_mut()?;
        level.set_goal(battle, self.goal.unwrap_or(battle.goal));
        battle.wins = self.wins.unwrap_or(1);
        battle.time = self.time.unwrap_or(battle.time);
        // The arena was valid by itself, so whatever is wrong now is this entry's doing.
        for problem in config.validate().err().into_iter().flat_map(|error| error.problems) {
            let field = ["wins", "time"].into_iter().find(|&field| field == problem.field);
            checker.fail(field.unwrap_or("goal"), problem.message);
        }
        level.config = config;
        Some((source, level))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(text: &str) -> Result<Cup, Report> {
        Cup::decode(&Document::parse("cup.ron", text)?, None)
    }

    #[test]
    fn a_version_1_cup_opens_whole() {
        let Cup { file, arenas } = decode(include_str!("../../tests/fixtures/cup-v1.ron")).unwrap();
        assert_eq!((file.name.as_str(), file.points), ("Friday", vec![7, 4, 1]));
        let [first, second] = [0, 1].map(|nth| arenas[nth].1.config.battle().unwrap());
        assert_eq!((first.goal, first.wins), (Goal::Survival, 2));
        assert_eq!((second.goal, second.wins, second.time), (Goal::Paint, 1, 90.0));
    }

    #[test]
    fn a_bad_cup_is_refused_with_its_cause() {
        for (text, cause) in [
            ("(matches: [])", "1 to 50 matches"),
            (r#"(matches: [(arena: "clasic")])"#, "did you mean `classic`"),
            (r#"(points: [], matches: [(arena: "classic")])"#, "1 to 16 places"),
        ] {
            let report = decode(text).unwrap_err();
            assert!(report.brief().any(|line| line.contains(cause)), "{text}");
        }
    }
}
