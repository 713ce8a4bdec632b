//! The parts of a campaign's file that are laid over something else: its rival, and its stages' own
//! rules and looks.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Theme,
    de::Notes,
    load, presets,
    tree::{Node, Value},
};
use crate::sim::config::{CampaignConfig, Config, MOST_STAGES, Problem, Rival, suggestion};

/// The tracks that are no theme's.
const OTHER_TRACKS: [&str; 5] = ["boss", "bonus", "hurry", "title", "podium"];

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

/// The simulation ignores themes and music, so they are checked here.
pub(super) fn check_looks(config: &Config) -> Vec<Problem> {
    let themes: Vec<&str> = Theme::CHOICES.iter().map(|theme| theme.name()).collect();
    let tracks = [&themes[..], &OTHER_TRACKS].concat();
    let stages = config.campaign().into_iter().flat_map(|campaign| &campaign.stages);
    let mut problems = Vec::new();
    for (index, stage) in stages.enumerate().take(MOST_STAGES) {
        for (field, noun, id, known) in
            [("theme", "theme", &stage.theme, &themes), ("music", "track", &stage.music, &tracks)]
        {
            if let Some(id) = id.as_ref().filter(|id| !known.contains(&id.as_str())) {
                let message = format!("there is no {noun} `{id}`");
                let problem = Problem::new(format!("stages[{index}].{field}"), message);
                problems.push(Problem { help: Some(suggestion(id.as_str(), known)), ..problem });
            }
        }
    }
    problems
}
