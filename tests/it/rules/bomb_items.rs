//! Throw, line, power, mines and arming. A throw takes 24 frames, as a punch does.

use blastgrid::{grid::Dir::*, sim::Intent};
use serde_json::json;

use crate::scene::{Scene, cell};

fn starting_with(rows: &[&str], loadout: &str) -> Scene {
    Scene::battle(rows, &format!("rules: (start: ({loadout}))"))
}

#[test]
fn a_lifted_bomb_is_carried_with_its_fuse_waiting_and_thrown_on_release() {
    let mut s = starting_with(&["1..#%...."], "throw: true");
    s.lay(1).run(10);
    s.hold_bomb(Some(Right), true).run(32);
    let bomb = *s.field().bombs().next().unwrap();
    assert_eq!((bomb.carrier(), bomb.cell, s.p(1).carrying), (Some(1), cell(2, 0), Some(bomb.id)));
    assert_eq!((s.through(299).row(0).as_str(), s.p(1).spare_bombs), ("...#%....", 0));
    assert_eq!(s.hold(1, None).through(324).row(0), "...#%o...");
    assert_eq!(["lifted", "thrown", "landed"].map(|event| s.frames(event)), [[10], [300], [324]]);
    // It had 140 frames left.
    assert_eq!((s.through(470).frames("exploded"), s.p(1).carrying), (vec![464], None));
}

#[test]
fn the_press_that_lays_a_bomb_does_not_lift_it_and_a_tap_throws_at_once() {
    let mut s = starting_with(&["1....."], "throw: true");
    assert_eq!(s.hold_bomb(None, true).run(5).row(0), "o.....");
    s.control(1, Intent::walk(Right).with_bomb());
    assert_eq!(s.run(1).hold(1, None).run(24).row(0), "...o..");
    assert_eq!((s.frames("lifted"), s.frames("thrown")), (vec![5], vec![5]));
}

#[test]
fn no_flame_reaches_a_carried_bomb_until_its_dead_carrier_drops_it() {
    let mut s = starting_with(&["1..#2#3"], "throw: true");
    s.lay(1).run(1).bomb(1, 0, 1, 9);
    s.hold_bomb(None, true).through(30);
    // It slips on frame 11, lands in the flame on 12, and goes off 6 frames later.
    assert_eq!((s.frames("bomber-died"), s.frames("landed")), (vec![10], vec![12]));
    assert_eq!((s.frames("exploded"), s.frames("thrown")), (vec![10, 18], vec![]));
}

/// Seat 1 faces right on (0, 0), lays a bomb there, and presses again.
fn line(map: &str, bombs: u8, prepare: impl Fn(&mut Scene)) -> String {
    let mut s = starting_with(&[map], &format!("line: true, bombs: {bombs}"));
    prepare(&mut s);
    s.walk(Right, 1).lay(1).run(1).lay(1).run(1).row(0)
}

#[test]
fn a_line_is_every_spare_bomb_up_to_the_first_thing_in_the_way() {
    assert_eq!(line("1......", 4, |_| {}), "oooo...");
    assert_eq!(line("1..%...", 8, |_| {}), "ooo%...");
    assert_eq!(line("1..2...", 8, |_| {}), "ooo....");
    assert_eq!(line("1......", 8, |s| _ = s.item(3, 0, "fire")), "oooi...");
    assert_eq!(line("1......", 8, |s| _ = s.bomb(3, 0, 1, 99)), "oooo...");
    assert_eq!(line("1......", 8, |s| _ = s.bomb(0, 0, 1, 99)), "o......", "it is not its own");
}

#[test]
fn line_and_throw_replace_each_other() {
    let mut s = starting_with(&["1"], "throw: true");
    let powers = |s: &mut Scene| (s.p(1).loadout.throw, s.p(1).loadout.line);
    assert_eq!(powers(s.give("line")), (false, true));
    assert_eq!(powers(s.give("throw")), (true, false));
}

#[test]
fn only_the_first_bomb_on_the_field_has_power() {
    let mut s = starting_with(&["1.........#"], "power: true, bombs: 2, flamepass: true");
    s.lay(1).run(1).walk(Right, 16).lay(1).run(1);
    let bombs: Vec<_> = s.field().bombs().map(|bomb| (bomb.range, bomb.power)).collect();
    assert_eq!(bombs, [(8, true), (2, false)]);
    assert_eq!(s.run(200).lay(1).run(151).row(0), "**********#");
}

/// Seat 1 lays a mine on (3, 0) on frame 0, and walks to (0, 0).
fn mined(loadout: &str) -> Scene {
    let mut s = starting_with(&["...1..2"], &format!("mine: true, range: 1, {loadout}"));
    s.lay(1).run(1).walk(Left, 48);
    s
}

#[test]
fn a_mine_sinks_after_a_second_and_goes_off_half_a_second_after_a_step() {
    let mut s = mined("");
    let is_sunk = |s: &mut Scene| s.field().bomb_at(cell(3, 0)).unwrap().is_sunk();
    assert!(!is_sunk(s.through(59)) && is_sunk(s.through(60)));
    // Two and a half tiles take 40 frames.
    s.through(999).hold(2, Left).through(1070);
    assert_eq!((s.frames("tripped"), s.frames("exploded")), (vec![1039], vec![1069]));
    assert!(s.at(2).0 < 2.0, "it blocks nobody");
}

#[test]
fn a_mine_blocks_until_it_sinks() {
    let mut near = starting_with(&["..12"], "mine: true");
    near.lay(1).run(1).hold(2, Left).walk(Left, 32);
    assert_eq!(near.through(59).at(2), (3.0, 0.0));
    assert_eq!(near.through(70).frames("tripped"), [68]);
}

#[test]
fn a_flame_sets_a_mine_off_and_only_the_first_bomb_is_one() {
    let mut s = mined("bombs: 2, flamepass: true");
    s.walk(Right, 32).lay(1).through(300);
    assert_eq!(s.frames("exploded"), [81 + 150, 81 + 156]);
    assert_eq!(s.fields("exploded", "x"), json!([2, 3]));
}

#[test]
fn a_sunk_mine_is_not_punched_or_lifted_and_stops_a_slide() {
    let mut s = mined("punch: true, throw: true, flamepass: true");
    s.through(60).bomb(5, 0, 1, 999).field_mut().kick(cell(5, 0), Left, None);
    assert_eq!(s.walk(Right, 32).act(1).run(1).row(0), "...oo..");
    assert_eq!(s.walk(Right, 16).lay(1).run(1).row(0), "...oo..");
}

#[test]
fn a_remote_pressed_while_it_arms_goes_off_once_armed() {
    for (press, blast) in [(1, 45), (44, 45), (45, 46), (100, 101)] {
        let fields = "rules: (start: (remote: true)), bombs: (remote_arming: 0.75)";
        let mut s = Scene::battle(&["1."], fields);
        s.lay(1).run(press).act(1);
        assert_eq!(s.field().bombs().all(|bomb| bomb.is_arming(s.field().now())), press < 45);
        assert_eq!(s.through(110).frames("exploded"), [blast]);
    }
}
