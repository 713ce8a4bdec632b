//! A legend's validation, into floors, frames and indices.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
};

use serde::{Deserialize, Serialize};

use super::{BlockKind, Checker, Config, Effect, FloorKind, Id, Legend, Meaning, SEAT_LIMIT};
use crate::{
    grid::{Dir, MapError, Mark, Template},
    sim::{Floor, floor::Mover, mechanics::MECHANICS},
};

/// The most characters that one legend may define.
const MOST_CHARACTERS: usize = 500;

/// Every character of a legend, the predefined ones included.
#[derive(Clone, Debug, Default)]
pub(crate) struct LegendSpec(pub BTreeMap<char, CellSpec>);

/// A [`Meaning`] after validation.
#[derive(Clone, Debug)]
pub(crate) struct CellSpec {
    pub mark: Mark,
    pub starts: Vec<u8>,
    pub floor: Floor,
    pub contents: Contents,
    /// Frames since play began.
    pub opens: Option<u32>,
    pub closes: Option<u32>,
    pub regrow: Option<u32>,
}

/// The things that a legend puts on a tile. Kinds are indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub item: Option<u16>,
    pub monster: Option<u16>,
    /// Its range.
    pub bomb: Option<u8>,
}

/// A meaning, for the mechanic whose floor it names to read.
pub(crate) struct FloorOrder<'a> {
    pub kind: FloorKind,
    pub meaning: &'a Meaning,
    /// The number of its `link`.
    pub link: u16,
    pub seed: u64,
}

impl FloorOrder<'_> {
    /// The `dir` that belts and arrows need.
    pub fn dir(&self, c: &mut Checker) -> Dir {
        self.meaning.dir.unwrap_or_else(|| {
            c.fail("floor", "this floor needs a `dir`").help =
                Some("add dir: up, down, left or right".into());
            Dir::Up
        })
    }

    /// Its `seconds`, as frames.
    pub fn frames(&self, usual: f64, c: &mut Checker) -> u16 {
        c.duration("seconds", self.meaning.seconds.unwrap_or(usual), 10.0) as u16
    }
}

impl Legend {
    /// The floor under `character`. A figure that is out of range is replaced by one that is not.
    pub fn floor(&self, character: char) -> Floor {
        let floor = |meaning| self.check_floor(&meaning, 0, &mut Checker::default());
        self.meaning(character).map(floor).unwrap_or_default()
    }

    /// Parses map rows that use this legend, or lists everything wrong with them.
    ///
    /// A template has blocks and starts only. On a field of your own, lay the floors like this:
    ///
    /// ```
    /// use blastgrid::{grid::*, sim::{Floor, config::Legend, field::BombField}};
    ///
    /// let (legend, rows) = (Legend::default(), ["1.>O"]);
    /// let template = legend.parse(&rows).unwrap();
    /// let mut field = BombField::new(template.roll(Chance::default(), &mut Stream::new(1, "map")));
    /// for (row, y) in rows.iter().zip(0..) {
    ///     for (character, x) in row.chars().zip(0..) {
    ///         field.set_floor(Cell::new(x, y), legend.floor(character));
    ///     }
    /// }
    /// assert_eq!(field.floors().at(Cell::new(3, 0)), Floor::Hole);
    /// ```
    pub fn parse(&self, rows: &[impl AsRef<str>]) -> Result<Template, Vec<MapError>> {
        let known = |character| {
            let meaning = self.meaning(character)?;
            Some((character, (meaning.mark(self.floor(character)), meaning.start)))
        };
        let marks: BTreeMap<_, _> = self.characters().filter_map(known).collect();
        Template::parse_with(rows, |found| marks.get(&found).map(|(mark, all)| (*mark, &all[..])))
    }

    /// The field of a character's entry, as a problem names it.
    pub(crate) fn field(key: impl Display) -> String {
        format!("legend[\"{key}\"]")
    }

    /// Checks its own entries. Those of `base`, which it is laid over, have been checked already.
    pub(super) fn check(&self, base: &Self, config: &Config, c: &mut Checker) -> LegendSpec {
        if self.0.len() > MOST_CHARACTERS {
            let count = self.0.len();
            c.fail("legend", format!("{count} characters, and the limit is {MOST_CHARACTERS}"));
        }
        self.0.keys().take(MOST_CHARACTERS).for_each(|key| check_key(key, c));
        let whole = base.under(self);
        let check = |character: char| {
            let is_own = self.0.contains_key(&String::from(character));
            let c = if is_own { &mut *c } else { &mut Checker::default() };
            let meaning =
                whole.meaning(character).filter(|_| Mark::from_char(character).is_none())?;
            let cell = c.within(&Self::field(character), |c| {
                let floor = whole.check_floor(&meaning, config.seed, c);
                meaning.check_fields_apply(base.meaning(character), c);
                meaning.check(floor, config, c)
            });
            Some((character, cell))
        };
        // Past the limit the file is refused anyway.
        LegendSpec(whole.characters().take(3 * MOST_CHARACTERS).filter_map(check).collect())
    }

    fn check_floor(&self, meaning: &Meaning, seed: u64, c: &mut Checker) -> Floor {
        let kind = meaning.floor.unwrap_or(FloorKind::Plain);
        let link = meaning.link.as_ref().map_or(0, |link| self.link_number(link));
        let order = FloorOrder { kind, meaning, link, seed };
        MECHANICS.iter().find_map(|mechanic| mechanic.make_floor(&order, c)).unwrap_or_default()
    }

    fn link_number(&self, link: &Id) -> u16 {
        let links = self.0.values().filter_map(|meaning| meaning.link.as_ref());
        let earlier: BTreeSet<_> = links.take_while(|&other| other != link).collect();
        (earlier.len() + 1) as u16
    }
}

fn check_key(key: &str, c: &mut Checker) {
    let (message, help) = match key.parse::<char>() {
        Err(_) => ("a legend's key is one character", "write it as in the map, like \"K\""),
        Ok(character) if Mark::from_char(character).is_some() => (
            "every map has this character, and it cannot be redefined",
            "choose one that is not # % . ? x e D P, a space or 1 to 9",
        ),
        Ok(character) if character.is_whitespace() || character.is_control() => {
            ("this character cannot be seen in a map", "choose a letter or a sign")
        }
        Ok(_) => return,
    };
    c.fail(&Legend::field(key), message).help = Some(help.into());
}

impl Meaning {
    fn mark(&self, floor: Floor) -> Mark {
        match (self.start.first(), self.block) {
            (Some(&first), _) => Mark::Start(first),
            (_, Some(BlockKind::Hard)) => Mark::Hard,
            (_, Some(BlockKind::Soft)) => Mark::Soft,
            (_, Some(BlockKind::Maybe)) => Mark::Maybe,
            _ if floor.admits(Mover::Item) => Mark::Special,
            _ => Mark::Gap,
        }
    }

    fn check(&self, floor: Floor, config: &Config, c: &mut Checker) -> CellSpec {
        self.check_room(floor, c);
        let opens = self.opens.map(|seconds| c.pause("opens", seconds, 3600.0));
        let closes = self.closes.map(|seconds| c.pause("closes", seconds, 3600.0));
        self.check_times(opens, closes, c);
        let is_exit =
            |id: &Id| config.item_kinds.iter().any(|k| k.id == *id && k.effect == Effect::Exit);
        if self.item.as_ref().is_some_and(is_exit) {
            c.fail("item", "a legend cannot place an exit").help =
                Some("in a campaign, mark its block with D".into());
        }
        let mut starts = Vec::new();
        for &start in self.start.iter().take(2 * SEAT_LIMIT) {
            if starts.contains(&start) {
                c.fail("start", format!("start {start} is listed twice"));
            } else if c.whole("start", start, 1, SEAT_LIMIT as u8) == start {
                starts.push(start);
            }
        }
        CellSpec {
            mark: Self { start: starts.clone(), ..self.clone() }.mark(floor),
            starts,
            floor,
            contents: Contents {
                item: self.item.as_ref().map(|id| c.item("item", id, config)),
                monster: self.monster.as_ref().map(|id| c.monster("monster", id, config)),
                bomb: self.bomb.map(|range| c.whole("bomb", range, 1, 127)),
            },
            opens,
            closes,
            regrow: check_regrow(self.regrow, c),
        }
    }

    /// Refuses the fields that belong to another floor or block, such as the `replaced` meaning's.
    fn check_fields_apply(&self, replaced: Option<Self>, c: &mut Checker) {
        use FloorKind::*;
        let fields: [(&str, bool, &[FloorKind], &str); 6] = [
            ("dir", self.dir.is_some(), &[Belt, Arrow], "belt or arrow"),
            ("speed", self.speed.is_some(), &[Belt], "belt"),
            ("link", self.link.is_some(), &[Warp], "warp"),
            (
                "seconds",
                self.seconds.is_some(),
                &[Warp, Trampoline, Mortar],
                "warp, trampoline or mortar",
            ),
            ("distance", self.distance.is_some(), &[Trampoline], "trampoline"),
            ("wait", self.wait.is_some(), &[Mortar], "mortar"),
        ];
        for (field, is_given, floors, names) in fields {
            if is_given && !self.floor.is_some_and(|floor| floors.contains(&floor)) {
                // A misspelt floor is read as plain, and has been told of in that place already.
                let blamed = if self.floor == Some(Plain) { "floor" } else { field };
                let help = match replaced {
                    Some(Self { floor: Some(floor), dir, .. })
                        if self.floor.is_none() && floors.contains(&floor) =>
                    {
                        let dir = dir.filter(|_| self.dir.is_none());
                        let dir = dir.map(|dir| format!(", dir: {dir:?}")).unwrap_or_default();
                        format!(
                            "an entry wholly replaces the {floor:?} that this character was, so \
                             add floor: {floor:?}{dir}"
                        )
                        .to_lowercase()
                    }
                    _ => format!("remove it, or write floor: {names}"),
                };
                c.fail(blamed, format!("only a {names} has `{field}`")).help = Some(help);
            }
        }
        if self.regrow.is_some() && !matches!(self.block, Some(BlockKind::Soft | BlockKind::Maybe))
        {
            c.fail("regrow", "only a soft block regrows").help = Some("write block: soft".into());
        }
    }

    /// Refuses things on a floor that cannot hold them, or in a block that never goes.
    fn check_room(&self, floor: Floor, c: &mut Checker) {
        let is_sealed = self.block == Some(BlockKind::Hard) && self.opens.is_none();
        for (field, is_given, mover) in [
            ("item", self.item.is_some(), Mover::Item),
            ("monster", self.monster.is_some(), Mover::Monster),
            ("bomb", self.bomb.is_some(), Mover::Bomb),
            ("start", !self.start.is_empty(), Mover::Item),
        ] {
            let (message, help) = match field {
                _ if !is_given => continue,
                _ if !floor.admits(mover) => {
                    ("this floor cannot hold it", "give it a tile of its own")
                }
                "start" if self.block.is_some() => {
                    ("nobody can start in a block", "remove `block`")
                }
                _ if is_sealed => (
                    "it is under a hard block that never goes",
                    "write block: soft, or add `opens`",
                ),
                _ => continue,
            };
            c.fail(field, message).help = Some(help.into());
        }
    }

    fn check_times(&self, opens: Option<u32>, closes: Option<u32>, c: &mut Checker) {
        let is_hard = self.block == Some(BlockKind::Hard);
        let comes_after = |time: Option<u32>, other| time.zip(other).is_some_and(|(a, b)| a > b);
        if is_hard && closes.is_some() && !comes_after(closes, opens) {
            c.fail("closes", "the tile is a hard block already").help =
                Some("remove `block`, or give an earlier `opens`".into());
        } else if !is_hard && opens.is_some() && !comes_after(opens, closes) {
            c.fail(
                if self.block.is_some() { "block" } else { "opens" },
                "there is no hard block to open",
            )
            .help = Some("write block: hard, or give an earlier `closes`".into());
        }
    }
}

pub(super) fn check_regrow(seconds: Option<f64>, c: &mut Checker) -> Option<u32> {
    seconds.map(|seconds| c.duration("regrow", seconds, 3600.0))
}
