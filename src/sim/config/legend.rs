//! What a map's characters mean.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::grid::{Dir, Mark};

/// The characters that a file gives a meaning, besides those that every map has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Legend(pub(super) IndexMap<String, Meaning>);

/// What one character stands for: any of a floor, a block, and things. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Meaning {
    /// What lies underneath. Default: plain ground.
    pub floor: Option<FloorKind>,
    /// The way that a belt runs or an arrow points.
    pub dir: Option<Dir>,
    /// A belt's speed, in tiles a second. Default: 2.
    pub speed: Option<f64>,
    /// Warps with the same link, or with none, lead to each other.
    pub link: Option<Id>,
    /// How long a warp takes (0.4), or the flight from a trampoline or a mortar (0.8).
    pub seconds: Option<f64>,
    /// How many tiles a trampoline throws. Default: 3.
    pub distance: Option<u8>,
    /// How long a mortar holds a bomb. Default: 1.5.
    pub wait: Option<f64>,
    /// The block that stands on it.
    pub block: Option<BlockKind>,
    /// The time into the round at which its hard block becomes floor.
    pub opens: Option<f64>,
    /// The time into the round at which it is crushed.
    pub closes: Option<f64>,
    /// How long after burning its soft block comes back. Default: the file's `regrow`.
    pub regrow: Option<f64>,
    /// An item, on the floor or under the block.
    pub item: Option<Id>,
    /// A monster, which is there from the start or once the block is gone.
    pub monster: Option<Id>,
    /// The range of an ownerless bomb, lit when play starts or the block is gone.
    pub bomb: Option<u8>,
    /// The starts that share the tile.
    pub start: Vec<u8>,
}

/// A floor, as a legend names it. See [`Floor`](crate::sim::Floor).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FloorKind {
    Plain,
    Belt,
    Arrow,
    Ice,
    Warp,
    Trampoline,
    Hole,
    Void,
    Mortar,
}

/// A block, as a legend names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlockKind {
    /// As `%`.
    Soft,
    /// As `#`.
    Hard,
    /// As `?`.
    Maybe,
}

/// The characters that have a meaning unless a legend gives them another.
const PREDEFINED: [(char, FloorKind, Option<Dir>); 14] = [
    ('^', FloorKind::Belt, Some(Dir::Up)),
    ('v', FloorKind::Belt, Some(Dir::Down)),
    ('<', FloorKind::Belt, Some(Dir::Left)),
    ('>', FloorKind::Belt, Some(Dir::Right)),
    ('u', FloorKind::Arrow, Some(Dir::Up)),
    ('d', FloorKind::Arrow, Some(Dir::Down)),
    ('l', FloorKind::Arrow, Some(Dir::Left)),
    ('r', FloorKind::Arrow, Some(Dir::Right)),
    ('~', FloorKind::Ice, None),
    ('@', FloorKind::Warp, None),
    ('*', FloorKind::Trampoline, None),
    ('O', FloorKind::Hole, None),
    ('_', FloorKind::Void, None),
    ('M', FloorKind::Mortar, None),
];

impl Legend {
    /// Gives `character` a meaning, in place of any that it had in this legend.
    pub fn set(&mut self, character: char, meaning: Meaning) {
        self.0.insert(character.into(), meaning);
    }

    /// What `character` stands for: by this legend, as a predefined one, or as on every map.
    ///
    /// `e`, `D` and `P` mean more than this can say: see [`Mark::from_char`].
    pub fn meaning(&self, character: char) -> Option<Meaning> {
        if let Some(mark) = Mark::from_char(character) {
            return Some(Meaning::of_mark(mark));
        }
        self.0.get(&String::from(character)).cloned().or_else(|| {
            let &(_, floor, dir) = PREDEFINED.iter().find(|(known, ..)| *known == character)?;
            Some(Meaning { floor: Some(floor), dir, ..Meaning::default() })
        })
    }

    /// Its own characters with their meanings, in the order they were written.
    pub fn iter(&self) -> impl Iterator<Item = (char, &Meaning)> {
        self.0.iter().filter_map(|(key, meaning)| Some((key.parse().ok()?, meaning)))
    }

    /// Its own characters, and then the predefined ones that it leaves alone.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let predefined = PREDEFINED.into_iter().map(|(character, ..)| character);
        let left = predefined.filter(|&character| !self.0.contains_key(&String::from(character)));
        self.iter().map(|(character, _)| character).chain(left)
    }

    /// This legend with another laid over it, as a stage's is over its campaign's.
    pub fn under(&self, over: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(over.0.clone()).collect())
    }
}

impl Meaning {
    fn of_mark(mark: Mark) -> Self {
        let block = match mark {
            Mark::Hard => Some(BlockKind::Hard),
            Mark::Soft | Mark::Exit | Mark::PowerUp => Some(BlockKind::Soft),
            Mark::Maybe => Some(BlockKind::Maybe),
            _ => None,
        };
        let start = if let Mark::Start(number) = mark { vec![number] } else { Vec::new() };
        Self { block, start, ..Self::default() }
    }
}

/// In words, such as `belt right, 4 tiles a second, soft block, item kick`.
impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let word = |name: &dyn fmt::Debug| format!("{name:?}").to_lowercase();
        let dir = self.dir.map(|dir| format!(" {}", word(&dir))).unwrap_or_default();
        let starts: Vec<String> = self.start.iter().map(u8::to_string).collect();
        let parts = [
            self.floor.map(|floor| word(&floor) + &dir),
            self.speed.map(|speed| format!("{speed} tiles a second")),
            self.link.as_ref().map(|link| format!("link {link}")),
            self.distance.map(|tiles| format!("throws {tiles}")),
            self.wait.map(|seconds| format!("waits {seconds} s")),
            self.seconds.map(|seconds| format!("takes {seconds} s")),
            self.block.map(|block| match block {
                BlockKind::Maybe => "perhaps a soft block".into(),
                block => format!("{} block", word(&block)),
            }),
            self.opens.map(|seconds| format!("opens at {seconds} s")),
            self.closes.map(|seconds| format!("closes at {seconds} s")),
            self.regrow.map(|seconds| format!("regrows after {seconds} s")),
            self.item.as_ref().map(|item| format!("item {item}")),
            self.monster.as_ref().map(|monster| format!("monster {monster}")),
            self.bomb.map(|range| format!("bomb of range {range}")),
            (!starts.is_empty()).then(|| format!("start {}", starts.join(" and "))),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { f.pad("floor") } else { f.pad(&parts.join(", ")) }
    }
}
