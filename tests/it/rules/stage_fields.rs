//! Extra lives, bonus maps, labels, caps and co-op's starts.

use blastgrid::{
    grid::Dir::*,
    level::Level,
    sim::{Phase, config::Seat},
};
use serde_json::json;

use crate::scene::{Scene, campaign, cell};

/// Uncovers the exit from the far side, and walks onto it.
fn clear(s: &mut Scene) -> &mut Scene {
    s.bomb(3, 0, 1, 0).run(30).hold(1, Right).until("stage-clear").hold(1, None)
}

#[test]
fn a_stage_says_how_many_lives_it_adds_or_else_the_campaign_does() {
    for (stage, fields, lives) in [
        ("", "", json!([4])),
        ("", "extra_lives: 2", json!([5])),
        ("extra_lives: 3", "extra_lives: 2", json!([6])),
        ("extra_lives: 0", "", json!([])),
        ("extra_lives: 1", "extra_life_per_stage: false", json!([4])),
    ] {
        let mut s = Scene::campaign(&["1.D."], stage, fields);
        assert_eq!(clear(&mut s).fields("extra-life", "lives"), lives, "{stage} {fields}");
    }
}

#[test]
fn a_bonus_stage_has_its_own_map_and_label() {
    let stage = r#"label: "Cellar", bonus: "post", bonus_map: ["%.1..."], bonus_label: "Feast""#;
    let mut s = Scene::campaign(&["1.D."], stage, "bonus_time: 1");
    clear(&mut s).until("begin");
    assert_eq!((s.row(0).as_str(), s.starts(), s.at(1)), ("%.....", &[cell(2, 0)][..], (2.0, 0.0)));
    assert_eq!(s.until("begin").fields("begin", "label"), json!(["Feast", "Cellar"]));
    assert_eq!(s.starts(), [cell(0, 0)]);
}

#[test]
fn a_mistake_in_a_bonus_map_is_told_under_its_own_name() {
    let text = "(stages: [(\nbonus: \"ballom\",\nbonus_map: [\n\"1.\",\n\"..!\",\n\"..\"])])";
    let report = Level::parse("test", text).unwrap_err().to_string();
    assert!(report.contains("test:5:"), "{report}");
}

#[test]
fn difficulty_scales_the_monster_cap_only_if_told_to() {
    // Easy scales releases by 0.4: 50 become 20, and a cap of 10 becomes 4.
    for (scales, count) in [(false, 10), (true, 4)] {
        let fields = format!("difficulty: easy, release: 50, scale_monster_cap: {scales}");
        let mut s = Scene::campaign(&["1#D.."], "", &fields);
        s.bomb(3, 0, 1, 0).run(30).bomb(3, 0, 1, 0).until("released");
        assert_eq!(s.fields("released", "count"), json!([count]));
    }
}

#[test]
fn a_chains_multiplier_has_a_cap() {
    let last_of_13_kills = |fields: &str| {
        let mut s = Scene::new(campaign(&["1#D#.e"], r#"monsters: {"post": 13}"#, fields));
        s.bomb(4, 0, 1, 0).run(1).fields("enemy-died", "points")[12].clone()
    };
    assert_eq!(last_of_13_kills(""), 100 * 1024);
    assert_eq!(last_of_13_kills("chain_cap: 4"), 100 * 4);
    assert_eq!(last_of_13_kills("chain_cap: None"), 100 * 4096);
}

#[test]
fn laps_count_the_clears_of_the_last_stage() {
    let mut s = Scene::campaign(&["1.D."], "", "ending_seconds: 0");
    let mut laps = Vec::new();
    for _ in 0..4 {
        laps.push(clear(&mut s).stage().unwrap().laps);
        assert_eq!(s.until("go").phase(), Phase::Playing);
    }
    assert_eq!(laps, [0, 1, 1, 2]);
}

#[test]
fn in_co_op_each_seat_starts_on_a_tile_of_its_own_while_there_are_any() {
    let starts = |fields: &str| {
        let mut config = campaign(&["1??%D", "?####"], "", fields);
        config.seats = vec![Seat::human(); 5];
        let s = Scene::new(config);
        s.bombers().map(|bomber| (bomber.cell().x, bomber.cell().y)).collect::<Vec<_>>()
    };
    assert_eq!(starts("density: 1"), [(0, 0), (1, 0), (0, 1), (2, 0), (0, 0)]);
    assert_eq!(starts("spread_starts: false"), [(0, 0); 5]);
}
