//! XBlast TNT: 15 by 13 tiles, with rules, items and a shrinking of each level's own.

mod powers;
mod sections;
mod shrink;
mod walls;

use std::path::Path;

use self::sections::{Sections, lacks};
use super::{
    Origin,
    arena::{Arena, block, count_for, floor, item, plain},
    read::{latin_1, quoted},
};
use crate::{
    grid::{Cell, Grid, Stream},
    level::Theme,
    sim::config::{BlockKind, Collision, FloorKind, Meaning},
};

pub(super) const ORIGIN: Origin =
    Origin { name: "XBlast TNT", folder: "xblast", ending: "xal", theme: Theme::Factory, read };

const WIDTH: i32 = 15;
const HEIGHT: i32 = 13;

/// The game's frames in a second, and in a round.
const FRAME_RATE: i32 = 20;
const ROUND: i32 = 2888;

/// That of the bombs which lie on the floor or under a block.
pub(super) const HIDDEN_RANGE: u8 = 3;

fn seconds(frames: i32) -> f64 {
    f64::from(frames) / f64::from(FRAME_RATE)
}

fn read(path: &Path) -> Result<Arena, String> {
    let text = latin_1(path)?;
    let file = Sections::parse(&text)?;
    let letters = letters(&file)?;
    let mut arena = Arena::new(letters.map(|&letter| tile(letter).unwrap_or_default()));
    arena.name = file.get("info", "name").unwrap_or_default().into();
    arena.author = file.get("info", "author").unwrap_or_default().into();
    arena.description = file.get("info", "hint").unwrap_or_default().into();
    arena.time = seconds(ROUND);
    set_starts(&file, &mut arena)?;
    powers::give(&file, &mut arena)?;
    set_bomb_rules(&file, &mut arena);
    set_things(&file, &letters, &mut arena);
    walls::schedule(&file, &mut arena);
    Ok(arena)
}

/// The character of each tile.
fn letters(file: &Sections) -> Result<Grid<char>, String> {
    let mut letters = Grid::new(WIDTH, HEIGHT, '_');
    for y in 0..HEIGHT {
        let key = format!("row{y:02}");
        let mut row = file.required("map", &key)?.chars();
        for x in 0..WIDTH {
            let letter =
                row.next().ok_or_else(|| format!("{key} has {x} characters, and needs {WIDTH}"))?;
            if tile(letter).is_none() {
                return Err(format!(
                    "{key} has the unknown character {}",
                    quoted(&letter.to_string())
                ));
            }
            letters[Cell::new(x, y)] = letter;
        }
    }
    Ok(letters)
}

/// The special item of `q` and the bomb of `e` depend on other sections, and are put down later.
fn tile(letter: char) -> Option<Meaning> {
    Some(match letter {
        '_' | 'q' | 'e' => plain(),
        'B' | 'R' | 'V' => block(BlockKind::Hard),
        'X' => block(BlockKind::Soft),
        'b' => item("bomb"),
        'r' => item("fire"),
        's' => item("skull"),
        'v' => floor(FloorKind::Void),
        _ => return None,
    })
}

fn set_starts(file: &Sections, arena: &mut Arena) -> Result<(), String> {
    // The numbers of players that it is for stand each in its own place, as in `R234--STDL`.
    let mode = file.required("info", "gameMode")?.as_bytes();
    let is_for = |&players: &u8| mode.get(usize::from(players) - 1) == Some(&(b'0' + players));
    let most = (2..=6).rfind(is_for).ok_or("gameMode allows no number of players from 2 to 6")?;
    arena.players = [4, 3, 2, 5, 6].into_iter().find(is_for).filter(|&usual| usual != most.min(4));

    let start = |number: u8| {
        let cell = file.cell("player", &format!("pos{number}"))?;
        (cell.x > 0 && cell.y > 0 && arena.tiles.contains(cell)).then_some(cell)
    };
    let listed: Vec<Cell> = (1..=most).map_while(start).collect();
    if listed.is_empty() {
        return Err("[player] has no `pos1` that is on the map".into());
    }
    arena.set_starts(&listed.into_iter().cycle().take(most.into()).collect::<Vec<_>>())
}

fn set_bomb_rules(file: &Sections, arena: &mut Arena) {
    arena.bombs.slide_speed = 5.0;
    arena.bombs.items_stop_slides = true;
    arena.bombs.fuse = match file.get("bombs", "fuseTime") {
        Some("short") => 1.6,
        Some("long") => 6.4,
        None | Some("normal") => 3.2,
        Some(other) => {
            lacks(arena, "rule", "fuseTime", other);
            3.2
        }
    };
    arena.bombs.on_wall = collision(file, "wallClick", arena);
    arena.bombs.on_bomb = collision(file, "bombClick", arena);
    arena.bombs.on_bomber = collision(file, "playerClick", arena);
    match file.get("bombs", "default") {
        None | Some("normal") => {}
        Some("short") => arena.bombs.fuse /= 4.0,
        Some(other) => lacks(arena, "bomb type", "default", other),
    }
    for (section, key, usual) in [
        ("bombs", "direction", "stop"),
        ("bombs", "haunt", "none"),
        ("map", "slowMotionBurst", "1"),
    ] {
        if let Some(value) = file.get(section, key).filter(|&value| value != usual) {
            lacks(arena, "rule", key, value);
        }
    }
    if ["nastyGentle", "nastyRange"].iter().all(|key| file.get("bombs", key).is_some()) {
        arena.lacks("rule", "nasty walls, which fire bombs");
    }
}

fn collision(file: &Sections, key: &str, arena: &mut Arena) -> Collision {
    match file.get("bombs", key).unwrap_or("none") {
        "none" | "null" => Collision::Stop,
        "rebound" => Collision::Rebound,
        "clockwise" => Collision::Right,
        "anticlockwise" => Collision::Left,
        "randomdir" => Collision::Random,
        "contact" => Collision::Explode,
        "snooker" if key == "bombClick" => Collision::Knock,
        "thru" if key == "playerClick" => Collision::Through,
        // It takes the level's `direction`, which is usually to stop.
        "initial" if file.get("bombs", "direction").is_none_or(|it| it == "stop") => {
            Collision::Stop
        }
        other => {
            lacks(arena, "rule", key, other);
            // A bomb that splits also goes back.
            if other == "split" { Collision::Rebound } else { Collision::Stop }
        }
    }
}

/// What lies under blocks, and the special items and bombs on the floor.
fn set_things(file: &Sections, letters: &Grid<char>, arena: &mut Arena) {
    let blocks = arena.blocks(BlockKind::Soft);
    let counts = chances(file, arena).map(|chance| count_for(chance * blocks.len() as f64));
    let [bombs, fires, skulls, specials, hidden] = counts;
    arena.hide("bomb", bombs);
    arena.hide("fire", fires);
    arena.hide("skull", skulls);

    let placed = letters.cells_where(|&letter| letter == 'q');
    if (specials > 0 || !placed.is_empty())
        && let Some(kind) = powers::special_item(file, arena)
    {
        arena.hide(kind, specials);
        placed.into_iter().for_each(|cell| arena.tiles[cell].item = Some(kind.into()));
    }

    // One block is kept for the items, unless it is the only one.
    let spare = blocks.len().saturating_sub(usize::from(!arena.items.is_empty()));
    if hidden > 0 && spare == 0 {
        arena.lacks("rule", "a chance of a bomb under the only soft block");
    }
    let mut lit = letters.cells_where(|&letter| letter == 'e');
    lit.extend(scattered(blocks).into_iter().take(spare.min(hidden as usize)));
    let kind = file.get("bombs", "hidden").unwrap_or("normal");
    if kind != "normal" && !lit.is_empty() {
        lacks(arena, "bomb type", "hidden", kind);
    }
    // An ordinary bomb stands in for any kind but this, which harms nobody near it.
    if kind != "construction" {
        lit.into_iter().for_each(|cell| arena.tiles[cell].bomb = Some(HIDDEN_RANGE));
    }
}

/// A block's chances of a bomb item, range, a skull, the special item and a lit bomb. They are
/// stacked in sixty-fourths, so a negative one eats into those after it, and any past 64 is lost.
fn chances(file: &Sections, arena: &mut Arena) -> [f64; 5] {
    let (mut stacked, mut taken) = (0, 0);
    ["probBomb", "probRange", "probVirus", "probSpecial", "probHidden"].map(|key| {
        stacked += 64 * i32::from(file.number::<i16>("map", key, arena).unwrap_or(0)) / 100;
        let share = (stacked.min(64) - taken).max(0);
        taken += share;
        f64::from(share) / 64.0
    })
}

/// `cells` in a random order that is the same at every import. Each is followed by the one opposite
/// it on the map, so that no side gets more of the first few.
fn scattered(mut cells: Vec<Cell>) -> Vec<Cell> {
    let opposite = |cell: Cell| Cell::new(WIDTH - 1 - cell.x, HEIGHT - 1 - cell.y);
    Stream::new(cells.len() as u64, "hidden bombs").shuffle(&mut cells);
    let shuffled = cells.clone();
    cells.sort_by_key(|&cell| shuffled.iter().position(|&it| it == cell || it == opposite(cell)));
    cells
}
