//! A sliding bomb covers 2/15 of a tile a frame, so n tiles take 7.5 n frames, rounded up. A kick
//! on frame 0 moves it in that frame, and a turn or a knock from the next.

use blastgrid::grid::Dir::{self, *};
use serde_json::json;

use crate::scene::{Scene, cell};

/// Seat 1 kicks the bomb on (1, `y`) to the right on frame 0.
fn kicked(rows: &[&str], y: i32, bombs: &str) -> Scene {
    let mut s = Scene::battle(rows, &format!("rules: (start: (kick: true)), bombs: ({bombs})"));
    s.bomb(1, y, 1, 999).walk(Right, 1);
    s
}

/// Sets a bomb sliding that nobody has kicked.
fn slide(s: &mut Scene, x: i32, y: i32, dir: Dir) {
    assert!(s.bomb(x, y, 1, 999).field_mut().kick(cell(x, y), dir, None));
}

#[test]
fn a_rebound_comes_back_until_the_kicker_stops_it() {
    let mut s = kicked(&["1....%"], 0, "on_wall: rebound");
    assert_eq!(s.through(60).row(0), ".o...%");
    assert_eq!((s.frames("bounced"), s.frames("stopped")), (vec![22], vec![45]));
}

#[test]
fn a_bomb_explodes_on_what_its_rule_names_and_stops_at_the_rest() {
    for (field, map, other_bomb) in
        [("on_wall", "1....%", false), ("on_bomb", "1.....", true), ("on_bomber", "1....2", false)]
    {
        for rule in ["on_wall", "on_bomb", "on_bomber"] {
            let mut s = kicked(&[map], 0, &format!("{rule}: explode"));
            if other_bomb {
                s.bomb(5, 0, 1, 999);
            }
            let blasts = if rule == field { vec![22] } else { vec![] };
            assert_eq!(s.through(25).frames("exploded"), blasts, "{rule} at {field}");
        }
    }
}

#[test]
fn left_and_right_are_the_bombs_own_and_a_dead_end_stops_it() {
    let map = ["###.", "1...", "###."];
    for (rule, y) in [("left", 0), ("right", 2)] {
        let mut s = kicked(&map, 1, &format!("on_wall: {rule}"));
        assert_eq!(s.through(40).row(y), "###o");
        assert_eq!((s.frames("bounced"), s.frames("stopped")), (vec![14], vec![22]));
    }
}

#[test]
fn a_random_turn_takes_each_free_way_about_as_often() {
    let turn = |wait| {
        let mut s = Scene::battle(&["1#.", "...", "##."], "bombs: (on_wall: random)");
        slide(s.run(wait), 1, 1, Right);
        s.until("bounced").fields("bounced", "dir")[0].clone()
    };
    let turns: Vec<_> = (0..90).map(turn).collect();
    for way in ["up", "left", "down"] {
        // Three standard deviations round a third.
        assert!((17..=43).contains(&turns.iter().filter(|&turn| turn == way).count()), "{way}");
    }
}

#[test]
fn a_knock_passes_down_a_row_of_bombs() {
    let mut s = kicked(&["1......."], 0, "on_bomb: knock");
    assert_eq!(s.bomb(4, 0, 1, 999).bomb(5, 0, 1, 999).through(60).row(0), "...oo..o");
    assert_eq!((s.frames("kicked"), s.frames("stopped")), (vec![0, 14, 15], vec![14, 15, 30]));
}

#[test]
fn a_row_of_bombs_can_be_kicked_only_if_its_far_end_has_room() {
    for (map, row) in [("1...#", ".o.o#"), ("1..##", ".oo##")] {
        let mut s = Scene::battle(&[map], "rules: (start: (kick: true)), bombs: (on_bomb: knock)");
        assert_eq!(s.bomb(1, 0, 1, 999).bomb(2, 0, 1, 999).walk(Right, 1).run(30).row(0), row);
        assert_eq!(s.frames("kicked").is_empty(), map == "1..##");
    }
}

#[test]
fn two_knocks_head_on_send_both_back() {
    let mut s = Scene::battle(&["......", "######", "1#####"], "bombs: (on_bomb: knock)");
    slide(&mut s, 1, 0, Right);
    slide(&mut s, 4, 0, Left);
    assert_eq!(s.through(40).row(0), "o....o");
    assert_eq!(s.frames("stopped"), [7, 7, 22, 22]);
}

#[test]
fn of_two_knocks_on_one_bomb_the_older_bombs_wins() {
    let mut s = Scene::battle(&["1#.##", "##.##", ".....", "##.##"], "bombs: (on_bomb: knock)");
    slide(&mut s, 0, 2, Right);
    slide(&mut s, 2, 0, Down);
    s.bomb(2, 2, 1, 999).through(40);
    assert_eq!([s.row(1), s.row(2), s.row(3)], ["##o##", ".o..o", "##.##"]);
}

#[test]
fn through_passes_a_bomber_by() {
    let mut s = kicked(&["1..2.."], 0, "on_bomber: through");
    assert_eq!((s.through(60).row(0).as_str(), s.frames("stopped")), (".....o", vec![29]));
}

#[test]
fn a_rubber_bomb_rebounds_whatever_the_arena_says_until_its_kicker_stops_it() {
    let fields = "rules: (start: (kick: true, rubber: true)), bombs: (on_wall: explode)";
    let mut s = Scene::battle(&[".1...#"], fields);
    s.lay(1).run(1).walk(Left, 16).walk(Right, 1).run(50);
    assert_eq!(s.frames("kicked"), [17]);
    assert_eq!(s.frames("bounced"), [17 + 22, 17 + 22 + 23]);
    assert_eq!(s.fields("bounced", "dir"), json!(["left", "right"]));
    assert_eq!(s.act(1).run(10).row(0), "..o..#");
}
