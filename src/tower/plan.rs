//! A tower as its file describes it.

use std::path::Path;

use serde::Deserialize;

use super::{ability::Ability, direction::Compass, unit::Kind};
use crate::{
    grid::Cell,
    level::{self, Document, Report},
    sim::config::{Checker, suggestion},
};

const MOST_FLOORS: usize = 200;
const LONGEST_SIDE: u16 = 40;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Tower {
    /// Checked as the file is opened.
    #[serde(default, rename = "version")]
    _version: u32,
    /// Default: the file's name.
    #[serde(default)]
    pub name: String,
    pub floors: Vec<Floor>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Floor {
    #[serde(default)]
    pub story: String,
    #[serde(default)]
    pub tip: String,
    #[serde(default)]
    pub clue: String,
    pub size: (u16, u16),
    pub stairs: (u16, u16),
    #[serde(default)]
    pub time_bonus: u16,
    #[serde(default)]
    pub ace_score: Option<u16>,
    /// Those that are new on this floor.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    pub units: Vec<Placement>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Placement {
    pub kind: Kind,
    pub at: (u16, u16),
    #[serde(default)]
    pub facing: Compass,
    #[serde(default)]
    pub explodes_in: Option<u16>,
}

pub(super) fn cell((x, y): (u16, u16)) -> Cell {
    Cell::new(x.into(), y.into())
}

impl Tower {
    /// The shipped tower of this name, if there is one.
    pub fn shipped(name: &Path) -> Option<&'static str> {
        level::shipped_towers()
            .into_iter()
            .find(|shipped| name.as_os_str().eq_ignore_ascii_case(shipped))
    }

    /// The file of a shipped name, or else of a path.
    pub fn document(name: &Path) -> Result<Document, Report> {
        let shipped =
            Self::shipped(name).and_then(|name| level::shipped_document(&format!("towers/{name}")));
        match shipped {
            Some(document) => Ok(document),
            None if name.exists() || name.extension().is_some() => Document::read(name),
            None => {
                let name = name.to_string_lossy();
                let help = suggestion(&name, &level::shipped_towers());
                Err(Report::whole(&name, format!("there is no such tower or file; {help}")))
            }
        }
    }

    pub fn find(name: &Path) -> Result<Self, Report> {
        Self::decode(&Self::document(name)?)
    }

    pub fn decode(document: &Document) -> Result<Self, Report> {
        let mut tower: Self = document.decode(Self::check)?;
        if tower.name.trim().is_empty() {
            tower.name =
                Path::new(&document.file).file_stem().unwrap_or_default().to_string_lossy().into();
        }
        tower.name = level::shown_name(&tower.name);
        Ok(tower)
    }

    /// Floors count from 1.
    pub fn floor(&self, number: usize) -> &Floor {
        &self.floors[number - 1]
    }

    /// All that the floors up to `number` give.
    pub fn abilities(&self, number: usize) -> Vec<Ability> {
        let given = |ability: &Ability| {
            self.floors[..number].iter().any(|floor| floor.abilities.contains(ability))
        };
        Ability::all().filter(given).collect()
    }

    fn check(&self, c: &mut Checker) {
        if !(1..=MOST_FLOORS).contains(&self.floors.len()) {
            c.fail("floors", format!("a tower has 1 to {MOST_FLOORS} floors"));
        }
        for (index, floor) in self.floors.iter().enumerate().take(MOST_FLOORS) {
            c.within(&format!("floors[{index}]"), |c| floor.check(c, index == 0));
        }
    }
}

impl Floor {
    fn check(&self, c: &mut Checker, is_first: bool) {
        let (width, height) = self.size;
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            c.fail("size", format!("a floor's sides are 1 to {LONGEST_SIDE} spaces"));
            return;
        }
        let inside = |c: &mut Checker, field: &str, (x, y): (u16, u16)| {
            if x >= width || y >= height {
                let help = format!("spaces go from (0, 0) to ({}, {})", width - 1, height - 1);
                c.fail(field, format!("({x}, {y}) is outside the floor")).help = Some(help);
            }
        };
        inside(c, "stairs", self.stairs);
        self.ace_score.map(|ace| c.whole("ace_score", ace, 1, u16::MAX));
        if is_first && !self.abilities.contains(&Ability::Walk) {
            c.fail(
                "abilities",
                "the first floor must give \"walk!\", or nobody can reach its stairs",
            );
        }
        let warriors = self.units.iter().filter(|unit| unit.kind == Kind::Warrior).count();
        if warriors != 1 {
            c.fail("units", format!("a floor has one warrior, not {warriors}"));
        }
        // One more than there are spaces is enough to find two that share one.
        for (index, unit) in self.units.iter().enumerate().take(usize::from(width * height) + 1) {
            c.within(&format!("units[{index}]"), |c| {
                inside(c, "at", unit.at);
                if self.units[..index].iter().any(|earlier| earlier.at == unit.at) {
                    c.fail("at", "another unit is on this space");
                } else if unit.kind == Kind::Warrior && unit.at == self.stairs {
                    c.fail("at", "the warrior starts on the stairs");
                }
                unit.explodes_in.map(|turns| c.whole("explodes_in", turns, 1, u16::MAX));
            });
        }
    }
}
