use blastgrid::grid::Dir::*;
use serde_json::json;

use crate::scene::Scene;

fn ill(disease: &str, rows: &[&str]) -> Scene {
    let mut s = Scene::battle(rows, &format!("rules: (diseases: [{disease}], start: (bombs: 2))"));
    s.give("skull");
    s
}

#[test]
fn bomb_fire_and_speed_add_steps_up_to_their_limits() {
    let mut s = Scene::battle(&["1."], "rules: (speed: 3.5)");
    let stats = |s: &Scene| (s.p(1).loadout.bombs, s.p(1).loadout.range, s.p(1).speed);
    assert_eq!(stats(s.give("bomb").give("fire").give("speed")), (2, 3, 4 * 64));
    for _ in 0..10 {
        s.give("bomb").give("fire").give("speed");
    }
    assert_eq!(stats(&s), (8, 8, 13 * 32));
    assert_eq!(Scene::battle(&["1."], "").give("full-fire").p(1).loadout.range, 8);
}

#[test]
fn each_ability_item_gives_its_ability_and_no_other() {
    for ability in ["wallpass", "remote", "bombpass", "flamepass", "kick", "punch", "pierce"] {
        let loadout =
            serde_json::to_value(Scene::battle(&["1."], "").give(ability).p(1).loadout).unwrap();
        let held: Vec<_> = loadout
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, on)| **on == true)
            .map(|(name, _)| name)
            .collect();
        assert_eq!(held, [ability]);
    }
}

#[test]
fn a_files_own_kind_has_its_amount() {
    let mut s = Scene::battle(&["1."], r#"item_kinds: [(id: "crate", effect: bomb, amount: 3)]"#);
    assert_eq!(s.give("crate").p(1).loadout.bombs, 4);
}

#[test]
fn flamepass_shrugs_off_flames_and_invincibility_lasts_30_seconds() {
    assert!(Scene::battle(&["1."], "").give("flamepass").lay(1).run(200).p(1).alive());
    let mut s = Scene::battle(&["1."], "");
    s.give("invincible").bomb(1, 0, 1, 1790).through(1810);
    assert_eq!(s.frames("bomber-died"), [1801]);
}

#[test]
fn a_life_is_a_life_in_the_campaign_and_a_spare_hit_in_battle() {
    assert_eq!(Scene::campaign(&["1.D"], "", "").give("life").stage().unwrap().lives, 4);
    let mut s = Scene::battle(&["1."], "");
    s.give("life").lay(1).run(300).lay(1).run(160);
    assert_eq!((s.frames("spared"), s.frames("bomber-died")), (vec![151], vec![451]));
}

#[test]
fn slow_fast_and_reverse_change_the_walk() {
    assert_eq!(ill("slow", &["1........."]).walk(Right, 60).at(1), (2.0, 0.0));
    assert_eq!(ill("fast", &["1........."]).walk(Right, 60).at(1), (9.0, 0.0));
    assert_eq!(ill("reverse", &["1........."]).walk(Left, 16).at(1), (1.0, 0.0));
}

#[test]
fn the_other_four_change_the_bombs() {
    assert_eq!(ill("diarrhea", &["1...."]).walk(Right, 64).row(0), "oo...");
    assert_eq!(ill("constipation", &["1...."]).lay(1).run(1).row(0), ".....");
    assert_eq!(ill("short_fuse", &["1...."]).lay(1).run(70).frames("exploded"), [61]);
    assert_eq!(ill("low_power", &["1...."]).lay(1).walk(Right, 64).through(151).row(0), "**...");
}

#[test]
fn a_disease_lasts_ten_seconds_and_a_new_skull_replaces_it() {
    let mut s = ill("slow", &["1."]);
    assert!(s.through(599).p(1).sickness.is_some() && s.through(600).p(1).sickness.is_none());
    let mut s = Scene::battle(&["1."], "");
    let caught: std::collections::BTreeSet<String> = (0..60)
        .map(|_| {
            let sickness = s.give("skull").p(1).sickness.unwrap();
            assert_eq!(sickness.left, 600);
            format!("{:?}", sickness.disease)
        })
        .collect();
    assert_eq!(caught.len(), 7);
}

#[test]
fn touch_copies_a_disease_with_the_time_that_is_left() {
    let mut s = ill("constipation", &["1.2"]);
    s.walk(Right, 32);
    assert_eq!((s.frames("infected"), s.fields("infected", "by")), (vec![0, 23], json!([null, 1])));
    assert_eq!(s.p(2).sickness, s.p(1).sickness);
    let mut s = Scene::battle(&["1.2"], "rules: (diseases: [constipation], spread_disease: false)");
    assert_eq!(s.give("skull").walk(Right, 32).p(2).sickness, None);
}

#[test]
fn a_dead_bombers_items_scatter_over_free_floor() {
    let mut s = Scene::battle(&["1.#..%2#3"], "");
    s.give("fire").give("kick").give("bomb").bomb(1, 0, 1, 0).run(40);
    assert_eq!(s.row(0), "..#ii%.#.");
    let mut s = Scene::battle(&["1.#..%2#3"], "rules: (scatter_on_death: false)");
    assert_eq!(s.give("fire").bomb(1, 0, 1, 0).run(40).row(0), "..#..%.#.");
}
