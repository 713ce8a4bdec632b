//! Hit points, size, weaknesses and phases.

use blastgrid::{grid::Dir::*, sim::config::Weakness};
use serde_json::json;

use super::lair::{config, lair, with_moves};
use crate::scene::Scene;

#[test]
fn each_hit_takes_a_point_and_leaves_a_second_of_safety() {
    let mut s = lair(&["e#1"], "hit_points: 3");
    assert_eq!((s.it().hit_points, s.it().hurt_for), (3, None));
    let it = s.hit_on(0).through(9).it();
    assert_eq!((it.hit_points, it.hurt_for, it.immune), (2, Some(10), 50));
    // The second blast is out before its safety is, and the third outlasts it.
    s.hit_on(30).hit_on(59).hit_on(120);
    assert_eq!((s.frames("wounded"), s.frames("enemy-died")), (vec![0, 60], vec![120]));
    assert_eq!(
        (s.fields("wounded", "left"), s.fields("wounded", "by")),
        (json!([2, 1]), json!([1, 1]))
    );
    assert_eq!((s.it().hit_points, s.p(1).tally.score, s.p(1).tally.kills), (0, 100, 1));
}

#[test]
fn one_blast_is_one_hit_even_with_no_safety() {
    let mut s = lair(&["e#1"], "hit_points: 9, safe_seconds: 0");
    assert_eq!(s.hit_on(0).hit_on(28).through(99).frames("wounded"), [0, 28]);
}

#[test]
fn a_monster_is_whole_again_after_the_bombers_death() {
    let mut s = lair(&["e#1"], "hit_points: 3, phases: [(at: 2, speed: 3.75)]");
    let it = s.hit_on(0).blast(1, None).until("go").it();
    assert_eq!((it.hit_points, it.hurt_for, it.species.speed()), (3, None, 6));
}

fn giant(row: &str, size: u8) -> Scene {
    lair(&[row], &format!("{}, size: {size}", with_moves(&["attack: shield, within: 1"])))
}

#[test]
fn a_big_monster_burns_on_every_tile_that_it_covers_or_borders() {
    for (size, farthest) in [(1, 0), (2, 1), (3, 1), (4, 2), (5, 2)] {
        for (flame, survivors) in [(farthest, 0), (farthest + 1, 1)] {
            let mut s = giant("e.....#1", size);
            s.bomb(flame + 1, 0, 1, 0).run(1);
            assert_eq!(s.living_monsters().len(), survivors, "size {size}, tile {flame}");
        }
    }
}

#[test]
fn a_big_monster_kills_half_a_tile_farther_for_each_tile_of_size() {
    // From 5 tiles away at 16 frames a tile, to within 0.6, 1.1, 1.6 and 2.6 tiles.
    for (size, frame) in [(1, 70), (2, 62), (3, 54), (5, 38)] {
        assert_eq!(giant("e....1", size).walk(Left, 80).frames("bomber-died"), [frame]);
    }
}

#[test]
fn a_monster_that_is_weak_when_dazed_is_hurt_only_then() {
    // It is dazed on frames 60 to 119.
    for (hit, deflected, died) in
        [(0, &[0][..], &[][..]), (59, &[59], &[60]), (119, &[], &[119]), (120, &[120], &[])]
    {
        let it = format!("{}, weakness: dazed", with_moves(&["attack: shoot, daze: 1"]));
        let mut s = lair(&["e#1"], &it);
        assert!(s.it().is_guarded);
        s.hit_on(hit).run(30);
        assert_eq!((&s.frames("deflected")[..], &s.frames("enemy-died")[..]), (deflected, died));
    }
}

#[test]
fn a_monster_that_is_weak_alone_is_safe_while_another_kind_lives() {
    let mut s = Scene::new(config(&["e#e#1"], "weakness: alone", "it: 1, post: 1"));
    assert!(s.hit_on(0).run(30).it().is_guarded);
    assert!(!s.bomb(2, 0, 1, 0).run(1).it().is_guarded);
    assert_eq!(s.hit_on(40).fields("enemy-died", "kind"), json!(["post", "it"]));
}

#[test]
fn two_that_are_weak_alone_do_not_guard_each_other() {
    for monsters in ["it: 2", "it: 1, twin: 1"] {
        let mut s = Scene::new(config(&["e#e#1"], "weakness: alone", monsters));
        assert!(!s.it().is_guarded);
        assert_eq!(s.hit_on(0).frames("enemy-died"), [0]);
    }
}

#[test]
fn only_nobodys_bomb_hurts_a_monster_that_is_weak_to_strays_and_the_lead_has_the_points() {
    let mut s = lair(&["e#1"], "weakness: stray_bombs");
    s.hit_on(0).through(39).bomb(0, 0, 1, 0).run(1);
    assert_eq!((s.frames("deflected"), s.frames("enemy-died")), (vec![0], vec![40]));
    assert_eq!((s.fields("enemy-died", "by"), s.p(1).tally.score), (json!([null]), 100));
}

#[test]
fn each_meal_of_bombs_is_one_hit_to_a_monster_that_is_weak_to_swallowing() {
    let it = format!("{}, weakness: swallowing, hit_points: 2", with_moves(&["attack: eat_bombs"]));
    let mut s = lair(&["e..#1"], &it);
    s.hit_on(0).through(29).bomb(1, 0, 1, 999).bomb(2, 0, 1, 999).through(99);
    s.bomb_of(Some(1), (1, 0), 1, 999).through(130);
    let frames = ["deflected", "wounded", "enemy-died"].map(|event| s.frames(event));
    assert_eq!((frames, s.p(1).tally.score), ([vec![0], vec![60], vec![130]], 100));
}

#[test]
fn a_phase_changes_what_it_names_and_keeps_the_rest() {
    let phases = "[(at: 3, speed: 3.75), (at: 1, weakness: alone)]";
    let mut s = lair(&["e#1"], &format!("speed: 1.875, hit_points: 5, phases: {phases}"));
    let states = [0, 60, 120, 180].map(|frame| {
        let it = s.hit_on(frame).it();
        assert_eq!(it.species.id().as_str(), "it");
        (it.hit_points, it.species.speed(), it.species.weakness())
    });
    use Weakness::*;
    assert_eq!(states, [(4, 120, Always), (3, 240, Always), (2, 240, Always), (1, 240, Alone)]);
    assert_eq!((s.frames("enraged"), s.fields("enraged", "phase")), (vec![60, 180], json!([1, 2])));
}

#[test]
fn a_new_phase_breaks_off_the_move_and_begins_its_own_after_a_rest() {
    let phases = "hit_points: 2, phases: [(at: 1, rest: 1, moves: [(attack: shield)])]";
    let mut s = lair(&["e#1"], &format!("{}, {phases}", with_moves(&["attack: leap"])));
    assert!(s.hit_on(40).menaces().is_empty());
    // Its rest begins on frame 41.
    assert_eq!((s.through(160).frames("announced"), s.frames("attacked")), (vec![30, 101], vec![]));
    assert_eq!(s.fields("announced", "attack"), json!(["leap", "shield"]));
}

#[test]
fn a_monster_of_speed_0_that_is_stopped_in_mid_charge_still_makes_its_next_move() {
    let phases = "hit_points: 2, phases: [(at: 1, moves: [(attack: shield)])]";
    let it = format!("{}, {phases}", with_moves(&["attack: charge, speed: 7.5"]));
    let mut s = lair(&["e....#1"], &it);
    assert_eq!(s.hit_on(62).it().walker.pos.tiles(), (0.375, 0.0));
    assert_eq!(s.through(100).frames("announced"), [30, 93]);
}
