//! The tiles that change during a round: the shrinking, and the two scrambles.
//!
//! Where our sudden death does what the shrinking does, it is used, as it is one line to edit.
//! Otherwise each tile gets a timed wall.

use std::collections::BTreeSet;

use super::{
    FRAME_RATE, ROUND, seconds,
    sections::{Sections, lacks},
    shrink::Shrink,
};
use crate::{
    grid::Grid,
    level::import::arena::{Arena, block, ring_of},
    sim::config::{BlockKind, FloorKind, Meaning, Pattern, SuddenDeath},
};

/// Blocks that are drawn come this many frames before their time, and then again.
const DRAWN_EARLY: i32 = 4;

/// A scramble's keys have three digits.
const MOST_SCRAMBLED: usize = 1000;

/// In the order that they act within a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Closes,
    Opens,
}

/// For each tile, the frame on which something happens to it.
type Frames = Grid<Option<i32>>;

pub(super) fn schedule(file: &Sections, arena: &mut Arena) {
    let drawn = scramble(file, "scrambleDraw", arena);
    let deleted = scramble(file, "scrambleDel", arena);
    for cell in deleted.cells_where(Option::is_some) {
        // A wall that opens stands in for it, so that what it parts is still joined in time.
        if arena.tiles[cell].floor == Some(FloorKind::Void) {
            arena.tiles[cell] = block(BlockKind::Hard);
            arena.lacks("floor", "void that turns to floor");
        }
    }
    let name = file.get("shrink", "type").unwrap_or("void");
    let shrink = Shrink::named(name);
    if shrink.is_none() && name != "void" {
        lacks(arena, "shrink", "type", name);
    } else if name == "compoundExtra" {
        arena.lacks("shrink", "the soft blocks of type=compoundExtra");
    }
    let mut shrunk = arena.tiles.like(None);
    for cell in shrunk.cells() {
        shrunk[cell] = shrink.and_then(|shrink| shrink.closes(cell, &arena.tiles));
    }
    let pattern = shrink.and_then(Shrink::pattern);
    arena.sudden_death = pattern.and_then(|it| sudden_death(it, &shrunk, &deleted, &arena.tiles));

    for cell in shrunk.cells() {
        // To whole seconds, so that neighbours share an entry of the legend.
        let rounded = shrunk[cell].map(|frame| (frame + FRAME_RATE / 2) / FRAME_RATE * FRAME_RATE);
        // Rounding must not take it past the opening, or past the end.
        let is_faithful = |&frame: &i32| {
            frame < ROUND && (Some(frame) <= deleted[cell]) == (shrunk[cell] <= deleted[cell])
        };
        let is_void = arena.tiles[cell].floor == Some(FloorKind::Void);
        let shrinks = rounded.filter(is_faithful).or(shrunk[cell]);
        let changes = [
            (shrinks.filter(|_| arena.sudden_death.is_none() && !is_void), Change::Closes),
            (drawn[cell].map(|frame| (frame - DRAWN_EARLY).max(0)), Change::Closes),
            (drawn[cell], Change::Closes),
            (deleted[cell], Change::Opens),
        ];
        let changes = changes.into_iter().filter_map(|(frame, change)| Some((frame?, change)));
        if let Some(lost) = apply(changes.collect(), &mut arena.tiles[cell]) {
            arena.lacks("wall", lost);
        }
    }
}

fn scramble(file: &Sections, section: &str, arena: &mut Arena) -> Frames {
    let mut frames = arena.tiles.like(None);
    let share = file.number::<f64>(section, "time", arena).filter(|it| (0.0..1.0).contains(it));
    let Some(share) = share else { return frames };
    let count = file.number(section, "numBlocks", arena).unwrap_or(0);
    for key in (0..MOST_SCRAMBLED.min(count)).map(|index| format!("pos{index:03}")) {
        match file.cell(section, &key).and_then(|cell| frames.get_mut(cell)) {
            Some(frame) => *frame = Some((share * f64::from(ROUND)) as i32),
            None => arena.lacks("unreadable", format_args!("some tiles of [{section}]")),
        }
    }
    frames
}

/// Gives a tile its changes, in order. Returns what it cannot have.
fn apply(changes: BTreeSet<(i32, Change)>, tile: &mut Meaning) -> Option<&'static str> {
    let (mut now, mut lost) = (tile.block, None);
    let mut last_change = -1;
    for (frame, change) in changes {
        let is_hard = now == Some(BlockKind::Hard);
        let time = match change {
            Change::Closes if is_hard => continue,
            Change::Closes => &mut tile.closes,
            Change::Opens if is_hard => &mut tile.opens,
            Change::Opens => {
                lost = now.and(Some("soft blocks that vanish at a set time"));
                continue;
            }
        };
        if time.is_some() {
            return Some("closing a tile for the second time");
        }
        // A legend tells the order by the times, so they must differ.
        last_change = frame.max(last_change + 1);
        *time = Some(seconds(last_change));
        now = (change == Change::Closes).then_some(BlockKind::Hard);
    }
    lost
}

/// The sudden death that closes the same tiles over the same time, if there is one.
fn sudden_death(
    pattern: Pattern,
    shrunk: &Frames,
    deleted: &Frames,
    tiles: &Grid<Meaning>,
) -> Option<SuddenDeath> {
    // Pressure blocks never open again.
    if shrunk.iter().any(|(cell, &closes)| closes.is_some() && closes <= deleted[cell]) {
        return None;
    }
    // They skip the tiles where nobody can ever be, and a ring that has only such.
    let mut open = tiles.cells_where(|tile| tile.floor != Some(FloorKind::Void));
    open.retain(|&cell| tiles[cell].block != Some(BlockKind::Hard) || deleted[cell].is_some());
    let (closing, staying): (Vec<_>, Vec<_>) =
        open.iter().partition(|&&cell| shrunk[cell].is_some());
    let rings: BTreeSet<i32> = closing.iter().map(|&cell| ring_of(cell, tiles)).collect();
    let (&outer, &inner) = rings.first().zip(rings.last())?;
    let has_gaps = inner - outer + 1 > rings.len() as i32;
    if staying.iter().any(|&cell| ring_of(cell, tiles) <= inner)
        || (has_gaps && pattern == Pattern::Rings)
    {
        return None;
    }

    let frames: BTreeSet<i32> = closing.iter().filter_map(|&cell| shrunk[cell]).collect();
    let (&first, &last) = frames.first().zip(frames.last())?;
    let interval = match frames.len() {
        1 => 1.0,
        waves => seconds(last - first) / (waves - 1) as f64,
    };
    // The first block falls one interval after it begins.
    let at = seconds(ROUND - first) + interval;
    let hundredths = |seconds: f64| (seconds * 100.0).round() / 100.0;
    (hundredths(at) <= seconds(ROUND)).then(|| SuddenDeath {
        at: Some(hundredths(at)),
        interval: Some(hundredths(interval)),
        pattern,
        depth: (!staying.is_empty()).then_some(rings.len() as u32),
        then_rain: false,
    })
}
