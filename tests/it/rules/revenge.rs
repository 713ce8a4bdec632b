//! Revenge carts. One goes a tile in 8 frames, and its bomb flies for 24.

use blastgrid::{
    grid::{Cell, Dir::*},
    sim::Intent,
};
use serde_json::json;

use crate::scene::{Scene, battle, cell};

const YARD: [&str; 12] = [
    "#############",
    "#....1......#",
    "#...........#",
    "#...........#",
    "#....2......#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#3.........4#",
    "#############",
];

/// Seat 1 died on frame 0, and has a cart on (5, 0). Frame 61 is next.
fn riding(fields: &str) -> Scene {
    let mut s = Scene::battle(&YARD, fields);
    s.blast(1, None).through(60);
    s
}

fn cart_at(s: &Scene) -> (f64, f64) {
    s.cart(1).unwrap().pos.tiles()
}

fn let_go(s: &mut Scene) -> Cell {
    s.control(1, Intent::default());
    serde_json::from_value(s.run(1).all("lobbed").last().unwrap()["to"].clone()).unwrap()
}

#[test]
fn a_second_after_a_death_there_is_a_cart_on_the_nearest_side() {
    let mut s = riding("revenge: on");
    assert_eq!((s.frames("boarded"), cart_at(&s), s.cart(2)), (vec![60], (5.0, 0.0), None));
    s.hold(2, Left).run(48).blast(2, None).until("boarded");
    assert_eq!(s.cart(2).unwrap().pos.tiles(), (0.0, 4.0));
    assert_eq!(s.fields("boarded", "seat"), json!([1, 2]));
}

#[test]
fn there_are_none_unless_asked_for_nor_outside_survival() {
    for fields in
        ["", "revenge: off", "revenge: on, goal: deathmatch", "revenge: on, goal: holdout"]
    {
        assert!(riding(fields).lay(1).run(60).cart(1).is_none(), "{fields}");
    }
}

#[test]
fn a_cart_rides_round_the_border_and_never_leaves_it() {
    let mut s = riding("revenge: on");
    assert_eq!(cart_at(s.walk(Down, 20).walk(Up, 20)), (5.0, 0.0));
    assert_eq!(cart_at(s.walk(Right, 16)), (7.0, 0.0));
    for (dir, corner) in
        [(Right, (12.0, 0.0)), (Down, (12.0, 11.0)), (Left, (0.0, 11.0)), (Up, (0.0, 0.0))]
    {
        assert_eq!(cart_at(s.walk(dir, 200)), corner);
    }
}

#[test]
fn near_a_corner_holding_the_next_way_goes_round_it() {
    let mut s = riding("revenge: on");
    // From two tiles before the corner, to one after.
    assert_eq!(cart_at(s.walk(Right, 40).walk(Down, 24)), (12.0, 1.0));
}

#[test]
fn a_tap_lobs_a_bomb_of_range_two_two_tiles_in() {
    let mut s = riding("revenge: on, rules: (start: (range: 5))");
    s.walk(Right, 24).lay(1).until("exploded");
    assert_eq!((s.frames("lobbed"), s.frames("landed")), (vec![85], vec![109]));
    assert_eq!((s.frames("exploded"), s.row(2).as_str()), (vec![0, 259], "#.....*****.#"));
    assert_eq!(s.fields("exploded", "owner"), json!([null, 1]));
}

#[test]
fn holding_bomb_aims_a_tile_farther_every_ten_frames_up_to_eight() {
    for (frames, tiles) in [(1, 2), (10, 2), (11, 3), (60, 7), (61, 8), (300, 8)] {
        let mut s = riding("revenge: on");
        s.hold_bomb(None, true).run(frames);
        assert_eq!((s.cart(1).unwrap().aim, s.frames("lobbed")), (Some(tiles), vec![]));
        assert_eq!((let_go(&mut s), s.cart(1).unwrap().aim), (cell(5, tiles.into()), None));
    }
}

#[test]
fn it_lobs_inward_from_each_side_and_from_a_corner() {
    let drives: [(&[_], _); 4] = [
        (&[(Right, 56), (Down, 24)], cell(10, 3)),
        (&[(Left, 40), (Down, 24)], cell(2, 3)),
        (&[(Left, 40), (Down, 88), (Right, 32)], cell(4, 9)),
        (&[(Left, 40)], cell(1, 2)),
    ];
    for (drive, landing) in drives {
        let mut s = riding("revenge: on");
        drive.iter().for_each(|&(dir, frames)| _ = s.walk(dir, frames));
        assert_eq!(let_go(s.hold_bomb(None, true).run(1)), landing);
    }
}

#[test]
fn a_file_sets_the_speed_range_and_reach_and_a_lob_stops_short_of_the_far_side() {
    let mut s = riding("revenge: on, goal_rules: (cart_speed: 15, cart_range: 1, cart_reach: 32)");
    assert_eq!(let_go(s.walk(Right, 8).hold_bomb(None, true).run(200)), cell(7, 10));
    assert_eq!(s.until("exploded").row(10), "#.....***...#");
}

#[test]
fn a_cart_has_one_bomb_at_a_time() {
    let mut s = riding("revenge: on");
    s.walk(Right, 24);
    for _ in 0..200 {
        s.lay(1).run(1);
    }
    // The first goes off on frame 259.
    assert_eq!(s.frames("lobbed"), [85, 260]);
}

#[test]
fn a_bomb_bounces_on_past_a_bomber() {
    let mut s = riding("revenge: on");
    assert_eq!(let_go(s.hold_bomb(None, true).run(21)), cell(5, 4));
    assert_eq!(s.until("landed").row(5), "#....o......#");
}

#[test]
fn carts_leave_when_sudden_death_starts_and_no_more_come() {
    let mut s = riding("revenge: on, time: 20, sudden_death: (at: 15)");
    assert!(s.through(299).cart(1).is_some());
    assert_eq!((s.run(1).cart(1), s.frames("hurry")), (None, vec![300]));
    assert_eq!(s.blast(2, None).lay(1).run(100).frames("boarded"), [60]);
    assert!(s.frames("lobbed").is_empty());
}

#[test]
fn a_riders_kill_counts_but_a_rider_cannot_win() {
    let mut s = riding("revenge: on");
    s.lay(1).until("bomber-died");
    assert_eq!((s.p(1).tally.kills, s.p(1).alive(), s.p(2).alive()), (1, false, false));
    assert_eq!(s.blast(3, None).until("round-over").rounds(), [Some(4)]);
    assert!(s.until("go").cart(1).is_none());
}

#[test]
fn with_super_a_kill_swaps_the_rider_in_with_the_starting_loadout() {
    let mut s = Scene::battle(&YARD, "revenge: super, rules: (scatter_on_death: false)");
    s.give("fire").blast(1, None).through(61).lay(1).until("respawned");
    assert_eq!((s.frames("respawned"), s.frames("bomber-died")), (vec![236], vec![1, 236]));
    assert_eq!((s.at(1), s.p(1).loadout.range, s.cart(1)), ((5.0, 4.0), 2, None));
    // It is safe from the flames that it came down in, and its victim rides.
    assert!(s.run(60).p(1).alive() && s.cart(2).is_some());
}

#[test]
fn with_super_killing_a_team_mate_brings_nobody_back() {
    let mut s = riding("revenge: super, teams: [1, 1, 2, 3], rules: (team_harm: true)");
    assert!(!s.lay(1).until("bomber-died").run(1).p(1).alive());
}

#[test]
fn a_rider_who_comes_back_within_the_draw_window_keeps_the_round_going() {
    let mut config = battle(&YARD, "revenge: super, teams: [1, 2, 2, 3]");
    config.rules.scatter_on_death = false;
    let mut s = Scene::new(config);
    // Only the team of 2 and 3 is left on frame 225, and seat 1 is back on frame 235.
    s.blast(1, None).through(60).lay(1).through(224).blast(4, None).through(399);
    assert_eq!((s.frames("respawned"), s.draw_window_left()), (vec![235], None));
    s.blast(3, None).until("round-over");
    assert_eq!((s.frames("round-over"), s.rounds()), (vec![418], &[Some(1)][..]));
}
