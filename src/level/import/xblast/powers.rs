//! What bombers begin with, and the level's one special item.

use std::collections::BTreeSet;

use super::sections::{Sections, lacks};
use crate::{
    level::import::{
        arena::{Arena, DUD, MOST_BOMBS},
        read::whole,
    },
    sim::config::{Disease, RemoteMode},
};

/// In tiles a second.
const WALK: f64 = 2.5;

/// Items raise a bomber's range no further.
const LONGEST_RANGE: u8 = 10;

/// A real file has two words in `initExtra` at most.
const MOST_WORDS: usize = 20;

pub(super) fn give(file: &Sections, arena: &mut Arena) -> Result<(), String> {
    use Disease::*;
    let rules = &mut arena.rules;
    rules.speed = WALK;
    rules.speed_step = WALK;
    rules.max_bombs = MOST_BOMBS;
    rules.max_range = LONGEST_RANGE;
    rules.remote_mode = RemoteMode::All;
    rules.diseases = vec![Slow, Fast, Reverse, Diarrhea, Constipation, LowPower];
    rules.disease_seconds = super::seconds(256);
    rules.slow_speed = WALK / 2.0;
    rules.fast_speed = WALK * 2.0;
    arena.shield_seconds = Some(8.0);

    let amount = |key| whole::<u32>(key, file.required("player", key)?);
    arena.arm(amount("bombs")?, amount("range")?);
    let lives = file.number::<u32>("player", "reclives", arena).unwrap_or(1);
    arena.protect(lives.saturating_sub(1));
    if file.number::<u32>("player", "specialBombs", arena).is_some_and(|stock| stock > 0) {
        lacks_special_bombs(file, arena);
    }
    give_state(file, arena);
    give_extras(file, arena);
    Ok(())
}

/// The lasting state, which is a disease that never passes.
fn give_state(file: &Sections, arena: &mut Arena) {
    let state = |key| file.get("player", key).unwrap_or("healthy");
    let rules = &mut arena.rules;
    match state("initVirus") {
        "healthy" => {}
        "run" => rules.speed = rules.fast_speed,
        "slow" => rules.speed = rules.slow_speed,
        "mini" => (rules.start.range, rules.max_range) = (1, 1),
        other => lacks(arena, "rule", "initVirus", other),
    }
    if state("reviveVirus") != state("initVirus") {
        lacks(arena, "rule", "reviveVirus", state("reviveVirus"));
    }
}

fn give_extras(file: &Sections, arena: &mut Arena) {
    let extras = |key| -> BTreeSet<&str> {
        let words = file.get("player", key).unwrap_or_default().split_whitespace();
        words.filter(|&word| word != "none").take(MOST_WORDS).collect()
    };
    for extra in extras("initExtra") {
        match extra {
            "kick" => arena.rules.start.kick = true,
            "rc" => arena.rules.start.remote = has_remote_key(file),
            // Whoever can kick here can stop a bomb too.
            "stop" => {}
            other => lacks(arena, "power", "initExtra", other),
        }
    }
    if extras("reviveExtra") != extras("initExtra") {
        lacks(arena, "rule", "reviveExtra", file.get("player", "reviveExtra").unwrap_or("none"));
    }
}

/// Without it, a remote does nothing.
fn has_remote_key(file: &Sections) -> bool {
    file.get("func", "key") == Some("rc")
}

fn lacks_special_bombs(file: &Sections, arena: &mut Arena) {
    let special = file.get("bombs", "special").unwrap_or("normal");
    let what = if special == "normal" { "spare bombs for the action key" } else { "bomb type" };
    lacks(arena, what, "special", special);
}

/// Our kind for the special item, of a level in which that appears.
pub(super) fn special_item(file: &Sections, arena: &mut Arena) -> Option<&'static str> {
    match file.get("map", "extraDistribution").unwrap_or("none") {
        // The dead drop their items here too.
        "none" | "single" | "all" | "special" => {}
        other => lacks(arena, "rule", "extraDistribution", other),
    }
    let extra = file.get("func", "extra").unwrap_or("void");
    let kind = match extra {
        "kick" => Some("kick"),
        "rc" if has_remote_key(file) => Some("remote"),
        "void" | "rc" => Some(DUD),
        "life" => Some("life"),
        "invincible" => Some("invincible"),
        "speed2" => Some("speed"),
        "speed" | "mayhem" => {
            arena.rules.max_speed_steps = 1;
            Some("speed")
        }
        _ => None,
    };
    // Mayhem is speed and a kick in one.
    if kind.is_none() || (extra == "mayhem" && !arena.rules.start.kick) {
        lacks(arena, "item", "extra", extra);
    }
    if extra == "specialBomb" {
        lacks_special_bombs(file, arena);
    }
    kind
}
