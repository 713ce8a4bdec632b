use std::time::Duration;

use blastgrid::{game::Game, grid::Dir::*, level, sim::Intent};

use crate::scene::Scene;

const PILLARS: [&str; 3] = ["1....", ".#.#.", "....."];

#[test]
fn letting_go_stops_at_once_and_reversing_is_instant() {
    let mut s = Scene::battle(&PILLARS, "");
    assert_eq!(s.walk(Right, 20).run(5).at(1), (1.25, 0.0));
    assert!(!s.p(1).walker.moving);
    assert_eq!(s.walk(Left, 1).at(1), (1.1875, 0.0));
    assert!(s.p(1).walker.moving && s.p(1).walker.facing == Left);
}

#[test]
fn the_nes_speeds_are_whole_units() {
    let mut s = Scene::campaign(&["1......D"], "", "rules: (speed: 2.8125)");
    assert_eq!(s.walk(Right, 64).at(1), (3.0, 0.0));
    assert_eq!(s.give("speed").walk(Right, 16).at(1), (4.0, 0.0));
}

#[test]
fn blocks_and_the_edge_of_the_map_stop_a_walker_on_a_centre() {
    assert_eq!(Scene::battle(&["1.%."], "").walk(Right, 60).at(1), (1.0, 0.0));
    assert_eq!(
        Scene::battle(&["1.#."], "rules: (start: (wallpass: true))").walk(Right, 60).at(1),
        (1.0, 0.0)
    );
    assert_eq!(
        Scene::battle(&["1.%."], "rules: (start: (wallpass: true))").walk(Right, 60).at(1),
        (3.0, 0.0)
    );
}

#[test]
fn a_turn_slides_to_the_nearer_lane_and_loses_no_distance() {
    let mut s = Scene::battle(&PILLARS, "");
    assert_eq!(s.walk(Right, 36).walk(Down, 12).at(1), (2.0, 0.5));
    // At 3.5 tiles a second a frame is 224 units, which overshoots the lane by 32 on the way back.
    let mut s = Scene::battle(&PILLARS, "rules: (speed: 3.5)");
    let pos = s.walk(Right, 35).walk(Down, 1).p(1).pos();
    assert_eq!((pos.x, pos.y), (2 * 3840, 224 - (35 * 224 - 2 * 3840)));
}

#[test]
fn a_blocked_turn_slides_to_the_farther_lane_within_reach() {
    assert_eq!(Scene::battle(&PILLARS, "").walk(Right, 21).walk(Down, 15).at(1), (2.0, 0.25));
    assert_eq!(Scene::battle(&PILLARS, "").walk(Right, 20).walk(Down, 15).at(1), (1.25, 0.0));
    let mut s = Scene::battle(&PILLARS, "rules: (corner_reach: 0.75)");
    assert_eq!(s.walk(Right, 20).walk(Down, 16).at(1), (2.0, 0.25));
}

#[test]
fn the_older_direction_carries_on_until_the_newer_opens() {
    let mut s = Scene::battle(&PILLARS, "");
    let mut both = Intent::walk(Down);
    both.older = Some(Right);
    s.walk(Right, 16).control(1, both);
    assert_eq!(s.run(24).at(1), (2.0, 0.5));
}

#[test]
fn a_bomber_walks_off_its_bomb_but_not_back_on() {
    let mut s = Scene::battle(&[".1.."], "");
    assert_eq!(s.lay(1).walk(Right, 16).walk(Left, 16).at(1), (2.0, 0.0));
    let mut s = Scene::battle(&[".1.."], "");
    assert_eq!(s.lay(1).walk(Right, 12).walk(Left, 16).at(1), (1.75, 0.0));
    let mut s = Scene::battle(&[".1.."], "rules: (start: (bombpass: true))");
    assert_eq!(s.lay(1).walk(Right, 16).walk(Left, 32).at(1), (0.0, 0.0));
}

#[test]
fn bombs_that_appear_round_a_walker_never_wedge_it() {
    let mut s = Scene::battle(&["1..."], "");
    s.walk(Right, 20).bomb(1, 0, 1, 999).bomb(2, 0, 1, 999);
    assert_eq!(s.walk(Right, 28).at(1), (3.0, 0.0));
}

#[test]
fn bombers_do_not_block_each_other() {
    assert_eq!(Scene::battle(&["12."], "").walk(Right, 32).at(1), (2.0, 0.0));
}

#[test]
fn a_pass_lost_while_inside_lets_a_bomber_out_but_not_back() {
    for (pass, map) in [("wallpass", "1%."), ("bombpass", "1..")] {
        let mut s = Scene::battle(&[map], &format!("rules: (start: ({pass}: true))"));
        if pass == "bombpass" {
            s.bomb(1, 0, 1, 999);
        }
        s.walk(Right, 12)
            .tamper(&format!("/bombers/0/powers/loadout/{pass}"), false)
            .hold(1, Right);
        (0..20).for_each(|_| s.step());
        assert_eq!(s.walk(Left, 20).at(1), (2.0, 0.0), "{pass}");
    }
}

#[test]
fn advancing_by_time_carries_the_remainder_and_drops_a_stall() {
    let mut game = Game::new(level::campaign()).unwrap();
    let frames = [10, 10, 30, 5000, 0].map(|millis| game.advance(Duration::from_millis(millis)));
    assert_eq!(frames, [0, 1, 2, 8, 0]);
}
