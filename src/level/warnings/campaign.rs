//! A campaign's own fields, and its stages.

use super::{InPlay, Review, fights, legend, maps::Survey, rules::adds_nothing};
use crate::{
    grid::{Cell, Mark},
    sim::config::{CampaignConfig, CampaignSpec, ChainScore, Density, Secret, Stage, StageSpec},
};

pub(super) fn review(campaign: &CampaignConfig, review: &mut Review) -> InPlay {
    let compiled = review.compiled.clone();
    let spec = compiled.campaign().expect("a campaign compiles to a campaign");
    check_stages(campaign, spec, review);

    let all_maps = campaign.stages.iter().flat_map(own_maps).chain(&campaign.map);
    // A stage goes on after its clock has run out, so no time is too late.
    legend::check_entries("", &campaign.legend, all_maps, None, review);
    for (index, stage) in campaign.stages.iter().enumerate() {
        let prefix = format!("stages[{index}].");
        legend::check_entries(&prefix, &stage.legend, own_maps(stage), None, review);
        let (field, reason) = (format!("{prefix}regrow"), "the stage has no map of its own");
        review.no_effect(own_maps(stage).next().is_none(), &[&field], reason);
    }

    let has_map = campaign.map.is_some();
    let no_bonus = spec.stages.iter().all(|stage| stage.bonus.is_none());
    let is_mapped = |stage: &Stage| stage.map.is_some();
    let all_mapped =
        !spec.stages.iter().any(shares_its_bonus_map) && campaign.stages.iter().all(is_mapped);
    let unmapped = if has_map { &["map"][..] } else { &["cols", "rows"] };
    review.no_effect(has_map, &["cols", "rows"], "`map` gives the size");
    review.no_effect(all_mapped, unmapped, "every stage has a map of its own");
    review.no_effect(
        no_bonus,
        &["bonus_time", "bonus_population", "bonus_flame_seconds"],
        "no bonus stage is played",
    );
    let none_named = campaign.stages.iter().all(|stage| stage.bonus.is_none());
    review.no_effect(
        none_named && campaign.bonus_stages,
        &["bonus_stages"],
        "no stage has a `bonus`",
    );
    let no_clock = spec.stages.iter().all(|stage| stage.clock.is_none());
    let is_never_met = spec.stages.iter().all(|stage| stage.rival.is_none());
    review.no_effect(is_never_met, &["rival"], "no stage has a `rival`");
    review.no_effect(no_clock && spec.timeout.is_some(), &["timeout"], "a `time` of 0 is no clock");
    review.no_effect(no_clock, &["difficulty.clock"], "a `time` of 0 is no clock");

    let mut in_play = InPlay { soft_blocks: true, ..InPlay::default() };
    in_play.items.insert(spec.exit);
    let flood = spec.timeout.filter(|&(_, count)| count > 0 && !no_clock);
    in_play.monsters.extend(flood.map(|(kind, _)| kind));
    let releases = spec.release.min(spec.monster_cap) > 0;
    let mut all_name_their_own = true;
    for stage in &spec.stages {
        let spawns = stage.power_up.and_then(|kind| compiled.items[usize::from(kind)].spawns);
        all_name_their_own &= spawns.is_some();
        in_play.power_ups.extend(stage.power_up);
        in_play
            .items
            .extend(stage.items.iter().chain(stage.rival.iter().flat_map(|rival| &rival.items)));
        in_play
            .items
            .extend(stage.power_up.into_iter().chain(stage.secret.map(|(_, prize)| prize)));
        in_play.monsters.extend(stage.monsters.iter().map(|&(kind, _)| kind).chain(stage.bonus));
        in_play.monsters.extend(releases.then(|| spawns.unwrap_or(spec.release_kind)));
    }
    let reason = match releases {
        true => "every stage's power-up `spawns` a kind of its own",
        false => "no monster is ever released",
    };
    review.no_effect(!releases || all_name_their_own, &["release_kind"], reason);
    review.no_effect(spec.release == 0, &["monster_cap"], "`release` is 0");
    review.no_effect(spec.release == 0, &["scale_monster_cap"], "`release` is 0");
    let lives_given = campaign.extra_lives.is_some();
    review.no_effect(lives_given, &["extra_life_per_stage"], "`extra_lives` gives the number");
    let no_chains = campaign.chain_score == ChainScore::None;
    review.no_effect(no_chains, &["chain_cap"], "`chain_score` is none");
    let climbs = campaign.chain_score == ChainScore::Ladder;
    review.no_effect(climbs, &["chain_cap"], "the ladder has a top rung of its own");
    if campaign.release > campaign.monster_cap && review.says("release") {
        let message = format!("no more than `monster_cap` ({}) can be released", spec.monster_cap);
        review.warn("release", message, "raise `monster_cap`, or release fewer");
    }
    in_play
}

fn check_stages(campaign: &CampaignConfig, spec: &CampaignSpec, review: &mut Review) {
    let survey = |field: &str, map, density| {
        Survey::new(field, map, spec.enemy_distance, density != Density::Share(1.0))
    };
    let Some(shared) = spec.bonus_map.as_deref() else { return };
    let shared = survey("map", shared, campaign.density);
    // What the stages ask of the shared map, if any is played on it.
    let (mut most_monsters, mut has_power_up) = (None, false);
    let (mut has_maybes, mut keeps_distance) = (false, false);
    for (index, (stage, written)) in spec.stages.iter().zip(&campaign.stages).enumerate() {
        let field = format!("stages[{index}]");
        let monsters = stage.monsters.iter().map(|&(_, count)| count as usize).sum();
        let own = stage.map.as_deref().filter(|_| written.map.is_some());
        let density = written.density.unwrap_or(campaign.density);
        let own = own.map(|map| survey(&format!("{field}.map"), map, density));
        let own = own.map(|map| map.of_stage(stage));
        if let Some(map) = &own {
            // Difficulty may leave some marks empty, and that is not the map's fault.
            let listed = (written.monsters.total() as usize).max(monsters);
            let usual = review.compiled.clone();
            review.compiled = usual.of_stages[index].clone().unwrap_or_else(|| usual.clone());
            check_map(map, listed, stage.power_up.is_some(), density, review);
            review.compiled = usual;
        } else {
            most_monsters =
                most_monsters.max(Some(monsters.max(written.monsters.total() as usize)));
            has_power_up |= stage.power_up.is_some();
        }
        let map = own.as_ref().unwrap_or(&shared);
        has_maybes |= map.maybes > 0 && written.density.is_none();
        review.no_effect(map.maybes == 0, &[&format!("{field}.density")], "its map has no ?");
        keeps_distance |= monsters > map.monster_marks;
        let density = match density {
            Density::Share(share) => share,
            Density::Nes => {
                (54 + 2 * index).saturating_sub(map.soft) as f64 / map.maybes.max(1) as f64
            }
        };
        map.check_room(&format!("{field}.monsters"), monsters, density.min(1.0), review);
        if monsters > map.monster_marks {
            map.check_distance(review);
        }
        check_stage(&field, stage, map, review);
        check_items(&field, stage, map, density.min(1.0), review);
        fights::check_sizes(&map.field, map.template, &stage.monsters, review);
        let is_skipped = written.bonus.is_some() && !campaign.bonus_stages;
        review.no_effect(is_skipped, &[&format!("{field}.bonus")], "`bonus_stages` is false");
        for name in ["bonus_map", "bonus_label"] {
            let reason = "no bonus stage follows this stage";
            review.no_effect(stage.bonus.is_none(), &[&format!("{field}.{name}")], reason);
        }
        if let Some(map) = stage.bonus_map.as_ref().filter(|_| stage.bonus.is_some()) {
            let map = survey(&format!("{field}.bonus_map"), map, campaign.density);
            map.check_bonus_start(review);
            for (mark, letter) in [(Mark::Maybe, '?'), (Mark::Exit, 'D'), (Mark::PowerUp, 'P')] {
                let message = format!("in a bonus stage, this {letter} is plain floor");
                map.warn_at(mark, 0, message, "write . for floor, or % for a block", review);
            }
        }
    }
    let has_bonus = spec.stages.iter().any(|stage| stage.bonus.is_some());
    let horde =
        spec.stages.iter().any(shares_its_bonus_map).then_some(spec.bonus_population as usize);
    if let Some(monsters) = most_monsters.max(horde).filter(|_| campaign.map.is_some()) {
        check_map(&shared, monsters, has_power_up, campaign.density, review);
    }
    if let Some(horde) = horde.filter(|_| review.says("bonus_population")) {
        shared.without_blocks().check_room("bonus_population", horde, 0.0, review);
    }
    let has_clock = spec.stages.iter().any(|stage| stage.clock.is_some());
    if let Some((_, count)) = spec.timeout.filter(|_| has_clock) {
        keeps_distance |= count > 0;
    }
    let reason = match campaign.stages.iter().any(|stage| stage.density.is_some()) {
        true => "each stage has its own, or no ? to decide",
        false => "no stage's map has a ? to decide",
    };
    review.no_effect(!has_maybes, &["density"], reason);
    let all_timed = campaign.stages.iter().all(|stage| stage.time.is_some());
    let reason = "every stage has a `time` of its own";
    review.no_effect(all_timed && spec.clock.is_some(), &["time"], reason);
    keeps_distance |= spec.stages.iter().any(|stage| stage.rival.is_some());
    review.no_effect(!keeps_distance && !has_bonus, &["enemy_distance"], "every monster has an e");
    review.no_effect(!keeps_distance && !has_bonus, &["enemy_column"], "every monster has an e");
}

fn own_maps(stage: &Stage) -> impl Iterator<Item = &Vec<String>> {
    stage.map.iter().chain(&stage.bonus_map)
}

fn shares_its_bonus_map(stage: &StageSpec) -> bool {
    stage.bonus.is_some() && stage.bonus_map.is_none()
}

fn check_map(
    map: &Survey,
    monsters: usize,
    has_power_up: bool,
    density: Density,
    review: &mut Review,
) {
    map.check_starts(density != Density::Share(0.0), review);
    map.check_monster_marks(monsters, review);
    if !has_power_up {
        let message = "no `power_up` is given, so this P is a plain block".into();
        map.warn_at(Mark::PowerUp, 0, message, "give the stage a `power_up`, or write %", review);
    }
}

fn check_stage(field: &str, stage: &StageSpec, map: &Survey, review: &mut Review) {
    let config = review.config;
    let power_up = stage.power_up.map(|kind| config.item_kinds[usize::from(kind)].effect);
    if let Some(reason) = power_up.and_then(|effect| adds_nothing(effect, &config.rules)) {
        review.no_effect(true, &[&format!("{field}.power_up")], reason);
    }
    if !stage.needs_exit {
        check_stage_without_exit(field, stage, map, review);
    }
    let unmarked = usize::from(stage.needs_exit && !map.marks_exit)
        + usize::from(power_up.is_some() && !map.marks_power_up);
    if unmarked > map.hiding_places {
        let message = "the map has too few places to hide the exit and the power-up";
        review.warn(field, message, "mark them with D and P");
    }
    if let Some((Secret::Goddess, _)) = stage.secret {
        let marks = map.template.marks();
        let (right, bottom) = (marks.width() - 2, marks.height() - 2);
        let corners = [(1, 1), (right, 1), (1, bottom), (right, bottom)];
        let is_shut = |(x, y)| marks.get(Cell::new(x, y)).is_none_or(|&mark| mark == Mark::Hard);
        let reason = "a corner inside the map's border is a hard block";
        review.no_effect(corners.into_iter().any(is_shut), &[&format!("{field}.secret")], reason);
    }
}

fn check_stage_without_exit(field: &str, stage: &StageSpec, map: &Survey, review: &mut Review) {
    // The campaign's map may serve other stages too.
    if map.field != "map" {
        let message = "this stage needs no exit, so this D is a plain block".into();
        map.warn_at(Mark::Exit, 0, message, "write %", review);
    }
    let is_about_the_exit =
        matches!(stage.secret, Some((Secret::Badge | Secret::Cola | Secret::Mascot, _)));
    review.no_effect(is_about_the_exit, &[&format!("{field}.secret")], "its feat needs an exit");
    let has_placed = map.template.contents.iter().any(|(_, held)| held.monster.is_some());
    if stage.monsters.is_empty() && stage.rival.is_none() && !has_placed {
        let message = "with no exit and no enemy, the stage is cleared as it begins";
        review.warn(&format!("{field}.needs_exit"), message, "give it `monsters` or a `rival`");
    }
}

/// `density` is the share of `?` cells that are blocks.
fn check_items(field: &str, stage: &StageSpec, map: &Survey, density: f64, review: &mut Review) {
    let asked = stage.items.len();
    if asked == 0 {
        return;
    }
    let marks = map.template.marks();
    let is_full = |&cell: &Cell| marks[cell] == Mark::Soft && !map.template.can_hide(cell);
    let taken = marks.cells().filter(is_full).count()
        + usize::from(stage.needs_exit)
        + usize::from(stage.power_up.is_some());
    let blocks = (map.soft + (map.maybes as f64 * density).round() as usize).saturating_sub(taken);
    if asked > blocks {
        let message = format!(
            "{asked} items are asked for, and there are about {blocks} blocks to hide them"
        );
        let help = "ask for fewer or add blocks; as it is, the last listed are left out";
        review.warn(&format!("{field}.items"), message, help);
    }
}
