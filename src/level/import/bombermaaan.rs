//! Bombermaaan: 15 by 13 tiles, as INI in version 2 and as bare rows in version 1.

use std::path::Path;

use super::{
    Origin,
    arena::{Arena, arrow, block, item, plain},
    read::{Settings, latin_1, quoted, whole},
};
use crate::{
    grid::{Cell, Dir, Grid},
    level::Theme,
    sim::config::{BlockKind, Meaning},
};

pub(super) const ORIGIN: Origin = Origin {
    name: "Bombermaaan",
    folder: "bombermaaan",
    ending: "txt",
    theme: Theme::Arcade,
    read,
};

const WIDTH: i32 = 15;
const HEIGHT: i32 = 13;
const HEADING: &str = "; bombermaaan level file version=";

/// The game refuses a file with more, hidden and held together.
const MOST_ITEMS: u64 = 50;

/// We have nothing like this item.
const STRONG_OR_WEAK: &str = "strong-or-weak";

/// Each item's key after `ItemsInWalls.`, our kind for it, and its count in version 1.
const HIDDEN: [(&str, Option<&str>, u32); 10] = [
    ("Bombs", Some("bomb"), 11),
    ("Flames", Some("fire"), 8),
    ("Rollers", Some("speed"), 7),
    ("Kicks", Some("kick"), 2),
    ("Throws", Some("throw"), 2),
    ("Punches", Some("punch"), 2),
    ("Remotes", Some("remote"), 2),
    ("Skulls", Some("skull"), 1),
    ("Shields", Some("invincible"), 1),
    ("StrongWeak", None, 1),
];

/// The items that a bomber can hold at the start, by their keys before `Items`.
const HELD: [&str; 9] =
    ["Bomb", "Flame", "Roller", "Kick", "Throw", "Punch", "Remote", "Shield", "StrongWeak"];

fn read(path: &Path) -> Result<Arena, String> {
    let text = latin_1(path)?;
    let heading = text.trim_start().lines().next().unwrap_or_default().to_lowercase();
    let version = heading.strip_prefix(HEADING).map_or(Ok(1), |rest| whole("the version", rest))?;
    match version {
        1u32 => version_1(&text),
        2 => version_2(&Settings::parse(&text)?),
        _ => Err(format!("this is version {version} of Bombermaaan's format, which has 1 and 2")),
    }
}

fn version_1(text: &str) -> Result<Arena, String> {
    let rows = text.lines().skip_while(|line| line.is_empty() || line.starts_with(';'));
    let mut arena = lay_out(&rows.take(HEIGHT as usize).collect::<Vec<_>>())
        .map_err(|cause| format!("as a Bombermaaan level with no version line, {cause}"))?;
    HIDDEN.into_iter().for_each(|(_, kind, count)| hide(&mut arena, kind, count));
    Ok(arena)
}

fn version_2(file: &Settings) -> Result<Arena, String> {
    let required = |section: &str, key: &str| {
        file.get(section, key).ok_or_else(|| format!("[{section}] has no `{key}`"))
    };
    for (key, only) in [("Width", WIDTH), ("Height", HEIGHT), ("MaxPlayers", 5), ("MinPlayers", 1)]
    {
        if whole::<i32>(key, required("General", key)?)? != only {
            return Err(format!("{key} must be {only}"));
        }
    }
    let row = |y: i32| {
        let key = format!("Line.{y:02}");
        let row = required("Map", &key)?;
        match row.chars().count() {
            length if length == WIDTH as usize => Ok(row),
            length => Err(format!("{key} has {length} characters, and needs {WIDTH}")),
        }
    };
    let mut arena = lay_out(&(0..HEIGHT).map(row).collect::<Result<Vec<_>, _>>()?)?;
    arena.author = file.text("General", "Creator");
    arena.description = ["Description", "Comment"].map(|key| file.text("General", key)).join(" ");

    let number = |key: String| file.get("Settings", &key).map_or(Ok(0u32), |it| whole(&key, it));
    let skill = |key: &str| number(format!("BomberSkillsAtStart.{key}"));
    let held = |item: &str| skill(&format!("{item}Items"));
    let mut total = 0;
    for (key, kind, _) in HIDDEN {
        let count = number(format!("ItemsInWalls.{key}"))?;
        hide(&mut arena, kind, count);
        total += u64::from(count);
    }
    for item in HELD {
        total += u64::from(held(item)?);
    }
    if total > MOST_ITEMS {
        return Err(format!("it has {total} items, and Bombermaaan allows {MOST_ITEMS}"));
    }
    arena.arm(skill("MaxBombs")?, skill("FlameSize")?);
    arena.hasten(held("Roller")?);
    arena.protect(held("Shield")?);
    arena.rules.start.kick = held("Kick")? > 0;
    arena.rules.start.throw = held("Throw")? > 0;
    arena.rules.start.punch = held("Punch")? > 0;
    arena.rules.start.remote = held("Remote")? > 0;
    Ok(arena)
}

fn hide(arena: &mut Arena, kind: Option<&'static str>, count: u32) {
    match kind {
        Some(kind) => arena.hide(kind, count),
        None if count > 0 => arena.lacks("item", STRONG_OR_WEAK),
        None => {}
    }
}

/// The map, with the rules that every level has.
fn lay_out(rows: &[&str]) -> Result<Arena, String> {
    let mut arena = Arena::new(Grid::new(WIDTH, HEIGHT, plain()));
    let mut starts = [None; 5];
    for y in 0..HEIGHT {
        let row = rows.get(y as usize).ok_or_else(|| format!("it has {y} rows of {HEIGHT}"))?;
        let mut letters = row.chars();
        for x in 0..WIDTH {
            let cell = Cell::new(x, y);
            let short = || format!("row {y} has {x} characters, and needs {WIDTH}");
            match letters.next().ok_or_else(short)? {
                digit @ '1'..='5' => starts[digit as usize - '1' as usize] = Some(cell),
                'I' => arena.lacks("item", STRONG_OR_WEAK),
                letter => {
                    let unknown = || {
                        format!("row {y} has the unknown character {}", quoted(&letter.to_string()))
                    };
                    arena.tiles[cell] = tile(letter).ok_or_else(unknown)?;
                }
            }
        }
    }
    arena.set_starts(&starts.into_iter().flatten().collect::<Vec<_>>())?;
    arena.density = 0.5;
    arena.shield_seconds = Some(15.0);
    arena.bombs.fuse = 2.0;
    arena.bombs.slide_speed = 3.125;
    arena.rules.speed = 3.75;
    arena.rules.speed_step = 0.78;
    Ok(arena)
}

fn tile(letter: char) -> Option<Meaning> {
    Some(match letter {
        ' ' => plain(),
        '*' => block(BlockKind::Hard),
        '-' => block(BlockKind::Soft),
        '?' => block(BlockKind::Maybe),
        'R' => arrow(Dir::Right),
        'D' => arrow(Dir::Down),
        'L' => arrow(Dir::Left),
        'U' => arrow(Dir::Up),
        'B' => item("bomb"),
        'F' => item("fire"),
        'S' => item("speed"),
        'K' => item("kick"),
        'P' => item("punch"),
        'T' => item("throw"),
        'Z' => item("remote"),
        'C' => item("skull"),
        'V' => item("invincible"),
        _ => return None,
    })
}
