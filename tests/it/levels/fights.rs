//! Mistakes in monsters' hit points, moves and phases.

use super::{errors, unused::expect};

const ROOM: &str = r#"["1.......", "........", "......e."]"#;

fn stage(map: &str, it: &str) -> String {
    format!(
        "(stages: [(map: {map}, monsters: {{it: 1}})],
        monster_kinds: [(id: it, score: 1, speed: 1, {it})])"
    )
}

/// The messages without their places, and without `monster_kinds.`.
fn messages(text: &str) -> Vec<String> {
    let message = |error: String| error.split_once(": ").unwrap().1.replace("monster_kinds.", "");
    errors(text).into_iter().map(message).collect()
}

#[test]
fn each_bad_value_is_one_error_under_its_field() {
    let many = |count, element: &str| vec![element; count].join(",");
    let nine_phases: String = (1..=9).rev().map(|at| format!("(at: {at}),")).collect();
    for (it, expected) in [
        ("hit_points: 0", "it.hit_points: must be from 1 to 99, not 0"),
        ("size: 6", "it.size: must be from 1 to 5, not 6"),
        ("safe_seconds: -1", "it.safe_seconds: must be from 0 to 60 seconds"),
        ("rest: NaN", "it.rest: must be from 0 to 600 seconds"),
        ("sprite: dragoon", "it.sprite: there is no sprite `dragoon` (did you mean `dragon`?)"),
        (r#"name: "a\u{1b}[2J""#, r"it.name: the game cannot show the control character '\u{1b}'"),
        (r#"name: " ""#, "it.name: this text is empty"),
        ("weakness: dazzled", "`dazzled` is not one of the choices (did you mean `dazed`?)"),
        ("weakness: dazed", "it.weakness: nothing could hurt it"),
        ("weakness: dazed, moves: [(attack: shield, daze: 1)]", "it.weakness: nothing could"),
        ("weakness: swallowing, moves: [(attack: leap)]", "it.weakness: nothing could"),
        ("moves: [(attack: shot)]", "`shot` is not one of the choices (did you mean `shoot`?)"),
        ("moves: [(attack: leap, warning: 0)]", "it.moves[0].warning: must be from 0.25 to 30"),
        ("moves: [(attack: leap, count: 2)]", "it.moves[0].count: this attack has no `count`"),
        ("moves: [(attack: shoot, count: 5)]", "it.moves[0].count: must be from 1 to 4, not 5"),
        ("moves: [(attack: charge, speed: 0)]", "it.moves[0].speed: must be from 0.1 to 25"),
        ("moves: [(attack: summon)]", "it.moves[0].attack: this attack needs a `monster`"),
        (
            "moves: [(attack: split, monster: onl)]",
            "it.moves[0].monster: there is no monster `onl`",
        ),
        (&format!("moves: [{}]", many(17, "(attack: leap)")), "it.moves: a monster has at most 16"),
        ("phases: [(at: 1)]", "it.phases[0].at: must be 1 or more, and under the 1 before"),
        ("hit_points: 5, phases: [(at: 2), (at: 3)]", "it.phases[1].at: must be 1 or more"),
        (&format!("hit_points: 10, phases: [{nine_phases}]"), "it.phases: a monster has at most 8"),
        (
            "hit_points: 2, weakness: dazed, moves: [(attack: leap, daze: 1)],
            phases: [(at: 1, moves: [])]",
            "it.phases[0].weakness: nothing could hurt it",
        ),
    ] {
        let found = messages(&stage(ROOM, it));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{it}: {found:?}");
    }
}

#[test]
fn only_a_monster_with_moves_may_have_no_speed() {
    let found = messages(&stage(ROOM, "").replace("speed: 1", "speed: 0"));
    assert_eq!(found, ["it.speed: must be from 0.1 to 25 tiles a second, not 0"]);
}

#[test]
fn splits_that_go_round_in_a_circle_are_refused() {
    let split = |into| format!("moves: [(attack: split, monster: {into})]");
    for (it, circle) in [
        (split("it"), &["it"][..]),
        (format!("hit_points: 2, phases: [(at: 1, {})]", split("it")), &["it"]),
        (format!("{}), (id: onil, {}", split("onil"), split("it")), &["onil", "it"]),
        (format!("{}), (id: onil, {}", split("onil"), split("onil")), &["onil"]),
    ] {
        let found = messages(&stage(ROOM, &it));
        let blamed = found.iter().map(|it| it.split_once(": its splits lead back").unwrap().0);
        let (mut blamed, mut circle) = (Vec::from_iter(blamed), circle.to_vec());
        blamed.sort_unstable();
        circle.sort_unstable();
        assert_eq!(blamed, circle, "{it}");
    }
}

#[test]
fn what_has_no_effect_or_cannot_be_beaten_is_named() {
    let it = |fields| stage(ROOM, fields);
    expect([
        (it("moves: [(attack: summon, monster: it)]"), &[]),
        (it("rest: 1, safe_seconds: 1"), &["monster_kinds.it.rest:", "monster_kinds.it.safe_s"]),
        (
            it("moves: [(attack: split, monster: onil, daze: 1), (attack: leap)]"),
            &["monster_kinds.it.moves[0].daze: this has", "monster_kinds.it.moves[1]: this has"],
        ),
        (it("weakness: stray_bombs"), &["monster_kinds.it.weakness: nothing brings a bomb"]),
        (it("weakness: stray_bombs, moves: [(attack: lay_bombs)]"), &[]),
        (
            it("brain: (turn: 1), moves: [(attack: leap)]").replace("speed: 1", "speed: 0"),
            &["monster_kinds.it.brain: this has no effect"],
        ),
        (it("moves: [(attack: split, monster: part)]), (id: part, score: 1, speed: 1"), &[]),
        (it("moves: [(attack: lay_bombs)]").replacen('(', "(bombs: (stun: 1), ", 1), &[]),
        (it(&format!("name: {:?}", "n".repeat(61))), &["monster_kinds.it.name: this is 61"]),
    ]);
}

#[test]
fn a_big_monster_with_no_room_is_named() {
    let arena = r#"(map: ["1.......2", ".#.#.#.#.", "....e...."], monsters: {onil: 1},
        monster_kinds: [(id: onil, size: 2)])"#;
    expect([
        (stage(ROOM, "size: 3"), &[]),
        (
            stage(ROOM, "size: 4"),
            &["stages[0].map: `it` is 4 tiles across, and the map has no 4x4"],
        ),
        (arena.into(), &["map: `onil` is 2 tiles across"]),
        (
            stage(r#"["1....", ".e...", "....."]"#, "size: 2"),
            &["stages[0].map[1]: `it` is so big that it touches start 1"],
        ),
        (
            "(stages: [(monsters: {onil: 1}), (monsters: {onil: 1})],
            monster_kinds: [(id: onil, size: 2)])"
                .into(),
            &["map: `onil` is 2 tiles across"],
        ),
    ]);
}

#[test]
fn one_slip_in_a_boss_or_a_stage_is_one_error() {
    let clean = r#"(monster_kinds: [(id: "urn", score: 9, speed: 1, hit_points: 2,
        phases: [(at: 1, moves: [(attack: summon, monster: "ballom")])])],
        stages: [(monsters: {"urn": 1}, items: {"fire": 1})])"#;
    for (right, slip, said) in [
        (r#"{"fire": 1}"#, r#"["fire"]"#, "expected counts"),
        ("score: 9,", "", "missing field `score`"),
        ("hit_points", "hp", "did you mean `hit_points`?"),
        ("summon", "spawn", "did you mean `summon`?"),
        (r#"{"urn""#, r#"{"boar""#, "`boar` is only a picture"),
    ] {
        let report =
            blastgrid::level::Level::parse("slip.ron", &clean.replace(right, slip)).unwrap_err();
        assert!(report.diagnostics().len() == 1 && report.to_string().contains(said), "{report}");
    }
}
