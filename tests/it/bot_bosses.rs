//! Bots against big monsters, each weakness, and the rival.
//!
//! Bombs have a range of 2 and a fuse of 150 frames. A monster with void all round it cannot walk.

use blastgrid::{level::Level, sim::config::Config};
use serde_json::json;

use crate::scene::{Scene, cell, with_bot};

/// A deck, and an islet that flames reach across the void only if its monster is big.
const ISLET: [&str; 3] = ["1...___", "....__B", "....___"];

/// One stage, in which `B` is a monster with the fields `boss`, and `p` one that hardly moves.
fn stage(rows: &[&str], boss: &str, start: &str, stage: &str) -> Config {
    let text = format!(
        r#"(
            map: {rows:?},
            stages: [({stage})],
            legend: {{"B": (monster: "brute"), "p": (monster: "post")}},
            monster_kinds: [(id: "brute", score: 100, {boss}), (id: "post", score: 100, speed: 0.1)],
            bombs: (fuse: 2.5),
            rules: (speed: 3.75, start: (range: 2, {start})),
            rival: (name: "Bandit"),
        )"#
    );
    Level::parse("scene", &text).unwrap_or_else(|report| panic!("{report}")).config
}

fn fight(rows: &[&str], boss: &str, start: &str) -> Scene {
    let config = stage(rows, &format!("boss: true, {boss}"), start, "needs_exit: false");
    Scene::new(with_bot(config, "arcade"))
}

fn win(s: &mut Scene) {
    assert!(s.until("stage-clear").all("bomber-died").is_empty());
}

#[test]
fn it_aims_at_the_edge_of_a_big_body() {
    // The body begins in column 5, which only a bomb in column 3 reaches.
    let mut s = fight(&ISLET, "speed: 1, size: 3", "");
    win(&mut s);
    assert_eq!(s.fields("placed", "x"), json!([3]));
}

#[test]
fn it_keeps_clear_of_a_big_body() {
    // The short way to the item, along the top, passes under a corner of the body.
    let map = ["##....", "1.._#.", ".#_B_.", ".#___.", ".####.", "......"];
    let mut s = fight(&map, "speed: 1, size: 2, weakness: stray_bombs", "");
    s.item(5, 0, "fire").run(300);
    assert!(s.p(1).alive());
    assert_eq!(s.p(1).loadout.range, 3);
}

#[test]
fn it_wastes_no_bomb_on_the_safety_after_a_hit() {
    for start in ["bombs: 3", "bombs: 3, remote: true"] {
        let mut s = fight(&ISLET, "speed: 1, size: 3, hit_points: 2, safe_seconds: 5", start);
        win(&mut s);
        assert!(s.all("deflected").is_empty(), "with {start}");
        assert!(start.contains("remote") || s.all("placed").len() == 2);
    }
}

#[test]
fn it_times_a_bomb_for_the_end_of_a_shield() {
    // The shield is up from frame 60 to frame 300, so the first bomb must wait.
    let shield = "moves: [(attack: shield, warning: 0.5, seconds: 4, daze: 9)]";
    let mut s = fight(&ISLET, &format!("speed: 1, size: 3, rest: 0.5, {shield}"), "");
    win(&mut s);
    assert_eq!(s.all("placed").len(), 1);
}

#[test]
fn it_bombs_where_a_charge_or_a_leap_will_end() {
    let map = [".........", ".........", "..1....B.", ".........", "........."];
    for attack in ["charge", "leap"] {
        // A bomb that was laid only once the daze had begun would go off too late.
        let moves = format!("moves: [(attack: {attack}, warning: 1.5, daze: 2)]");
        let mut s = fight(&map, &format!("speed: 1, weakness: dazed, rest: 0, {moves}"), "");
        win(&mut s);
        assert_eq!((s.all("announced").len(), s.all("placed").len()), (1, 1), "{attack}");
    }
}

#[test]
fn it_kills_the_company_first() {
    let map = ["p_.....1___", "__......__B", "__......___"];
    let mut s = fight(&map, "speed: 1, size: 3, weakness: alone", "");
    win(&mut s);
    assert_eq!(s.fields("enemy-died", "kind"), json!(["post", "brute"]));
    assert_eq!(s.fields("placed", "x"), json!([2, 7]));
}

#[test]
fn it_feeds_a_monster_that_swallows() {
    // It eats from 3 tiles away, and more seldom than a fuse lasts.
    let boss = "speed: 1, size: 3, hit_points: 2, weakness: swallowing, rest: 4";
    for moves in ["(attack: eat_bombs)", "(attack: eat_bombs), (attack: shield)"] {
        let mut s = fight(&ISLET, &format!("{boss}, moves: [{moves}]"), "");
        win(&mut s);
        assert_eq!(s.fields("placed", "x"), json!([3, 3]), "{moves}");
        assert!(s.all("exploded").is_empty(), "{moves}");
    }
}

#[test]
fn it_kicks_a_stray_bomb_at_a_monster() {
    let map = ["1......B....", "....########", "....########"];
    let mut s = fight(&map, "speed: 0.1, weakness: stray_bombs", "kick: true");
    win(s.bomb(2, 0, 2, 150));
    assert_eq!((s.all("kicked").len(), s.frames("enemy-died")), (1, vec![150]));
}

#[test]
fn it_lures_a_monster_over_a_stray_bomb() {
    // It comes round the ring by the bot's side, and passes that side's niche after 4 seconds.
    let map = ["####B####", ".........", "..#####..", "..#####..", ".#######.", "....1...."];
    let brain = "brain: (chase: 1, range: 20, path: true)";
    for niche in [1, 7] {
        let mut s = fight(&map, &format!("speed: 1, weakness: stray_bombs, {brain}"), "");
        win(s.bomb(niche, 3, 2, 230));
        assert_eq!(s.frames("enemy-died"), [230]);
    }
}

#[test]
fn flamepass_is_no_reason_to_stand_in_a_shot() {
    let boss = "speed: 0, weakness: stray_bombs, rest: 0, moves: [(attack: shoot, daze: 9)]";
    let mut s = fight(&["1.......B", ".########"], boss, "flamepass: true");
    assert!(s.until("attacked").run(120).p(1).alive());
}

#[test]
fn it_digs_through_to_the_rival_and_beats_it() {
    let map = ["1..%...", ".#.#.#.", "...%...", ".#.#.#.", "...%..."];
    let mut s =
        Scene::new(with_bot(stage(&map, "speed: 1", "", "needs_exit: false, rival: ()"), "arcade"));
    s.take_from_bot(2);
    win_against(&mut s, 2);
    s.until("stage-clear");
}

#[test]
fn the_rival_goes_for_the_player_and_not_for_monsters() {
    // It starts 3 tiles from the monster, and one step from where a bomb would reach that.
    let map = ["1........__", ".#.#.#.#.__", "........._p"];
    let mut s = Scene::new(stage(&map, "speed: 1", "", "needs_exit: false, rival: ()"));
    assert_eq!(s.p(2).cell(), cell(7, 2));
    win_against(&mut s, 1);
    assert_eq!(s.living_monsters(), ["post"]);
}

fn win_against(s: &mut Scene, seat: u8) {
    assert_eq!(s.until("bomber-died").fields("bomber-died", "seat"), json!([seat]));
}
