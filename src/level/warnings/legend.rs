//! A legend's characters, and the floors and timed walls that they put on a map.

use std::collections::{BTreeMap, HashSet};

use super::{InPlay, Review};
use crate::{
    grid::Cell,
    sim::{
        FPS, Floor,
        config::{Legend, MapSpec},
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
        in_play.stray_bombs |= map.contents.iter().any(|(_, contents)| contents.bomb.is_some());
        for (_, floor) in map.floors.special() {
            in_play.arrows |= matches!(floor, Floor::Arrow { .. });
            in_play.jumps |= matches!(floor, Floor::Trampoline { .. });
        }
    }
}
