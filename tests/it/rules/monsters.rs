use blastgrid::{
    grid::{Axis, Cell, Dir, Dir::*, Grid, Stream, Tile},
    sim::{Senses, config::MonsterKind},
};
use serde_json::json;

use crate::scene::{Scene, cell};

/// How often, of 400, a brain goes each way from the middle of an open 5x5 room while facing right.
fn choices(tune: impl Fn(&mut MonsterKind), tiles: &Grid<Tile>, bombers: &[Cell]) -> [usize; 4] {
    let mut kind = MonsterKind::new("test", 0, 1.0);
    tune(&mut kind);
    let (species, mut stream) = (kind.validate().unwrap(), Stream::new(1, "test"));
    let picks: Vec<_> = (0..400)
        .map(|_| species.decide(cell(2, 2), Right, &Senses::new(tiles, bombers), &mut stream))
        .collect();
    Dir::ALL.map(|dir| picks.iter().filter(|&&pick| pick == Some(dir)).count())
}

fn room(hard: &[(i32, i32)]) -> Grid<Tile> {
    let mut tiles = Grid::new(5, 5, Tile::Floor);
    hard.iter().for_each(|&(x, y)| tiles[cell(x, y)] = Tile::Hard);
    tiles
}

#[test]
fn a_monster_goes_straight_unless_its_turn_chance_comes_up() {
    assert_eq!(choices(|_| {}, &room(&[]), &[]), [0, 0, 0, 400]);
    let [up, left, down, right] = choices(|kind| kind.brain.turn = 0.5, &room(&[]), &[]);
    assert!(left == 0 && (160..240).contains(&right) && up.abs_diff(down) < 50);
}

#[test]
fn a_blocked_monster_prefers_its_axis() {
    let [up, left, down, right] =
        choices(|kind| kind.brain.axis = Some(Axis::X), &room(&[(3, 2)]), &[]);
    assert!(right == 0 && left > up + down, "{up} {left} {down}");
}

#[test]
fn a_chaser_heads_for_a_bomber_in_range_straight_or_by_path() {
    let chaser = |range, path| {
        move |kind: &mut MonsterKind| {
            (kind.brain.chase, kind.brain.range, kind.brain.path) = (1.0, range, path)
        }
    };
    assert_eq!(choices(chaser(2, false), &room(&[]), &[cell(0, 2)]), [0, 400, 0, 0]);
    assert_eq!(choices(chaser(1, false), &room(&[]), &[cell(0, 2)]), [0, 0, 0, 400]);
    let walled = room(&[(1, 0), (1, 1), (1, 2)]);
    assert_eq!(choices(chaser(9, true), &walled, &[cell(0, 2)]), [0, 0, 400, 0]);
}

#[test]
fn a_monster_kills_within_touch_on_both_axes() {
    // A ballom walks 1/32 of a tile a frame, so after 13 it is 19/32 away: under 0.6.
    let mut s = Scene::campaign(&["1e#D"], r#"monsters: {"ballom": 1}"#, "");
    assert_eq!(s.run(20).frames("bomber-died"), [12]);
    assert_eq!(s.fields("bomber-died", "cause"), json!(["monster"]));
}

#[test]
fn a_monster_turns_back_when_a_bomb_appears_in_its_way() {
    let mut s = Scene::campaign(&["e..#1D"], r#"monsters: {"ballom": 1}"#, "");
    s.run(8).bomb(1, 0, 1, 999).run(40);
    assert_eq!(s.monsters().next().unwrap().walker.pos.tiles(), (0.0, 0.0));
}

#[test]
fn a_monster_inside_a_blasted_block_dies() {
    let mut s = Scene::campaign(&["e%.#1D"], r#"monsters: {"ovape": 1}"#, "");
    assert_eq!(s.run(32).bomb(2, 0, 1, 0).run(1).fields("enemy-died", "x"), json!([1]));
}

#[test]
fn an_evader_keeps_off_a_tile_that_is_about_to_burn() {
    for (kind, survivors) in [("pass", 1), ("minvo", 0)] {
        let mut s = Scene::campaign(&["e....#1D"], &format!("monsters: {{{kind:?}: 1}}"), "");
        assert_eq!(s.bomb(4, 0, 2, 40).run(70).living_monsters().len(), survivors, "{kind}");
    }
}
