//! `check` and `sim` with bosses, a rival, and stages that have settings of their own.

use serde_json::json;

use super::Home;

/// In each stage seat 1 stands on the first tile, and the boss is walled in on the last.
const TALE: &str = r#"(
    lives: 2, loop: false, rival: (),
    rules: (self_harm: false, start: (range: 2)),
    monster_kinds: [
        (id: "imp", score: 10, speed: 0, moves: [(attack: shield, warning: 30)]),
        (id: "king", score: 50, speed: 0, boss: true, hit_points: 3, rest: 0.5,
            moves: [(attack: shoot, warning: 0.5, speed: 7.5)]),
    ],
    stages: [
        (world: "Near", needs_exit: false, monsters: {"imp": 1}, map: ["1.e"]),
        (time: 9, needs_exit: false, legend: {"K": (monster: "king")}, map: ["1....K"]),
        (world: "Far", needs_exit: false, rival: (hearts: 2), map: ["1......."]),
    ],
)"#;

fn home() -> Home {
    Home::with(&[("tale.ron", TALE), ("in.txt", "0 1 none bomb\n")])
}

#[test]
fn check_counts_worlds_bosses_and_the_rivals_stages() {
    let ran = home().run("check tale.ron");
    let summary = "3 stages, 2 worlds, 1 boss stage, 1 rival stage";
    assert_eq!(
        (ran.out, ran.err),
        (format!("tale.ron: ok: campaign \"tale\", {summary}\n"), "".into())
    );
}

#[test]
fn results_tell_how_each_stage_went() {
    let lines = home().run("sim campaign tale.ron --inputs in.txt --events --json").json();
    let outcome = lines.last().unwrap();
    // The imp dies on frame 160 and fades for 60. A shot kills on frame 97 of each of three lives.
    assert_eq!(
        outcome["stages"],
        json!([
            {"stage": 1, "bonus": false, "tries": 1, "deaths": 0, "frames": 220, "cleared": true},
            {"stage": 2, "bonus": false, "tries": 3, "deaths": 3, "frames": 294, "cleared": false},
        ])
    );
    assert_eq!(
        (&outcome["monsters"][0]["hit_points"], &outcome["rival"]),
        (&json!(3), &json!(null))
    );
    let shot = lines.iter().find(|line| line["event"] == "attacked").unwrap();
    assert_eq!([&shot["attack"], &shot["x"]], [&json!("shoot"), &json!(5)]);
}

#[test]
fn the_rival_is_no_player_in_the_results_and_its_replay_verifies() {
    let home = home();
    let line = "sim campaign tale.ron --stage 3 --humans 1 --coop 1 --json";
    let outcome = &home.run(&format!("{line} --frames 0")).json()[0];
    assert_eq!(outcome["bombers"].as_array().unwrap().len(), 2);
    assert_eq!(
        outcome["rival"],
        json!({"seat": 3, "x": 6.0, "y": 0.0, "alive": true, "hearts": 2})
    );
    home.run(&format!("{line} --frames 600 --record it.bgr")).json();
    assert_eq!(home.run("replay it.bgr --verify").code, 0);
    let ran = home.run("sim campaign tale.ron --coop 15");
    assert!(ran.code == 2 && ran.err.contains("the rival leaves seats for 15"), "{}", ran.err);
}

#[test]
fn carry_starts_a_stage_with_items() {
    let home = home();
    let line = "sim campaign tale.ron --stage 2 --frames 0 --json --carry";
    let lead = &home.run(&format!("{line} fire=2 --carry bomb=1")).json()[0]["bombers"][0];
    assert_eq!([&lead["range"], &lead["bombs"]], [4, 2]);
    for (bad, message) in [
        ("fier=2", "--carry: there is no item `fier`"),
        ("life=1", "--carry: `life` is not an item that lasts"),
        ("fire=100", "the most of one item is 99"),
    ] {
        let ran = home.run(&format!("{line} {bad}"));
        assert_eq!((ran.code, ran.err.matches(message).count()), (2, 1), "{}", ran.err);
    }
}

#[test]
fn the_time_flag_overrides_a_stages_own() {
    let line = "sim campaign tale.ron --stage 2 --humans 1 --time 1 --frames 60 --events";
    assert!(home().run(line).json().iter().any(|line| line["from"] == "timeout"));
}
