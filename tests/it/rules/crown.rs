//! The goal `crown`.

use blastgrid::{
    game::Game,
    grid::{Dir::*, Tile},
    level,
    sim::{Crown, config::Goal},
};
use serde_json::json;

use crate::scene::{Scene, cell};

fn crown(rows: &[&str], fields: &str) -> Scene {
    Scene::battle(rows, &format!("goal: crown, {fields}"))
}

/// Seat 1 has walked to the middle, where it took the crown on frame 40. Frame 41 is next.
fn worn(fields: &str) -> Scene {
    let mut s = crown(&["1.....2"], fields);
    s.walk(Right, 41);
    s
}

#[test]
fn it_starts_in_the_open_on_the_tile_nearest_the_middle_that_can_be_reached() {
    let s = crown(&["1%%%%%2"], "");
    assert_eq!((s.crown(), s.row(0).as_str()), (Some(Crown::Lying(cell(3, 0))), ".%%.%%."));
    assert_eq!(crown(&["1..O.#2"], "").crown(), Some(Crown::Lying(cell(2, 0))));
    assert_eq!(crown(&["1.#.##2"], "").crown(), Some(Crown::Lying(cell(1, 0))));
    assert_eq!(Scene::battle(&["1.....2"], "").crown(), None);
}

#[test]
fn on_every_shipped_arena_it_starts_on_open_floor_that_is_no_start() {
    for name in level::shipped_arenas() {
        let mut config = level::arena(name).unwrap().config;
        config.battle_mut().unwrap().set_goal(Goal::Crown);
        let game = Game::new(config).unwrap();
        let Some(Crown::Lying(cell)) = game.crown() else { panic!("{name}") };
        assert!(
            game.field().tiles()[cell] == Tile::Floor && !game.starts().contains(&cell),
            "{name}"
        );
    }
}

#[test]
fn its_wearer_scores_whole_seconds() {
    let mut s = worn("");
    assert_eq!((s.frames("crowned"), s.crown()), (vec![40], Some(Crown::Worn(1))));
    assert_eq!(s.through(98).all_points(), [0, 0]);
    assert_eq!(s.through(99).all_points(), [1, 0]);
}

#[test]
fn the_first_to_wear_it_for_the_target_wins() {
    for (fields, seconds) in [("", 30), ("target: 2", 2)] {
        let mut s = worn(fields);
        s.until("round-over");
        assert_eq!((s.frames("round-over"), s.rounds()), (vec![39 + 60 * seconds], &[Some(1)][..]));
        assert_eq!(s.until("go").crown(), Some(Crown::Lying(cell(3, 0))));
    }
}

#[test]
fn it_slows_its_wearer() {
    // A tile is 3,840 units, and 3.75 tiles a second are 240 a frame. It keeps 65% of that.
    let mut s = worn("");
    assert_eq!((s.p(1).speed, s.p(2).speed), (156, 240));
    let before = s.p(1).pos().x;
    assert_eq!(s.walk(Right, 10).p(1).pos().x - before, 1560);
    assert_eq!(s.blast(1, None).until("respawned").p(1).speed, 240);
    let mut s = crown(&["1.....2"], "rules: (speed: 3.75), goal_rules: (crown_speed: 0.5)");
    assert_eq!(s.walk(Right, 41).p(1).speed, 120);
}

#[test]
fn it_falls_where_its_wearer_dies_and_outlasts_the_flames() {
    let mut s = worn("");
    s.hold(1, Left).through(159).hold(1, None).blast(1, 2).run(60);
    assert_eq!((s.frames("uncrowned"), s.fields("uncrowned", "seat")), (vec![160], json!([1])));
    assert_eq!((s.crown(), s.all_points()), (Some(Crown::Lying(cell(0, 0))), vec![2, 0]));
    assert_eq!(s.hold(2, Left).until("crowned").crown(), Some(Crown::Worn(2)));
}

#[test]
fn neither_a_touch_nor_a_hit_on_a_heart_takes_it_off() {
    let mut s = worn("hearts: 1");
    assert_eq!(s.hold(2, Left).run(100).blast(1, 2).crown(), Some(Crown::Worn(1)));
}

#[test]
fn it_never_lies_in_a_hole_or_under_a_block() {
    let mut s = crown(&["1...O#2"], "");
    assert_eq!(s.hold(1, Right).until("uncrowned").crown(), Some(Crown::Lying(cell(3, 0))));
    let mut s = crown(&["1..H#.2"], r#"legend: {"H": (closes: 2)}"#);
    assert_eq!(s.crown(), Some(Crown::Lying(cell(3, 0))));
    assert_eq!(s.until("closed").crown(), Some(Crown::Lying(cell(2, 0))));
}

#[test]
fn at_the_clock_the_longest_wins_even_by_less_than_a_second() {
    let mut s = worn("time: 1");
    s.until("round-over");
    assert_eq!((s.frames("round-over"), s.rounds()), (vec![59], &[Some(1)][..]));
}

#[test]
fn a_teams_time_is_added_up() {
    let mut s = crown(&["1.....3", "#######", "2######"], "teams: [1, 2, 1], target: 2");
    // Seat 1 wears it on frames 40 to 99. Seat 3 walks from frame 140, and is there on its 40th.
    s.walk(Right, 41).through(99).blast(1, None).through(139).hold(3, Left).until("round-over");
    assert_eq!((s.frames("crowned"), s.frames("round-over")), (vec![40, 179], vec![238]));
    assert_eq!((s.rounds(), s.all_points()), (&[Some(1)][..], vec![1, 0, 1]));
}
