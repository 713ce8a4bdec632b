//! The tiles that can be painted: those of every map, those that the editor has ready, and a
//! legend's own.

use std::{collections::HashSet, sync::LazyLock};

use crate::{
    app::widgets::capital,
    grid::Mark,
    level::outline::Names,
    sim::{
        Floor,
        config::{BlockKind, Config, Id, Legend, Meaning},
        floor::Mover,
    },
};

/// The characters of starts 1 to 16.
const STARTS: &str = "123456789ABCEIJK";

/// The first use of one of these adds its entry to the file's legend.
const READY_MADE: [(char, &str); 5] = [
    ('W', r#"(floor: warp, link: "second")"#),
    ('G', "(block: hard, opens: 30)"),
    ('H', "(closes: 45)"),
    ('R', "(block: soft, regrow: 20)"),
    ('b', "(block: soft, bomb: 3)"),
];

/// The characters that the shipped kinds have, unless a file uses them for something else.
const ITEMS: [(char, &str); 20] = [
    ('o', "bomb"),
    ('f', "fire"),
    ('X', "full-fire"),
    ('s', "speed"),
    ('k', "kick"),
    ('p', "punch"),
    ('T', "throw"),
    ('c', "remote"),
    ('j', "pierce"),
    ('L', "line"),
    ('U', "rubber"),
    ('F', "power"),
    ('N', "mine"),
    ('Y', "mount"),
    ('z', "skull"),
    ('h', "life"),
    ('w', "wallpass"),
    ('q', "bombpass"),
    ('a', "flamepass"),
    ('i', "invincible"),
];
const MONSTERS: [(char, &str); 8] = [
    ('m', "ballom"),
    ('n', "onil"),
    ('g', "dahl"),
    ('y', "minvo"),
    ('t', "doria"),
    ('V', "ovape"),
    ('S', "pass"),
    ('Z', "pontan"),
];

/// Characters that nothing has by custom.
const SPARE: &str = "Q0$&+=!:;/-|()[]{},'`";

/// What the ready-made characters stand for.
static USUAL: LazyLock<Legend> = LazyLock::new(|| {
    let reader =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut legend = Legend::default();
    for (character, entry) in READY_MADE {
        legend.set(character, reader.from_str(entry).expect("a ready-made entry is valid"));
    }
    for (character, start) in STARTS.chars().zip(1..).skip(9) {
        legend.set(character, Meaning { start: vec![start], ..Meaning::default() });
    }
    legend
});

/// A tab of the toolbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Set {
    Blocks,
    Starts,
    Floors,
    Items,
    Monsters,
    /// The characters of the file's legend that are in no other set.
    Legend,
}

impl Set {
    pub const ALL: [Self; 6] =
        [Self::Blocks, Self::Starts, Self::Floors, Self::Items, Self::Monsters, Self::Legend];
}

#[derive(Clone, PartialEq)]
pub(in crate::app) struct Brush {
    pub character: char,
    pub meaning: Meaning,
    pub floor: Floor,
    pub(super) set: Set,
}

impl Brush {
    pub fn name(&self) -> String {
        match (self.character, &self.meaning.item) {
            ('x', _) => "Floor, kept clear".into(),
            ('e', _) => "Spot for one of the counted monsters".into(),
            ('D', _) => "Soft block over the exit".into(),
            ('P', _) => "Soft block over the power-up".into(),
            (_, Some(item)) if self.is_cache() => format!("Soft block over {item}"),
            _ => capital(&self.meaning.to_string()),
        }
    }

    pub fn is_start(&self) -> bool {
        !self.meaning.start.is_empty()
    }

    /// Whether a map has it in one place only, so that painting it moves it.
    pub fn is_unique(&self) -> bool {
        self.is_start() || "DP".contains(self.character)
    }

    /// Whether it is a soft block over an item, and nothing more.
    fn is_cache(&self) -> bool {
        let item = self.meaning.item.clone();
        item.is_some() && self.meaning == Meaning { item, block: Some(BlockKind::Soft), ..bare() }
    }

    /// Whether the editor would make its legend entry again, so that an unused one is no loss.
    pub fn is_ready_made(&self) -> bool {
        let (item, monster) = (self.meaning.item.clone(), self.meaning.monster.clone());
        let Meaning { floor, dir, .. } = self.meaning;
        let is_one_thing = item.is_some() != monster.is_some();
        let is_on_a_floor = self.meaning == Meaning { floor, dir, item, monster, ..bare() };
        self.set != Set::Legend || self.is_cache() || (is_one_thing && is_on_a_floor)
    }

    /// What it paints on a tile that is `old`. An item goes under a soft block, and an item or a
    /// monster goes on a floor that can hold it, not in their place.
    pub fn over(&self, old: &Self) -> Self {
        let (item, monster) = (self.meaning.item.clone(), self.meaning.monster.clone());
        let mover = if item.is_some() { Mover::Item } else { Mover::Monster };
        let is_open_floor = old.floor != Floor::Plain && old.meaning.block.is_none();
        match self.set {
            Set::Items if old.character == '%' || old.is_cache() => {
                self.with(Meaning { item, block: Some(BlockKind::Soft), ..bare() })
            }
            Set::Items | Set::Monsters
                if self.character != 'e' && is_open_floor && old.floor.admits(mover) =>
            {
                let (bomb, start) = (None, Vec::new());
                self.with(Meaning { item, monster, bomb, start, ..old.meaning.clone() })
            }
            _ => self.clone(),
        }
    }

    /// A brush with another meaning, which gets a character of its own when it is painted.
    pub fn with(&self, meaning: Meaning) -> Self {
        let mut legend = Legend::default();
        legend.set('Q', meaning.clone());
        Self { meaning, floor: legend.floor('Q'), ..*self }
    }
}

fn bare() -> Meaning {
    Meaning::default()
}

/// A character that is not `taken`. Past the keyboard's, it is a letter of some other alphabet.
pub(super) fn spare_character(taken: &HashSet<char>) -> char {
    let mut spare = SPARE.chars().chain(('À'..).filter(|letter| letter.is_alphabetic()));
    spare.find(|character| !taken.contains(character)).expect("there are more than any map has")
}

/// Every brush for a map with this `legend`, set by set. No ready-made one gets a character that is
/// `taken`, as by a mistake on the map.
pub(super) fn brushes(legend: &Legend, config: &Config, taken: HashSet<char>) -> Vec<Brush> {
    let offered = offered(config);
    let mut taken: HashSet<char> = taken.into_iter().chain(legend.characters()).collect();
    let mut brushes = Vec::new();
    for (set, wish, meaning) in offered {
        let means_it = |character: &char| legend.meaning(*character).as_ref() == Some(&meaning);
        let in_file = wish.into_iter().chain(legend.characters()).find(means_it);
        let is_free = |wish: &char| !taken.contains(wish) && Mark::from_char(*wish).is_none();
        let character = in_file.or(wish.filter(is_free)).unwrap_or_else(|| spare_character(&taken));
        taken.insert(character);
        let floor = wish.map_or(Floor::Plain, |wish| USUAL.floor(wish));
        let floor = in_file.map_or(floor, |character| legend.floor(character));
        brushes.push(Brush { character, meaning, floor, set });
    }
    for (character, meaning) in legend.iter() {
        if brushes.iter().all(|brush| brush.character != character) {
            let (meaning, floor) = (meaning.clone(), legend.floor(character));
            brushes.push(Brush { character, meaning, floor, set: Set::Legend });
        }
    }
    brushes
}

/// The brushes that need no legend to offer them, each with the character that it would like.
fn offered(config: &Config) -> Vec<(Set, Option<char>, Meaning)> {
    let usual = |set, characters: &str| {
        let brush = |it| (set, Some(it), USUAL.meaning(it).expect("it is a ready-made one"));
        Vec::from_iter(characters.chars().map(brush))
    };
    let kinds = |set, names: Names, custom: &[(char, &str)], placing: fn(Id) -> Meaning| {
        let rank = |id: &Id| custom.iter().position(|(_, name)| *name == id.as_str());
        let mut ids = names.all(config);
        ids.sort_by_key(|id| rank(id).unwrap_or(usize::MAX));
        let brush = |id| (set, rank(&id).map(|rank| custom[rank].0), placing(id));
        Vec::from_iter(ids.into_iter().map(brush))
    };
    [
        usual(Set::Blocks, if config.campaign().is_some() { "#%?.xDPGHRb" } else { "#%?.xGHRb" }),
        usual(Set::Starts, STARTS),
        usual(Set::Floors, "^<v>uldr~@W*O_M"),
        kinds(Set::Items, Names::Items, &ITEMS, |id| Meaning { item: Some(id), ..bare() }),
        kinds(Set::Monsters, Names::Monsters, &MONSTERS, |id| Meaning {
            monster: Some(id),
            ..bare()
        }),
        usual(Set::Monsters, "e"),
    ]
    .concat()
}
