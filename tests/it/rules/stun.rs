//! A bomb punched from (0, 0) on frame 0 comes down on (3, 0) on frame 24. A stun of 0.8 s is 48 frames.

use blastgrid::{grid::Dir::*, sim::TILE};
use serde_json::json;

use crate::scene::{Scene, cell};

fn stunning(rows: &[&str], loadout: &str) -> Scene {
    Scene::battle(rows, &format!("bombs: (stun: 0.8), rules: (start: ({loadout}))"))
}

fn punch_at_it(s: &mut Scene) -> &mut Scene {
    assert!(s.bomb(0, 0, 1, 999).field_mut().punch(cell(0, 0), Right, None));
    s
}

#[test]
fn a_bomber_hit_by_a_flying_bomb_cannot_walk_or_lay_for_that_long() {
    let mut s = stunning(&["...1.."], "");
    assert_eq!(punch_at_it(&mut s).through(24).p(1).stunned, 48);
    assert_eq!(s.lay(1).run(1).hold(1, Left).through(72).at(1), (3.0, 0.0));
    assert_eq!((s.p(1).stunned, s.through(88).at(1)), (0, (2.0, 0.0)));
    assert_eq!((s.frames("stunned"), s.frames("placed").len()), (vec![24], 1));
}

#[test]
fn with_no_stun_or_a_sliding_bomb_nothing_happens() {
    let mut s = Scene::battle(&["...1.."], "");
    assert!(punch_at_it(&mut s).through(60).frames("stunned").is_empty());
    let mut s = Scene::battle(&["...1#"], "bombs: (stun: 1, on_bomber: through, on_wall: rebound)");
    s.bomb(0, 0, 1, 999).field_mut().kick(cell(0, 0), Right, None);
    assert!(s.until("bounced").frames("stunned").is_empty());
}

#[test]
fn it_drops_one_item_that_it_picked_up() {
    let mut s = stunning(&["...1.."], "kick: true");
    s.give("fire").give("fire");
    punch_at_it(&mut s).until("stunned");
    assert_eq!((s.p(1).loadout.range, s.p(1).loadout.kick), (3, true));
    assert_eq!((s.fields("stunned", "dropped"), s.field().items().count()), (json!(["fire"]), 1));
}

#[test]
fn it_keeps_the_items_that_it_is_using() {
    let mut s = stunning(&["..1%..", "..####"], "");
    s.give("bomb").give("wallpass").walk(Right, 16);
    s.bomb_of(Some(1), (0, 1), 1, 999).bomb_of(Some(1), (1, 1), 1, 999);
    assert_eq!(punch_at_it(&mut s).until("stunned").fields("stunned", "dropped"), json!([null]));
}

#[test]
fn a_second_bomb_does_not_prolong_it() {
    let mut s = stunning(&["...1..."], "");
    punch_at_it(&mut s).run(10);
    assert_eq!(punch_at_it(&mut s).through(60).frames("stunned"), [24]);
}

#[test]
fn a_stunned_carrier_lets_its_bomb_fall() {
    let mut s = stunning(&["...1..", "###.##"], "throw: true");
    punch_at_it(&mut s).lay(1).run(1).hold_bomb(None, true).through(40);
    // It slips on frame 25, bounces off its carrier on 26, and lands a tile on 8 frames later.
    assert_eq!((s.row(1).as_str(), s.frames("landed")), ("###o##", vec![32, 34]));
    assert_eq!((s.p(1).carrying, s.frames("thrown").len()), (None, 0));
}

#[test]
fn a_belt_carries_the_stunned_on() {
    let mut s = Scene::battle(&["..1>>>.."], "bombs: (stun: 0.8)");
    punch_at_it(&mut s).walk(Right, 9).through(24);
    let before = s.p(1).pos();
    assert_eq!(s.frames("stunned"), [24]);
    assert_eq!(s.run(15).p(1).pos(), before.moved(Right, TILE / 2));
}
