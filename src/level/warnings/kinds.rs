//! The kinds of item and monster that a file adds or changes.

use super::{InPlay, Review, fights};
use crate::sim::config::{Effect, ItemKind, MonsterKind};

pub(super) fn review(in_play: &InPlay, review: &mut Review) {
    let config = review.config;
    for (kind, index) in config.item_kinds.iter().zip(0..) {
        let field = format!("item_kinds.{}", kind.id);
        match in_play.items.contains(&index) {
            true => check_item(&field, kind, in_play.power_ups.contains(&index), review),
            false => review.no_effect(true, &[&field], "no such item ever appears"),
        }
    }
    for (kind, index) in config.monster_kinds.iter().zip(0..) {
        let field = format!("monster_kinds.{}", kind.id);
        match in_play.monsters.contains(&index) {
            true => {
                fights::check_kind(&field, kind, in_play, review);
                check_brain(&field, kind, review);
            }
            false => review.no_effect(true, &[&field], "no such monster ever appears"),
        }
    }
}

fn check_item(field: &str, kind: &ItemKind, is_power_up: bool, review: &mut Review) {
    use Effect::*;
    let (effect, rules) = (kind.effect, &review.config.rules);
    let in_arena = review.config.battle().is_some();
    let has_steps = matches!(effect, Bomb | Fire | Speed | Life);
    // A life is spent at once, and stays however this is set.
    let is_spent = !effect.lasts();
    let kept = kind.keep_on_death.is_some();
    for (name, idle, reason) in [
        (
            "amount",
            kind.amount.is_some() && !has_steps,
            "only bomb, fire, speed and life have steps",
        ),
        ("seconds", kind.seconds.is_some() && effect != Invincible, "it times only invincibility"),
        ("keep_on_death", kept && in_arena, "every round starts afresh"),
        ("keep_on_death", kept && !in_arena && is_spent, "the item's effect is not a lasting one"),
        ("points", kind.points.is_some() && in_arena, "an arena's items score nothing"),
        ("points", kind.points.is_some() && effect == Exit, "an exit is never picked up"),
        ("spawns", kind.spawns.is_some() && !is_power_up, "the item is no stage's `power_up`"),
    ] {
        review.no_effect(idle, &[&format!("{field}.{name}")], reason);
    }
    let (limit, room) = match effect {
        Bomb => ("max_bombs", rules.max_bombs - rules.start.bombs),
        Fire => ("max_range", rules.max_range - rules.start.range),
        Speed => ("max_speed_steps", rules.max_speed_steps - rules.start.speed),
        _ => return,
    };
    if kind.amount.is_some_and(|amount| amount > room && room > 0) {
        let message = format!("`{limit}` leaves room for only {room} more");
        review.warn(&format!("{field}.amount"), message, "raise that in `rules`, or give less");
    }
}

fn check_brain(field: &str, kind: &MonsterKind, review: &mut Review) {
    if kind.is_rooted() && kind.phases.iter().all(|phase| phase.speed.is_none()) {
        return review.no_effect(true, &[&format!("{field}.brain")], "it never walks");
    }
    let brain = &kind.brain;
    if let Some(routine) = brain.routine {
        let mut no_effect = |idle, name, reason| {
            review.no_effect(idle, &[&format!("{field}.brain.{name}")], reason)
        };
        for name in ["turn", "chase", "range", "path", "evade", "axis"] {
            no_effect(true, name, "`routine` takes its place");
        }
        no_effect(routine.zigzag, "routine.calm", "only a wanderer is ever calm");
        no_effect(kind.wallpass, "routine.bounces", "it has `wallpass`");
        return;
    }
    for (name, idle, reason) in [
        ("chase", brain.chase > 0.0 && brain.range == 0, "with no `range` it notices nobody"),
        ("range", brain.range > 0 && brain.chase == 0.0, "with no `chase` it follows nobody"),
        ("path", brain.path && brain.chase == 0.0, "with no `chase` it follows nobody"),
    ] {
        review.no_effect(idle, &[&format!("{field}.brain.{name}")], reason);
    }
}
