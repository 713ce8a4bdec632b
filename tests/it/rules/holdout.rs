//! The goal `holdout`. In these maps the monsters come in a pen, out of the bombers' way.

use blastgrid::sim::Phase;
use serde_json::json;

use crate::scene::{Scene, battle};

const PENNED: [&str; 1] = ["1#2#....#......"];

fn holdout(fields: &str) -> Scene {
    Scene::battle(&PENNED, &format!("goal: holdout, {fields}"))
}

#[test]
fn each_wave_has_one_more_of_the_arenas_monsters() {
    let mut s = holdout(r#"monsters: {"dahl": 1}"#);
    assert_eq!((s.living_monsters().len(), s.waves()), (1, Some(0)));
    assert_eq!((s.through(1199).waves(), s.living_monsters().len()), (Some(1), 3));
    assert_eq!((s.through(2400).waves(), s.living_monsters()), (Some(3), vec!["dahl"; 10]));
    assert_eq!(s.frames("released"), [0, 1200, 2400]);
    assert_eq!(s.fields("released", "count"), json!([2, 3, 4]));
    assert_eq!(s.fields("released", "from"), json!(["wave", "wave", "wave"]));
    assert_eq!(Scene::battle(&PENNED, "").waves(), None);
}

#[test]
fn the_arenas_kinds_take_turns_and_come_away_from_the_bombers() {
    let mut s = holdout(r#"monsters: {"dahl": 1, "onil": 1}, enemy_distance: 7"#);
    assert_eq!(s.run(1).fields("released", "count"), json!([1, 1]));
    assert!(s.monsters().all(|monster| monster.walker.cell().x >= 9));
}

#[test]
fn an_arena_that_names_none_gets_a_mix() {
    let mut s = holdout("goal_rules: (wave_seconds: 1)");
    let mut kinds = s.run(9 * 60).living_monsters();
    // 2 + 3 + ... + 10
    assert_eq!(kinds.len(), 54);
    kinds.sort_unstable();
    kinds.dedup();
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn waves_stop_adding_to_a_hundred_monsters() {
    assert_eq!(holdout("goal_rules: (wave_seconds: 0.1)").run(200).living_monsters().len(), 100);
}

#[test]
fn everyone_wins_under_seat_1_if_any_outlives_the_clock() {
    let mut s = holdout("time: 2, wins: 1");
    s.blast(1, None).until("match-over");
    assert_eq!(
        (s.frames("round-over"), s.rounds(), s.winner()),
        (vec![119], &[Some(1)][..], Some(1))
    );
    assert_eq!(s.bombers().map(|bomber| bomber.tally.wins).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn a_loss_ends_the_match_with_no_winner_even_after_a_won_round() {
    let mut s = holdout("time: 2");
    s.until("go").blast(1, None).blast(2, None).until("game-over");
    assert_eq!((s.rounds(), s.winner()), (&[Some(1), None][..], None));
    assert_eq!((s.phase(), s.frames("match-over")), (Phase::MatchOver, vec![]));
}

#[test]
fn one_bomber_is_enough() {
    let mut config = battle(&PENNED, "goal: holdout, time: 2");
    config.seats.truncate(1);
    assert_eq!(Scene::new(config).until("match-over").rounds(), [Some(1); 3]);
}

#[test]
fn all_are_on_one_team_whatever_the_file_says() {
    let mut s = holdout("teams: [2, 3]");
    assert!(s.blast(1, 2).p(1).alive() && s.bombers().all(|bomber| bomber.team == 1));
}

#[test]
fn a_monster_is_a_point() {
    let mut s = Scene::battle(&["1#2#####."], "goal: holdout");
    assert_eq!(s.run(1).bomb_of(Some(2), (8, 0), 1, 0).run(1).all_points(), [0, 2]);
}
