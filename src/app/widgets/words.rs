//! Putting values into words.

use std::time::SystemTime;

use crate::sim::{
    FPS,
    config::{BattleConfig, Disease, Goal},
};

/// `text` cut to `length` characters.
pub(in crate::app) fn clip(text: &str, length: usize) -> String {
    match text.chars().count() > length {
        true => text.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        false => text.into(),
    }
}

/// `word` with its first letter in upper case.
pub(in crate::app) fn capital(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// How long ago `time` was.
pub(in crate::app) fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Frames as `m:ss`, rounded up.
pub(in crate::app) fn clock(frames: u64) -> String {
    let seconds = frames.div_ceil(FPS.into());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `index` moved by `step` among `count`, round the ends.
pub(in crate::app) fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count.max(1) as i32) as usize
}

/// `ShortFuse` as `Short fuse`.
pub(in crate::app) fn disease_name(disease: Disease) -> String {
    let id = serde_json::to_value(disease).unwrap_or_default();
    capital(&id.as_str().unwrap_or_default().replace('-', " "))
}

/// What a round is played for, in a line.
pub(in crate::app) fn goal_in_brief(battle: &BattleConfig) -> String {
    let target = battle.points_to_win().unwrap_or_default();
    let unit = points_unit(battle.goal, target as i32);
    match battle.goal {
        Goal::Survival => "Be the last one standing.".into(),
        Goal::Deathmatch => format!("Be the first to {target} {unit}. The dead come back."),
        Goal::Paint => "Paint the most floor with flames. Die, and lose it all.".into(),
        Goal::Crown => format!("Grab the crown, and wear it for {target} {unit} in all."),
        Goal::Holdout => "Together, outlast the monsters until the clock ends.".into(),
    }
}

/// What a goal's points count.
pub(in crate::app) fn points_unit(goal: Goal, points: i32) -> String {
    let unit = match goal {
        Goal::Survival | Goal::Deathmatch => "kill",
        Goal::Paint => "tile",
        Goal::Crown => "second",
        Goal::Holdout => "monster",
    };
    format!("{unit}{}", if points.abs() == 1 { "" } else { "s" })
}
