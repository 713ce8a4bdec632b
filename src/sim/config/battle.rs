//! A match.

use serde::{Deserialize, Serialize};

use super::{Checker, Config, Counts, Effect, SeatSpec, SuddenDeath};
use crate::{
    grid::{Chance, MAX_CELLS, Starts, Template, classic_rows},
    sim::mechanics::sudden_death::Timetable,
};

/// A match of rounds on one arena. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BattleConfig {
    /// The arena's rows.
    pub map: Vec<String>,
    /// Further arenas. With any, each round draws one of these and `map`, never the same twice running.
    pub other_maps: Vec<Vec<String>>,
    /// The chance that a `?` is a soft block.
    pub density: f64,
    /// Items hidden each round.
    pub items: Counts,
    /// Monsters in each round.
    pub monsters: Counts,
    /// Monsters start at least this many tiles from every start.
    pub enemy_distance: u32,
    /// Round wins that take the match.
    pub wins: u32,
    /// A round's clock; 0 for none.
    pub time: f64,
    /// The pressure blocks, or none.
    pub sudden_death: Option<SuddenDeath>,
    /// The banner before a round.
    pub intro_seconds: f64,
    /// The pause after a round.
    pub result_seconds: f64,
    /// How long the last team must outlive the others.
    pub draw_window: f64,
    /// How a round is won.
    #[serde(default)]
    pub goal: Goal,
}

/// How a round is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// By the last team standing.
    #[default]
    Survival,
}

#[derive(Debug)]
pub(crate) struct BattleSpec {
    pub arenas: Vec<ArenaSpec>,
    pub density: Chance,
    /// One entry per item, as an index into the item kinds.
    pub items: Vec<u16>,
    pub monsters: Vec<(u16, u32)>,
    pub enemy_distance: u32,
    pub wins: u32,
    pub clock: Option<u32>,
    pub intro: u32,
    pub result: u32,
    pub draw_window: u32,
    pub goal: Goal,
}

#[derive(Debug)]
pub(crate) struct ArenaSpec {
    pub map: Template,
    pub sudden_death: Option<Timetable>,
}

impl Default for BattleConfig {
    fn default() -> Self {
        let items = [
            ("bomb", 8),
            ("fire", 8),
            ("speed", 5),
            ("kick", 2),
            ("punch", 2),
            ("skull", 2),
            ("pierce", 1),
            ("remote", 1),
            ("full-fire", 1),
        ];
        Self {
            map: classic_rows(15, 13, true, &Starts::Corners(4)),
            other_maps: Vec::new(),
            density: 0.7,
            items: items.into_iter().collect(),
            monsters: Counts::default(),
            enemy_distance: 5,
            wins: 3,
            time: 180.0,
            sudden_death: Some(SuddenDeath::default()),
            intro_seconds: 2.0,
            result_seconds: 3.0,
            draw_window: 0.3,
            goal: Goal::Survival,
        }
    }
}

impl BattleConfig {
    pub(super) fn check(&self, config: &Config, seats: &[SeatSpec], c: &mut Checker) -> BattleSpec {
        if seats.len() > 1 && seats.iter().all(|seat| seat.team == seats[0].team) {
            c.fail("seats", "a battle needs at least two teams");
        }
        let clock = Some(c.pause("time", self.time, 3600.0)).filter(|&frames| frames > 0);
        let pace = self.sudden_death.map(|rule| c.within("sudden_death", |c| rule.check(c)));
        let arena = |rows: &[String], c: &mut Checker| {
            let map = c.map(rows)?;
            check_starts(&map, seats, c);
            let sudden_death = pace.zip(clock).map(|(pace, clock)| pace.timetable(&map, clock));
            Some(ArenaSpec { map, sudden_death })
        };
        let mut arenas = Vec::from_iter(arena(&self.map, c));
        for (index, rows) in self.other_maps.iter().enumerate() {
            arenas.extend(c.within(&format!("other_maps[{index}]"), |c| arena(rows, c)));
        }
        BattleSpec {
            arenas,
            density: c.chance("density", self.density),
            items: self.check_items(config, c),
            monsters: c.monsters(&self.monsters, config),
            enemy_distance: c.whole("enemy_distance", self.enemy_distance, 0, 256),
            wins: c.whole("wins", self.wins, 1, 99),
            clock,
            intro: c.pause("intro_seconds", self.intro_seconds, 30.0),
            result: c.pause("result_seconds", self.result_seconds, 30.0),
            draw_window: c.pause("draw_window", self.draw_window, 10.0),
            goal: self.goal,
        }
    }

    fn check_items(&self, config: &Config, c: &mut Checker) -> Vec<u16> {
        let mut items = Vec::new();
        for (id, count) in self.items.iter() {
            let field = format!("items.{id}");
            let kind = c.item(&field, id, config);
            if config.item_kinds.iter().any(|kind| kind.id == *id && kind.effect == Effect::Exit) {
                c.fail(&field, "a battle has no exit");
            }
            let count = c.whole(&field, count, 0, MAX_CELLS as u32);
            // An unknown id is an error already, and thousands of them must not fill the memory.
            if config.item_kinds.get(usize::from(kind)).is_some_and(|kind| kind.id == *id) {
                items.extend(std::iter::repeat_n(kind, count as usize));
            }
        }
        items
    }
}

fn check_starts(map: &Template, seats: &[SeatSpec], c: &mut Checker) {
    let starts = map.starts().len();
    let needed = seats.iter().map(|seat| usize::from(seat.start)).max().unwrap_or(0);
    if needed > starts {
        let message = format!("too few starts: the map has {starts} and the game needs {needed}");
        c.fail("map", message).help = Some(match starts {
            1 => "mark a second start with 2".into(),
            _ => "add starts, or play with fewer bombers".into(),
        });
    }
}
