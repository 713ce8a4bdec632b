//! Belts, which move 128 units a frame, and arrows, whose bombs slide 512. A tile is 3,840.

use blastgrid::{
    grid::Dir::*,
    sim::{DangerMap, DangerOptions},
};
use serde_json::json;

use crate::scene::{Scene, cell};

/// Seat 1 walks 9 frames, which ends 2,160 units along on the belt, and is carried 128 more.
fn step_onto(rows: &[&str]) -> Scene {
    let mut s = Scene::battle(rows, "");
    s.walk(Right, 9);
    s
}

#[test]
fn a_belt_carries_a_bomber_for_as_long_as_it_is_the_nearest_tile() {
    let mut s = step_onto(&["1>>>.."]);
    assert_eq!(s.p(1).pos().x, 2288);
    assert_eq!((s.run(30).p(1).pos().x, s.p(1).walker.moving), (2288 + 3840, false));
    // The last belt ends at 13,440.
    assert_eq!(s.run(200).p(1).pos().x, 2288 + 88 * 128);
}

#[test]
fn a_belt_adds_to_a_walk_and_a_fast_one_beats_it() {
    assert_eq!(step_onto(&["1>>>.."]).walk(Right, 10).p(1).pos().x, 2288 + 10 * 368);
    assert_eq!(step_onto(&["1<<<.."]).walk(Right, 10).p(1).pos().x, 2032 + 10 * 112);
    let fast = r#"rules: (speed: 3.75), legend: {"<": (floor: belt, dir: left, speed: 4)}"#;
    assert!(Scene::battle(&["1<<<.."], fast).walk(Right, 300).at(1).0 < 0.6);
}

#[test]
fn a_belt_can_be_crossed_and_left_sideways() {
    let mut s = Scene::battle(&["1#", ">>", ".#"], "");
    assert_eq!(s.walk(Down, 40).at(1), (0.0, 2.0));
    let fast = r#"rules: (speed: 3.75), legend: {">": (floor: belt, dir: right, speed: 9)}"#;
    let mut s = Scene::battle(&["1>>>>>", "###.##"], fast);
    assert_eq!(s.walk(Right, 9).walk(Down, 60).at(1), (3.0, 1.0));
}

#[test]
fn a_belt_into_a_wall_a_hole_or_another_belt() {
    assert_eq!(step_onto(&["1>>#"]).run(99).at(1), (2.0, 0.0));

    // The hole begins after 5,760, which takes 28 frames more.
    let mut s = step_onto(&["1>O"]);
    assert_eq!(s.run(40).frames("bomber-died"), [8 + 28]);
    assert_eq!(s.fields("bomber-died", "cause"), json!(["fell"]));

    // Round the corner no distance is lost: 88 frames are 5,392 across and 5,872 down.
    let pos = step_onto(&["1>v", "..v", "..."]).run(200).p(1).pos();
    assert_eq!((pos.x, pos.y), (7680, 5872));

    let mut s = step_onto(&["1><."]);
    assert_eq!([s.run(40).p(1).pos().x, s.run(1).p(1).pos().x], [2288 + 27 * 128; 2]);
}

#[test]
fn a_bomb_rides_to_the_centre_of_the_first_tile_that_is_no_belt() {
    let mut s = Scene::battle(&[">>v#1", "..v##", "...##"], "");
    s.bomb(0, 0, 1, 200);
    assert_eq!([s.run(15).row(0), s.run(1).row(0)], ["o..#.", ".o.#."]);
    // Four tiles take 120 frames.
    let rests = |s: &Scene| format!("{:?}", s.field().bombs().next().unwrap().motion) == "Resting";
    assert!(!rests(s.through(118)) && rests(s.through(119)));
    assert_eq!(s.through(199).row(2), "..o##");
}

#[test]
fn two_bombs_meet_on_belts_and_the_older_takes_the_tile() {
    let mut s = Scene::battle(&[">>.<<#1"], "");
    assert_eq!(s.bomb(4, 0, 1, 999).bomb(0, 0, 1, 999).run(120).row(0), ".oo..#.");
    assert_eq!(s.field().bomb_at(cell(2, 0)), s.field().bombs().next());
}

#[test]
fn a_bomb_waits_on_a_belt_until_the_way_is_clear() {
    let mut s = Scene::battle(&[">1.", "#.#"], "");
    assert_eq!(s.bomb(0, 0, 1, 999).run(60).row(0), "o..");
    assert_eq!(s.walk(Down, 16).run(30).row(0), ".o.");
}

#[test]
fn a_riding_bomb_can_be_kicked() {
    let mut s = Scene::battle(&["1v...", "#v###"], "rules: (start: (kick: true))");
    assert_eq!(s.bomb(1, 0, 1, 999).run(2).walk(Right, 1).run(40).row(0), "....o");
}

#[test]
fn an_arrow_turns_a_kicked_bomb_at_its_centre_and_ignores_bombers() {
    let mut s = Scene::battle(&["1..d.", "###.#", "###.#"], "rules: (start: (kick: true))");
    // Four tiles are 30 frames.
    s.bomb(1, 0, 1, 999).walk(Right, 1).run(40);
    assert_eq!((s.frames("stopped"), s.row(2).as_str()), (vec![29], "###o#"));
    assert_eq!(s.walk(Right, 99).at(1), (4.0, 0.0));
}

#[test]
fn a_bomb_on_an_arrow_sets_off_once_nobody_stands_on_it() {
    let mut s = Scene::battle(&["1r..."], "");
    s.walk(Right, 16).lay(1).run(24);
    assert_eq!(s.row(0), ".o...");
    // It walks from frame 40, and is off the tile on its 8th.
    assert_eq!(s.walk(Left, 16).frames("kicked"), [47]);
    assert_eq!((s.run(30).row(0).as_str(), s.fields("kicked", "by")), ("....o", json!([null])));
}

#[test]
fn a_bomb_circles_a_ring_of_arrows_until_it_goes_off() {
    let mut s = Scene::battle(&["r.d#1", ".#.##", "u.l##"], "");
    // 136 frames are 18.1 tiles: twice round, and two more.
    s.bomb(0, 0, 1, 135);
    let danger = DangerMap::new(&s.field().board(), &DangerOptions::default());
    assert!(!danger.is_safe(cell(2, 1), 135, 135, 0) && danger.is_clear(cell(0, 0)));
    assert_eq!([s.through(135).row(0), s.row(1)], [".**#.", ".#*##"]);
}

#[test]
fn a_remote_bomb_on_a_ring_does_not_hang_the_danger_map() {
    let mut s = Scene::battle(&["rd#1", "ul##"], "");
    s.bomb(0, 0, 1, 99);
    let id = s.field().bombs().next().unwrap().id;
    s.field_mut().defuse(id);
    let mut options = DangerOptions::default();
    options.others_remote = None;
    assert!(DangerMap::new(&s.field().board(), &options).is_clear(cell(0, 0)));
}
