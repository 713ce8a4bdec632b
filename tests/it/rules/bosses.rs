//! What sets a boss apart from other monsters.

use blastgrid::{game::Game, grid::Tile};
use serde_json::json;

use super::lair::{config, lair, with_moves};
use crate::scene::{Scene, cell};

#[test]
fn the_last_boss_takes_the_other_monsters_with_it_for_no_points() {
    let mut s = Scene::new(config(&["e#e#e#1"], "boss: true", "it: 2, post: 1"));
    assert_eq!(s.hit_on(0).living_monsters(), ["it", "post"]);
    s.through(9).bomb_of(Some(1), (2, 0), 1, 0).through(80);
    assert_eq!(s.frames("enemy-died"), [0, 10, 10]);
    assert_eq!((s.fields("enemy-died", "points"), s.p(1).tally.score), (json!([100, 100, 0]), 200));
    // They are seen dying for 60 frames, the first of which is frame 10.
    assert_eq!(s.frames("stage-clear"), [69]);
}

#[test]
fn a_crushed_boss_takes_them_too() {
    let mut s = Scene::new(config(&["e#e#1"], "boss: true, hit_points: 9", "it: 1, post: 1"));
    s.field_mut().schedule_wall(cell(0, 0), Tile::Hard, 5);
    assert_eq!(s.run(9).frames("enemy-died"), [5, 5]);
}

#[test]
fn its_shots_go_with_it() {
    let mut s = lair(&["e.......1"], &format!("{}, boss: true", with_moves(&["attack: shoot"])));
    assert_eq!((s.through(69).shots().len(), s.hit_on(70).shots().len()), (1, 0));
}

#[test]
fn a_boss_outlasts_the_clock() {
    let mut config = config(&["e#e#.......1"], "boss: true", "it: 1, post: 1");
    let campaign = config.campaign_mut().unwrap();
    campaign.time = 1.0;
    campaign.timeout.as_mut().unwrap().count = 1;
    assert_eq!(Scene::new(config).until("released").living_monsters(), ["it", "pontan"]);
}

#[test]
fn difficulty_neither_adds_a_boss_nor_takes_one_away() {
    for (population, posts) in [(0.5, 2), (1.0, 4), (2.0, 8)] {
        let mut config = config(&["e....#1"], "boss: true", "post: 4, it: 1");
        let difficulty = serde_json::from_value(json!({"population": population}));
        config.campaign_mut().unwrap().difficulty = difficulty.unwrap();
        let counts = Game::new(config).unwrap().stage_monsters(1).unwrap();
        let counts = Vec::from_iter(counts.iter().map(|(id, count)| (id.as_str(), count)));
        assert_eq!(counts, [("post", posts), ("it", 1)]);
    }
}
