//! A legend's characters, and the floors and timed walls that they put on a map.

use std::collections::{BTreeMap, HashSet};

use super::{InPlay, Review};
use crate::{
    grid::{Cell, Dir, Grid, Tile},
    sim::{
        FPS, Floor, Transit,
        config::{FieldRules, Legend, MapSpec},
        field::{Course, Obstacle},
        floor::Mover,
    },
};

/// Checks the legend of the file, or of the stage whose field is `prefix`, against its `maps`.
pub(super) fn check_entries<'a>(
    prefix: &str,
    legend: &Legend,
    maps: impl Iterator<Item = &'a Vec<String>>,
    clock: Option<u32>,
    review: &mut Review,
) {
    let used: HashSet<char> = maps.flatten().flat_map(|row| row.chars()).collect();
    for (character, meaning) in legend.iter() {
        let field = format!("{prefix}{}", Legend::field(character));
        if !used.contains(&character) {
            review.no_effect(true, &[&field], "no map that it applies to has this character");
            continue;
        }
        for (name, time) in [("opens", meaning.opens), ("closes", meaning.closes)] {
            let is_late =
                time.zip(clock).is_some_and(|(at, end)| at * f64::from(FPS) >= end.into());
            review.no_effect(is_late, &[&format!("{field}.{name}")], "the round is over by then");
        }
    }
}

/// The first warp of each link that has no other.
pub(super) fn lone_warps(map: &MapSpec) -> Vec<Cell> {
    let mut links: BTreeMap<u16, Vec<Cell>> = BTreeMap::new();
    for (cell, floor) in map.floors.special() {
        if let Floor::Warp { link, .. } = floor {
            links.entry(link).or_default().push(cell);
        }
    }
    links.into_values().filter(|warps| warps.len() == 1).flatten().collect()
}

/// Adds what the legends put on the maps.
pub(super) fn add_to(in_play: &mut InPlay, review: &Review) {
    for map in review.compiled.maps() {
        in_play.items.extend(map.contents.iter().filter_map(|(_, contents)| contents.item));
        in_play.monsters.extend(map.contents.iter().filter_map(|(_, contents)| contents.monster));
        for (_, floor) in map.floors.special() {
            in_play.arrows |= matches!(floor, Floor::Arrow { .. });
            in_play.jumps |= matches!(floor, Floor::Trampoline { .. });
        }
    }
}

/// The tiles that a bomber could get to from `start` if every soft block went and every wall
/// opened. With `by_flame`, so are those that only its flames could, across holes and void.
pub(super) fn reach(map: &MapSpec, start: Cell, rules: &FieldRules, by_flame: bool) -> Grid<bool> {
    let (ground, floors) = (map.ground(), &map.floors);
    let mut tiles = ground.map(|&tile| if tile == Tile::Hard { Tile::Hard } else { Tile::Floor });
    for (cell, _) in floors.special().filter(|(_, floor)| !floor.admits(Mover::Careful)) {
        tiles[cell] = Tile::Floor;
    }
    let is_filled = |cell| tiles.tile(cell) == Tile::Hard;
    let obstacle = &|cell, _| is_filled(cell).then_some(Obstacle::Block);
    let course = Course::empty(rules, &tiles, floors, obstacle);
    let mut reached = tiles.like(false);
    let mut queue = vec![start];
    reached[start] = true;
    while let Some(from) = queue.pop() {
        for dir in Dir::ALL.into_iter().filter(|&dir| !is_filled(from.step(dir))) {
            let next = from.step(dir);
            let leap = Transit::foresee(next, dir, course).map(|transit| transit.to);
            for cell in [next].into_iter().chain(leap) {
                if (by_flame || floors.admits(cell, Mover::Careful)) && !reached[cell] {
                    reached[cell] = true;
                    queue.push(cell);
                }
            }
        }
    }
    reached
}
