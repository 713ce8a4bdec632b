//! An arena on its way in: what every game's reader fills in.

use std::fmt::Display;

use indexmap::{IndexMap, IndexSet};

use crate::{
    grid::{Cell, Dir, Grid, MAX_CELLS},
    level::text::printable,
    sim::config::{
        BattleConfig, BlockKind, BombRules, BomberRules, FloorKind, MOST_HEARTS, Meaning,
        SEAT_LIMIT, SuddenDeath,
    },
};

/// The most that `max_bombs`, `max_range` and `max_speed_steps` can be.
pub(super) const MOST_BOMBS: u8 = 99;
const LONGEST_RANGE: u8 = 127;
const MOST_SPEED_STEPS: u8 = 20;

/// The id of an item that does nothing, which an arena defines if it has one.
pub(super) const DUD: &str = "dud";

/// Whatever a reader leaves alone is as in any arena of ours, except that no items are hidden.
pub(super) struct Arena {
    pub name: String,
    pub author: String,
    pub description: String,
    pub tiles: Grid<Meaning>,
    pub density: f64,
    /// How many of each kind hide under random blocks.
    pub items: IndexMap<&'static str, u32>,
    /// How long the item `invincible` lasts, if not the usual time.
    pub shield_seconds: Option<f64>,
    pub players: Option<u8>,
    /// Each seat's team, for those who choose to play in teams.
    pub optional_teams: Vec<u8>,
    pub hearts: u8,
    pub wins: u32,
    pub time: f64,
    pub sudden_death: Option<SuddenDeath>,
    pub bombs: BombRules,
    pub rules: BomberRules,
    /// What the source uses and this lacks.
    pub dropped: IndexSet<String>,
}

impl Arena {
    pub fn new(tiles: Grid<Meaning>) -> Self {
        let BattleConfig { density, wins, time, sudden_death, .. } = BattleConfig::default();
        Self {
            name: String::new(),
            author: String::new(),
            description: String::new(),
            tiles,
            density,
            items: IndexMap::new(),
            shield_seconds: None,
            players: None,
            optional_teams: Vec::new(),
            hearts: 0,
            wins,
            time,
            sudden_death,
            bombs: BombRules::battle(),
            rules: BomberRules::battle(),
            dropped: IndexSet::new(),
        }
    }

    /// Notes that the arena lacks a `thing` of this `kind`, such as an item or a rule.
    pub fn lacks(&mut self, kind: &str, thing: impl Display) {
        self.dropped.insert(printable(&format!("{kind}: {thing}")));
    }

    /// Hides `count` more of an item under random blocks.
    pub fn hide(&mut self, item: &'static str, count: u32) {
        if count > 0 {
            let total = self.items.entry(item).or_default();
            *total = total.saturating_add(count).min(MAX_CELLS as u32);
        }
    }

    /// Hides `count` items that could be any of `kinds`, as equal numbers of each.
    pub fn hide_mixed(&mut self, kinds: &[&'static str], count: u32) {
        for (&kind, place) in kinds.iter().zip(0..) {
            let share = count.saturating_sub(place).div_ceil(kinds.len() as u32);
            self.hide(kind, share);
        }
    }

    /// Numbers the starts in this order, and clears whatever nobody can stand in. A lone start is
    /// shared by two, as a battle needs that many.
    pub fn set_starts(&mut self, starts: &[Cell]) -> Result<(), String> {
        if starts.is_empty() {
            return Err("the map has no start".into());
        } else if starts.len() > SEAT_LIMIT {
            self.lacks("start", format_args!("those past the first {SEAT_LIMIT}"));
        }
        let count = starts.len().clamp(2, SEAT_LIMIT) as u8;
        for (&cell, number) in starts.iter().cycle().zip(1..=count) {
            let tile = &mut self.tiles[cell];
            tile.start.push(number);
            match (tile.block.take(), tile.floor.take()) {
                (Some(BlockKind::Hard), _) => self.lacks("wall", "a hard block on a start"),
                (Some(BlockKind::Soft), _) => self.lacks("wall", "a soft block on a start"),
                (_, Some(FloorKind::Void)) => self.lacks("floor", "void under a start"),
                _ => {}
            }
        }
        Ok(())
    }

    /// Sets the bombs and the range that everyone begins with, and raises the limits to allow them.
    pub fn arm(&mut self, bombs: u32, range: u32) {
        if bombs == 0 {
            self.lacks("rule", "starting with 0 bombs");
        } else if bombs > MOST_BOMBS.into() {
            self.lacks("rule", format_args!("starting with over {MOST_BOMBS} bombs"));
        }
        if range == 0 {
            self.lacks("rule", "starting with range 0");
        }
        let rules = &mut self.rules;
        rules.start.bombs = bombs.clamp(1, MOST_BOMBS.into()) as u8;
        // No map of these games is so wide that a longer flame would reach farther.
        rules.start.range = range.clamp(1, LONGEST_RANGE.into()) as u8;
        rules.max_bombs = rules.max_bombs.max(rules.start.bombs);
        rules.max_range = rules.max_range.max(rules.start.range);
    }

    /// The same for steps of speed.
    pub fn hasten(&mut self, steps: u32) {
        if steps > MOST_SPEED_STEPS.into() {
            self.lacks("rule", format_args!("starting with over {MOST_SPEED_STEPS} speed items"));
        }
        self.rules.start.speed = steps.min(MOST_SPEED_STEPS.into()) as u8;
        self.rules.max_speed_steps = self.rules.max_speed_steps.max(self.rules.start.speed);
    }

    /// Lets everyone survive this many hits.
    pub fn protect(&mut self, hits: u32) {
        if hits > MOST_HEARTS.into() {
            self.lacks("rule", format_args!("surviving over {MOST_HEARTS} hits"));
        }
        self.hearts = hits.min(MOST_HEARTS.into()) as u8;
    }

    /// The tiles that have this block.
    pub fn blocks(&self, kind: BlockKind) -> Vec<Cell> {
        self.tiles.cells_where(|tile| tile.block == Some(kind))
    }

    /// Whether an item of this kind is hidden at random or placed on the map.
    pub fn has_item(&self, kind: &str) -> bool {
        let is_it = |tile: &Meaning| tile.item.as_ref().is_some_and(|id| id.as_str() == kind);
        (self.items.contains_key(kind) && self.hiding_places() > 0.0)
            || self.tiles.values().iter().any(is_it)
    }

    /// How many empty soft blocks a round has, on average.
    pub fn hiding_places(&self) -> f64 {
        let empty = self.tiles.values().iter().filter(|tile| tile.bomb.is_none());
        let chance = |tile: &Meaning| match tile.block {
            Some(BlockKind::Soft) => 1.0,
            Some(BlockKind::Maybe) => self.density,
            _ => 0.0,
        };
        empty.map(chance).sum()
    }
}

/// The count that stands for a chance, from the number that it gives on average. What may appear
/// at all appears at least once.
pub(super) fn count_for(average: f64) -> u32 {
    if average > 0.0 { (average.round() as u32).max(1) } else { 0 }
}

/// How many tiles lie between `cell` and the nearest edge.
pub(super) fn ring_of<T>(cell: Cell, grid: &Grid<T>) -> i32 {
    cell.x.min(cell.y).min(grid.width() - 1 - cell.x).min(grid.height() - 1 - cell.y)
}

/// `tiles`, with a ring of `border` round them.
pub(super) fn surrounded(tiles: &Grid<Meaning>, border: Meaning) -> Grid<Meaning> {
    let mut larger = Grid::new(tiles.width() + 2, tiles.height() + 2, border);
    for (cell, tile) in tiles.iter() {
        larger[inside_border(cell)] = tile.clone();
    }
    larger
}

/// Where a tile is once it has been [`surrounded`].
pub(super) fn inside_border(cell: Cell) -> Cell {
    Cell::new(cell.x + 1, cell.y + 1)
}

pub(super) fn plain() -> Meaning {
    Meaning::default()
}

pub(super) fn block(kind: BlockKind) -> Meaning {
    Meaning { block: Some(kind), ..plain() }
}

pub(super) fn floor(kind: FloorKind) -> Meaning {
    Meaning { floor: Some(kind), ..plain() }
}

pub(super) fn arrow(dir: Dir) -> Meaning {
    Meaning { dir: Some(dir), ..floor(FloorKind::Arrow) }
}

pub(super) fn item(kind: &str) -> Meaning {
    Meaning { item: Some(kind.into()), ..plain() }
}
