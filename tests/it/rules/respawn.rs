//! Coming back, in the goals that points decide.

use blastgrid::{grid::Dir::*, sim::config::Config};
use serde_json::json;

use crate::scene::{Scene, battle, cell};

/// A deathmatch of seats 1 and 2, which leaves the other starts empty.
fn two_on(rows: &[&str], fields: &str) -> Config {
    let mut config = battle(rows, &format!("goal: deathmatch, {fields}"));
    config.seats.truncate(2);
    config
}

#[test]
fn the_dead_are_back_after_three_seconds_and_safe_for_two() {
    for goal in ["deathmatch", "paint", "crown"] {
        let mut s = Scene::battle(&["1#...#2"], &format!("goal: {goal}"));
        assert!(!s.blast(1, 2).through(179).p(1).alive(), "{goal}");
        assert_eq!(s.run(1).frames("respawned"), [180], "{goal}");
        assert_eq!((s.fields("respawned", "seat"), s.p(1).death), (json!([1]), None));
        // The flame burns from frame 290 to 319.
        s.through(289).blast(1, 2).through(330);
        assert_eq!(s.frames("bomber-died"), [0, 300], "{goal}");
    }
}

#[test]
fn a_file_sets_both_times() {
    let figures = "goal_rules: (respawn_seconds: 1, safe_seconds: 0.5)";
    let mut s = Scene::new(two_on(&["1#2"], figures));
    s.blast(1, 2).through(79).blast(1, 2).through(100);
    assert_eq!((s.frames("respawned"), s.frames("bomber-died")), (vec![60], vec![0, 90]));
}

#[test]
fn nobody_comes_back_in_survival_or_holdout() {
    for goal in ["survival", "holdout"] {
        let mut s = Scene::battle(&["1#2#3#......"], &format!("goal: {goal}"));
        assert!(!s.blast(1, None).run(400).p(1).alive(), "{goal}");
    }
}

#[test]
fn a_new_life_has_the_starting_loadout_and_no_disease() {
    let mut s = Scene::new(two_on(&["1#2"], "rules: (diseases: [slow], start: (kick: true))"));
    s.give("fire").give("bomb").give("skull").blast(1, 2).until("respawned");
    assert_eq!(
        (s.p(1).loadout, s.p(1).speed, s.p(1).sickness),
        (s.p(2).loadout, s.p(2).speed, None)
    );
}

#[test]
fn they_come_back_on_the_start_farthest_from_opponents_and_bombs() {
    // Seat 2 is 4 tiles from start 1, and 6 from start 3.
    let scene = || Scene::new(two_on(&["1...2.....3"], ""));
    assert_eq!(scene().blast(1, 2).until("respawned").at(1), (10.0, 0.0));
    assert_eq!(scene().blast(1, 2).bomb(7, 0, 1, 600).until("respawned").at(1), (0.0, 0.0));
    let mut s = scene();
    assert_eq!(s.blast(1, 2).hold(2, Right).until("respawned").at(1), (0.0, 0.0));
    assert_eq!((s.fields("respawned", "x"), s.fields("respawned", "y")), (json!([0]), json!([0])));
}

#[test]
fn a_monster_is_a_danger_and_a_team_mate_is_none() {
    let mut s = Scene::new(two_on(&["1...2....#3#e"], r#"monsters: {"ballom": 1}"#));
    assert_eq!(s.blast(1, 2).until("respawned").at(1), (0.0, 0.0));
    let mut s = Scene::battle(&["1...2.....3"], "goal: deathmatch, teams: [1, 2, 1]");
    assert_eq!(s.blast(1, 2).until("respawned").at(1), (10.0, 0.0));
}

#[test]
fn of_two_starts_that_are_as_safe_they_take_their_own() {
    for row in ["1...2...3", "3...2...1"] {
        let mut s = Scene::new(two_on(&[row], ""));
        let own = s.at(1);
        assert_eq!(s.blast(1, 2).until("respawned").at(1), own);
    }
}

#[test]
fn a_start_under_a_block_is_passed_over() {
    let mut s = Scene::new(two_on(&["1...2.....3"], ""));
    s.blast(1, 2).field_mut().crush(cell(10, 0));
    assert_eq!(s.until("respawned").at(1), (0.0, 0.0));
}

#[test]
fn a_mine_from_the_last_life_gets_a_fuse() {
    let mut s = Scene::new(two_on(&["1....#2"], "rules: (start: (mine: true))"));
    s.walk(Right, 64).lay(1).run(1).walk(Left, 64).blast(1, 2).through(600);
    // It died on frame 129, and is back 180 later.
    assert_eq!((s.frames("exploded"), s.p(1).spare_bombs), (vec![129, 129 + 180 + 150], 1));
}
