//! Warps, which take 24 frames, and trampolines, which take 48 and then 8 for each hop.
//!
//! From the tile before, a walk comes to the centre on frame 15.

use blastgrid::{
    grid::{Dir::*, Tile},
    sim::{Intent, TransitKind, field::NewBomb},
};
use serde_json::json;

use crate::scene::{Scene, cell};

fn walk_in(rows: &[&str], fields: &str) -> Scene {
    let mut s = Scene::battle(rows, fields);
    s.walk(Right, 16);
    s
}

/// The frame on which seat 1 comes down, and where.
fn landing(s: &mut Scene) -> (u64, (f64, f64)) {
    assert!((0..600).any(|_| s.run(1).p(1).transit.is_none()));
    (s.frame() - 1, s.at(1))
}

#[test]
fn a_warp_leads_to_the_next_in_reading_order_and_round_again() {
    let mut s = walk_in(&["1@#@.", "#####", ".@###"], "");
    assert_eq!(
        (s.frames("warped"), s.fields("warped", "to")),
        (vec![15], json!([{"x": 3, "y": 0}]))
    );
    let transit = s.run(11).p(1).transit.unwrap();
    assert_eq!((transit.kind, transit.progress(s.field().now())), (TransitKind::Warp, 0.5));
    assert_eq!(landing(&mut s), (39, (3.0, 0.0)));

    // Neither standing on the exit nor shuffling on it sets it off.
    assert_eq!(s.run(30).walk(Right, 8).walk(Left, 20).frames("warped").len(), 1);
    assert_eq!(landing(s.walk(Right, 9).walk(Left, 9)).1, (1.0, 2.0));
    assert_eq!(landing(s.walk(Left, 16).walk(Right, 16)).1, (1.0, 0.0));
}

#[test]
fn links_keep_warps_apart_and_a_lone_one_is_plain_ground() {
    let legend = r#"legend: {"w": (floor: warp, link: "west", seconds: 1)}"#;
    assert_eq!(landing(&mut walk_in(&["1w@@w"], legend)), (75, (4.0, 0.0)));
    assert_eq!(walk_in(&["1w.@@"], legend).walk(Right, 16).at(1), (2.0, 0.0));
}

#[test]
fn no_speed_steps_over_a_centre() {
    for speed in [1.1, 3.3, 7.7, 25.0] {
        let mut s = Scene::battle(&["1.@..#@"], &format!("rules: (speed: {speed})"));
        assert_eq!(s.walk(Right, 200).at(1), (6.0, 0.0), "{speed}");
    }
}

#[test]
fn in_a_warp_a_bomber_can_neither_act_nor_be_hurt() {
    let mut s = walk_in(&["1@.#@."], "rules: (start: (remote: true)), bombs: (flame_seconds: 0.1)");
    s.bomb(2, 0, 1, 0).control(1, Intent::walk(Left).with_bomb());
    assert!(s.run(10).p(1).alive() && !s.p(1).can_act);
    assert_eq!((s.at(1), s.frames("placed").len()), ((1.0, 0.0), 1));
}

#[test]
fn an_exit_that_is_aflame_kills_on_arrival() {
    let mut s = walk_in(&["1@#@."], "");
    assert_eq!(s.bomb(4, 0, 1, 4).run(40).frames("bomber-died"), [39]);
}

#[test]
fn a_crushed_exit_is_passed_over_and_with_none_left_the_bomber_is_crushed() {
    let ends = |crushed: &[i32]| {
        let mut s = walk_in(&["1@#@#@"], "");
        crushed.iter().for_each(|&x| s.field_mut().crush(cell(x, 0)));
        (landing(&mut s).1.0, s.fields("bomber-died", "cause"))
    };
    assert_eq!(ends(&[1]), (3.0, json!([])));
    assert_eq!(ends(&[3]), (5.0, json!([])));
    assert_eq!(ends(&[3, 5]), (1.0, json!([])));
    assert_eq!(ends(&[1, 3, 5]), (1.0, json!(["crushed"])));
}

#[test]
fn no_bomb_is_laid_slides_or_lands_on_a_warp_or_a_trampoline() {
    for row in ["1...@.@", "1...*.*"] {
        let mut s = Scene::battle(&[row], "");
        assert_eq!(s.field_mut().place(NewBomb::new(cell(4, 0), 1)), None);
        s.bomb(1, 0, 1, 999).field_mut().kick(cell(1, 0), Right, None);
        assert_eq!(s.run(40).row(0), "...o...");
        s.field_mut().punch_tiles(cell(3, 0), Right, 1, None);
        assert_eq!(s.run(40).row(0), ".....o.");
    }
}

#[test]
fn a_trampoline_throws_three_tiles_over_walls_flames_and_items() {
    let mut s = walk_in(&["1*.#.."], "");
    assert_eq!((s.frames("jumped"), s.fields("jumped", "dir")), (vec![15], json!(["right"])));
    assert_eq!(landing(s.bomb(2, 0, 1, 0).item(4, 0, "fire")), (63, (4.0, 0.0)));
    assert_eq!((s.p(1).alive(), s.frames("picked")), (true, vec![63]));
}

#[test]
fn a_jump_hops_on_past_blocks_bombs_and_void_but_not_past_a_hole() {
    let mut s = walk_in(&["1*..%._."], "");
    assert_eq!(landing(s.bomb(5, 0, 1, 999)), (63 + 3 * 8, (7.0, 0.0)));
    let mut s = walk_in(&["1*..O."], "");
    assert_eq!(s.run(60).frames("bomber-died"), [63]);
}

#[test]
fn a_jump_goes_round_the_edge_and_on_from_another_trampoline() {
    assert_eq!(landing(&mut walk_in(&["1*##"], "")), (63, (0.0, 0.0)));
    assert_eq!(landing(&mut walk_in(&["1*##*##."], "")), (63 + 48, (7.0, 0.0)));
    let far = r#"legend: {"*": (floor: trampoline, distance: 5, seconds: 1)}"#;
    assert_eq!(landing(&mut walk_in(&["1*....."], far)), (75, (6.0, 0.0)));
}

#[test]
fn with_nowhere_to_land_a_bomber_comes_back_to_the_trampoline_and_stays() {
    let mut s = walk_in(&["1*####"], "");
    s.field_mut().crush(cell(0, 0));
    // Down on 4, it hops to 5, 0 and 1.
    assert_eq!(landing(&mut s), (63 + 3 * 8, (1.0, 0.0)));
    assert!(s.run(60).p(1).alive() && s.frames("jumped").len() == 1);
}

#[test]
fn a_soft_block_gives_way_to_a_bomber_with_nowhere_else_to_come_down() {
    for row in ["1*##", "1@#@"] {
        let mut s = walk_in(&[row], "");
        [0, 3].into_iter().for_each(|x| s.field_mut().crush(cell(x, 0)));
        s.field_mut().set_tile(cell(1, 0), Tile::Soft);
        assert_eq!((landing(&mut s).1, s.row(0).as_str()), ((1.0, 0.0), "#.##"));
        assert!(s.run(9).p(1).alive());
    }
}
