//! Bots with the items that change bombs, and against bombs that do not simply stop.

use blastgrid::{grid::Dir::*, sim::field::NewBomb};

use crate::scene::{Scene, battle, cell, with_bot};

fn arcade(rows: &[&str], fields: &str) -> Scene {
    Scene::new(with_bot(battle(rows, fields), "arcade"))
}

#[test]
fn it_throws_a_bomb_over_a_wall_at_an_opponent() {
    let mut s = arcade(&["..1##2.", ".######"], "rules: (start: (throw: true))");
    assert_eq!(s.until("round-over").rounds(), [Some(1)]);
    assert_eq!(s.frames("thrown").len(), 1);
}

#[test]
fn it_throws_away_a_bomb_that_it_cannot_run_from() {
    let mut s = arcade(&["1##.."], "rules: (start: (throw: true))");
    assert!(s.bomb(0, 0, 1, 30).run(120).p(1).alive());
    assert_eq!((s.frames("thrown"), s.fields("exploded", "x")[0] == 3), (vec![0], true));
}

#[test]
fn it_lays_a_line_to_reach_an_opponent() {
    let map = [".1.....", "#.#####", "#.#####", "#.#####", "#.#####", "#2#####"];
    let mut s = arcade(&map, "rules: (start: (line: true, bombs: 4, range: 2))");
    assert_eq!(s.bomb_of(Some(1), (1, 0), 2, 150).until("round-over").rounds(), [Some(1)]);
    assert_eq!(s.frames("placed")[..4], [0; 4]);
}

#[test]
fn it_keeps_out_of_the_long_arms_of_its_own_power_bomb() {
    let mut s = arcade(&["%1......", "######.#"], "rules: (start: (power: true))");
    assert_eq!(s.until("exploded").p(1).cell(), cell(6, 1));
}

#[test]
fn it_digs_with_a_mine_by_a_second_bomb_or_by_a_step() {
    for bombs in [1, 2] {
        let fields = format!("rules: (start: (mine: true, bombs: {bombs}, range: 1))");
        let mut s = arcade(&["%1...", "##.#.", "##..."], &fields);
        assert!(s.until("crumbled").run(60).p(1).alive(), "with {bombs}");
        assert!(bombs > 1 || !s.frames("tripped").is_empty());
    }
}

#[test]
fn it_sinks_its_only_bomb_where_it_can_set_it_off() {
    // The dead end touches three blocks, but is two tiles from cover.
    let map = ["#%#", "%.%", "#.#", "#1."];
    let mut s = arcade(&map, "rules: (start: (mine: true, bombs: 1, range: 2))");
    assert!(s.until("crumbled").run(60).p(1).alive());
    assert_eq!(s.fields("placed", "y")[0], 2);
}

#[test]
fn it_goes_round_a_mine() {
    let mut s = arcade(&["1....", ".###.", "....."], "");
    let mut mine = NewBomb::new(cell(2, 0), 2);
    mine.mine = true;
    s.field_mut().place(mine);
    assert!(s.run(60).item(4, 0, "fire").until("picked").frames("tripped").is_empty());
}

#[test]
fn it_leaves_the_tile_that_a_rebound_a_turn_or_a_knock_will_burn() {
    for (rule, map, other_bomb) in [
        ("on_wall: rebound", ["1.....", ".#####", "......"], None),
        ("on_wall: left", ["....1.", "#####.", "......"], None),
        ("on_bomb: knock", [".....1", "#####.", "......"], Some(2)),
    ] {
        let survives = |config| {
            let mut s = Scene::new(config);
            other_bomb.into_iter().for_each(|x| _ = s.bomb(x, 2, 2, 68));
            s.bomb(1, 2, 2, 68).field_mut().kick(cell(1, 2), Right, None);
            s.run(110).p(1).alive()
        };
        let config = battle(&map, &format!("bombs: ({rule})"));
        assert!(survives(battle(&map, "")) && !survives(config.clone()), "{rule} is the danger");
        assert!(survives(with_bot(config, "arcade")), "{rule}");
    }
}

fn riding(mount: &str, rows: &[&str]) -> Scene {
    arcade(rows, &format!("rules: (mounts: [{mount}], start: (mount: true))"))
}

#[test]
fn it_dashes_down_a_straight() {
    let mut s = riding("dasher", &["1......."]);
    // On foot the item is 104 frames away.
    assert!(s.item(7, 0, "fire").until("picked").frame() < 80);
}

#[test]
fn it_jumps_or_shoves_its_way_out_of_a_dead_end() {
    for (mount, event) in [("hopper", "jumped"), ("shover", "shoved")] {
        let mut s = riding(mount, &[".1%...", "###.##"]);
        s.run(1).bomb(0, 0, 3, 70).run(110);
        assert!(!s.frames(event).is_empty() && s.frames("dismounted").is_empty(), "{mount}");
    }
}

#[test]
fn it_jumps_a_wall_to_an_item() {
    riding("hopper", &["1#.."]).item(3, 0, "fire").until("picked");
}
