//! Fields of `bombs` and `rules` that tune something which the game lacks.

use super::{InPlay, Review};
use crate::sim::config::{BomberRules, Disease, Effect, Loadout};

pub(super) fn review(in_play: &InPlay, review: &mut Review) {
    let config = review.config;
    let rules = &config.rules;
    let start = powers_of_any_start(review);
    let effect_of = |&kind: &u16| config.item_kinds[usize::from(kind)].effect;
    let lacks = |effect| !in_play.items.iter().map(effect_of).any(|found| found == effect);
    // On a map with no blocks, the items that the file lists are not the reason.
    let why = if in_play.soft_blocks { "" } else { " (the map has no block to hide an item)" };
    let mut no_effect = |idle, fields: &[&str], reason: &str| {
        review.no_effect(idle, fields, &format!("{reason}{why}"))
    };

    let slides = [
        "bombs.slide_speed",
        "bombs.items_stop_slides",
        "bombs.on_wall",
        "bombs.on_bomb",
        "bombs.on_bomber",
    ];
    no_effect(lacks(Effect::Kick) && !start.kick && !in_play.arrows, &slides, "nobody can kick");
    let throws = ["bombs.punch_distance", "bombs.punch_seconds", "bombs.wrap_punch", "bombs.stun"];
    let nobody_throws = lacks(Effect::Throw) && !start.throw && !in_play.jumps && !in_play.lobs;
    no_effect(lacks(Effect::Punch) && !start.punch && nobody_throws, &throws, "nobody can punch");
    no_effect(
        lacks(Effect::Remote) && !start.remote,
        &["rules.remote_mode", "bombs.remote_arming"],
        "nobody has a remote",
    );
    no_effect(lacks(Effect::Mount) && !start.mount, &["rules.mounts"], "there is no egg");
    no_effect(in_play.items.is_empty(), &["bombs.flame_stops_at_items"], "there are no items");

    // A limit that the start has reached may have been raised to allow that start.
    let no_bomb = lacks(Effect::Bomb) && start.bombs < rules.max_bombs;
    no_effect(no_bomb, &["rules.max_bombs"], "no item gives a bomb");
    let no_fire = lacks(Effect::Fire) && lacks(Effect::FullFire) && start.range < rules.max_range;
    let no_power = lacks(Effect::Power) && !start.power;
    no_effect(no_fire && no_power, &["rules.max_range"], "no item gives range");
    let no_speed = lacks(Effect::Speed) && start.speed < rules.max_speed_steps;
    no_effect(no_speed, &["rules.max_speed_steps"], "no item gives speed");
    let no_step = (lacks(Effect::Speed) || rules.max_speed_steps == 0) && start.speed == 0;
    no_effect(no_step, &["rules.speed_step"], "nobody gains a step of speed");

    let no_skull = lacks(Effect::Skull);
    let of_skulls = ["rules.diseases", "rules.disease_seconds", "rules.spread_disease"];
    no_effect(no_skull, &of_skulls, "there is no skull");
    for (disease, field) in [
        (Disease::Slow, "rules.slow_speed"),
        (Disease::Fast, "rules.fast_speed"),
        (Disease::ShortFuse, "rules.short_fuse"),
    ] {
        no_effect(
            no_skull || !rules.diseases.contains(&disease),
            &[field],
            "no skull gives that disease",
        );
    }
    let harmless = in_play.monsters.is_empty() && (no_skull || !rules.spread_disease);
    no_effect(harmless, &["rules.touch"], "there is no monster, and no disease spreads");

    let in_arena = config.battle().is_some();
    let reason = if in_arena { "there are no items" } else { "only an arena scatters items" };
    no_effect(!in_arena || in_play.items.is_empty(), &["rules.scatter_on_death"], reason);

    review.no_effect(!in_play.soft_blocks, &["bombs.burn_seconds"], "there are no soft blocks");
    let all_pass_flames = review.compiled.every_variant().all(|it| it.bomber.start.flamepass);
    review.no_effect(
        all_pass_flames,
        &["rules.self_harm", "rules.team_harm"],
        "everyone has flamepass",
    );
    review.no_effect(in_arena, &["rules.death_seconds"], "only a campaign pauses after a death");
}

/// The usual start, with each power that some stage's own rules add to it.
fn powers_of_any_start(review: &Review) -> Loadout {
    let mut any = review.config.rules.start;
    for start in review.compiled.every_variant().map(|rules| rules.bomber.start) {
        any.kick |= start.kick;
        any.punch |= start.punch;
        any.throw |= start.throw;
        any.remote |= start.remote;
        any.mount |= start.mount;
        any.power |= start.power;
        any.speed = any.speed.max(start.speed);
    }
    any
}

/// Why an item with this effect gives nothing under these rules, if it does not.
pub(super) fn adds_nothing(effect: Effect, rules: &BomberRules) -> Option<&'static str> {
    let start = rules.start;
    let has_it = match effect {
        Effect::Bomb => start.bombs == rules.max_bombs,
        Effect::Fire | Effect::FullFire => start.range == rules.max_range,
        Effect::Speed => start.speed == rules.max_speed_steps,
        Effect::Wallpass => start.wallpass,
        Effect::Bombpass => start.bombpass,
        Effect::Flamepass => start.flamepass,
        Effect::Remote => start.remote,
        Effect::Kick => start.kick,
        Effect::Punch => start.punch,
        Effect::Pierce => start.pierce,
        Effect::Rubber => start.rubber,
        Effect::Mine => start.mine,
        Effect::Power => start.power || start.range == rules.max_range,
        _ => false,
    };
    has_it.then_some("everyone starts with all that it can give")
}
