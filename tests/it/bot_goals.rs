//! Bots in each goal, and on carts.

use blastgrid::{
    grid::Dir,
    level,
    sim::{Crown, config::Seat},
};

use crate::scene::{Scene, battle, with_bot};

const LEVELS: [&str; 3] = ["easy", "normal", "arcade"];

const YARD: [&str; 9] = [
    "#############",
    "#1..........#",
    "#.#.#.#.#.#.#",
    "#...........#",
    "#.#.#.#.#.#.#",
    "#...........#",
    "#.#.#.#.#.#.#",
    "#3.........2#",
    "#############",
];

fn scene(rows: &[&str], fields: &str, level: &str) -> Scene {
    Scene::new(with_bot(battle(rows, fields), level))
}

#[test]
fn it_digs_to_the_crown_and_not_the_other_way() {
    for level in LEVELS {
        let rows = ["%%%%..1..%%.########...2#", "####.###.################"];
        let mut s = scene(&rows, "goal: crown", level);
        assert_eq!(s.until("crowned").crown(), Some(Crown::Worn(1)), "{level}");
        assert!(s.row(0).starts_with("%%%"), "{level}: {}", s.row(0));
    }
}

#[test]
fn it_takes_a_warp_to_the_crown() {
    let mut s = scene(&["1..@#......@#", "#####2#######"], "goal: crown", "normal");
    assert_eq!(s.run(300).crown(), Some(Crown::Worn(1)));
}

#[test]
fn with_the_crown_it_keeps_away_from_its_opponents() {
    for level in LEVELS {
        let mut s =
            scene(&["1.......2....", ".#.#.#.#.#.#.", "............."], "goal: crown", level);
        s.until("crowned").run(240);
        assert!(s.p(1).cell().distance(s.p(2).cell()) >= 7, "{level}: {:?}", s.at(1));
    }
}

#[test]
fn it_goes_for_the_wearer_and_leaves_a_nearer_opponent_alone() {
    for level in LEVELS {
        let rows = ["3#.#.#.#.#.#.#.#.#.#.", "..1.........2........", ".#.#.#.#.#.#.#.#.#.#."];
        let mut s = scene(&rows, "goal: crown, target: 60", level);
        s.hold(2, Dir::Left).until("crowned").hold(2, None);
        assert_eq!(s.until("uncrowned").p(2).death.unwrap().by, Some(1), "{level}");
        assert_eq!(s.p(3).tally.deaths, 0, "{level}");
    }
}

#[test]
fn it_paints_the_floor_and_paints_again_what_is_taken_from_it() {
    for level in LEVELS {
        let mut s = scene(&["1....#2", ".#.#.##", ".....##"], "goal: paint", level);
        assert_eq!(s.run(3000).points(1), 13, "{level}");
        let far = if s.p(1).cell().x < 2 { 4 } else { 0 };
        s.bomb_of(Some(2), (far, 1), 1, 90);
        assert!((0..100).any(|_| s.run(1).points(1) < 13), "{level}");
        assert_eq!(s.run(1200).points(1), 13, "{level}");
    }
}

#[test]
fn in_deathmatch_it_kills_again_and_again() {
    for level in LEVELS {
        let mut s = scene(&YARD, "goal: deathmatch, target: 3", level);
        assert_eq!(s.run(5400).rounds().first(), Some(&Some(1)), "{level}");
    }
}

#[test]
fn it_wastes_no_bomb_on_an_opponent_who_is_safe() {
    let fields = "goal: deathmatch, goal_rules: (respawn_seconds: 0.02, safe_seconds: 20)";
    let mut s = scene(&["1....2", ".#.#.#", "......"], fields, "arcade");
    assert!(s.blast(2, None).run(1100).frames("placed").len() == 1);
    assert_eq!(s.until("bomber-died").points(1), 1);
}

#[test]
fn two_hold_out_against_the_first_waves() {
    let mut config = battle(&YARD, "goal: holdout, time: 45");
    config.seats = vec![Seat::bot(level::profile("arcade").unwrap()); 2];
    let mut s = Scene::new(config);
    assert_eq!(s.until("round-over").rounds(), [Some(1)]);
    assert!(s.points(1) + s.points(2) >= 4, "{:?}", s.all_points());
}

#[test]
fn it_rides_round_the_border_to_lob_at_an_opponent() {
    for level in LEVELS {
        let mut s = scene(&YARD, "revenge: on, teams: [1, 2, 1]", level);
        s.blast(1, None).run(600);
        assert_eq!((s.p(1).tally.kills, s.rounds()), (1, &[Some(1)][..]), "{level}");
    }
}

#[test]
fn it_holds_bomb_to_reach_the_middle() {
    let mut rows = ["#.............#"; 15];
    (rows[0], rows[14]) = ("###############", "###############");
    (rows[1], rows[7], rows[13]) = ("#1............#", "#......2......#", "#............3#");
    let mut s = scene(&rows, "revenge: super, teams: [1, 2, 1]", "normal");
    assert_eq!(s.blast(1, None).until("respawned").at(1), (7.0, 7.0));
}

#[test]
fn it_lobs_nothing_at_an_opponent_who_stands_by_a_team_mate() {
    let mut rows = YARD;
    rows[7] = "#.........32#";
    let mut s = scene(&rows, "revenge: on, teams: [1, 2, 1], rules: (team_harm: true)", "arcade");
    assert!(s.blast(1, None).run(900).p(3).alive());
}
