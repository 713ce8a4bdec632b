//! Layouts that cannot be played, and their near misses.

use super::warnings;

/// Each text gets this many warnings, all with these words.
fn expect(cases: &[(impl AsRef<str>, usize, &str)]) {
    for (text, count, words) in cases {
        let (text, found) = (text.as_ref(), warnings(text.as_ref()));
        let all_fit = found.iter().all(|warning| warning.contains(words));
        assert!(found.len() == *count && all_fit, "{text}: {found:?}");
    }
}

#[test]
fn rivals_are_cut_off_by_a_gap_that_no_flame_or_bomb_crosses() {
    let arena =
        |gap: &str, fields: &str| format!(r#"(map: ["1..{gap}..2", "...{gap}..."], {fields})"#);
    let (sea, words) = ("_".repeat(14), "across the holes or void");
    expect(&[
        (arena(&sea, ""), 2, words),
        (arena(&"O".repeat(14), ""), 2, words),
        // With no block to hide an item, the range stays 2.
        (arena("__", ""), 2, words),
        (arena("_", ""), 0, ""),
        (arena("%__%", ""), 0, ""),
        (arena(&sea, "rules: (start: (throw: true))"), 0, ""),
        (arena("_#", ""), 2, "through the hard blocks"),
        (arena("H", "legend: {H: (closes: 0.2)}"), 2, "before a wall closes"),
        (arena("H", "legend: {H: (closes: 5)}"), 0, ""),
    ]);
}

#[test]
fn a_goal_out_of_reach_names_what_is_in_the_way() {
    let stage = |row: &str, legend: &str| {
        let below = row.replace(['1', 'D', 'm'], ".");
        format!(r#"(legend: {{{legend}}}, stages: [(map: ["{row}", "{below}"])])"#)
    };
    let (gap, late) = ("join them with floor", "before a wall closes");
    expect(&[
        (stage("1...O.D", ""), 1, gap),
        (stage("1...#.D", ""), 1, "through the hard blocks"),
        (stage("1..D._.m", r#"m: (monster: "ballom")"#), 1, gap),
        (stage("1..D._.m", r#"m: (block: soft, monster: "ballom")"#), 0, ""),
        // Eight tiles take about three seconds, and a soft block as long again.
        (stage("1.......H.D", "H: (closes: 1)"), 1, late),
        (stage("1.......H.D", "H: (closes: 4)"), 0, ""),
        (stage("1...%...H.D", "H: (closes: 4)"), 1, late),
        (stage("1.......H.D", "H: (closes: 1, opens: 20)"), 0, ""),
        (stage("1..G....H.D", "G: (block: hard, opens: 20), H: (closes: 10)"), 1, late),
        (stage("1.......H.%", "H: (closes: 1)"), 1, "the exit may be hidden here"),
    ]);
}

#[test]
fn a_monster_is_in_reach_if_flames_cross_to_its_body_or_it_leaps() {
    let stage = |range: u8, onil: &str| {
        format!(
            r#"(monster_kinds: [(id: onil, {onil})], stages: [(monsters: {{onil: 1}},
            needs_exit: false, rules: (start: (range: {range})),
            map: ["1...____", "....__e_", "....____"])])"#
        )
    };
    expect(&[
        (stage(2, ""), 1, "across the holes or void"),
        (stage(3, ""), 0, ""),
        (stage(2, "size: 3"), 0, ""),
        (stage(1, "moves: [(attack: leap)]"), 0, ""),
    ]);
}

#[test]
fn a_start_that_kills_in_the_first_seconds_is_warned_of() {
    let arena = |row: &str, start: &str| {
        format!(r#"(map: ["{row}...2", "........"], legend: {{S: (start: 1, {start})}})"#)
    };
    let (belt, hole) = ("floor: belt, dir: right", "carried into a hole");
    expect(&[
        (arena("SO..", belt), 1, hole),
        (arena("S>>O", belt), 1, hole),
        (arena("S>.O", belt), 0, ""),
        (arena("S>%O", belt), 0, ""),
        (arena("S<.O", belt), 0, ""),
        (arena("S...", "closes: 0"), 1, "crushed by a wall"),
        (arena("S...", "closes: 4"), 1, "crushed by a wall"),
        (arena("S...", "closes: 30"), 0, ""),
        // The belt has carried the bomber off by then.
        (arena("S...", &format!("{belt}, closes: 2")), 0, ""),
    ]);
}

#[test]
fn a_bonus_stage_is_no_use_to_a_bomber_who_is_walled_in() {
    let campaign = |row: &str| format!(r#"(stages: [(bonus: "ballom", bonus_map: ["{row}"])])"#);
    expect(&[
        (campaign("1.#........."), 1, "cannot reach the monsters, even through soft blocks"),
        (campaign("1.%........."), 0, ""),
    ]);
}
