//! Whatever a file or a flag says that has no effect, or cannot fit, is named.

use super::warnings;
use crate::cli::Home;

/// Six `?` and two sure blocks.
const MAP: &str = r#"map: ["1..??.%..2", ".#?#..#?#.", "..?%..?..."]"#;

/// Each text gets exactly these warnings, each known by how it begins after its place.
pub(super) fn expect<const N: usize>(cases: [(String, &[&str]); N]) {
    let wrong = cases.into_iter().filter_map(|(text, expected)| {
        let found = warnings(&text);
        let begins = |(found, expected): (&String, &&str)| {
            found.split_once(": ").unwrap().1.starts_with(expected)
        };
        let is_right = found.len() == expected.len() && found.iter().zip(expected).all(begins);
        (!is_right).then(|| format!("{text}\ngave {found:#?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

pub(super) fn arena(fields: &str) -> String {
    format!("({MAP}, {fields})")
}

fn stage(map: &str, fields: &str) -> String {
    format!("(stages: [(map: [{map:?}, \".#.#.#.\", \".......\"], {fields})])")
}

#[test]
fn marks_that_nothing_uses_are_named_at_their_cell() {
    let found = warnings("(map: [\n\"1..P..2\",\n\".#.#e#.\",\n\"...D...\"])");
    assert_eq!(found.len(), 3, "{found:#?}");
    assert!(found[0].starts_with("2:5: map[0]: an arena has no stage's power-up"));
    assert!(found[1].starts_with("3:6: map[1]: no `monsters` are given"));
    assert!(found[2].starts_with("4:5: map[2]: an arena has no stage's exit"));
    expect([
        (stage("1..P.De", "monsters: {ballom: 1}, power_up: fire"), &[]),
        (stage("1..P.De", "monsters: {ballom: 1}"), &["stages[0].map[0]: no `power_up`"]),
        (stage("1..D.ee", "monsters: {ballom: 1}"), &["stages[0].map[0]: there are 2 e marks"]),
        (
            r#"(map: ["1..P", ".#.e"], stages: [(), (power_up: fire, monsters: {onil: 1})])"#
                .into(),
            &[],
        ),
        (
            r#"(map: ["1..P", ".#.e"], stages: [()])"#.into(),
            &["map[0]: no `power_up`", "map[1]: no `monsters`"],
        ),
    ]);
}

#[test]
fn what_cannot_fit_is_named() {
    // Of the open cells, (4, 1), (5, 1) and (4, 2), (5, 2) are 5 or more from both starts.
    expect([
        (arena("density: 1, monsters: {ballom: 4}"), &[]),
        (
            arena("density: 1, monsters: {ballom: 5}"),
            &["monsters: 5 monsters have room for about 4"],
        ),
        (
            arena("monsters: {ballom: 1}, enemy_distance: 7"),
            &["enemy_distance: no floor of `map` is over 6"],
        ),
        (arena("density: 0.5, items: {bomb: 5}"), &[]),
        (
            arena("density: 0.5, items: {bomb: 6}"),
            &["items: 6 items are asked for, and there are about 5"],
        ),
        (arena("time: 30, sudden_death: (at: 30)"), &[]),
        (
            arena("time: 30, sudden_death: (at: 60)"),
            &[
                "sudden_death.at: a round of 30 seconds never has 60 left, so sudden death will start with 10 left",
            ],
        ),
        (
            arena("sudden_death: (at: 5, interval: 6)"),
            &["sudden_death.interval: sudden death lasts 5 seconds"],
        ),
        (
            arena("item_kinds: [(id: bomb, amount: 8)]"),
            &["item_kinds.bomb.amount: `max_bombs` leaves room for only 7"],
        ),
        (
            stage("1......", "monsters: {ballom: 50}"),
            &["stages[0].monsters: 50 monsters have room"],
        ),
        (
            "(cols: 5, rows: 5, bonus_population: 9, stages: [(bonus: onil)])".into(),
            &["bonus_population: 9 monsters have room for about 1"],
        ),
        ("(release: 11, stages: [()])".into(), &["release: no more than `monster_cap` (10)"]),
        (r#"(stages: [(map: ["1x", "xx"])])"#.into(), &["stages[0]: the map has too few places"]),
    ]);
}

#[test]
fn an_arenas_field_with_no_effect_is_named() {
    let kind = |fields| arena(&format!("item_kinds: [(id: {fields})]"));
    let brain = |fields| {
        arena(&format!(
            "monsters: {{m: 1}}, monster_kinds: [(id: m, score: 1, speed: 1, brain: ({fields}))]"
        ))
    };
    expect([
        (
            arena("bombs: (slide_speed: 9, wrap_punch: false), rules: (slow_speed: 1, touch: 1)"),
            &[],
        ),
        (r#"(map: ["1.%.2", "..#.."], density: 0.5)"#.into(), &["density: this has no effect"]),
        (arena("time: 0, sudden_death: (at: 5)"), &["sudden_death: this has no effect"]),
        (arena("time: 0, sudden_death: off"), &[]),
        (arena("enemy_distance: 3"), &["enemy_distance: this has no effect"]),
        (arena("items: {}"), &["items: this has no effect"]),
        (arena("items: {cola: 1}"), &["items.cola: this has no effect"]),
        (
            arena("items: {kick: 1}, rules: (start: (kick: true))"),
            &["items.kick: this has no effect"],
        ),
        (
            arena("items: {kick: 0}, bombs: (slide_speed: 9)"),
            &["bombs.slide_speed: this has no effect"],
        ),
        (arena("items: {kick: 0}, bombs: (slide_speed: 9), rules: (start: (kick: true))"), &[]),
        (
            arena("items: {punch: 0}, bombs: (wrap_punch: false)"),
            &["bombs.wrap_punch: this has no"],
        ),
        (
            arena("items: {remote: 0}, rules: (remote_mode: all)"),
            &["rules.remote_mode: this has no"],
        ),
        (arena("items: {bomb: 0}, rules: (max_bombs: 9)"), &["rules.max_bombs: this has no"]),
        (arena("items: {bomb: 0}, rules: (max_bombs: 9, start: (bombs: 9))"), &[]),
        (arena("items: {speed: 0}, rules: (speed_step: 1)"), &["rules.speed_step: this has no"]),
        (
            arena("items: {skull: 0}, rules: (diseases: [slow], touch: 1)"),
            &["rules.diseases:", "rules.touch:"],
        ),
        (arena("rules: (diseases: [slow], fast_speed: 8)"), &["rules.fast_speed: this has no"]),
        (arena("rules: (death_seconds: 3)"), &["rules.death_seconds: this has no"]),
        (kind("keg, effect: bomb"), &["item_kinds.keg: this has no effect"]),
        (
            kind("kick, amount: 2, seconds: 3"),
            &["item_kinds.kick.amount:", "item_kinds.kick.seconds:"],
        ),
        (
            kind("fire, points: 5, spawns: onil, keep_on_death: true"),
            &[
                "item_kinds.fire.points:",
                "item_kinds.fire.spawns:",
                "item_kinds.fire.keep_on_death:",
            ],
        ),
        (
            arena("monster_kinds: [(id: onil, speed: 1)]"),
            &["monster_kinds.onil: this has no effect"],
        ),
        (brain("chase: 1, range: 3, path: true"), &[]),
        (brain("chase: 1"), &["monster_kinds.m.brain.chase: this has no effect"]),
        (
            brain("range: 3, path: true"),
            &["monster_kinds.m.brain.range:", "monster_kinds.m.brain.path:"],
        ),
    ]);
}

#[test]
fn a_campaigns_field_with_no_effect_is_named() {
    let campaign = |fields: &str, stage| format!("({fields}, stages: [({stage})])");
    let own_map = r#"map: ["1..D", ".#.."]"#;
    expect([
        (campaign("cols: 9, bonus_time: 5, release_kind: onil, density: nes", "bonus: onil"), &[]),
        (campaign(&format!("{own_map}, cols: 9"), ""), &["cols: this has no effect"]),
        (
            campaign("rows: 9, density: 0.5", own_map),
            &["rows: this has no", "density: this has no"],
        ),
        (campaign(own_map, own_map), &["map: this has no effect"]),
        (
            campaign("bonus_time: 5, bonus_stages: true", ""),
            &["bonus_time: this", "bonus_stages: this"],
        ),
        (campaign("bonus_stages: false", "bonus: onil"), &["stages[0].bonus: this has no effect"]),
        (
            campaign("time: 0, timeout: (count: 2), difficulty: (clock: 2)", ""),
            &["timeout: this", "difficulty.clock: this"],
        ),
        (
            campaign("release: 0, release_kind: onil, monster_cap: 3", ""),
            &["release_kind: this", "monster_cap: this"],
        ),
        (campaign("release_kind: dahl", "power_up: fire"), &["release_kind: this has no effect"]),
        (campaign("timeout: off, enemy_distance: 3", ""), &["enemy_distance: this has no effect"]),
        (campaign("rules: (scatter_on_death: true)", ""), &["rules.scatter_on_death: this has no"]),
        (
            campaign("rules: (start: (kick: true))", "power_up: kick"),
            &["stages[0].power_up: this has no"],
        ),
        (
            campaign("cols: 10, rows: 10", "secret: goddess"),
            &["stages[0].secret: this has no effect"],
        ),
        (campaign("monster_kinds: [(id: onil, speed: 1)]", "power_up: fire"), &[]),
        (
            campaign("item_kinds: [(id: exit, points: 5)]", ""),
            &["item_kinds.exit.points: this has no"],
        ),
    ]);
}

#[test]
fn flags_bring_warnings_and_take_them_away() {
    let late = arena("time: 30, sudden_death: (at: 60)");
    let home = Home::with(&[("late.ron", &late), ("e.ron", r#"(map: ["1.e.2", "..#.."])"#)]);
    for (options, warning) in [
        ("--arena late.ron", "warning: sudden_death.at: a round of 30 seconds"),
        ("--arena late.ron --time 90", ""),
        ("--arena late.ron --sudden-death 20", ""),
        (
            "--time 30 --sudden-death 60",
            "warning: --sudden-death: a round of 30 seconds never has 60 left, so sudden death \
             will start with 10 left",
        ),
        ("--arena duel --time 30", "warning: --time: a round of 30 seconds never has 35 left"),
        ("--time 30", ""),
        ("--arena duel --time 0", ""),
        ("--time 0 --sudden-death 5", "warning: --sudden-death: this has no effect"),
        ("--item bomb=500", "warning: --item: 500 items are asked for"),
        ("--monster ballom=500", "warning: --monster: 500 monsters have room"),
        ("--arena e.ron --monster ballom=1", ""),
        ("--arena e.ron --monster ballom=1 --density 1", "warning: --density: this has no effect"),
    ] {
        let ran = home.run(&format!("sim battle --frames 1 {options}"));
        let count = usize::from(!warning.is_empty());
        assert_eq!(
            (ran.code, ran.err.matches("warning").count()),
            (0, count),
            "{options}: {}",
            ran.err
        );
        assert!(ran.err.starts_with(warning), "{options}: {}", ran.err);
    }
}

#[test]
fn rules_of_bombs_that_nothing_sets_off_are_named() {
    expect([
        (arena("items: {kick: 0}, bombs: (on_wall: rebound)"), &["bombs.on_wall: this has no"]),
        (arena("items: {punch: 0}, bombs: (stun: 1)"), &["bombs.stun: this has no"]),
        (arena("items: {punch: 0, throw: 1}, bombs: (stun: 1)"), &[]),
        (arena("items: {remote: 0}, bombs: (remote_arming: 1)"), &["bombs.remote_arming: this"]),
        (arena("sudden_death: (depth: 1)"), &[]),
        (arena("sudden_death: (depth: 2)"), &["sudden_death.depth: this has no"]),
        (arena("sudden_death: (pattern: rain, depth: 1)"), &["sudden_death.depth: this has no"]),
    ]);
}
