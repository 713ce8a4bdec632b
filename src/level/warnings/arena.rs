//! An arena's own fields.

use super::{InPlay, Review, fights, legend, maps::Survey, rules::adds_nothing};
use crate::{
    grid::{Cell, Mark},
    sim::{
        FPS,
        config::{BattleConfig, Effect, Goal, Pattern, Revenge},
        mechanics::sudden_death::Timetable,
    },
};

pub(super) fn review(battle: &BattleConfig, review: &mut Review) -> InPlay {
    let compiled = review.compiled.clone();
    let spec = compiled.battle().expect("a battle compiles to a battle");
    let arena = &spec.arenas[0];
    let map = Survey::new("map", &arena.map, battle.enemy_distance, battle.density < 1.0);
    map.check_starts(battle.density > 0.0, review);
    for (mark, letter, thing) in [(Mark::Exit, 'D', "exit"), (Mark::PowerUp, 'P', "power-up")] {
        let message = format!("an arena has no stage's {thing}, so this {letter} is a plain block");
        map.warn_at(mark, 0, message, "write %; `items` says what the blocks hide", review);
    }
    review.no_effect(map.maybes == 0, &["density"], "the map has no ? to decide");

    legend::check_entries("", &battle.legend, [&battle.map].into_iter(), spec.clock, review);
    review.no_effect(map.soft + map.maybes == 0, &["regrow"], "the map has no soft block");

    let monsters = battle.monsters.total() as usize;
    map.check_monster_marks(monsters, review);
    fights::check_sizes("map", &arena.map, &spec.monsters, review);
    map.check_room("monsters", monsters, battle.density, review);
    let reason = if monsters == 0 { "there are no monsters" } else { "every monster has an e" };
    let is_unused = monsters <= map.monster_marks && arena.wave_kinds.is_empty();
    review.no_effect(is_unused, &["enemy_distance"], reason);
    if monsters > map.monster_marks {
        map.check_distance(review);
    }

    check_goal(battle, review);
    let is_unclocked = battle.sudden_death.is_some() && spec.clock.is_none();
    review.no_effect(is_unclocked, &["sudden_death"], "a `time` of 0 is no clock");
    if let Some((pressure, clock)) = arena.sudden_death.as_ref().zip(spec.clock) {
        check_sudden_death(battle, pressure, clock, review);
    }

    let blocks = map.soft as f64 + map.maybes as f64 * battle.density;
    let is_full = |&cell: &Cell| arena.map.marks()[cell] == Mark::Soft && !arena.map.can_hide(cell);
    let full = arena.map.marks().cells().filter(is_full).count();
    check_items(battle, blocks.round() as u64 - full as u64, review);
    let present = spec.monsters.iter().filter(|&&(_, count)| count > 0);
    InPlay {
        items: spec.items.iter().copied().filter(|_| blocks > 0.0).collect(),
        monsters: present.map(|&(kind, _)| kind).chain(arena.wave_kinds.iter().copied()).collect(),
        soft_blocks: blocks > 0.0,
        stray_bombs: battle.sudden_death.is_some_and(|rule| rule.pattern == Pattern::Rain),
        ..InPlay::default()
    }
}

fn check_goal(battle: &BattleConfig, review: &mut Review) {
    let goal = battle.goal;
    let reason = format!("the goal is {}", goal.name());
    review.no_effect(goal.usual_target().is_none(), &["target"], &reason);
    review.no_effect(goal == Goal::Holdout, &["teams"], "everyone plays together in holdout");
    review.no_effect(goal != Goal::Survival, &["draw_window"], &reason);
    let has_no_carts = goal != Goal::Survival && battle.revenge != Revenge::Off;
    review.no_effect(has_no_carts, &["revenge"], "carts are for survival");
}

fn check_sudden_death(
    battle: &BattleConfig,
    pressure: &Timetable,
    clock: u32,
    review: &mut Review,
) {
    let rule = battle.sudden_death.unwrap_or_default();
    let left = (f64::from(clock - pressure.hurry) / f64::from(FPS) * 10.0).round() / 10.0;
    if let Some(at) = rule.at.filter(|&at| (at * f64::from(FPS)).round() > f64::from(clock)) {
        let message = format!(
            "a round of {} seconds never has {at} left, so sudden death will start with {left} left",
            battle.time
        );
        review.warn("sudden_death.at", message, "it is the seconds left: keep it below the time");
    }
    let rains = rule.pattern == Pattern::Rain;
    let reason = if rains { "rain has no blocks" } else { "the arena is no deeper than that" };
    review.no_effect(
        rule.depth.is_some() && !pressure.stops_short,
        &["sudden_death.depth"],
        reason,
    );
    let reason = if rains { "it rains already" } else { "the blocks leave no floor or no time" };
    let rains_afterwards = pressure.stops_short && !pressure.rain.is_empty();
    review.no_effect(rule.then_rain && !rains_afterwards, &["sudden_death.then_rain"], reason);
    let first = pressure.blocks.first().map(|&(_, at)| at).or(pressure.rain.first().copied());
    if rule.interval.is_some() && first.is_none_or(|at| at > clock) {
        let thing = if rains { "bomb" } else { "block" };
        let message = format!("sudden death lasts {left} seconds, and ends before a {thing} falls");
        review.warn("sudden_death.interval", message, "shorten the interval, or start sooner");
    }
}

fn check_items(battle: &BattleConfig, blocks: u64, review: &mut Review) {
    if review.file.value("items").is_some_and(|items| items.entries().is_empty()) {
        let message = "this has no effect, as it is merged over the default items";
        review.warn("items", message, "a count of 0 removes a kind: {\"skull\": 0}");
    }
    let (config, mut asked) = (review.config, 0);
    for kind in &config.item_kinds {
        let (field, count) = (format!("items.{}", kind.id), battle.items.get(kind.id.clone()));
        if count > 0 && review.says(&field) {
            asked += u64::from(count);
            let is_prize =
                (kind.effect == Effect::Prize).then_some("an arena's items score nothing");
            if let Some(reason) = is_prize.or(adds_nothing(kind.effect, &config.rules)) {
                review.no_effect(true, &[&field], reason);
            }
        }
    }
    if asked > blocks {
        review.warn(
            "items",
            format!(
                "{asked} items are asked for, and there are about {blocks} blocks to hide them"
            ),
            "ask for fewer or add blocks; as it is, each round hides a sample",
        );
    }
}
