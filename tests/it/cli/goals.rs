//! `--goal`, `--target`, `--revenge` and `--hearts`.

use serde_json::{Value, json};

use super::{Home, run};

/// Seat 1 lays a bomb on frame 0 and stays on it. Its blast, on frame 150, covers seats 2 and 3.
fn huddle(fields: &str, flags: &str) -> Vec<Value> {
    let arena = format!(r#"(map: ["213#4#.."], items: {{}}, {fields})"#);
    let home = Home::with(&[("a.ron", &arena), ("in.txt", "0 1 none bomb\n")]);
    let line = "sim battle --arena a.ron --humans 4 --inputs in.txt --events --json";
    home.run(&format!("{line} {flags}")).json()
}

fn frames(lines: &[Value], event: &str) -> Vec<u64> {
    let found = lines.iter().filter(|line| line["event"] == event);
    found.map(|line| line["frame"].as_u64().unwrap()).collect()
}

fn by_seat(lines: &[Value], field: &str) -> Value {
    let bombers = lines.last().unwrap()["bombers"].as_array().unwrap();
    bombers.iter().map(|bomber| bomber[field].clone()).collect()
}

#[test]
fn results_give_each_bombers_points() {
    for (flags, points) in [
        ("", [0, 0, 0, 0]),
        // Two opponents, and itself.
        ("--goal deathmatch", [1, 0, 0, 0]),
        // A team-mate and itself, and one opponent.
        ("--goal deathmatch --teams pairs --team-harm", [-1, 0, 0, 0]),
        ("--goal paint --hearts 1", [3, 0, 0, 0]),
    ] {
        let lines = huddle("", &format!("--frames 160 {flags}"));
        assert_eq!(by_seat(&lines, "points"), json!(points), "{flags}");
    }
}

#[test]
fn flags_override_the_file() {
    let lines = huddle("goal: paint", "--goal deathmatch --target 1 --wins 1");
    assert_eq!(
        (frames(&lines, "round-over"), &lines.last().unwrap()["winner"]),
        (vec![150], &json!(1))
    );
    let lines = huddle("hearts: 1", "--hearts 0,1 --revenge on --frames 220");
    assert_eq!(by_seat(&lines, "alive"), json!([false, true, false, true]));
    assert_eq!(frames(&lines, "boarded"), [210, 210]);
    let lines = huddle("hearts: [0, 1], revenge: super", "--revenge off --frames 220");
    assert!(frames(&lines, "boarded").is_empty());
}

#[test]
fn a_files_sudden_death_and_target_carry_over_only_if_it_names_no_goal() {
    for (fields, flags, has_hurry) in [
        ("", "--goal paint", false),
        ("", "--goal paint --sudden-death 2", true),
        ("sudden_death: (at: 2)", "--goal paint", true),
        ("goal: survival, sudden_death: (at: 2)", "--goal paint", false),
        ("goal: paint, sudden_death: (at: 2)", "--goal paint", true),
        ("goal: paint", "--goal survival", true),
    ] {
        let lines = huddle(fields, &format!("--time 3 --frames 140 {flags}"));
        assert_eq!(!frames(&lines, "hurry").is_empty(), has_hurry, "{fields} {flags}");
    }
    for (fields, ends) in [("target: 1", vec![150]), ("goal: crown, target: 1", vec![])] {
        let lines = huddle(fields, "--goal deathmatch --frames 160");
        assert_eq!(frames(&lines, "round-over"), ends, "{fields}");
    }
}

#[test]
fn holdout_takes_one_bomber_and_a_loss_has_no_winner() {
    let outcome = |flags| {
        run(&format!("sim battle --goal holdout --players 1 --humans 1 --json {flags}"))
            .json()
            .remove(0)
    };
    assert_eq!(outcome("--time 1 --wins 1")["winner"], 1);
    let lost = outcome("--monster pontan=5");
    assert_eq!((&lost["status"], &lost["winner"]), (&json!("match-over"), &Value::Null));
}

#[test]
fn the_time_spent_dead_is_no_idling() {
    let lines = huddle("goal: deathmatch", "--frames 400");
    // Seat 2 is dead from frame 150 to 330, and seat 4 stands still throughout.
    let idle = by_seat(&lines, "longest_idle");
    assert!(idle[1].as_u64() <= Some(150) && idle[3].as_u64() >= Some(399), "{idle}");
}

#[test]
fn mistakes_and_warnings_name_the_flag() {
    for (flags, code, told) in [
        ("--goal golf", 2, "deathmatch"),
        ("--goal paint --time 0", 2, "--time: paint needs a clock"),
        ("--goal crown --target 0", 2, "--target: "),
        ("--hearts 1,10", 2, "--hearts: "),
        ("--goal deathmatch --players 1", 2, "the number of players: "),
        ("--target 3", 0, "warning: --target: "),
        ("--goal crown --revenge on", 0, "warning: --revenge: "),
    ] {
        let ran = run(&format!("sim battle --frames 1 {flags}"));
        assert!(ran.code == code && ran.err.contains(told), "{flags}: {}", ran.err);
    }
}
