//! Choosing a character for each kind of tile.

use super::{
    arena::{DUD, block, item, plain},
    xblast::HIDDEN_RANGE,
};
use crate::{
    grid::Grid,
    sim::config::{BlockKind, Legend, Meaning},
};

/// The characters of every map that a reader's tiles can be.
const BUILT_IN: &str = ".#%?123456789";

/// Letters that bring an item to mind. `P` is taken on every map.
const ITEM_LETTERS: [(&str, char); 11] = [
    ("bomb", 'B'),
    ("fire", 'F'),
    ("speed", 'S'),
    ("kick", 'K'),
    ("punch", 'U'),
    ("throw", 'T'),
    ("remote", 'R'),
    ("skull", 'X'),
    ("invincible", 'I'),
    ("life", 'L'),
    (DUD, 'Q'),
];

/// For all other tiles. None has a meaning on any map, or is among the letters above.
const SPARE: &str = "abcfghijkmnopqstwyzACEGHJNVWYZ$+=:;/|()[]{}";

/// The map's rows, and the legend that they need.
pub(super) fn draw(tiles: &Grid<Meaning>) -> (Vec<String>, Legend) {
    let mut legend = Legend::default();
    let usual = BUILT_IN.chars().chain(legend.characters());
    let mut known: Vec<(char, Meaning)> =
        usual.filter_map(|letter| Some((letter, legend.meaning(letter)?))).collect();

    // Starts come first, and then timed walls in the order that they change.
    let mut unusual: Vec<&Meaning> = tiles.values().iter().collect();
    unusual.retain(|&tile| known.iter().all(|(_, meaning)| meaning != tile));
    unusual.sort_by_key(|tile| {
        let changes = [tile.opens, tile.closes].into_iter().flatten();
        let first_change = changes.map(|seconds| (seconds * 100.0) as u32).min();
        (tile.start.first().copied().unwrap_or(u8::MAX), first_change)
    });
    let accented = ('À'..).filter(|letter| letter.is_alphabetic());
    let mut spare = SPARE.chars().chain(accented);
    for tile in unusual {
        if known.iter().all(|(_, meaning)| meaning != tile) {
            let letter = telling_letter(tile).or_else(|| spare.next()).unwrap_or_default();
            legend.set(letter, tile.clone());
            known.push((letter, tile.clone()));
        }
    }
    let letter = |tile: &Meaning| known.iter().find(|(_, meaning)| meaning == tile);
    (tiles.map(|tile| letter(tile).map_or('.', |&(letter, _)| letter)).rows(), legend)
}

/// The letter that suits a tile with one thing on it and no more.
fn telling_letter(tile: &Meaning) -> Option<char> {
    let with_bomb = |under: Meaning| Meaning { bomb: Some(HIDDEN_RANGE), ..under };
    let items = ITEM_LETTERS.into_iter().map(|(kind, letter)| (item(kind), letter));
    let others = [
        (Meaning { start: vec![10], ..plain() }, '0'),
        (with_bomb(plain()), '!'),
        (with_bomb(block(BlockKind::Soft)), '&'),
    ];
    items.chain(others).find(|(meaning, _)| meaning == tile).map(|(_, letter)| letter)
}
