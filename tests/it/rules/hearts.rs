//! Hits that a seat survives.

use blastgrid::grid::Dir::*;

use crate::scene::{Scene, battle};

fn hearts(s: &Scene) -> Vec<u8> {
    s.bombers().map(|bomber| bomber.spare_lives).collect()
}

#[test]
fn each_heart_takes_a_hit_and_leaves_two_safe_seconds() {
    let mut s = Scene::battle(&["1#2"], "hearts: 2");
    // The later flames burn from frames 110 and 230, for 30.
    s.blast(1, 2).through(109).blast(1, 2).through(229).blast(1, 2).through(250);
    assert_eq!((s.frames("spared"), s.frames("bomber-died")), (vec![0, 120], vec![240]));
}

#[test]
fn a_list_gives_them_by_seat_and_a_seat_may_have_its_own() {
    let mut config = battle(&["1#2#3#4"], "hearts: [1, 2, 3]");
    config.seats[1].hearts = Some(0);
    assert_eq!(hearts(&Scene::new(config)), [1, 0, 3, 0]);
}

#[test]
fn they_are_back_with_each_life_and_each_round() {
    for (goal, fresh) in [("deathmatch", "respawned"), ("survival", "go")] {
        let mut s = Scene::battle(&["1#2"], &format!("goal: {goal}, hearts: 1"));
        assert_eq!(hearts(s.blast(1, 2).run(130)), [0, 1]);
        assert_eq!(hearts(s.blast(1, 2).until(fresh)), [1, 1], "{goal}");
    }
}

#[test]
fn they_are_no_help_against_a_hole() {
    assert!(!Scene::battle(&["1O#2"], "hearts: 9").walk(Right, 9).p(1).alive());
}
