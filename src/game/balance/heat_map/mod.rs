//! A picture of a map, with each tile coloured by how many bombers died on it.

mod canvas;
mod glyphs;

use std::{collections::BTreeMap, io, ops::RangeInclusive};

use self::{
    canvas::{Canvas, Colour, text_width},
    glyphs::{Sign, floor_sign},
};
use super::Balance;
use crate::{
    grid::{Cell, Grid, Mark},
    sim::{
        Floor,
        config::{Config, MapSpec},
    },
};

/// The title inside the file, by which a heat map is told from any other picture.
pub(crate) const TITLE: &str = "Blastgrid heat map";

/// From few deaths to many. Each is darker than the last, so they can be told apart in grey too.
const HEAT: [Colour; 6] = [0xfff6b8, 0xffdd75, 0xfeb24c, 0xfb8338, 0xe8432a, 0xa8102e];
const PAPER: Colour = 0xffffff;
const INK: Colour = 0x1a1423;
const FAINT: Colour = 0x767c94;
const GROUND: Colour = 0xeceff4;
const WALL: Colour = 0x565a78;
const VOID: Colour = 0xa9cdf0;
const BLOCK: Colour = 0x7a5a40;
const START: Colour = 0x2b4a9c;

/// The side of a tile, with the gap to the next.
const TILE: i32 = 15;
const MARGIN: i32 = 8;
/// Where the map begins, beyond the heading and the numbers of its columns and rows.
const MAP: (i32, i32) = (26, 28);
const KEY_WIDTH: i32 = 92;
/// A small picture is enlarged, up to about this many pixels.
const WANTED_SIDE: i32 = 1600;

/// What is drawn of a tile, from the bottom up.
#[derive(Clone, Copy)]
struct Look {
    ground: Colour,
    mark: Mark,
    sign: Option<Sign>,
}

/// The PNG file for a survey of the battle `config`.
pub(crate) fn png(config: &Config, balance: &Balance) -> io::Result<Vec<u8>> {
    let rules = config.compile().map_err(io::Error::other)?;
    let map = rules.maps().next().ok_or_else(|| io::Error::other("there is no map"))?;
    let mut looks = looks_of(map);
    let steps = steps(balance.deaths().values().copied().max().unwrap_or(0));
    let key = key(&looks, &steps);
    for (&cell, deaths) in balance.deaths() {
        let step = steps.iter().find(|(range, _)| range.contains(deaths));
        if let Some((look, &(_, colour))) = looks.get_mut(cell).zip(step) {
            look.ground = colour;
        }
    }

    let total: u32 = balance.deaths().values().sum();
    let heading = format!("Where bombers die    deaths: {total}    rounds: {}", balance.rounds());
    let key_left = MAP.0 + looks.width() * TILE + MARGIN;
    let width = (key_left + KEY_WIDTH).max(MAP.0 + text_width(&heading)) + MARGIN;
    let height = MAP.1 + looks.height().max(key.len() as i32) * TILE + MARGIN;
    let mut canvas = Canvas::new(width, height, PAPER);
    canvas.write((MAP.0, MARGIN), &heading, INK);
    draw_map(&mut canvas, &looks);
    canvas.write((key_left, MAP.1 - 8), "Key", FAINT);
    for ((name, look), row) in key.iter().zip(0..) {
        let top = MAP.1 + row * TILE;
        draw_tile(&mut canvas, (key_left, top), look);
        canvas.write((key_left + TILE + 3, top + 5), name, INK);
    }
    let zoom = (WANTED_SIDE / width.max(height)).clamp(1, 3);
    Ok(canvas.to_png(zoom as usize, TITLE)?)
}

/// Equal ranges of deaths from 1 to `most`, each with its colour. The last is always the darkest.
fn steps(most: u32) -> Vec<(RangeInclusive<u32>, Colour)> {
    let top = |step: u64| (u64::from(most) * step / HEAT.len() as u64) as u32;
    let steps =
        HEAT.into_iter().zip(0..).map(|(colour, step)| (top(step) + 1..=top(step + 1), colour));
    steps.filter(|(range, _)| !range.is_empty()).collect()
}

fn looks_of(map: &MapSpec) -> Grid<Look> {
    let mut looks = map.marks().map(|&mark| Look {
        ground: if mark == Mark::Hard { WALL } else { GROUND },
        mark,
        sign: (mark == Mark::Monster).then_some(glyphs::MONSTER),
    });
    for (cell, floor) in map.floors.special() {
        looks[cell].sign = floor_sign(floor);
        if floor == Floor::Void {
            looks[cell].ground = VOID;
        }
    }
    for &(cell, contents) in &map.contents {
        let monster = contents.monster.map(|_| glyphs::MONSTER);
        let thing = contents.bomb.map(|_| glyphs::BOMB).or(contents.item.map(|_| glyphs::ITEM));
        looks[cell].sign = monster.or(thing);
    }
    for change in map.walls.coming() {
        looks[change.cell].sign = Some(glyphs::TIMED_WALL);
    }
    looks
}

/// The rows of the key: the colours, and then whatever this map has on it.
fn key(looks: &Grid<Look>, steps: &[(RangeInclusive<u32>, Colour)]) -> Vec<(String, Look)> {
    let bare = Look { ground: GROUND, mark: Mark::Floor, sign: None };
    let heat = steps.iter().rev().map(|(range, colour)| {
        let name = match (*range.start(), *range.end()) {
            (1, 1) => "1 death".into(),
            (low, high) if low == high => format!("{low} deaths"),
            (low, high) => format!("{low}-{high} deaths"),
        };
        (name, Look { ground: *colour, ..bare })
    });
    let mut things = BTreeMap::new();
    for look in looks.values() {
        things.extend(look.sign.map(|sign| (sign.name, Look { sign: Some(sign), ..bare })));
        things.extend(match look.mark {
            Mark::Start(_) => Some(("start", Look { mark: Mark::Start(1), ..bare })),
            Mark::Hard => Some(("hard block", Look { sign: None, ..*look })),
            Mark::Soft => Some(("soft block", Look { mark: Mark::Soft, ..bare })),
            Mark::Maybe => Some(("maybe a block", Look { mark: Mark::Maybe, ..bare })),
            _ if look.ground == VOID => Some(("void", *look)),
            _ => None,
        });
    }
    let things = things.into_iter().map(|(name, look)| (name.to_owned(), look));
    heat.chain([("no deaths".into(), bare)]).chain(things).collect()
}

fn draw_map(canvas: &mut Canvas, looks: &Grid<Look>) {
    let corner = |cell: Cell| (MAP.0 + cell.x * TILE, MAP.1 + cell.y * TILE);
    for (cell, look) in looks.iter() {
        draw_tile(canvas, corner(cell), look);
    }
    // A number of four digits is wider than a tile.
    for x in (0..looks.width()).filter(|x| *x < 1000 || x % 2 == 0) {
        let number = x.to_string();
        let left = corner(Cell::new(x, 0)).0 + (TILE - text_width(&number)) / 2;
        canvas.write((left, MAP.1 - 8), &number, FAINT);
    }
    for y in 0..looks.height() {
        let number = y.to_string();
        let top = corner(Cell::new(0, y)).1 + 5;
        canvas.write((MAP.0 - 4 - text_width(&number), top), &number, FAINT);
    }
}

/// Blocks are outlines, so that the colour of the deaths shows through them.
fn draw_tile(canvas: &mut Canvas, (left, top): (i32, i32), look: &Look) {
    let side = TILE - 1;
    let is_dark = [WALL, HEAT[HEAT.len() - 1]].contains(&look.ground);
    canvas.fill((left, top), (side, side), look.ground);
    if matches!(look.mark, Mark::Soft | Mark::Maybe) {
        let colour = if is_dark { PAPER } else { BLOCK };
        canvas.fill((left + 1, top + 1), (side - 2, side - 2), colour);
        canvas.fill((left + 2, top + 2), (side - 4, side - 4), look.ground);
        if look.mark == Mark::Maybe {
            canvas.fill((left + 3, top), (side - 6, side), look.ground);
            canvas.fill((left, top + 3), (side, side - 6), look.ground);
        }
    }
    if let Some(sign) = look.sign {
        let colour = if is_dark { PAPER } else { INK };
        canvas.stamp((left + side / 2, top + side / 2), sign.rows, sign.facing, colour);
    }
    if let Mark::Start(start) = look.mark {
        let number = start.to_string();
        canvas.fill((left + 3, top + 3), (9, 9), START);
        canvas.write((left + 3 + (9 - text_width(&number)) / 2, top + 5), &number, PAPER);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_count_of_deaths_has_one_step_and_the_most_has_the_darkest() {
        assert_eq!(steps(0), []);
        for most in 1..40 {
            let steps = steps(most);
            assert!(steps.iter().flat_map(|(range, _)| range.clone()).eq(1..=most));
            assert_eq!(steps.last().unwrap().1, HEAT[5]);
        }
    }
}
