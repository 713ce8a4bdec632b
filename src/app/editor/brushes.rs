//! The characters that can be painted, and the legend entries that the editor has ready.

use bevy::prelude::*;

use crate::{
    app::widgets::{capital, clip},
    sim::{
        Floor,
        config::{Legend, Meaning},
    },
};

/// As many brushes as the toolbar shows at once.
const SET_SIZE: usize = 15;

/// The characters of starts 1 to 16.
pub(super) const STARTS: &str = "123456789ABCEIJK";

/// Painting one of these adds its entry to the file's legend, unless that has the character already.
pub(super) const READY_MADE: [(char, &str); 18] = [
    ('W', r#"(floor: warp, link: "second")"#),
    ('G', "(block: hard, opens: 30)"),
    ('H', "(closes: 45)"),
    ('R', "(block: soft, regrow: 20)"),
    ('b', "(block: soft, bomb: 3)"),
    ('T', r#"(item: "throw")"#),
    ('L', r#"(item: "line")"#),
    ('U', r#"(item: "rubber")"#),
    ('F', r#"(item: "power")"#),
    ('N', r#"(item: "mine")"#),
    ('Y', r#"(item: "mount")"#),
    ('A', "(start: [10])"),
    ('B', "(start: [11])"),
    ('C', "(start: [12])"),
    ('E', "(start: [13])"),
    ('I', "(start: [14])"),
    ('J', "(start: [15])"),
    ('K', "(start: [16])"),
];

const SETS: [&str; 4] = ["#%?.xe123456789", "^<v>uldr~@W*O_M", "GHRbTLUFNY", "ABCEIJK"];

#[derive(Clone, PartialEq)]
pub(in crate::app) struct Brush {
    pub character: char,
    pub meaning: Meaning,
    pub floor: Floor,
    /// Which of the toolbar's sets it is in.
    pub set: usize,
}

impl Brush {
    pub fn name(&self) -> String {
        match self.character {
            'x' => "Floor, kept clear".into(),
            'e' => "Monster start".into(),
            _ => clip(&capital(&self.meaning.to_string()), 36),
        }
    }
}

/// A file's legend, with the ready-made entries for the characters that it leaves free.
pub(super) fn with_ready_made(own: &Legend) -> Legend {
    let reader =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut legend = Legend::default();
    for (character, entry) in READY_MADE {
        legend.set(character, reader.from_str(entry).expect("a ready-made entry is valid"));
    }
    legend.under(own)
}

/// Our sets of brushes, and then those of the characters that only this legend has.
pub(super) fn brushes(legend: &Legend) -> Vec<Brush> {
    let own: Vec<char> =
        legend.characters().filter(|&own| !SETS.iter().any(|set| set.contains(own))).collect();
    let sets =
        SETS.iter().map(|set| set.chars().collect()).chain(own.chunks(SET_SIZE).map(Vec::from));
    let brush = |character, set| Brush {
        character,
        meaning: legend.meaning(character).unwrap_or_default(),
        floor: legend.floor(character),
        set,
    };
    let sets = sets.enumerate();
    sets.flat_map(|(set, all): (_, Vec<char>)| all.into_iter().map(move |it| brush(it, set)))
        .collect()
}
