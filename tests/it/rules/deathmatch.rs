//! Deathmatch, and with it what all goals for points share: the target, the clock and overtime.

use blastgrid::grid::Dir::*;

use crate::scene::Scene;

fn deathmatch(row: &str, fields: &str) -> Scene {
    Scene::battle(&[row], &format!("goal: deathmatch, {fields}"))
}

#[test]
fn a_kill_earns_a_point_and_the_round_goes_on() {
    let mut s = deathmatch("1#2#3", "");
    assert_eq!(s.blast(2, 1).blast(3, 1).run(100).all_points(), [2, 0, 0]);
    assert!(s.rounds().is_empty());
}

#[test]
fn killing_yourself_or_a_team_mate_costs_a_point() {
    let mut s = deathmatch("1#2#3", "teams: [1, 2, 1], rules: (team_harm: true)");
    assert_eq!(s.blast(3, 1).all_points(), [-1, 0, 0]);
    assert_eq!(s.blast(1, 1).all_points(), [-2, 0, 0]);
}

#[test]
fn a_death_by_nobodys_bomb_and_a_hit_on_a_heart_score_nothing() {
    let mut s = deathmatch("1O#2#3", "hearts: [0, 0, 1]");
    s.walk(Right, 16).blast(2, None).blast(3, 1);
    assert_eq!((s.all("bomber-died").len(), s.all_points()), (2, vec![0, 0, 0]));
}

#[test]
fn a_bomb_scores_for_an_owner_who_is_dead() {
    let mut s = deathmatch("1#2", "");
    assert_eq!(s.blast(1, 2).blast(2, 1).all_points(), [1, 1]);
}

#[test]
fn the_first_to_ten_wins_at_once() {
    let mut s = deathmatch("1#2", "");
    for _ in 0..10 {
        // Dead for 180 frames, and then safe for 120.
        s.blast(1, 2).run(299);
    }
    assert_eq!((s.frames("round-over"), s.rounds()), (vec![2700], &[Some(2)][..]));
}

#[test]
fn a_teams_points_are_added_up_toward_the_files_target() {
    let mut s = deathmatch("1#2#3#4", "teams: [1, 2, 1, 2], target: 2");
    assert!(s.blast(1, 2).rounds().is_empty());
    assert_eq!(s.blast(3, 4).rounds(), [Some(2)]);
    assert_eq!(s.bombers().map(|bomber| bomber.tally.wins).collect::<Vec<_>>(), [0, 1, 0, 1]);
}

#[test]
fn two_who_reach_the_target_together_play_on() {
    let mut s = deathmatch("1#2#3", "target: 1");
    assert!(s.bomb_of(Some(1), (2, 0), 1, 0).blast(1, 2).run(50).rounds().is_empty());
    assert_eq!(s.blast(3, 2).rounds(), [Some(2)]);
}

#[test]
fn the_most_points_at_the_clock_win_even_if_they_are_none() {
    for (owner, points, winner) in [(1, [1, 0], 1), (2, [0, -1], 1)] {
        let mut s = deathmatch("1#2", "time: 2");
        s.blast(2, owner).until("round-over");
        assert_eq!((s.frames("round-over"), s.all_points()), (vec![119], points.to_vec()));
        assert_eq!((s.rounds(), s.frames("overtime")), (&[Some(winner)][..], vec![]));
    }
}

#[test]
fn a_tie_gets_thirty_seconds_of_overtime_and_is_then_a_draw() {
    for goal in ["deathmatch", "paint", "crown"] {
        let mut s = Scene::battle(&["1#.#2."], &format!("goal: {goal}, time: 2"));
        assert_eq!(s.through(118).overtime_left(), None);
        assert_eq!((s.run(1).overtime_left(), s.time_left()), (Some(1800), Some(0)));
        s.until("round-over");
        assert_eq!((s.frames("overtime"), s.frames("round-over")), (vec![119], vec![1919]));
        assert_eq!((s.rounds(), s.overtime_left()), (&[None][..], None), "{goal}");
    }
}

#[test]
fn overtime_ends_as_soon_as_someone_leads() {
    let mut s = deathmatch("1#2#3", "time: 2");
    // One of three dropping behind leaves two tied.
    assert!(s.through(199).blast(3, 3).rounds().is_empty());
    assert_eq!((s.blast(1, 2).frames("round-over"), s.rounds()), (vec![201], &[Some(2)][..]));
}

#[test]
fn with_no_overtime_a_tie_is_a_draw_at_the_clock() {
    let mut s = deathmatch("1#2", "time: 2, goal_rules: (overtime: 0)");
    assert_eq!((s.run(130).frames("round-over"), s.frames("overtime")), (vec![119], vec![]));
}

#[test]
fn points_stay_through_the_result_and_each_round_starts_from_none() {
    let mut s = deathmatch("1#2", "target: 1");
    assert_eq!(s.blast(2, 1).run(100).all_points(), [1, 0]);
    assert_eq!(s.until("go").all_points(), [0, 0]);
}

#[test]
fn sudden_death_comes_only_when_it_is_asked_for() {
    for goal in ["deathmatch", "paint", "crown", "holdout"] {
        for (asked, hurry) in [("", vec![]), ("sudden_death: (at: 2)", vec![60])] {
            let fields = format!("goal: {goal}, time: 3, {asked}");
            let mut s = Scene::battle(&["1.#2#........"], &fields);
            assert_eq!(s.run(180).frames("hurry"), hurry, "{fields}");
        }
    }
}
