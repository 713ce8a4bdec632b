//! Every field that a level's file can have, with its shape and its meaning, for the editor's forms.

mod in_effect;
mod manual;
mod probe;

use std::sync::LazyLock;

use serde::Deserialize;

pub(crate) use self::in_effect::InEffect;
use self::probe::{Asked, asked_by};
use super::{
    BOSS_SPRITES, BOT_LEVELS, MONSTER_SPRITES, Theme,
    catalog::Kind,
    looks,
    pack::{Entry, Pack, Section},
    patch::{FieldPath, Link},
    presets,
};
use crate::sim::config::{
    BattleConfig, BombRules, BomberRules, CampaignConfig, Collision, Config, Effect, Id, ItemKind,
    MonsterKind, Multipliers,
};

/// A field, an element of a list, or the whole file.
pub(crate) struct Field {
    pub name: &'static str,
    pub shape: Shape,
    /// Values, as RON, that may stand in place of one of its shape: `none`, `easy`.
    pub words: &'static [&'static str],
    /// What leaving it out means, in words.
    pub default: String,
    pub meaning: String,
}

pub(crate) enum Shape {
    Flag,
    Whole,
    Number,
    Text,
    Choice(Vec<&'static str>),
    Name(Names),
    /// Rows of tiles.
    Map,
    List(Box<Field>),
    /// A count for each of the names.
    Counts(Names, Box<Field>),
    /// A meaning for each of the author's characters.
    Legend(Box<Field>),
    Group(Vec<Field>),
}

/// Things that are named by an id, and of which a file may have its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Names {
    /// All but the exits.
    Items,
    Exits,
    Monsters,
    ItemSprites,
    MonsterSprites,
    Themes,
    /// A pack's.
    Tiles,
    Tracks,
}

/// The fields at the top of any file.
#[derive(Deserialize)]
#[serde(rename = "Level")]
#[expect(dead_code, reason = "only its shape is wanted")]
struct Shared {
    name: String,
    author: String,
    description: String,
    theme: Id,
    tiles: Id,
    music: Id,
    bombs: BombRules,
    rules: BomberRules,
    item_kinds: Vec<ItemKind>,
    monster_kinds: Vec<MonsterKind>,
}

impl Field {
    /// The field at `path` of a file of this kind.
    pub fn at(kind: Kind, path: &FieldPath) -> Option<&'static Self> {
        static ARENA: LazyLock<Field> = LazyLock::new(|| file(asked_by::<BattleConfig>()));
        static CAMPAIGN: LazyLock<Field> = LazyLock::new(|| file(asked_by::<CampaignConfig>()));
        let whole: &Self = if kind == Kind::Arena { &ARENA } else { &CAMPAIGN };
        path.links().iter().try_fold(whole, |field, link| match (&field.shape, link) {
            (Shape::Group(fields), Link::Field(name)) => fields.iter().find(|it| it.name == name),
            (Shape::List(each), Link::Index(_))
            | (Shape::Counts(_, each) | Shape::Legend(each), Link::Key(_)) => Some(&**each),
            _ => None,
        })
    }
}

impl Names {
    /// Those that the level's pack has, if it is in one, and then the rest.
    pub fn all_with(self, pack: Option<&Pack>, config: &Config) -> Vec<Id> {
        let section = match self {
            Self::ItemSprites => Section::Items,
            Self::MonsterSprites => Section::Monsters,
            Self::Tiles => Section::Tiles,
            Self::Tracks => Section::Music,
            _ => return self.all(config),
        };
        let (art, shipped) = (pack.and_then(|pack| pack.art(section).ok()), self.all(config));
        let own = art.into_iter().flatten().map(Entry::id).filter(|id| !shipped.contains(id));
        [own.collect(), shipped].concat()
    }

    pub fn all(self, config: &Config) -> Vec<Id> {
        let items = |are_exits: bool| {
            let kinds = config.item_kinds.iter();
            let kinds = kinds.filter(move |kind| (kind.effect == Effect::Exit) == are_exits);
            kinds.map(|kind| kind.id.clone()).collect()
        };
        let ids = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        let themes = Vec::from_iter(Theme::CHOICES.iter().map(|theme| theme.name()));
        match self {
            Self::Items => items(false),
            Self::Exits => items(true),
            Self::Monsters => config.monster_kinds.iter().map(|kind| kind.id.clone()).collect(),
            Self::ItemSprites => presets::items().iter().map(|kind| kind.id.clone()).collect(),
            Self::MonsterSprites => ids(&[&MONSTER_SPRITES[..], &BOSS_SPRITES].concat()),
            Self::Themes => ids(&themes),
            Self::Tiles => Vec::new(),
            Self::Tracks => ids(&[&themes[..], &looks::OTHER_TRACKS].concat()),
        }
    }

    fn of(owner: &str, field: &str) -> Option<Self> {
        Some(match field {
            "item" | "items" | "power_up" => Self::Items,
            "exit" => Self::Exits,
            "monster" | "monsters" | "kind" | "bonus" | "spawns" | "release_kind" => Self::Monsters,
            "sprite" if owner == "ItemKind" => Self::ItemSprites,
            "sprite" => Self::MonsterSprites,
            "theme" => Self::Themes,
            "tiles" => Self::Tiles,
            "music" => Self::Tracks,
            _ => return None,
        })
    }
}

fn file(mode: Asked) -> Field {
    // The finer of the shared fields come after the mode's own.
    let is_basic = |field: &Field| matches!(field.shape, Shape::Text | Shape::Name(Names::Themes));
    let (basic, finer): (Vec<_>, Vec<_>) =
        fields_of(&asked_by::<Shared>()).into_iter().partition(is_basic);
    let fields = basic.into_iter().chain(fields_of(&mode)).chain(finer).collect();
    let (default, meaning) = Default::default();
    Field { name: "", shape: Shape::Group(fields), words: &[], default, meaning }
}

/// Those that the manual lists, in its order. The rest are the player's, and in no file.
fn fields_of(group: &Asked) -> Vec<Field> {
    let Asked::Group { name: owner, fields } = group else { return Vec::new() };
    let field = |explained: manual::Explained| {
        let (_, asked) = fields.iter().find(|(name, _)| *name == explained.name)?;
        Some(Field { words: words(owner, explained.name), ..field(owner, &explained, asked) })
    };
    manual::table(owner).filter_map(field).collect()
}

fn field(owner: &str, explained: &manual::Explained, asked: &Asked) -> Field {
    let (name, meaning) = (explained.name, explained.meaning.clone());
    let each = |asked| Box::new(Field { default: String::new(), ..field(owner, explained, asked) });
    let shape = match (asked, Names::of(owner, name)) {
        _ if name.ends_with("map") => Shape::Map,
        (Asked::Anything, _) if name == "difficulty" => {
            Shape::Group(fields_of(&asked_by::<Multipliers>()))
        }
        (Asked::Anything, _) if name == "hearts" => Shape::List(each(&Asked::Whole)),
        (Asked::Anything | Asked::Number, _) => Shape::Number,
        (Asked::Flag, _) => Shape::Flag,
        (Asked::Whole, _) => Shape::Whole,
        (Asked::Text, Some(names)) => Shape::Name(names),
        (Asked::Text, None) => Shape::Text,
        (Asked::Choice(all), _) => Shape::Choice(
            all.iter().copied().filter(|choice| !Collision::is_reserved(choice, name)).collect(),
        ),
        (Asked::List(element), _) => Shape::List(each(element)),
        (Asked::Table(count), Some(names)) => Shape::Counts(names, each(count)),
        (Asked::Table(meaning), None) => Shape::Legend(each(meaning)),
        (Asked::Group { .. }, _) => Shape::Group(fields_of(asked)),
    };
    Field { name, shape, words: &[], default: explained.default.clone(), meaning }
}

fn words(owner: &str, field: &str) -> &'static [&'static str] {
    match (owner, field) {
        (_, "sudden_death" | "timeout" | "rival" | "routine") => &["none", "()"],
        (_, "chain_cap") => &["none"],
        ("CampaignConfig" | "Stage", "density") => &["nes"],
        (_, "difficulty") => &["easy", "normal", "arcade"],
        (_, "bot") => &BOT_LEVELS,
        ("BattleConfig", "hearts") => &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::load::{COMMON, NOT_IN_FILES};

    /// Adds the fields of `asked`, and of all inside it, that the manual lacks or has too many.
    fn compare(asked: &Asked, faults: &mut Vec<String>) {
        match asked {
            Asked::List(inner) | Asked::Table(inner) => compare(inner, faults),
            Asked::Group { name: owner, fields } => {
                let mut rows =
                    Vec::from_iter(manual::table(owner).filter(|it| it.name != "version"));
                for (name, inner) in fields.iter().filter(|it| !NOT_IN_FILES.contains(&it.0)) {
                    match rows.extract_if(.., |row| row.name == *name).next() {
                        Some(row) if row.meaning.ends_with('.') && !row.default.is_empty() => {}
                        _ => faults.push(format!("{owner}.{name} is not explained")),
                    }
                    compare(inner, faults);
                }
                faults.extend(rows.iter().map(|row| format!("{owner} has no {}", row.name)));
            }
            _ => {}
        }
    }

    #[test]
    fn the_manual_explains_every_field_and_no_other() {
        let mut faults = Vec::new();
        compare(&asked_by::<Shared>(), &mut faults);
        compare(&asked_by::<BattleConfig>(), &mut faults);
        compare(&asked_by::<CampaignConfig>(), &mut faults);
        compare(&asked_by::<Multipliers>(), &mut faults);
        assert_eq!(faults, [""; 0]);
        for name in COMMON.into_iter().filter(|&name| name != "version") {
            assert!(Field::at(Kind::Arena, &FieldPath::top(name)).is_some(), "{name}");
        }
    }

    #[test]
    fn a_field_has_the_shape_of_its_type_and_its_meaning_in_plain_words() {
        let stage = FieldPath::top("stages").index(7);
        let at = |path| Field::at(Kind::Campaign, &path).unwrap();
        assert!(matches!(at(stage.field("rules").field("start").field("kick")).shape, Shape::Flag));
        assert!(matches!(at(stage.field("monsters")).shape, Shape::Counts(Names::Monsters, _)));
        let item = at(stage.field("legend").key("K").field("item"));
        assert!(matches!(item.shape, Shape::Name(Names::Items)));
        assert!(!at(FieldPath::top("bombs")).default.contains(['[', '(', '`']));
    }
}
