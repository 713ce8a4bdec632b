//! Monsters' moves. A speed of 7.5 is 480 units a frame, or 8 frames a tile.

use blastgrid::{
    grid::{Cell, Dir::*, Tile},
    sim::{Step, config::Attack},
};
use serde_json::json;

use super::lair::{config, lair, with_moves};
use crate::scene::{Scene, cell};

fn mover(rows: &[&str], only_move: &str) -> Scene {
    lair(rows, &with_moves(&[only_move]))
}

fn step(s: &Scene) -> Option<Step> {
    s.it().deed.map(|deed| deed.step)
}

fn marked(s: &Scene) -> Vec<(i32, i32)> {
    let mut cells: Vec<_> = s.menaces().iter().map(|it| (it.cell.x, it.cell.y)).collect();
    cells.sort_unstable();
    cells
}

#[test]
fn every_move_is_announced_before_it_strikes() {
    for (attack, fields, marks) in [
        ("charge", "", &[1, 2, 3, 4, 5][..]),
        ("leap", "", &[4]),
        ("shoot", "", &[0, 1, 2, 3, 4, 5]),
        ("lay-bombs", "", &[4]),
        ("eat-bombs", "range: 1", &[0, 1]),
        ("summon", "monster: post, count: 2", &[1, 2]),
        ("split", "monster: post, count: 3", &[0, 1, 2]),
        ("shield", "", &[]),
    ] {
        let first = format!("attack: \"{attack}\", {fields}");
        let mut s = lair(&["e...1."], &with_moves(&[&first, "attack: shield"]));
        assert!(step(s.through(29)).is_none() && s.menaces().is_empty(), "{attack}");
        assert_eq!(step(s.through(59)), Some(Step::Warning), "{attack}");
        assert_eq!(marked(&s), Vec::from_iter(marks.iter().map(|&x| (x, 0))), "{attack}");
        s.through(60);
        assert_eq!((s.frames("announced"), s.frames("attacked")), (vec![30], vec![60]), "{attack}");
        assert_eq!(s.fields("announced", "attack"), json!([attack]));
    }
}

#[test]
fn moves_come_in_turn_with_a_rest_after_each_daze() {
    let mut s = lair(&["e#1"], &with_moves(&["attack: shoot, daze: 1", "attack: eat_bombs"]));
    assert_eq!(s.through(210).frames("announced"), [30, 150, 210]);
    assert_eq!(s.fields("announced", "attack"), json!(["shoot", "eat-bombs", "shoot"]));
}

#[test]
fn a_move_waits_for_a_bomber_who_is_near_enough_and_in_line() {
    for (rows, fields, boss, frames) in [
        (&["e....1"][..], "attack: shield, within: 4", false, &[][..]),
        (&["e....1"], "attack: shield, within: 5", false, &[30]),
        (&["e....", "....1"], "attack: charge", false, &[]),
        (&["e....", "....1"], "attack: charge", true, &[30]),
        (&["e....", "....1"], "attack: shoot, count: 3", false, &[]),
        (&["e....", "....1"], "attack: shoot, count: 4", false, &[30]),
        (&["e%..1"], "attack: charge", true, &[]),
    ] {
        let mut s = lair(rows, &format!("{}, boss: {boss}", with_moves(&[fields])));
        assert_eq!(s.through(59).frames("announced"), frames, "{rows:?} {fields} {boss}");
    }
}

#[test]
fn a_walker_stops_on_a_tile_for_its_move_and_walks_on_after_it() {
    // At 16 frames a tile it is one stride short of the second tile on frame 30, and on it on 31.
    for (rest, announced) in [(0.5, 30), (0.3, 30), (0.25, 15)] {
        for brain in ["chase: 1, range: 20", "routine: (zigzag: true)"] {
            let moves = "moves: [(attack: shield, warning: 0.5)]";
            let it = format!("speed: 3.75, brain: ({brain}), rest: {rest}, {moves}");
            let mut s = lair(&["e........1"], &it);
            let tile = (announced / 15) as f64;
            assert_eq!(s.through(announced + 30).frames("announced"), [announced], "{it}");
            assert_eq!(s.it().walker.pos.tiles(), (tile, 0.0), "{it}");
            assert_eq!(s.run(8).it().walker.pos.tiles(), (tile + 0.5, 0.0), "{it}");
        }
    }
}

#[test]
fn a_monster_of_speed_0_never_walks_whatever_its_brain() {
    for brain in ["chase: 1, range: 20", "routine: (zigzag: true)"] {
        let mut s =
            lair(&["e..1"], &format!("{}, brain: ({brain})", with_moves(&["attack: shield"])));
        assert_eq!(s.run(600).it().walker.pos.tiles(), (0.0, 0.0));
    }
}

#[test]
fn a_charge_runs_down_a_bomber_who_stays_in_its_lane() {
    let mut s = mover(&["e.....1."], "attack: charge, speed: 7.5");
    // 29 frames of warning are left, and it is a danger to a tile from 1.1 tiles off either way.
    let third = s.through(30).menaces().into_iter().find(|it| it.cell == cell(3, 0)).unwrap();
    assert_eq!((third.attack, third.starts, third.ends), (Attack::Charge, 29 + 15, 29 + 33));
    // It is within 0.6 tiles after 44 frames, the first of which is frame 60.
    assert_eq!(s.through(110).frames("bomber-died"), [103]);
    assert_eq!(s.fields("bomber-died", "monster"), json!([s.it().id]));
}

#[test]
fn a_charge_passes_a_bomber_who_steps_aside_and_ends_in_a_daze() {
    let mut s = mover(&["e.....1.", "######.#"], "attack: charge, speed: 7.5, daze: 1");
    assert_eq!(s.through(30).walk(Down, 16).it().deed.unwrap().to, Some(cell(7, 0)));
    let steps = [115, 116, 175, 176].map(|frame| step(s.through(frame)));
    assert_eq!(steps, [Some(Step::Striking), Some(Step::Dazed), Some(Step::Dazed), None]);
    assert_eq!((s.it().walker.pos.tiles(), s.p(1).alive()), ((7.0, 0.0), true));
}

#[test]
fn a_bomb_a_block_or_a_gap_stops_a_charge() {
    for row in ["e.....1", "e...%.1", "e...O.1", "e..._.1"] {
        let mut s = mover(&[row], "attack: charge, speed: 7.5, daze: 9");
        if row == "e.....1" {
            s.through(61).bomb(4, 0, 1, 999);
        }
        assert_eq!(s.through(200).it().walker.pos.tiles(), (3.0, 0.0), "{row}");
    }
}

#[test]
fn a_leap_comes_down_where_the_bomber_stood_when_it_was_announced() {
    let leaper = || mover(&["e#1."], "attack: leap, seconds: 0.5, daze: 9");
    assert_eq!(leaper().through(100).frames("bomber-died"), [90]);
    let mut s = leaper();
    assert_eq!(s.through(30).walk(Right, 16).through(89).it().walker.cell(), cell(0, 0));
    assert_eq!((s.run(1).it().walker.cell(), s.run(60).p(1).alive()), (cell(2, 0), true));
}

#[test]
fn in_the_air_a_leaper_neither_hurts_nor_is_hurt() {
    let mut s = mover(&["e1.", "..."], "attack: leap, seconds: 1");
    assert!(s.through(60).walk(Left, 16).p(1).alive());
    let mut s = mover(&["e#1."], "attack: leap, seconds: 0.5");
    assert_eq!(s.hit_on(61).through(100).living_monsters(), ["it"]);
}

#[test]
fn a_block_on_its_landing_tile_sends_a_leaper_back() {
    let mut s = mover(&["e#1."], "attack: leap, seconds: 0.5, daze: 9");
    s.through(30).walk(Right, 16).field_mut().schedule_wall(cell(2, 0), Tile::Hard, 0);
    assert_eq!(s.through(100).it().walker.cell(), cell(0, 0));
}

#[test]
fn a_shot_crosses_gaps_and_is_stopped_by_a_block_or_a_bomb() {
    // It is within half a tile of the bomber after 37 frames of flight.
    for (row, has_bomb, deaths) in [
        ("e....1", false, &[97][..]),
        ("e.O_.1", false, &[97]),
        ("e..%.1", false, &[]),
        ("e....1", true, &[]),
    ] {
        let mut s = mover(&[row], "attack: shoot, speed: 7.5, daze: 9");
        if has_bomb {
            s.bomb(5, 0, 1, 999);
        }
        assert_eq!(s.through(120).frames("bomber-died"), deaths, "{row} {has_bomb}");
        assert_eq!(s.shots(), []);
    }
}

#[test]
fn shots_go_ahead_and_behind_or_in_a_fan_or_every_way() {
    for (count, ways) in [
        (1, &[Right][..]),
        (2, &[Right, Left]),
        (3, &[Right, Up, Down]),
        (4, &[Right, Left, Up, Down]),
    ] {
        let mut s = mover(&["....", ".e.1", "...."], &format!("attack: shoot, count: {count}"));
        assert_eq!(Vec::from_iter(s.through(60).shots().iter().map(|shot| shot.dir)), ways);
    }
}

#[test]
fn a_lobbed_bomb_lands_where_the_bomber_stood_and_then_burns_its_fuse() {
    let mut s = mover(&["e#1...."], "attack: lay_bombs, range: 3, daze: 9");
    s.through(30).walk(Right, 64).through(260);
    let frames = ["lobbed", "landed", "exploded"].map(|event| s.frames(event));
    assert_eq!(frames, [[60], [100], [260]]);
    assert_eq!((s.row(0).as_str(), s.fields("exploded", "owner")), (".#****.", json!([null])));
}

#[test]
fn further_bombs_fall_on_other_tiles_within_3_of_the_bomber() {
    let mut s = mover(&["e#1......"], "attack: lay_bombs, count: 8");
    assert_eq!(marked(s.through(30)), [(0, 0), (2, 0), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(s.through(60).fields("lobbed", "to")[0], json!({"x": 2, "y": 0}));
}

#[test]
fn an_eater_waits_for_a_bomb_and_swallows_those_in_its_range() {
    let mut s = mover(&["e....#1"], "attack: eat_bombs, range: 2");
    s.through(99).bomb_of(Some(1), (2, 0), 1, 999).bomb(3, 0, 1, 999).through(130);
    assert_eq!((s.frames("announced"), s.frames("swallowed")), (vec![100], vec![130]));
    assert_eq!((s.row(0).as_str(), s.p(1).spare_bombs), ("...o.#.", 1));
}

#[test]
fn the_summoned_come_beside_their_summoner_but_not_beside_a_bomber_or_behind_walls() {
    for (row, tiles) in [("e..#1", [1, 2]), ("e..1", [1, 1]), ("e#.#1", [0, 0]), ("e_.#1", [2, 2])]
    {
        let mut s = mover(&[row], "attack: summon, monster: post, count: 2");
        assert_eq!(s.through(60).living_monsters(), ["it", "post", "post"]);
        let mut cells: Vec<Cell> = s.monsters().skip(1).map(|it| it.walker.cell()).collect();
        cells.sort_unstable();
        assert_eq!(cells, tiles.map(|x| cell(x, 0)), "{row}");
    }
}

#[test]
fn no_summons_brings_more_than_24_to_life() {
    let mut s = mover(&["e..#1"], "attack: summon, monster: post, count: 8");
    let counts = [60, 120, 180, 240].map(|frame| s.through(frame).living_monsters().len());
    assert_eq!(counts, [9, 17, 24, 24]);
}

#[test]
fn a_split_is_no_death_and_its_parts_are_safe_from_the_blast_that_is_burning() {
    let it = format!("{}, weakness: dazed", with_moves(&["attack: split, monster: post"]));
    let mut s = lair(&["e.#1"], &it);
    assert_eq!(s.hit_on(59).through(120).living_monsters(), ["post", "post"]);
    assert_eq!((s.all("enemy-died").len(), s.p(1).tally.score), (0, 0));
}

#[test]
fn a_split_in_a_crowd_still_leaves_one_part() {
    let it = with_moves(&["attack: split, monster: post"]);
    let mut s = Scene::new(config(&["e..#1"], &it, "it: 1, post: 30"));
    assert_eq!(s.through(60).living_monsters(), ["post"; 31]);
}

#[test]
fn a_shield_deflects_flames_until_it_wears_off_and_the_next_waits_for_that() {
    let mut s = mover(&["e#1"], "attack: shield, seconds: 1");
    assert_eq!(s.hit_on(70).it().shield, 49);
    s.hit_on(119).through(121);
    assert_eq!((s.frames("deflected"), s.frames("enemy-died")), (vec![70, 119], vec![120]));
    assert_eq!((s.frames("announced"), s.it().deed), (vec![30, 120], None));
}

#[test]
fn a_daze_ends_an_older_shield_but_not_its_own() {
    let moves = ["attack: shield, seconds: 60, daze: 0.5", "attack: shoot, daze: 1"];
    let mut s = lair(&["e#1"], &with_moves(&moves));
    assert_eq!([149, 150].map(|frame| s.through(frame).it().shield), [3600 - 90, 0]);
}

#[test]
fn difficulty_slows_shots_and_lengthens_rests_but_not_warnings() {
    let mut config = config(&["e....1"], &with_moves(&["attack: shoot, speed: 7.5"]), "it: 1");
    config.campaign_mut().unwrap().difficulty = serde_json::from_value(json!("easy")).unwrap();
    let mut s = Scene::new(config);
    assert_eq!(s.through(70).shots()[0].speed, 360);
    assert_eq!((s.frames("announced"), s.frames("attacked")), (vec![40], vec![70]));
}
