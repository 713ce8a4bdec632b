//! How many kinds a level may add, and how long its names may be.

use std::collections::HashSet;

use super::{Report, document::Document, presets, tree::Node};
use crate::sim::config::{Config, Id, ItemKind, MonsterKind, Problem};

/// In characters. Names, authors and labels that are longer are cut, and the file still opens.
pub(super) const LONGEST_NAME: usize = 60;
pub(crate) const LONGEST_DESCRIPTION: usize = 300;
const LONGEST_STORY: usize = 600;

/// The most kinds of item, and of monster, that a file may add to the shipped ones.
const MAX_OWN_KINDS: usize = 200;

/// Cuts these texts and the config's own to their limits, with a warning for each cut.
pub(super) fn shorten_names(
    [name, author, description]: [&mut String; 3],
    config: &mut Config,
) -> Vec<Problem> {
    let mut overlong = Vec::from_iter(shorten("name", name, LONGEST_NAME));
    overlong.extend(shorten("author", author, LONGEST_NAME));
    overlong.extend(shorten("description", description, LONGEST_DESCRIPTION));
    let stages = config.campaign_mut().into_iter().flat_map(|campaign| &mut campaign.stages);
    for (index, stage) in stages.enumerate() {
        for (name, label) in [
            ("label", &mut stage.label),
            ("bonus_label", &mut stage.bonus_label),
            ("world", &mut stage.world),
        ] {
            let Some(label) = label else { continue };
            overlong.extend(shorten(&format!("stages[{index}].{name}"), label, LONGEST_NAME));
        }
        let field = format!("stages[{index}].story");
        overlong
            .extend(stage.story.as_mut().and_then(|story| shorten(&field, story, LONGEST_STORY)));
    }
    if let Some(campaign) = config.campaign_mut() {
        for (field, story) in [("opening", &mut campaign.opening), ("ending", &mut campaign.ending)]
        {
            overlong.extend(story.as_mut().and_then(|story| shorten(field, story, LONGEST_STORY)));
        }
    }
    let items = config.item_kinds.iter_mut().map(|kind| ("item_kinds", &kind.id, &mut kind.name));
    let monsters =
        config.monster_kinds.iter_mut().map(|kind| ("monster_kinds", &kind.id, &mut kind.name));
    for (list, id, name) in items.chain(monsters) {
        overlong.extend(
            name.as_mut()
                .and_then(|name| shorten(&format!("{list}.{id}.name"), name, LONGEST_NAME)),
        );
    }
    overlong
}

/// A name as it is shown: printable, and cut to the limit.
pub(crate) fn shown_name(name: &str) -> String {
    let mut name = super::text::printable(name);
    shorten("name", &mut name, LONGEST_NAME);
    name
}

/// Cuts `text` to `most` characters, and says so if that changes it.
pub(super) fn shorten(field: &str, text: &mut String, most: usize) -> Option<Problem> {
    let length = text.chars().count();
    (length > most).then(|| {
        *text = text.chars().take(most - 1).chain(['…']).collect();
        let message = format!("this is {length} characters long, and is cut to {most}");
        Problem { help: Some("shorten it".into()), ..Problem::new(field, message) }
    })
}

/// Too many kinds get that one message, as every name in the file is looked up among them.
pub(super) fn check_kind_counts(document: &Document) -> Result<(), Report> {
    let items: HashSet<&Id> = presets::items().iter().map(ItemKind::id).collect();
    let monsters: HashSet<&Id> = presets::monsters().iter().map(MonsterKind::id).collect();
    let mut problems = Vec::new();
    for (list, mut shipped) in [("item_kinds", items), ("monster_kinds", monsters)] {
        let kinds = document.root.get(list).map_or(&[][..], Node::elements).iter();
        let own = kinds.filter(|kind| !kind.id().is_some_and(|id| shipped.remove(&Id::from(id))));
        let count = own.count();
        if count > MAX_OWN_KINDS {
            let message = format!("the file adds {count} kinds, and the limit is {MAX_OWN_KINDS}");
            problems.push(Problem::new(list, message));
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(document.report(document.locate(&problems))) }
}

/// Holds a level from another machine to the limits of a file. Its texts would have been cut there.
#[cfg(any(feature = "gui", feature = "online"))]
pub(crate) fn check_received(name: &str, description: &str, config: &Config) -> Result<(), String> {
    if config.item_kinds.len() > presets::items().len() + MAX_OWN_KINDS
        || config.monster_kinds.len() > presets::monsters().len() + MAX_OWN_KINDS
    {
        return Err(format!("its level adds more than {MAX_OWN_KINDS} kinds"));
    }
    let mut texts = [name, "", description].map(String::from);
    match shorten_names(texts.each_mut(), &mut config.clone()).first() {
        Some(overlong) => Err(format!("its level's `{}` is too long", overlong.field)),
        None => Ok(()),
    }
}
