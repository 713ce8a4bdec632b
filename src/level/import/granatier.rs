//! Granatier: XML with a `Row` for each row, and its name in a `.desktop` file beside it.

use std::{cmp::Reverse, path::Path};

use roxmltree::{Document, Node};

use super::{
    Origin,
    arena::{Arena, arrow, block, count_for, floor, inside_border, plain, ring_of, surrounded},
    read::{Settings, quoted, whole},
};
use crate::{
    grid::{Cell, Dir, Grid},
    level::{Theme, text},
    sim::config::{BlockKind, Disease, FloorKind, Meaning, SEAT_LIMIT},
};

pub(super) const ORIGIN: Origin =
    Origin { name: "Granatier", folder: "granatier", ending: "xml", theme: Theme::Meadow, read };

/// With a ring of holes round it, such a map is the largest square that we have.
const LONGEST_SIDE: i32 = 126;

/// The files beside an arena that are searched for one that names it. Granatier comes with 76.
const MOST_NEIGHBOURS: usize = 500;

/// Speed, bomb, range, shield, throw and kick. A shield takes one hit, as a life does.
const GOOD_ITEMS: [&str; 6] = ["speed", "bomb", "fire", "life", "throw", "kick"];

/// Whether the file is sound XML about something else, of which a game's folder has plenty.
pub(super) fn is_other_xml(path: &Path) -> bool {
    text::read(path, text::MAX_BYTES).is_ok_and(|text| {
        parse(&text).is_ok_and(|document| !document.root_element().has_tag_name("Arena"))
    })
}

fn parse(text: &str) -> Result<Document<'_>, String> {
    Document::parse(text.trim_start()).map_err(|error| format!("the XML cannot be read: {error}"))
}

fn read(path: &Path) -> Result<Arena, String> {
    let text = text::read(path, text::MAX_BYTES)?;
    let document = parse(&text)?;
    let letters = letters(document.root_element())?;
    let mut tiles = letters.map(|&letter| tile(letter));
    let mut starts = spread_out(letters.cells_where(|&letter| letter == 'p'));
    // Outside the grid is a hole, which matters only where the edge has a way out.
    let is_closed =
        |tile: &Meaning| *tile == block(BlockKind::Hard) || *tile == floor(FloorKind::Hole);
    if tiles.iter().any(|(cell, tile)| ring_of(cell, &tiles) == 0 && !is_closed(tile)) {
        tiles = surrounded(&tiles, floor(FloorKind::Hole));
        starts = starts.into_iter().map(inside_border).collect();
    }
    let mut arena = Arena::new(tiles);
    arena.set_starts(&starts)?;
    set_rules(&mut arena);
    if let Some(about) = description_of(path)? {
        arena.name = about.text("Arena", "Name");
        arena.author = about.text("Arena", "Author");
        arena.description = about.text("Arena", "Description");
    }
    Ok(arena)
}

/// The character of each tile.
fn letters(root: Node) -> Result<Grid<char>, String> {
    if !root.has_tag_name("Arena") {
        let name = quoted(root.tag_name().name());
        return Err(format!("the XML's root is {name}, and a Granatier arena's is `Arena`"));
    }
    let side = |name: &str| {
        let words = root.attribute(name).ok_or_else(|| format!("`Arena` has no `{name}`"))?;
        let side = whole(name, words)?;
        let is_allowed = (1..=LONGEST_SIDE).contains(&side);
        is_allowed.then_some(side).ok_or_else(|| format!("{name} must be from 1 to {LONGEST_SIDE}"))
    };
    let mut letters = Grid::new(side("colCount")?, side("rowCount")?, '=');
    let rows = root.children().filter(|child| child.has_tag_name("Row"));
    let mut row = "";
    for (node, y) in rows.zip(0..letters.height()) {
        // In the game, a row of nothing but spaces repeats the one before.
        row = node.text().filter(|text| !text.trim().is_empty()).unwrap_or(row);
        for (letter, x) in row.chars().zip(0..letters.width()) {
            letters[Cell::new(x, y)] = letter;
        }
    }
    Ok(letters)
}

fn tile(letter: char) -> Meaning {
    match letter {
        '=' => block(BlockKind::Hard),
        '+' => block(BlockKind::Soft),
        'x' => block(BlockKind::Maybe),
        ' ' => floor(FloorKind::Hole),
        '-' => floor(FloorKind::Ice),
        'o' => floor(FloorKind::Mortar),
        'u' => arrow(Dir::Up),
        'r' => arrow(Dir::Right),
        'd' => arrow(Dir::Down),
        'l' => arrow(Dir::Left),
        _ => plain(),
    }
}

/// The game shuffles its starts and ours have an order, so each next one is the farthest from those
/// before it. Then few players never begin side by side.
fn spread_out(mut starts: Vec<Cell>) -> Vec<Cell> {
    for placed in 1..starts.len().min(SEAT_LIMIT) {
        let gap = |cell: Cell| starts[..placed].iter().map(|other| other.distance(cell)).min();
        let farthest = (placed..starts.len()).min_by_key(|&index| Reverse(gap(starts[index])));
        starts.swap(placed, farthest.unwrap_or(placed));
    }
    starts
}

/// The file has none of these: they are the game's own.
fn set_rules(arena: &mut Arena) {
    use Disease::*;
    // 75 in 101.
    arena.density = 0.74;
    let blocks = arena.hiding_places();
    for item in GOOD_ITEMS {
        arena.hide(item, count_for(blocks * 0.3 / GOOD_ITEMS.len() as f64));
    }
    arena.hide("skull", count_for(blocks * 0.1));
    // For the one item that brings a dead bomber back.
    arena.hide("life", 1);
    arena.wins = 5;
    arena.bombs.slide_speed = 5.0;
    arena.rules.speed = 2.0;
    arena.rules.diseases = vec![Slow, Fast, Reverse, Diarrhea, Constipation];
    // Our usual `slow` is the pace that everyone walks at here.
    arena.rules.slow_speed = 1.0;
    arena.arm(1, 1);
}

/// The `.desktop` file beside `path` that names it, or else the one of the same name.
fn description_of(path: &Path) -> Result<Option<Settings>, String> {
    let load = |file: &Path| {
        let text = text::read(file, text::MAX_BYTES);
        let name = text::shown(file.file_name().unwrap_or_default().as_ref());
        text.and_then(|text| Settings::parse(&text)).map_err(|cause| format!("{name}: {cause}"))
    };
    let names_it = |about: &Settings| {
        about.get("Arena", "FileName").is_some_and(|name| path.file_name() == Some(name.as_ref()))
    };
    let namesake = path.with_extension("desktop");
    let namesake = namesake.exists().then(|| load(&namesake)).transpose()?;
    if namesake.as_ref().is_some_and(names_it) {
        return Ok(namesake);
    }
    let folder = path.with_file_name(".");
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MOST_NEIGHBOURS);
    let files = entries.map(|entry| entry.path());
    let mut others: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|ending| ending == "desktop")).collect();
    others.sort();
    Ok(others.iter().filter_map(|file| load(file).ok()).find(names_it).or(namesake))
}
