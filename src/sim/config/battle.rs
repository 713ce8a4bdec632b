//! A match.

use serde::{Deserialize, Serialize};

use super::{Checker, Config, Counts, Effect, SeatSpec};
use crate::{
    grid::{Cell, Chance, MAX_CELLS, Starts, Stream, Template, classic_rows, spiral},
    sim::units::FPS,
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
}

/// When and how fast pressure blocks fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SuddenDeath {
    /// Seconds left on the clock. Default: 60, or a third of a clock that is no longer than that.
    pub at: Option<f64>,
    /// Seconds between blocks. Default: 0.5, or less if the spiral would not finish in time.
    pub interval: Option<f64>,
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
}

#[derive(Debug)]
pub(crate) struct ArenaSpec {
    pub map: Template,
    pub pressure: Option<PressureSpec>,
}

/// Sudden death's timetable, in frames since the round began.
#[derive(Debug)]
pub(crate) struct PressureSpec {
    pub hurry: u32,
    pub blocks: Vec<(Cell, u32)>,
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
            let pressure = pace.zip(clock).map(|(pace, clock)| pace.timetable(&map, clock));
            Some(ArenaSpec { map, pressure })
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
            items.extend(std::iter::repeat_n(kind, count as usize));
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

/// [`SuddenDeath`] in frames.
#[derive(Clone, Copy)]
struct Pace {
    at: Option<u32>,
    interval: Option<u32>,
}

impl SuddenDeath {
    fn check(&self, c: &mut Checker) -> Pace {
        Pace {
            at: self.at.map(|at| c.duration("at", at, 3600.0)),
            interval: self.interval.map(|interval| c.duration("interval", interval, 60.0)),
        }
    }
}

impl Pace {
    fn timetable(self, map: &Template, clock: u32) -> PressureSpec {
        let left = match self.at {
            Some(at) if at <= clock => at,
            None if clock > 60 * FPS => 60 * FPS,
            _ => clock / 3,
        };
        let hurry = clock - left;
        let cells = spiral(&map.roll(Chance::default(), &mut Stream::new(0, "spiral")));
        let count = cells.len() as u64;
        // The span is shared out, not the interval rounded, as a huge arena needs several a frame.
        let span = match self.interval {
            Some(interval) => u64::from(interval) * count,
            None => (u64::from(FPS / 2) * count).min(u64::from(left.saturating_sub(1))),
        };
        let times = (1..=count).map(|nth| hurry + (span * nth / count) as u32);
        PressureSpec { hurry, blocks: cells.into_iter().zip(times).collect() }
    }
}
