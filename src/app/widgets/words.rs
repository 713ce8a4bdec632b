//! Putting values into words.

use std::time::SystemTime;

use crate::level::text::printable;
use crate::sim::{
    FPS,
    config::{BattleConfig, Config, Disease, Goal, Id, Secret, Weakness},
};

/// `text` cut to `length` characters.
pub(in crate::app) fn clip(text: &str, length: usize) -> String {
    match text.chars().count() > length {
        true => text.chars().take(length.saturating_sub(1)).chain(['…']).collect(),
        false => text.into(),
    }
}

/// `text` cut to `width` art pixels of the small font, whose letters differ in width.
pub(in crate::app) fn clip_to_width(text: &str, width: usize) -> String {
    let width_of = |letter: char| match letter {
        _ if " !'.:Iijl|".contains(letter) => 2,
        _ if "(),/;frt".contains(letter) => 3,
        'M' | 'W' | 'm' | 'w' | '#' | '…' => 6,
        'A'..='Z' | '%' | '&' | '@' => 5,
        ' '..='ÿ' => 4,
        // It may come from one of the system's fonts.
        _ => 8,
    };
    let longest = text.chars().count().min(width);
    let mut ever_shorter = (1..=longest).rev().map(|length| clip(text, length));
    ever_shorter.find(|cut| cut.chars().map(width_of).sum::<usize>() <= width).unwrap_or_default()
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

/// Frames as `m:ss.t`, for a time that is raced against.
pub(in crate::app) fn stopwatch(frames: u32) -> String {
    let tenths = u64::from(frames) * 10 / u64::from(FPS);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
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

/// A kind's `name`, or else its id as words.
fn kind_name(name: Option<&str>, id: &Id) -> String {
    name.map_or_else(|| capital(&id.as_str().replace(['-', '_'], " ")), printable)
}

pub(in crate::app) fn item_name(config: &Config, id: &Id) -> String {
    let kind = config.item_kinds.iter().find(|kind| kind.id == *id);
    kind_name(kind.and_then(|kind| kind.name.as_deref()), id)
}

pub(in crate::app) fn monster_name(config: &Config, id: &Id) -> String {
    let kind = config.monster_kinds.iter().find(|kind| kind.id == *id);
    kind_name(kind.and_then(|kind| kind.name.as_deref()), id)
}

/// How a secret is earned.
pub(in crate::app) fn secret_hint(secret: Secret) -> &'static str {
    match secret {
        Secret::Badge => "Stand on the exit before you kill anything",
        Secret::Goddess => "Once all is quiet, tour the four corners by the outer lane",
        Secret::Cola => "Leave the exit while monsters live, and do not stop walking",
        Secret::Console => "Let 248 bombs go off by themselves",
        Secret::Portrait => "Kill every monster, and break no block",
        Secret::Mascot => "Break every block and bomb the exit thrice, killing nothing",
    }
}

/// How to hurt a monster that not every flame does.
pub(in crate::app) fn weakness_hint(weakness: Weakness) -> Option<&'static str> {
    Some(match weakness {
        Weakness::Always => return None,
        Weakness::Dazed => "Blast it while it is dazed",
        Weakness::Alone => "Blast its helpers first",
        Weakness::StrayBombs => "Only its own bombs hurt it",
        Weakness::Swallowing => "Make it swallow a bomb",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_by_the_width_of_its_letters() {
        // 5 + 4 + 4 + 4 + 2 + 4, and an ellipsis takes 6.
        assert_eq!(clip_to_width("Puddle", 23), "Puddle");
        assert_eq!(clip_to_width("Puddle", 22), "Pud…");
        assert_eq!(clip_to_width("Wwwwwwwwww", 50), "Wwwwwww…");
    }
}
