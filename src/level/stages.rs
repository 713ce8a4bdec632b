//! The parts of a campaign's file that are laid over something else: its rival, and its stages' own
//! rules.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    de::Notes,
    load, presets,
    tree::{Node, Value},
};
use crate::sim::config::{CampaignConfig, Config, MOST_STAGES, Rival};

/// The campaign's own fields, but for what [`read_rules`] adds.
pub(super) fn read_campaign(root: &Node, notes: &Notes) -> CampaignConfig {
    let mut root = root.clone();
    if let Some(Value::List(stages)) = root.get_mut("stages").map(|node| &mut node.value) {
        for stage in stages {
            for field in ["bombs", "rules"] {
                if let Some(own) = stage.get_mut(field) {
                    own.value = Value::Word("none".into());
                }
            }
        }
    }
    if let Some(bot) = root.get_mut("rival").and_then(|rival| rival.get_mut("bot")) {
        spell_out_level(bot, notes);
    }
    let rival = root.get("rival").and(presets::profile("normal")).map(Rival::usual);
    load::mode(CampaignConfig { rival, ..CampaignConfig::default() }, &root, notes)
}

/// Replaces the name of a shipped bot level with its profile.
fn spell_out_level(bot: &mut Node, notes: &Notes) {
    let Some(name) = bot.name() else { return };
    bot.value = match presets::profile(name) {
        Some(profile) => Node::of(&profile).value,
        None => {
            let (missing, help) = presets::no_such_profile(name);
            notes.add(&bot.span, format!("there is no bot {missing}"), Some(help));
            Value::Fields(Vec::new())
        }
    };
}

/// Lays each stage's `bombs` and `rules` over those of the whole game.
pub(super) fn read_rules(root: &Node, config: &mut Config, notes: &Notes) {
    let bombs = own_of_each_stage(root, "bombs", &config.bombs, notes);
    let rules = own_of_each_stage(root, "rules", &config.rules, notes);
    let stages = config.campaign_mut().into_iter().flat_map(|campaign| &mut campaign.stages);
    for (stage, own) in stages.zip(bombs.into_iter().zip(rules)) {
        (stage.bombs, stage.rules) = own;
    }
}

fn own_of_each_stage<T>(root: &Node, field: &str, usual: &T, notes: &Notes) -> Vec<Option<T>>
where
    T: Serialize + DeserializeOwned,
{
    let Some(stages) = root.get("stages") else { return Vec::new() };
    let usual = Node::of(usual);
    let read = |stage: &Node| notes.read::<Option<T>>(&usual.merged(stage.get(field)?))?;
    stages.elements().iter().take(MOST_STAGES).map(read).collect()
}
