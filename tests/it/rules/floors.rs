//! The floor layer, with void, holes, ice and mortars.

use blastgrid::{
    grid::Dir::*,
    sim::{DangerMap, DangerOptions, Floor, field::NewBomb},
};

use serde_json::json;

use crate::scene::{Scene, battle, cell, with_bot};

fn with_void(mut s: Scene, x: i32, y: i32) -> Scene {
    assert!(s.field_mut().set_floor(cell(x, y), Floor::Void));
    s
}

#[test]
fn void_stops_a_bomber_and_takes_no_bomb_but_flames_cross_it() {
    let mut s = with_void(Scene::battle(&["1....."], ""), 2, 0);
    assert_eq!(s.walk(Right, 60).at(1), (1.0, 0.0));
    assert_eq!(s.field_mut().place(NewBomb::new(cell(2, 0), 1)), None);
    assert_eq!(s.bomb(3, 0, 2, 0).run(1).row(0), ".*****");
    assert!(!s.field_mut().set_floor(cell(9, 9), Floor::Void));
}

#[test]
fn a_kicked_bomb_stops_before_void_and_the_danger_map_knows() {
    let mut s = with_void(Scene::battle(&["1......"], "rules: (start: (kick: true))"), 4, 0);
    s.bomb(1, 0, 1, 100).walk(Right, 1);
    let danger = DangerMap::new(&s.field().board(), &DangerOptions::default());
    let burning: Vec<i32> = (0..7).filter(|&x| !danger.is_clear(cell(x, 0))).collect();
    assert_eq!((burning, s.through(100).row(0).as_str()), (vec![2, 3, 4], "..***.."));
}

#[test]
fn a_thrown_bomb_bounces_on_past_void() {
    let mut s = with_void(Scene::battle(&["1......"], "rules: (start: (punch: true))"), 4, 0);
    assert_eq!(s.bomb(1, 0, 1, 999).walk(Right, 1).act(1).run(40).row(0), ".....o.");
}

#[test]
fn a_monster_turns_back_at_void() {
    let mut s = with_void(Scene::battle(&["1....e"], r#"monsters: {"pontan": 1}"#), 2, 0);
    let mut place = || s.run(1).monsters().next().unwrap().walker.pos.tiles().0;
    assert!((3.0..3.1).contains(&(0..600).map(|_| place()).fold(f64::MAX, f64::min)));
}

#[test]
fn a_bot_goes_round_void() {
    let scene = Scene::new(with_bot(battle(&["1...", ".##.", "...."], ""), "arcade"));
    let mut s = with_void(scene, 1, 0);
    // The way round is 7 tiles, which is 112 frames.
    assert!(s.item(3, 0, "fire").until("picked").frames("picked")[0] < 130);
}

#[test]
fn floors_are_hashed_and_restored() {
    let plain = Scene::battle(&["1....."], "");
    let (snapshot, hash) = (plain.snapshot(), plain.hash());
    let mut s = with_void(plain, 2, 0);
    let void = s.snapshot();
    assert_ne!(s.hash(), hash);
    s.restore(&snapshot).unwrap();
    assert_eq!((s.hash(), s.field().floors().at(cell(2, 0))), (hash, Floor::Plain));
    s.restore(&void).unwrap();
    assert_eq!(s.field().floors().at(cell(2, 0)), Floor::Void);
}

#[test]
fn a_hole_kills_once_it_is_the_nearest_tile_whatever_protects_the_bomber() {
    let mut s = Scene::battle(&["1O"], "");
    s.give("life").give("invincible").walk(Right, 20);
    assert_eq!(
        (s.frames("bomber-died"), s.fields("bomber-died", "cause")),
        (vec![10], json!(["fell"]))
    );
    assert_eq!((s.p(1).tally.deaths, s.p(1).tally.suicides), (1, 0));
}

#[test]
fn a_bomb_that_enters_a_hole_returns_to_its_owner_and_flames_cross() {
    let mut s = Scene::battle(&["1..O.."], "rules: (start: (kick: true))");
    // It is in the hole after 1.5 tiles, on its 12th frame.
    s.bomb_of(Some(1), (1, 0), 1, 99).walk(Right, 1);
    assert_eq!([s.through(10).p(1).spare_bombs, s.through(11).p(1).spare_bombs], [0, 1]);
    assert_eq!(s.bomb(5, 0, 3, 0).run(1).row(0), "..****");
    assert_eq!((s.run(200).frames("fizzled"), s.frames("exploded").len()), (vec![11], 1));
}

#[test]
fn monsters_keep_off_holes_and_ignore_the_other_floors() {
    let mut s = Scene::battle(&["1.O<@~*@Me"], r#"monsters: {"pontan": 1}"#);
    let mut place = || s.run(1).monsters().next().unwrap().walker.pos.tiles().0;
    assert!((3.0..3.1).contains(&(0..1200).map(|_| place()).fold(f64::MAX, f64::min)));
}

#[test]
fn the_items_of_the_dead_never_scatter_into_holes() {
    let mut s = Scene::battle(&["1OOOOOO#."], "");
    s.give("fire").give("bomb").give("kick").walk(Right, 20);
    assert_eq!(s.row(0), "i......#i");
}

#[test]
fn on_ice_a_bomber_slides_on_to_the_centre_of_firm_ground_or_until_blocked() {
    let mut s = Scene::battle(&["1~~~.."], "");
    assert_eq!(s.walk(Right, 9).through(31).at(1), (2.0, 0.0));
    assert_eq!([s.through(63).at(1), s.run(30).at(1)], [(4.0, 0.0); 2]);
    // Short of the ice, letting go stops it.
    assert_eq!(Scene::battle(&["1~~"], "").walk(Right, 8).run(30).at(1), (0.5, 0.0));

    let mut s = Scene::battle(&["1~~~.."], "rules: (start: (kick: true))");
    assert_eq!(s.bomb(3, 0, 1, 999).walk(Right, 9).run(60).at(1), (2.0, 0.0));
    let id = s.field().bombs().next().unwrap().id;
    s.field_mut().remove_bomb(id);
    assert_eq!((s.run(30).at(1), s.frames("kicked").len()), ((2.0, 0.0), 0));
}

#[test]
fn a_sliding_bomber_can_steer_and_slides_the_way_it_went_under_reversed_controls() {
    let mut s = Scene::battle(&["1~~~.", "##~##", "##.##"], "");
    assert_eq!(s.walk(Right, 9).through(31).walk(Down, 1).run(60).at(1), (2.0, 2.0));
    let mut s = Scene::battle(&["1~~~.."], "rules: (diseases: [reverse])");
    assert_eq!(s.give("skull").walk(Left, 9).run(80).at(1), (4.0, 0.0));
}

#[test]
fn ice_slides_a_bomber_into_a_warp_or_a_hole() {
    assert_eq!(Scene::battle(&["1~@.#@"], "").walk(Right, 9).run(80).frames("warped"), [31]);
    assert_eq!(Scene::battle(&["1~O"], "").walk(Right, 9).run(80).frames("bomber-died"), [24]);
}

#[test]
fn a_mortar_lobs_a_bomb_after_90_frames_and_it_explodes_48_later_where_it_lands() {
    let mut s = Scene::battle(&["M#1", "O#%", "_#."], "");
    s.bomb(0, 0, 1, 5).run(1);
    assert!(s.field().bomb_at(cell(0, 0)).is_none());
    let danger = DangerMap::new(&s.field().board(), &DangerOptions::default());
    s.through(138);
    assert_eq!([s.frames("lobbed"), s.frames("exploded")], [[90], [138]]);
    let (to, blast) = (&s.all("lobbed")[0]["to"], s.all("exploded")[0]);
    assert_eq!((&to["x"], &to["y"]), (&blast["x"], &blast["y"]));
    let target = cell(to["x"].as_i64().unwrap() as i32, to["y"].as_i64().unwrap() as i32);
    assert_eq!(danger.threat(target).unwrap().starts, 137);
}

#[test]
fn a_mortar_swallows_a_sliding_bomb_and_its_aim_follows_the_seed() {
    let target = |seed| {
        let mut config = battle(&["1..M.O%_", "........"], "rules: (start: (kick: true))");
        config.seed = seed;
        let mut s = Scene::new(config);
        s.bomb(1, 0, 1, 30).walk(Right, 1).until("lobbed");
        assert_eq!(s.frames("lobbed"), [11 + 90]);
        s.field().bombs().next().unwrap().cell
    };
    let targets: std::collections::BTreeSet<_> = (0..24).map(target).collect();
    assert!(targets.len() > 6 && target(3) == target(3));
    assert!([3, 5, 6, 7].iter().all(|&x| !targets.contains(&cell(x, 0))));
}

#[test]
fn a_lobbed_bomb_whose_tile_has_been_taken_bounces_on() {
    let mut s = Scene::battle(&["M.....#1"], "");
    s.bomb(0, 0, 1, 5).until("lobbed");
    let target = s.field().bombs().next().unwrap().cell;
    s.field_mut().crush(target);
    assert!(!s.until("exploded").frames("bounced").is_empty());
    assert_eq!(s.frames("landed").last(), s.frames("exploded").last());
}
