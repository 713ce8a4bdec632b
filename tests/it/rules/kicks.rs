//! A kicked bomb covers 2/15 of a tile a frame, from the frame of the kick. A punch takes 24 frames, and a bounce 8.

use blastgrid::grid::Dir::*;
use serde_json::json;

use crate::scene::{Scene, cell};

const KICK: &str = "rules: (start: (kick: true))";
const PUNCH: &str = "rules: (start: (punch: true))";

#[test]
fn a_kicked_bomb_slides_to_the_last_free_centre() {
    let mut s = Scene::battle(&["1....%"], KICK);
    assert_eq!(s.bomb(1, 0, 1, 999).walk(Right, 1).run(40).row(0), "....o%");
    assert_eq!((s.frames("kicked"), s.frames("stopped")), (vec![0], vec![22]));
}

#[test]
fn without_kick_a_bomb_is_a_wall() {
    assert_eq!(Scene::battle(&["1...."], "").bomb(1, 0, 1, 999).walk(Right, 30).row(0), ".o...");
}

#[test]
fn actors_and_bombs_stop_a_slide_and_items_do_if_told_to() {
    assert_eq!(
        Scene::battle(&["1...2."], KICK).bomb(1, 0, 1, 999).walk(Right, 1).run(60).row(0),
        "...o.."
    );
    assert_eq!(
        Scene::battle(&["1....."], KICK)
            .bomb(1, 0, 1, 999)
            .bomb(4, 0, 1, 999)
            .walk(Right, 1)
            .run(60)
            .row(0),
        "...oo."
    );
    for (stop, row) in [(false, "....io"), (true, "...oi.")] {
        let mut s =
            Scene::battle(&["1....."], &format!("{KICK}, bombs: (items_stop_slides: {stop})"));
        assert_eq!(s.bomb(1, 0, 1, 999).item(4, 0, "fire").walk(Right, 1).run(60).row(0), row);
    }
}

#[test]
fn the_kickers_button_stops_it_on_the_next_centre() {
    let mut s = Scene::battle(&["1........2"], KICK);
    s.bomb(1, 0, 1, 999).walk(Right, 1).run(4).act(2).run(5).act(1).run(60);
    assert_eq!(s.row(0), "...o......");
}

#[test]
fn two_kicked_bombs_head_on_both_stop() {
    for (map, row) in [("1......2", "...oo..."), ("1.......2", "....oo...")] {
        let mut s = Scene::battle(&[map], KICK);
        s.bomb(1, 0, 1, 999)
            .bomb(map.len() as i32 - 2, 0, 1, 999)
            .hold(2, Left)
            .walk(Right, 1)
            .hold(2, None)
            .run(60);
        assert_eq!((s.row(0).as_str(), s.frames("stopped").len()), (row, 2));
    }
}

#[test]
fn a_bomb_with_someone_on_it_cannot_be_kicked() {
    let mut s = Scene::battle(&["12..."], KICK);
    assert_eq!(s.lay(2).walk(Right, 20).row(0), ".o...");
    assert_eq!((s.at(1), s.frames("kicked").len()), ((0.0, 0.0), 0));
}

#[test]
fn a_bomb_that_slides_into_a_flame_goes_off() {
    let mut s = Scene::battle(&["1...#", "###.#"], &format!("{KICK}, bombs: (chain_delay: 0)"));
    s.bomb(1, 0, 1, 999).bomb(3, 1, 1, 0).walk(Right, 1).run(30);
    assert_eq!(s.frames("exploded"), [0, 11]);
}

#[test]
fn a_pressure_block_on_a_sliding_bomb_removes_it_and_one_ahead_stops_it() {
    for (x, row) in [(2, "..#..."), (3, "..o#..")] {
        let mut s = Scene::battle(&["1....."], KICK);
        s.bomb(1, 0, 1, 999).walk(Right, 1).run(8).field_mut().crush(cell(x, 0));
        assert_eq!(s.run(30).row(0), row);
    }
}

/// Seat 1 faces a bomb on (1, 0), and punches it on frame 1.
fn punched(rows: &[&str], fields: &str, fuse: u32) -> Scene {
    let mut s = Scene::battle(rows, &format!("{PUNCH}, {fields}"));
    s.bomb_of(Some(1), (1, 0), 1, fuse).walk(Right, 1).act(1);
    s
}

#[test]
fn a_punch_throws_three_tiles_over_everything_and_the_fuse_waits() {
    let mut s = punched(&["1.#%..."], "", 50);
    assert_eq!((s.through(24).row(0).as_str(), s.p(1).spare_bombs), ("..#%...", 0));
    assert_eq!(s.through(25).row(0), "..#%o..");
    assert_eq!(s.through(80).frames("exploded"), [74]);
}

#[test]
fn nothing_hits_a_bomb_in_the_air() {
    let mut s = punched(&["1......"], "bombs: (flame_seconds: 0.1)", 999);
    assert_eq!(s.run(1).bomb(3, 0, 1, 0).through(60).frames("exploded"), [2]);
}

#[test]
fn a_thrown_bomb_bounces_off_blocks_bombers_and_items() {
    let mut s = punched(&["1...%2..."], "", 999);
    assert_eq!(s.item(6, 0, "fire").through(49).row(0), "....%.io.");
    assert_eq!((s.frames("bounced"), s.frames("landed")), (vec![25, 33, 41], vec![49]));
}

#[test]
fn a_bomb_that_lands_in_a_flame_goes_off() {
    let mut s = punched(&["1......"], "", 999);
    assert_eq!(s.bomb(5, 0, 1, 10).through(40).frames("exploded"), [11, 31]);
}

#[test]
fn past_the_edge_it_wraps_or_bounces_back() {
    let mut s = punched(&["1..."], "", 999);
    assert_eq!(s.through(40).row(0), ".o..");
    assert_eq!((s.fields("wrapped", "x"), s.fields("bounced", "x")), (json!([0]), json!([0])));
    assert_eq!(punched(&["1..."], "bombs: (wrap_punch: false)", 999).through(25).row(0), "..o.");
}

#[test]
fn a_bomb_with_nowhere_to_land_is_removed_and_returns_to_its_owner() {
    let mut s = punched(&["1.##"], "", 999);
    s.run(1).item(1, 0, "fire").until("fizzled");
    assert_eq!((s.field().bombs().count(), s.p(1).spare_bombs), (0, 1));
}

#[test]
fn the_button_punches_before_it_stops_and_stops_before_it_detonates() {
    let mut s = Scene::battle(
        &["1.........", ".#########", ".........#"],
        "rules: (start: (kick: true, punch: true, remote: true, range: 1))",
    );
    s.walk(Down, 32)
        .lay(1)
        .walk(Up, 32)
        .bomb(1, 0, 1, 999)
        .walk(Right, 1)
        .run(10)
        .bomb(1, 0, 1, 999);
    let counts = |s: &Scene| ["punched", "stopped", "exploded"].map(|event| s.frames(event).len());
    assert_eq!(counts(s.act(1).run(2)), [1, 0, 0]);
    assert_eq!(counts(s.act(1).run(8)), [1, 1, 0]);
    assert_eq!(counts(s.act(1).run(2)), [1, 1, 1]);
}

#[test]
fn no_seat_always_wins_when_two_punch_one_bomb() {
    let winner = |seed, fair: bool| {
        let rules = format!("rules: (start: (punch: true), fair_actions: {fair})");
        let mut config = crate::scene::battle(&["...1.2..."], &rules);
        config.seed = seed;
        let mut s = Scene::new(config);
        s.bomb(4, 0, 1, 999).hold(2, Left).walk(Right, 1).act(1).act(2).run(1);
        assert_eq!(s.frames("punched").len(), 1);
        s.fields("punched", "by")[0].as_u64().unwrap()
    };
    let firsts = |fair| (0..100).filter(|&seed| winner(seed, fair) == 1).count();
    // Three standard deviations round a half.
    assert!((35..=65).contains(&firsts(true)));
    assert_eq!(firsts(false), 100);
    assert!(blastgrid::level::battle().rules.fair_actions);
}
