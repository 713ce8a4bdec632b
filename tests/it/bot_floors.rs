//! Bots on floors that act.

use blastgrid::{
    grid::{Dir::Right, Tile},
    level,
};

use crate::scene::{Scene, battle, cell, with_bot};

fn bot_on(rows: &[&str], fields: &str) -> Scene {
    Scene::new(with_bot(battle(rows, fields), "arcade"))
}

/// The frame on which the bot takes an item from `(x, y)`.
fn fetches(s: &mut Scene, x: i32, y: i32) -> u64 {
    s.item(x, y, "fire").until("picked").frames("picked")[0]
}

#[test]
fn a_bot_takes_a_warp_a_second_warp_and_a_trampoline() {
    // 16 frames to the warp, 24 in it and 25 more to the item's tile.
    assert!(fetches(&mut bot_on(&["1@#@.."], ""), 5, 0) < 70);
    let mut s = bot_on(&["1@#@.#@."], "");
    assert!(fetches(&mut s, 7, 0) < 130 && s.frames("warped").len() == 2);
    assert!(fetches(&mut bot_on(&["1*#O.."], ""), 5, 0) < 80);
}

#[test]
fn a_bot_shuns_holes_and_a_trampoline_that_leads_into_one() {
    let mut s = bot_on(&["1O...", ".*..O", ".###.", "....."], "");
    assert!(s.item(2, 0, "fire").run(600).p(1).alive());
    let mut s = bot_on(&["1O.", ".O.", "..."], "");
    assert!(fetches(&mut s, 2, 0) < 100);
}

#[test]
fn a_bot_waits_for_a_warps_exit_to_stop_burning() {
    let mut s = bot_on(&["1@#@..", "###.##"], "");
    s.bomb(3, 1, 1, 30);
    assert!(fetches(&mut s, 5, 0) > 60 && s.p(1).alive());
}

#[test]
fn a_bot_rides_the_belt_that_runs_its_way_and_beats_one_that_does_not() {
    let mut s = bot_on(&[".<<<<<.", "1#####.", ".>>>>>."], "");
    // Three tiles at 16 frames and five at 10.4, less the last half.
    assert!(fetches(&mut s, 6, 1) < 100);
    assert!(fetches(&mut bot_on(&["1<<<."], ""), 4, 0) < 130);
}

#[test]
fn a_bot_is_not_carried_or_slid_into_a_hole() {
    for rows in [&["1>>O", "#>>O"][..], &["1~~O", "~~~O", "~~~O", "OOOO"]] {
        let mut s = bot_on(rows, "");
        assert!(fetches(&mut s, 2, 1) < 90 && s.run(900).p(1).alive(), "{rows:?}");
    }
}

#[test]
fn a_bot_holds_its_place_on_ice_or_a_belt_while_flames_pass() {
    for floor in ["~", "<"] {
        let mut s = bot_on(&["#.###", &format!("1.{floor}#.").replace('.', "x"), "#x###"], "");
        s.bomb(1, 0, 3, 70).bomb(0, 1, 1, 70);
        assert!(s.run(110).p(1).alive(), "{floor}");
    }
}

#[test]
fn a_bot_gets_out_of_the_way_of_a_bomb_that_an_arrow_will_turn() {
    let mut s = bot_on(&["...d#", "###.#", "###..", "###1#"], "bombs: (slide_speed: 4)");
    s.bomb(0, 0, 1, 100).field_mut().kick(cell(0, 0), Right, None);
    assert!(s.run(140).p(1).alive() && s.frames("exploded").len() == 1);
}

#[test]
fn a_bot_leaves_a_closing_wall_and_goes_through_one_that_opens() {
    let legend = r#"legend: {"H": (closes: 7), "G": (block: hard, opens: 1)}"#;
    let mut s = bot_on(&["1HHH"], legend);
    assert!(fetches(&mut s, 3, 0) < 60 && s.through(430).p(1).alive());
    assert!(fetches(&mut bot_on(&["1G.."], legend), 3, 0) < 110);
}

#[test]
fn a_bot_walks_over_a_tile_that_it_keeps_from_regrowing() {
    let mut s = Scene::battle(&["1..."], "");
    s.walk(Right, 1).field_mut().schedule_wall(cell(1, 0), Tile::Soft, 0);
    s.give_to_bot(1, level::profile("arcade").unwrap().validate().unwrap());
    assert!(fetches(&mut s, 3, 0) < 60 && s.row(0) == ".%..");
}

#[test]
fn a_bot_does_not_count_on_hopping_past_a_bomb_that_will_have_gone_off() {
    // At once it would come down on frame 63, in the last of the flames.
    for fuse in 34..42 {
        let mut s = bot_on(&["1*__..."], "");
        assert!(s.bomb(4, 0, 1, fuse).item(6, 0, "fire").run(120).p(1).alive(), "{fuse}");
    }
}
