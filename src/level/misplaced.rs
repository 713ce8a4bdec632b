//! Fields that exist, but not at the top of this kind of file.

use std::sync::LazyLock;

use super::tree::{Node, alike};
use crate::sim::config::{
    BattleConfig, BombRules, BomberRules, CampaignConfig, GoalRules, Loadout, Stage,
};

/// Where a field belongs that is often put at the top of a file by mistake.
pub(super) fn home_of(key: &str) -> Option<String> {
    static HOMES: LazyLock<[(Node, &str); 7]> = LazyLock::new(|| {
        [
            (
                Node::of(&BattleConfig::default()),
                "it is for arenas, and a file with `stages` is a campaign",
            ),
            (
                Node::of(&CampaignConfig::default()),
                "it is for campaigns, which are files with `stages`",
            ),
            (Node::of(&Stage::default()), "it goes inside a stage: stages: [(KEY: ...)]"),
            (Node::of(&BombRules::battle()), "it goes inside `bombs`: bombs: (KEY: ...)"),
            (Node::of(&BomberRules::battle()), "it goes inside `rules`: rules: (KEY: ...)"),
            (
                Node::of(&GoalRules::default()),
                "it goes inside `goal_rules`: goal_rules: (KEY: ...)",
            ),
            (Node::of(&Loadout::default()), "it goes inside `start`: rules: (start: (KEY: ...))"),
        ]
    });
    if alike(key, "monsters") || alike(key, "items") {
        // Arenas have these at the top, so this is a campaign.
        return Some(format!("it goes inside a stage: stages: [({key}: ...)]"));
    }
    let (_, help) = HOMES.iter().find(|(home, _)| home.get(key).is_some())?;
    Some(help.replace("KEY", key))
}
