//! The floor layer, with void as its floor.

use blastgrid::{
    grid::Dir::*,
    sim::{DangerMap, DangerOptions, Floor, field::NewBomb},
};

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
