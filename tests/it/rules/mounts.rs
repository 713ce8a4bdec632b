//! A dash is 3 tiles in 15 frames, a jump 2 tiles in 30, and a shoved block crosses a tile in 6.

use blastgrid::{grid::Dir::*, sim::config::Mount};
use serde_json::json;

use crate::scene::{Scene, battle, campaign, cell};

/// Seat 1 rides this creature and faces right, and frame 1 is about to be played.
fn riding(mount: &str, rows: &[&str], loadout: &str) -> Scene {
    let rules = format!("rules: (mounts: [{mount}], start: (mount: true, {loadout}))");
    let mut s = Scene::battle(rows, &rules);
    s.walk(Right, 1);
    s
}

#[test]
fn an_egg_hatches_any_of_the_three() {
    let hatched = |seed| {
        let mut config = battle(&["1"], "");
        config.seed = seed;
        let mut s = Scene::new(config);
        assert_eq!(s.give("mount").frames("mounted"), [0]);
        s.p(1).mount
    };
    let mounts: Vec<_> = (0..20).map(hatched).collect();
    assert!(
        [Mount::Dasher, Mount::Hopper, Mount::Shover].iter().all(|&m| mounts.contains(&Some(m)))
    );
}

#[test]
fn a_mount_takes_one_hit_before_a_spare_life_does() {
    let mut s = Scene::battle(&["1."], "");
    s.give("mount").give("life").bomb(1, 0, 1, 8).through(100);
    assert_eq!((s.frames("dismounted"), s.p(1).mount, s.p(1).spare_lives), (vec![10], None, 1));
    assert_eq!(s.bomb(1, 0, 1, 99).through(300).frames("spared"), [200]);
}

#[test]
fn no_mount_saves_from_a_pressure_block_or_a_hole() {
    let fields = "time: 3, sudden_death: (at: 2, interval: 0.1), rules: (start: (mount: true))";
    let mut s = Scene::battle(&["1....2"], fields);
    assert_eq!(s.through(70).fields("bomber-died", "cause"), json!(["crushed"]));
    assert_eq!((s.frames("dismounted"), s.p(1).mount), (vec![66], None));
    let mut s = riding("dasher", &["1.O."], "");
    assert_eq!(s.act(1).run(15).fields("bomber-died", "cause"), json!(["fell"]));
}

#[test]
fn a_dasher_runs_three_tiles_whatever_is_held_and_then_rests_a_second() {
    let mut s = riding("dasher", &["1........"], "");
    s.act(1).run(1).hold(1, Left).run(14).hold(1, None);
    assert_eq!(s.at(1), (3.0625, 0.0));
    s.through(74).act(1).run(1).act(1).run(30);
    assert_eq!((s.frames("dashed"), s.at(1)), (vec![1, 76], (6.0625, 0.0)));
}

#[test]
fn a_hopper_jumps_one_thing_unharmed_if_there_is_ground_beyond() {
    for (map, x) in [
        ("1%..", 2),
        ("1#..", 2),
        ("1_..", 2),
        ("1O..", 2),
        ("1%%.", 0),
        ("1#O.", 0),
        ("1...", 0),
        ("1#", 0),
    ] {
        let mut s = riding("hopper", &[map], "");
        assert_eq!(s.act(1).through(31).p(1).cell(), cell(x, 0), "{map}");
    }
    let mut s = riding("hopper", &["1%..", ".###"], "");
    s.bomb(0, 1, 1, 5).act(1);
    assert!(s.through(30).p(1).transit.is_some() && s.through(31).p(1).transit.is_none());
    assert_eq!((s.frames("jumped"), s.frames("dismounted")), (vec![1], vec![]));
}

#[test]
fn a_hopper_that_comes_down_on_a_pressure_block_hops_on() {
    let mut s = riding("hopper", &["1%..."], "");
    s.act(1).run(5).field_mut().crush(cell(2, 0));
    assert_eq!((s.run(40).at(1), s.p(1).alive()), ((3.0, 0.0), true));
}

#[test]
fn a_shoved_block_leaves_what_it_hid_and_slides_until_something_is_in_the_way() {
    let mut s = riding("shover", &["1%....#"], "");
    assert_eq!(s.item(1, 0, "fire").act(1).through(1).row(0), ".i%...#");
    let field = s.through(3).field();
    assert_eq!(field.block_pos(field.blocks().next().unwrap()).tiles(), (1.5, 0.0));
    assert_eq!([s.through(18).row(0), s.through(19).row(0)], [".i..%.#", ".i...%#"]);
    for (map, row) in [("1%..2.", "...%.."), ("1%..O.", "...%.."), ("1%%...", ".%%...")] {
        assert_eq!(riding("shover", &[map], "").act(1).run(40).row(0), row);
    }
}

#[test]
fn a_flame_stops_a_sliding_block_by_burning_it() {
    let mut s = riding("shover", &["1%....", "###.##"], "");
    assert_eq!(s.bomb(3, 1, 1, 8).act(1).through(30).row(0), "...&..");
}

#[test]
fn a_remote_bomb_has_the_first_claim_on_the_button() {
    let mut s = riding("dasher", &["1........"], "remote: true, flamepass: true");
    s.lay(1).run(1).act(1).run(5).act(1).run(1);
    assert_eq!((s.frames("exploded"), s.frames("dashed")), (vec![3], vec![7]));
}

#[test]
fn a_rider_keeps_its_creature_from_stage_to_stage_but_not_past_a_death() {
    for seed in 0..8 {
        let mut config = campaign(&["1.D."], "", "");
        config.seed = seed;
        let mut s = Scene::new(config);
        let mount = s.give("mount").p(1).mount;
        s.bomb(3, 0, 1, 0).run(40).walk(Right, 32).until("go").run(5);
        assert_eq!((s.stage().unwrap().number, s.p(1).mount), (2, mount));
        assert_eq!((s.frames("mounted").len(), s.frames("dismounted").len()), (1, 0));
        s.field_mut().crush(cell(0, 0));
        assert_eq!(s.until("go").run(5).p(1).mount, None);
    }
}
