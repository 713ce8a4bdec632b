//! The files under `levels/`, embedded in the binary and read by the same loader as anyone's.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use super::{Level, de::Notes, document::Document, load};
use crate::sim::config::{Config, Id, ItemKind, MonsterKind, Profile, Style, suggestion};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The shipped bot profiles, weakest first.
pub(crate) const BOT_LEVELS: [&str; 5] = ["gentle", "easy", "normal", "arcade", "master"];

/// The level that begins as `normal`, and moves up and down the others between rounds.
const ADAPTIVE: &str = "adaptive";

/// The levels that a battle's bots can have.
pub(crate) const BATTLE_BOT_LEVELS: [&str; 6] = {
    let [gentle, easy, normal, arcade, master] = BOT_LEVELS;
    [gentle, easy, normal, arcade, master, ADAPTIVE]
};

const TESTED: &str = "the tests load every shipped file";

/// The 50-stage campaign, for one human.
pub fn campaign() -> Config {
    shipped_campaign("nes").expect(TESTED).config
}

/// The classic battle: one human against three `normal` bots.
pub fn battle() -> Config {
    arena("classic").expect(TESTED).config
}

/// A shipped arena, by one of the names in [`shipped_arenas`].
pub fn arena(name: &str) -> Option<Level> {
    shipped_level("arenas", name)
}

/// A shipped campaign, by one of the names in [`shipped_campaigns`].
pub fn shipped_campaign(name: &str) -> Option<Level> {
    shipped_level("campaigns", name)
}

/// A shipped bot level: `gentle`, `easy`, `normal`, `arcade`, `master` or `adaptive`. A style may
/// follow it, as in `easy:hunter`.
pub fn profile(name: &str) -> Option<Profile> {
    static PROFILES: LazyLock<[Profile; 5]> = LazyLock::new(|| {
        BOT_LEVELS.map(|name| {
            load::profile(&shipped_document(&format!("bots/{name}")).expect(TESTED), None)
                .expect(TESTED)
        })
    });
    let (level, style) = name.split_once(':').unwrap_or((name, Style::Plain.name()));
    let style = Style::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(style.trim()))?;
    let adapts = level.trim().eq_ignore_ascii_case(ADAPTIVE);
    let level = if adapts { "normal" } else { level.trim() };
    let index = BOT_LEVELS.iter().position(|known| known.eq_ignore_ascii_case(level))?;
    Some(Profile { style, adapts, ..PROFILES[index].clone() })
}

/// The shipped level that a bot with this profile plays at, whatever its style.
#[cfg(feature = "gui")]
pub(crate) fn level_of(bot: &Profile) -> Option<&'static str> {
    // Times are compared as the frames that they come to.
    let rounded = |it: Profile| Some(it.validate().ok()?.profile());
    let plain = rounded(Profile { style: Style::Plain, adapts: false, ..bot.clone() });
    BOT_LEVELS.into_iter().find(|level| profile(level).and_then(rounded) == plain)
}

/// Why [`profile`] has none of this name, and what may have been meant.
pub(crate) fn no_such_profile(name: &str) -> (String, String) {
    let as_style = format!("normal:{}", name.trim_start_matches(':'));
    match name.split_once(':') {
        _ if profile(&as_style).is_some() => {
            (format!("level `{name}`"), format!("a style follows a level, as in `{as_style}`"))
        }
        Some((level, style)) if profile(level).is_some() => {
            let styles = Style::ALL.map(Style::name);
            (format!("style `{style}`"), suggestion(style, &styles))
        }
        Some((level, _)) => no_such_profile(level),
        None => (format!("level `{name}`"), suggestion(name, &BATTLE_BOT_LEVELS)),
    }
}

/// The names of the shipped arenas, `classic` first. [`arena`] loads one.
pub fn shipped_arenas() -> Vec<&'static str> {
    names("arenas", "classic")
}

/// The names of the shipped campaigns, `nes` first. [`shipped_campaign`] loads one.
pub fn shipped_campaigns() -> Vec<&'static str> {
    names("campaigns", "nes")
}

/// The names of the shipped cups, `taster` first.
pub(crate) fn shipped_cups() -> Vec<&'static str> {
    names("cups", "taster")
}

/// The names of the shipped towers, `beginner` first.
pub(crate) fn shipped_towers() -> Vec<&'static str> {
    names("towers", "beginner")
}

pub(super) fn items() -> &'static [ItemKind] {
    static ITEMS: LazyLock<Vec<ItemKind>> = LazyLock::new(|| shipped_list("items"));
    &ITEMS
}

pub(super) fn monsters() -> &'static [MonsterKind] {
    static MONSTERS: LazyLock<Vec<MonsterKind>> = LazyLock::new(|| shipped_list("monsters"));
    &MONSTERS
}

pub(super) fn shipped_level(folder: &str, name: &str) -> Option<Level> {
    shipped_document(&format!("{folder}/{}", Id::from(name)))
        .map(|document| load::level(document).expect(TESTED))
}

/// A file under `levels/`, by its path without `.ron`.
pub(crate) fn shipped_document(name: &str) -> Option<Document> {
    let path = format!("{name}.ron");
    Some(Document::parse(&path, LEVELS.get_file(&path)?.contents_utf8()?).expect(TESTED))
}

pub(crate) fn shipped_list<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let notes = Notes::default();
    let kinds = notes.read(&shipped_document(name).expect(TESTED).root);
    kinds.filter(|_| notes.take().is_empty()).expect(TESTED)
}

fn names(folder: &str, first: &str) -> Vec<&'static str> {
    let files = LEVELS.get_dir(folder).into_iter().flat_map(Dir::files);
    let mut names: Vec<&str> = files.filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_by_key(|&name| (name != first, name));
    names
}
