//! The heat map's letters and signs. Each is its rows, top first, with `#` for a pixel.

use crate::{grid::Dir, sim::Floor};

/// Capitals and digits, five pixels tall. Anything else is a space.
pub(super) fn letter(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        'A' => ".##. #..# #### #..# #..#",
        'B' => "###. #..# ###. #..# ###.",
        'C' => ".### #... #... #... .###",
        'D' => "###. #..# #..# #..# ###.",
        'E' => "### #.. ### #.. ###",
        'F' => "### #.. ### #.. #..",
        'G' => ".### #... #.## #..# .###",
        'H' => "#..# #..# #### #..# #..#",
        'I' => "### .#. .#. .#. ###",
        'J' => "..# ..# ..# #.# .#.",
        'K' => "#..# #.#. ##.. #.#. #..#",
        'L' => "#.. #.. #.. #.. ###",
        'M' => "#...# ##.## #.#.# #...# #...#",
        'N' => "#..# ##.# #.## #..# #..#",
        'O' => ".##. #..# #..# #..# .##.",
        'P' => "###. #..# ###. #... #...",
        'Q' => ".##. #..# #..# #.#. .#.#",
        'R' => "###. #..# ###. #.#. #..#",
        'S' => ".### #... .##. ...# ###.",
        'T' => "### .#. .#. .#. .#.",
        'U' => "#..# #..# #..# #..# .##.",
        'V' => "#...# #...# .#.#. .#.#. ..#..",
        'W' => "#...# #...# #.#.# ##.## #...#",
        'X' => "#.# #.# .#. #.# #.#",
        'Y' => "#.# #.# .#. .#. .#.",
        'Z' => "#### ...# .##. #... ####",
        '0' => "### #.# #.# #.# ###",
        '1' => ".#. ##. .#. .#. ###",
        '2' => "### ..# ### #.. ###",
        '3' => "### ..# .## ..# ###",
        '4' => "#.# #.# ### ..# ..#",
        '5' => "### #.. ### ..# ###",
        '6' => "### #.. ### #.# ###",
        '7' => "### ..# ..# .#. .#.",
        '8' => "### #.# ### #.# ###",
        '9' => "### #.# ### ..# ###",
        '-' => "... ... ### ... ...",
        ':' => ". # . # .",
        _ => "..",
    }
}

/// Something on a tile: its name in the key, its picture, and the way that is turned from up.
#[derive(Clone, Copy)]
pub(super) struct Sign {
    pub name: &'static str,
    pub rows: &'static str,
    pub facing: Dir,
}

const fn sign(name: &'static str, rows: &'static str) -> Sign {
    Sign { name, rows, facing: Dir::Up }
}

pub(super) const MONSTER: Sign =
    sign("monster", "..####.. .######. #..##..# #..##..# ######## ######## #.#..#.#");
pub(super) const ITEM: Sign = sign("item", "..##.. ..##.. ###### ###### ..##.. ..##..");
pub(super) const BOMB: Sign = sign("bomb", "....## ...#.. .####. ###### ###### ###### .####.");
pub(super) const TIMED_WALL: Sign =
    sign("timed wall", "###### #....# .#..#. ..##.. ..##.. .####. ###### ######");

/// Plain floor has no sign, and a void is a colour.
pub(super) fn floor_sign(floor: Floor) -> Option<Sign> {
    Some(match floor {
        Floor::Plain | Floor::Void => return None,
        Floor::Belt { dir, .. } => {
            Sign { facing: dir, ..sign("belt", "..##.. .#..#. #....# ...... ..##.. .#..#. #....#") }
        }
        Floor::Arrow { dir } => Sign {
            facing: dir,
            ..sign("arrow", "..##.. .####. ###### ..##.. ..##.. ..##.. ..##.. ..##..")
        },
        Floor::Ice => sign("ice", "...#.... ..#..... .#...#.. ....#... ...#...# ......#."),
        Floor::Warp { .. } => {
            sign("warp", "..####.. .#....#. #..##..# #.#..#.# #.#..#.# #..##..# .#....#. ..####..")
        }
        Floor::Trampoline { .. } => {
            sign("trampoline", "######## .##..... ...##... .....##. ...##... .##..... ########")
        }
        Floor::Hole => {
            sign("hole", "..####.. .######. ######## ######## ######## ######## .######. ..####..")
        }
        Floor::Mortar { .. } => {
            sign("mortar", "##....## .#....#. .#....#. .#....#. .######. ..####.. ########")
        }
    })
}
