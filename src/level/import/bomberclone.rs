//! BomberClone: rows and item amounts, line by line. It has no starts, so they are found or dug.

use std::{cmp::Reverse, path::Path};

use super::{
    Origin,
    arena::{Arena, block, plain, ring_of},
    read::{latin_1, whole},
};
use crate::{
    grid::{Cell, Dir, Grid, distances},
    level::Theme,
    sim::config::{BlockKind, Meaning, SEAT_LIMIT},
};

pub(super) const ORIGIN: Origin =
    Origin { name: "BomberClone", folder: "bomberclone", ending: "map", theme: Theme::Ruins, read };

const MOST_COLUMNS: usize = 49;
const MOST_ROWS: usize = 31;

/// The amounts are for a map of this many tiles.
const USUAL_AREA: u32 = 25 * 17;

/// Each key, its amount when absent, and the kinds that it hides that many of. Of the three items of
/// `sp_push`, two kick and one makes bombs slide without stopping.
const AMOUNTS: [(&str, u16, &[&str]); 7] = [
    ("bombs", 20, &["bomb"]),
    ("fire", 20, &["fire"]),
    ("shoes", 20, &["speed"]),
    ("death", 40, &["skull"]),
    ("sp_trigger", 3, &["remote"]),
    ("sp_row", 3, &["line"]),
    ("sp_push", 3, &["kick", "kick", "rubber"]),
];

/// The item that turns into each of these kinds in turn.
const MIXED: (&str, u16, &[&str]) = ("mixed", 20, &["fire", "bomb", "speed", "skull"]);

/// Starts past the fourth keep this many tiles from all others.
const LEAST_GAP: u32 = 6;

fn read(path: &Path) -> Result<Arena, String> {
    let text = latin_1(path)?;
    let rows: Vec<&str> =
        text.lines().filter(|line| line.starts_with('#')).map(str::trim_end).collect();
    let mut arena = Arena::new(tiles(&rows)?);
    // The format has no author, and a map's maker is named in its comments.
    let comments = text.lines().filter_map(|line| line.strip_prefix('%'));
    arena.description = comments.filter(|line| !line.contains("$Id")).collect::<Vec<_>>().join(" ");

    let area = arena.tiles.values().len() as u32;
    let amount = |key: &str, usual: u16| {
        let has_key = |line: &&str| line.to_ascii_lowercase().starts_with(key);
        let written = text.lines().rfind(has_key).map(|line| match line.split_once('=') {
            Some((_, value)) => whole(key, value),
            None => Err(format!("`{key}` has no `=`")),
        });
        written.unwrap_or(Ok(usual)).map(|amount| (u32::from(amount) * area).div_ceil(USUAL_AREA))
    };
    for (key, usual, kinds) in AMOUNTS {
        let count = amount(key, usual)?;
        kinds.iter().for_each(|kind| arena.hide(kind, count));
    }
    let (key, usual, kinds) = MIXED;
    arena.hide_mixed(kinds, amount(key, usual)?);

    let mut starts = dig_corner_starts(&mut arena.tiles);
    add_open_starts(&arena.tiles, &mut starts);
    arena.set_starts(&starts).map_err(|_| "the map has no room for a start")?;
    arena.time = 600.0;
    arena.bombs.fuse = 4.0;
    Ok(arena)
}

fn tiles(rows: &[&str]) -> Result<Grid<Meaning>, String> {
    let (width, height) = (rows.iter().map(|row| row.chars().count()).max(), rows.len());
    let width = width.ok_or("no line starts with `#`, as the rows of a BomberClone map do")?;
    if width > MOST_COLUMNS || height > MOST_ROWS {
        return Err(format!(
            "the map is {width}x{height}, and BomberClone allows {MOST_COLUMNS}x{MOST_ROWS}"
        ));
    }
    let mut tiles = Grid::new(width as i32, height as i32, plain());
    for cell in tiles.cells() {
        tiles[cell] = match rows[cell.y as usize].chars().nth(cell.x as usize) {
            _ if ring_of(cell, &tiles) == 0 => block(BlockKind::Hard),
            Some('#') => block(BlockKind::Hard),
            Some('@') => block(BlockKind::Soft),
            _ => plain(),
        };
    }
    Ok(tiles)
}

/// Every L of three tiles with no hard block, which is room to hide from a first bomb. The first
/// tile of each is the start: the L's corner, or else one of its ends.
fn rooms(tiles: &Grid<Meaning>) -> Vec<[Cell; 3]> {
    let turns = [0, 1, 2, 3].map(|index| (Dir::ALL[index], Dir::ALL[(index + 1) % 4]));
    let bends = |cell: Cell| turns.map(|(one, other)| [cell, cell.step(one), cell.step(other)]);
    let rooms: Vec<_> = tiles
        .cells()
        .flat_map(bends)
        .filter(|room| room.iter().all(|&cell| is_open(cell, tiles)))
        .collect();
    let from_ends = rooms.iter().flat_map(|&[bend, a, b]| [[a, bend, b], [b, bend, a]]);
    rooms.iter().copied().chain(from_ends).collect()
}

fn is_open(cell: Cell, tiles: &Grid<Meaning>) -> bool {
    tiles.get(cell).is_some_and(|tile| tile.block != Some(BlockKind::Hard))
}

fn blocks_in(room: &[Cell; 3], tiles: &Grid<Meaning>) -> u32 {
    room.iter().filter(|&&cell| tiles[cell].block.is_some()).count() as u32
}

/// A start for each corner, as near to it as can be with little digging.
fn dig_corner_starts(tiles: &mut Grid<Meaning>) -> Vec<Cell> {
    let (right, bottom) = (tiles.width() - 1, tiles.height() - 1);
    let (rooms, mut starts) = (rooms(tiles), Vec::new());
    for (x, y) in [(0, 0), (right, bottom), (right, 0), (0, bottom)] {
        let free = rooms.iter().filter(|room| room.iter().all(|cell| !starts.contains(cell)));
        let cost = |room: &&[Cell; 3]| room[0].distance(Cell::new(x, y)) + blocks_in(room, tiles);
        if let Some(&room) = free.min_by_key(cost) {
            room.into_iter().for_each(|cell| tiles[cell] = plain());
            starts.push(room[0]);
        }
    }
    starts
}

/// Adds starts where there is room without digging and a way to the others, as far apart as can be.
fn add_open_starts(tiles: &Grid<Meaning>, starts: &mut Vec<Cell>) {
    let mut rooms = rooms(tiles);
    let reached = distances(tiles, starts, |cell| is_open(cell, tiles));
    rooms.retain(|room| blocks_in(room, tiles) == 0 && reached[room[0]].is_some());
    while starts.len() < SEAT_LIMIT {
        let gap = |cell: Cell| starts.iter().map(|start| start.distance(cell)).min();
        let farthest = rooms.iter().map(|room| room[0]).min_by_key(|&cell| Reverse(gap(cell)));
        let Some(cell) = farthest.filter(|&cell| gap(cell) >= Some(LEAST_GAP)) else { break };
        starts.push(cell);
    }
}
