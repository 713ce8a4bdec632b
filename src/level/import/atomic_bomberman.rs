//! Atomic Bomberman: a scheme, whose lines each change something of the default one.

use std::path::Path;

use super::{
    Origin,
    arena::{Arena, block, count_for, inside_border, plain, surrounded},
    read::{latin_1, whole},
};
use crate::{
    grid::{Cell, Grid},
    level::Theme,
    sim::config::{BlockKind, Meaning},
};

pub(super) const ORIGIN: Origin = Origin {
    name: "Atomic Bomberman",
    folder: "atomic-bomberman",
    ending: "sch",
    theme: Theme::Volcano,
    read,
};

/// Without the border, which a scheme leaves out.
const WIDTH: i32 = 15;
const HEIGHT: i32 = 11;

const STARTS: [(i32, i32); 10] =
    [(0, 0), (14, 10), (0, 10), (14, 0), (6, 4), (8, 0), (12, 4), (2, 6), (10, 8), (6, 10)];

/// The two items that we have only the like of: a skull, and one of the others.
const TRIPLE_SKULL: &str = "triple skull";
const RANDOM: &str = "random";

/// The items by their numbers, each with its usual count.
const ITEMS: [(&str, i32); 13] = [
    ("bomb", 10),
    ("fire", 10),
    ("skull", 3),
    ("kick", 4),
    ("speed", 8),
    ("punch", 2),
    ("throw", 2),
    ("line", 1),
    ("full-fire", -2),
    ("remote", -4),
    ("rubber", 1),
    (TRIPLE_SKULL, -4),
    (RANDOM, -2),
];

struct Scheme {
    name: String,
    percent: u32,
    tiles: Grid<Meaning>,
    starts: [Start; STARTS.len()],
    items: [Item; ITEMS.len()],
}

#[derive(Clone, Copy)]
struct Start {
    cell: Cell,
    team: u8,
}

#[derive(Clone, Copy)]
struct Item {
    kind: &'static str,
    /// How many everyone begins with, or 0 for the usual amount.
    born: u32,
    /// How many are hidden. Below 0, that many tries at 1 in 10.
    count: i32,
}

fn read(path: &Path) -> Result<Arena, String> {
    let (mut scheme, mut is_scheme) = (Scheme::usual(), false);
    for (line, number) in latin_1(path)?.lines().zip(1..) {
        if let Some(line) = line.strip_prefix('-') {
            let fields: Vec<&str> = line.split(',').map(str::trim).collect();
            is_scheme |=
                scheme.change(&fields).map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    if !is_scheme {
        return Err("no line starts with -V, -N, -B, -R, -S or -P, as a scheme's do".into());
    }
    scheme.into_arena()
}

impl Scheme {
    fn usual() -> Self {
        let mut tiles = Grid::new(WIDTH, HEIGHT, block(BlockKind::Maybe));
        for cell in tiles.cells().filter(|cell| cell.x % 2 == 1 && cell.y % 2 == 1) {
            tiles[cell] = block(BlockKind::Hard);
        }
        let start = |player: usize| {
            let (x, y) = STARTS[player];
            Start { cell: Cell::new(x, y), team: player as u8 % 2 + 1 }
        };
        Self {
            name: String::new(),
            percent: 90,
            tiles,
            starts: std::array::from_fn(start),
            items: ITEMS.map(|(kind, count)| Item { kind, born: 0, count }),
        }
    }

    /// Applies one line. False if it is none of a scheme's.
    fn change(&mut self, fields: &[&str]) -> Result<bool, String> {
        let field = |index: usize, what: &str| {
            fields.get(index).copied().ok_or_else(|| format!("{what} is missing"))
        };
        let number = |index: usize, what: &str| whole::<i32>(what, field(index, what)?);
        let within = |index: usize, what: &str, least: i32, most: i32| match number(index, what)? {
            number if (least..=most).contains(&number) => Ok(number),
            number => Err(format!("{what} must be from {least} to {most}, not {number}")),
        };
        match fields[0].to_ascii_uppercase().as_str() {
            "V" => {}
            "N" => self.name = field(1, "the name")?.into(),
            "B" => self.percent = within(1, "the density", 0, 100)? as u32,
            "R" => {
                self.set_row(within(1, "the row", 0, HEIGHT - 1)?, field(2, "the row's text")?)?
            }
            "S" => {
                let player = within(1, "the player", 0, STARTS.len() as i32 - 1)?;
                let x = within(2, "x", -WIDTH, WIDTH - 1)?.rem_euclid(WIDTH);
                let y = within(3, "y", -HEIGHT, HEIGHT - 1)?.rem_euclid(HEIGHT);
                let start = &mut self.starts[player as usize];
                start.cell = Cell::new(x, y);
                if fields.get(4).is_some_and(|team| !team.is_empty()) {
                    start.team = if number(4, "the team")? == 0 { 1 } else { 2 };
                }
            }
            "P" => {
                let index = within(1, "the item", 0, ITEMS.len() as i32 - 1)? as usize;
                let born = number(2, "the starting amount")?.max(0) as u32;
                let count =
                    match (number(3, "the override")?, number(5, "whether it is forbidden")?) {
                        (0, 0) => ITEMS[index].1,
                        (_, 0) => number(4, "the count")?,
                        _ => 0,
                    };
                self.items[index] = Item { born, count, ..self.items[index] };
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn set_row(&mut self, y: i32, row: &str) -> Result<(), String> {
        let length = row.chars().count();
        if length < WIDTH as usize {
            return Err(format!("the row has {length} characters, and needs {WIDTH}"));
        }
        for (letter, x) in row.chars().zip(0..WIDTH) {
            self.tiles[Cell::new(x, y)] = match letter {
                '#' => block(BlockKind::Hard),
                ':' => block(BlockKind::Maybe),
                _ => plain(),
            };
        }
        Ok(())
    }

    fn into_arena(self) -> Result<Arena, String> {
        let mut arena = Arena::new(surrounded(&self.tiles, block(BlockKind::Hard)));
        arena.set_starts(&self.starts.map(|start| inside_border(start.cell)))?;
        arena.name = self.name;
        arena.density = f64::from(self.percent) / 100.0;
        if self.starts.iter().any(|start| start.team != self.starts[0].team) {
            arena.optional_teams = self.starts.map(|start| start.team).into();
        }
        arena.time = 150.0;
        arena.bombs.fuse = 2.0;
        arena.rules.speed = 4.6;
        arena.rules.speed_step = 0.75;
        arena.rules.max_speed_steps = 4;
        for item in self.items {
            item.hide(&mut arena);
            item.give(&mut arena);
        }
        Ok(arena)
    }
}

impl Item {
    fn hide(self, arena: &mut Arena) {
        let count =
            self.count.try_into().unwrap_or_else(|_| count_for(-f64::from(self.count) / 10.0));
        match self.kind {
            TRIPLE_SKULL => arena.hide("skull", count),
            // It comes last, so the kinds that it can be are all known.
            RANDOM if arena.items.is_empty() && count > 0 => arena.lacks("item", RANDOM),
            RANDOM => arena.hide_mixed(&arena.items.keys().copied().collect::<Vec<_>>(), count),
            kind => arena.hide(kind, count),
        }
    }

    /// Starts everyone with it, if the scheme says so.
    fn give(self, arena: &mut Arena) {
        let start = arena.rules.start;
        match self.kind {
            _ if self.born == 0 => {}
            "bomb" => arena.arm(self.born, start.range.into()),
            "fire" => arena.arm(start.bombs.into(), self.born),
            "full-fire" => arena.rules.start.range = arena.rules.max_range,
            "speed" => arena.hasten(self.born),
            "kick" => arena.rules.start.kick = true,
            "punch" => arena.rules.start.punch = true,
            "throw" => arena.rules.start.throw = true,
            "line" if start.throw => arena.lacks("rule", "starting with both grab and line"),
            "line" => arena.rules.start.line = true,
            "remote" => arena.rules.start.remote = true,
            "rubber" => arena.rules.start.rubber = true,
            kind => arena.lacks("rule", format_args!("starting with the item {kind}")),
        }
    }
}
