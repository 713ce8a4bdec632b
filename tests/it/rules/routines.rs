//! The monsters of `nes-1985`. A tick is a pixel, and a tile has 16.

use blastgrid::{
    grid::{Dir, Dir::*, Tile},
    level::Level,
    sim::{
        TILE,
        config::{Difficulty, Multipliers},
    },
};

use super::nes_1985::config;
use crate::scene::{Scene, cell};

const PIXEL: i32 = TILE / 16;

/// Each wanderer's ticks in four frames, its calm ticks, and whether it aims along rows and columns.
const WANDERERS: [(&str, u64, u64, bool, bool); 6] = [
    ("ballom", 2, 236, true, true),
    ("onil", 3, 106, false, true),
    ("dahl", 3, 106, true, false),
    ("minvo", 4, 56, true, true),
    ("doria", 1, 56, true, true),
    ("ovape", 2, 236, true, true),
];

fn one(kind: &str, rows: &[&str], seed: u64) -> Scene {
    let mut config = config(rows, &format!("monsters: {{{kind:?}: 1}}"));
    config.seed = seed;
    Scene::new(config)
}

fn facing(kind: &str, rows: &[&str], dir: Dir) -> Scene {
    let mut s = one(kind, rows, 1);
    s.tamper("/monsters/0/walker/facing", serde_json::to_value(dir).unwrap());
    s
}

fn pixels(s: &Scene) -> (i32, i32) {
    let pos = s.monsters().next().unwrap().walker.pos;
    (pos.x / PIXEL, pos.y / PIXEL)
}

fn open(s: &mut Scene, cells: &[(i32, i32)]) {
    for &(x, y) in cells {
        s.field_mut().set_tile(cell(x, y), Tile::Floor);
    }
}

/// How far a wanderer gets from a crossroads that is shut for `shut` ticks, by tick `last`.
///
/// While it is shut in, it draws a run on every odd tick, and is stopped on every even one.
fn let_out(kind: &str, rate: u64, rows: &[&str], (shut, last): (u64, u64)) -> Vec<(i32, i32)> {
    let walk = |seed| {
        let mut s = one(kind, rows, seed);
        s.through((4 * shut).div_ceil(rate) - 1);
        open(&mut s, &[(1, 2), (3, 2), (2, 1), (2, 3)]);
        let (x, y) = pixels(s.through((4 * last).div_ceil(rate) - 1));
        (x - 32, y - 32)
    };
    let mut ends: Vec<_> = (0..8).map(walk).collect();
    ends.dedup();
    ends
}

#[test]
fn a_wanderer_is_calm_for_its_ticks_and_then_hunts_along_its_lines() {
    let on_row = ["##.###D", "#######", ".#e#.#1", "#######", "##.####"];
    let on_column = ["##.#D", "#####", ".#e#.", "#####", "##.##", "#####", "##1##"];
    for (kind, rate, calm, by_row, by_column) in WANDERERS {
        let hunt = (calm, calm + 20);
        assert_eq!(let_out(kind, rate, &on_row, hunt) == [(19, 0)], by_row, "{kind}");
        assert_eq!(let_out(kind, rate, &on_column, hunt) == [(0, 19)], by_column, "{kind}");
        let rows = if by_row { &on_row[..] } else { &on_column };
        assert!(let_out(kind, rate, rows, (calm - 2, calm)).len() > 1, "{kind}");
    }
}

#[test]
fn a_run_is_2_4_6_or_8_tiles_in_any_direction_and_costs_a_tick_to_draw() {
    let mut rows = vec![".".repeat(19); 19];
    rows[9].replace_range(9..10, "e");
    rows.extend(["#".repeat(19), format!("1{}D", "#".repeat(17))]);
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let mut config = config(&rows, r#"monsters: {"minvo": 1}"#);
    config
        .monster_kinds
        .iter_mut()
        .filter_map(|k| k.brain.routine.as_mut())
        .for_each(|r| r.calm = 256);
    let mut runs = std::collections::BTreeSet::new();
    for seed in 0..120 {
        config.seed = seed;
        let mut s = Scene::new(config.clone());
        let mut last = pixels(s.run(1));
        assert_eq!(last, (144, 144));
        while pixels(s.run(1)) != last {
            last = pixels(&s);
        }
        runs.insert((last.0 - 144, last.1 - 144));
    }
    let ways = |length: i32| [(length, 0), (-length, 0), (0, length), (0, -length)];
    assert_eq!(runs, [32, 64, 96, 128].into_iter().flat_map(ways).collect());
}

#[test]
fn a_hunter_stands_pressed_against_a_pillar_until_it_calms() {
    let mut s = one("minvo", &["##1#D", "#####", ".#e#."], 1);
    open(s.run(56), &[(1, 2), (3, 2)]);
    assert!((56..256).all(|_| pixels(s.run(1)) == (32, 32)));
    assert!((0..56).any(|_| pixels(s.run(1)) != (32, 32)));
}

#[test]
fn a_bomb_turns_a_hunter_back_and_calms_it() {
    let mut s = one("minvo", &["1........#e#........#D"], 1);
    open(s.run(56).bomb(8, 0, 1, 999), &[(9, 0), (11, 0)]);
    // A tick to draw, 16 to the next centre, and one to bounce.
    assert_eq!(pixels(s.run(18)), (144, 0));
    // It is calm for 56 ticks, and then turns round between two centres.
    assert_eq!(pixels(s.run(56)), (200, 0));
    assert_eq!(pixels(s.run(1)), (199, 0));
}

#[test]
fn dahl_and_minvo_rattle_between_bricks_and_onil_does_not() {
    // There and back is 2 x 32 pixels and 2 bounces: 66 ticks.
    for (kind, period, rattles) in [("minvo", 66, true), ("dahl", 88, true), ("onil", 88, false)] {
        let mut s = one(kind, &["%e..%##", "#####D1"], 1);
        let walk: Vec<i32> = (0..900).map(|_| pixels(s.run(1)).0).skip(300).collect();
        assert!(walk.contains(&16) && walk.contains(&48), "{kind}");
        assert_eq!(walk[period..] == walk[..walk.len() - period], rattles, "{kind}");
    }
}

#[test]
fn wall_passers_go_through_bricks_but_not_those_over_the_exit_and_the_power_up() {
    for kind in ["doria", "ovape", "pontan", "ghost"] {
        let stage = r#"monsters: {"pontan": 1}, power_up: "fire""#;
        let mut config = config(&[".D%e%P.#", "#######1"], stage);
        // An ordinary brain is kept out too.
        let mut ghost = blastgrid::sim::config::MonsterKind::new("ghost", 100, 3.75);
        ghost.wallpass = true;
        config.monster_kinds.push(ghost);
        config.campaign_mut().unwrap().stages[0].monsters = [(kind, 1)].into_iter().collect();
        let mut s = Scene::new(config);
        let walk: Vec<i32> = (0..900).map(|_| pixels(s.run(1)).0).collect();
        assert_eq!((walk.iter().min(), walk.iter().max()), (Some(&32), Some(&64)), "{kind}");
    }
}

#[test]
fn pass_and_pontan_zigzag_in_stair_steps() {
    let rows = ["e......#", ".#.#.#.#", ".......#", ".#.#.#.#", ".......#", "########", "D######1"];
    for kind in ["pass", "pontan"] {
        let mut s = facing(kind, &rows, Right);
        let corners = [(); 4].map(|()| pixels(s.run(32)));
        assert_eq!(corners, [(0, 32), (32, 32), (32, 64), (64, 64)], "{kind}");
    }
}

#[test]
fn a_zigzagger_locks_on_at_the_centre_after_it_crosses_your_row() {
    let rows = ["e........#D", ".#.#.#.#.##", "..........1", ".#.#.#.#.##", ".........##"];
    let mut s = facing("pass", &rows, Right);
    assert_eq!(
        [28, 4, 64, 64].map(|ticks| pixels(s.run(ticks))),
        [(0, 28), (0, 32), (64, 32), (128, 32)]
    );
}

#[test]
fn a_stopped_zigzagger_turns_a_quarter_anticlockwise() {
    let mut s = facing("pass", &["#.###", ".e###", "###D1"], Right);
    assert_eq!([1, 1].map(|ticks| pixels(s.run(ticks))), [(16, 16), (16, 15)]);
}

#[test]
fn a_bomb_drives_a_zigzagger_off_for_96_ticks_and_so_does_a_brick_a_pass() {
    for (kind, brick, bounces) in [
        ("pass", false, true),
        ("pontan", false, true),
        ("pass", true, true),
        ("pontan", true, false),
    ] {
        let mut s = one(kind, &["1......e........#D"], 1);
        if brick {
            s.field_mut().set_tile(cell(5, 0), Tile::Soft);
        } else {
            s.bomb(5, 0, 1, 999);
        }
        assert_eq!(pixels(s.run(17)).0, if bounces { 96 } else { 95 }, "{kind}");
        if bounces {
            // The last tick of its fright is spent standing.
            assert_eq!([95, 1, 1].map(|ticks| pixels(s.run(ticks)).0), [191, 191, 190], "{kind}");
        }
    }
}

#[test]
fn nobody_aims_at_a_dying_bomber() {
    let mut s = facing("pass", &["1......e........#D"], Left);
    s.blast(1, None).tamper("/monsters/0/walker/facing", "right");
    assert_eq!(pixels(s.run(10)), (121, 0));
}

#[test]
fn difficulty_scales_the_rate_of_ticks() {
    let mut config = config(&["1......e#D"], r#"monsters: {"pass": 1}"#);
    let mut scale = Multipliers::default();
    scale.speed = 0.75;
    config.campaign_mut().unwrap().difficulty = Difficulty::Custom(scale);
    assert_eq!(pixels(Scene::new(config).run(40)), (112 - 30, 0));
}

#[test]
fn a_routine_is_checked_and_what_it_overrules_is_named() {
    let file = |brain: &str| {
        let kinds = format!(r#"monster_kinds: [(id: "onil", brain: ({brain}))]"#);
        Level::parse("test", &format!(r#"(stages: [(monsters: {{"onil": 1}})], {kinds})"#))
    };
    let error = file("routine: (calm: 257)").unwrap_err().to_string();
    assert!(error.contains("must be from 0 to 256, not 257"), "{error}");
    let warning = file("chase: 1, routine: (calm: 9)").unwrap().warnings.to_string();
    assert!(warning.contains("`routine` takes its place"), "{warning}");
}
