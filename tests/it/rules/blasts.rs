use blastgrid::{
    grid::{Dir::*, Grid, Tile},
    sim::{
        EventKind,
        field::{BombField, FlameShape, NewBomb},
    },
};
use serde_json::json;

use crate::scene::{Scene, battle, cell};

#[test]
fn a_bomb_laid_on_frame_0_explodes_on_frame_160_and_burns_for_28() {
    let mut s = Scene::campaign(&[".1....D"], "", "");
    s.lay(1).walk(Right, 32).through(159);
    assert_eq!(s.row(0), ".o....%");
    assert_eq!(s.through(187).row(0), "***...%");
    assert_eq!(s.through(188).row(0), "......%");
    assert_eq!(s.frames("exploded"), [160]);
}

#[test]
fn a_bomb_goes_on_the_nearest_free_tile_if_there_is_one_to_spare() {
    let mut s = Scene::battle(&["1....."], "rules: (start: (bombs: 2))");
    s.walk(Right, 9).lay(1).run(1).lay(1).run(1);
    assert_eq!(s.row(0), ".o....");
    s.walk(Right, 16).lay(1).walk(Right, 16).lay(1).walk(Right, 40);
    assert_eq!((s.row(0).as_str(), s.p(1).spare_bombs), (".oo...", 0));
    assert_eq!(s.through(200).p(1).spare_bombs, 2);
}

#[test]
fn no_bomb_is_laid_inside_a_block() {
    let mut s = Scene::battle(&["1%"], "rules: (start: (wallpass: true))");
    assert_eq!(s.walk(Right, 16).lay(1).run(1).row(0), ".%");
}

#[test]
fn arms_stop_before_hard_blocks_and_at_the_first_soft_one() {
    let mut s = Scene::battle(&[".#...%%.1"], "");
    assert_eq!(s.bomb(3, 0, 5, 0).run(1).row(0), ".#***&%..");
    let field = s.field();
    let shapes: Vec<_> =
        field.flames().map(|flame| (flame.cell.x, flame.dir, flame.shape)).collect();
    use FlameShape::*;
    assert_eq!(
        shapes,
        [(3, None, Centre), (2, Some(Left), Tip), (4, Some(Right), Arm), (5, Some(Right), Tip)]
    );
}

#[test]
fn a_pierce_blast_goes_through_soft_blocks() {
    let mut s =
        Scene::battle(&["1%%.%", ".####", "..###"], "rules: (start: (range: 3, pierce: true))");
    assert_eq!(s.lay(1).walk(Down, 32).walk(Right, 16).through(150).row(0), "*&&*%");
}

#[test]
fn a_burning_block_stays_solid_stops_arms_and_then_shows_its_item() {
    let mut s = Scene::battle(&["..%..#1"], "bombs: (burn_seconds: 1)");
    s.item(2, 0, "fire").bomb(1, 0, 3, 0).through(39).bomb(1, 0, 3, 0).through(59);
    assert_eq!(s.row(0), "**&..#.");
    assert_eq!(s.through(70).row(0), "..i..#.");
    assert_eq!((s.frames("soft-hit"), s.frames("revealed")), (vec![0], vec![60]));
}

#[test]
fn the_blast_group_that_opened_a_block_spares_its_item() {
    let mut s = Scene::battle(&["...%#1"], "bombs: (chain_delay: 1)");
    s.item(3, 0, "fire").bomb(2, 0, 1, 0).bomb(1, 0, 2, 999).through(95);
    assert_eq!((s.frames("exploded"), s.row(0)), (vec![0, 60], "...i#.".into()));
    assert_eq!(s.bomb(2, 0, 1, 0).run(31).row(0), "....#.");
}

#[test]
fn items_burn_and_stop_arms_unless_told_otherwise() {
    let mut s = Scene::battle(&["....#1"], "");
    assert_eq!(s.item(1, 0, "fire").bomb(0, 0, 3, 0).run(1).row(0), "**..#.");
    assert_eq!(s.fields("item-hit", "destroyed"), json!([true]));
    let mut s = Scene::campaign(
        &[".P..#1D"],
        r#"power_up: "fire""#,
        "release: 0, bombs: (flame_stops_at_items: false)",
    );
    assert_eq!(s.bomb(0, 0, 3, 0).run(30).bomb(0, 0, 3, 0).run(1).row(0), "****#.%");
}

#[test]
fn an_arm_stops_at_a_bomb_which_follows_after_the_chain_delay() {
    let mut s = Scene::battle(&[".......#1"], "");
    assert_eq!(s.bomb(0, 0, 5, 0).bomb(2, 0, 1, 999).run(1).row(0), "**o....#.");
    s.through(6);
    assert_eq!(
        (s.frames("exploded"), s.fields("exploded", "chained")),
        (vec![0, 6], json!([false, true]))
    );
    assert_eq!(s.all("exploded")[0]["group"], s.all("exploded")[1]["group"]);
}

#[test]
fn bombs_due_in_one_frame_go_oldest_first() {
    let mut s = Scene::battle(&[".......#1"], "bombs: (chain_delay: 0)");
    s.bomb(5, 0, 1, 999).bomb(6, 0, 1, 3).bomb(0, 0, 1, 3).through(3);
    assert_eq!(s.fields("exploded", "x"), json!([6, 5, 0]));
}

#[test]
fn a_bomb_laid_in_a_live_flame_joins_its_blast() {
    let mut s = Scene::battle(&["...#1"], "");
    s.bomb(0, 0, 2, 0).through(9).bomb(2, 0, 1, 999).through(20);
    assert_eq!(s.frames("exploded"), [0, 16]);
}

#[test]
fn a_chain_of_ten_thousand_bombs_goes_off_in_one_frame() {
    let mut field = BombField::new(Grid::new(100, 100, Tile::Floor));
    let ids: Vec<u32> = Grid::new(100, 100, ())
        .cells()
        .map(|at| field.place(NewBomb::new(at, 1)).unwrap())
        .collect();
    field.detonate(ids[5050], 0);
    field.step();
    let blasts = field
        .drain_events()
        .into_iter()
        .filter(|event| matches!(event.kind, EventKind::Exploded { .. }));
    assert_eq!((blasts.count(), field.bombs().count()), (10_000, 0));
}

#[test]
fn two_bombers_laying_on_one_tile_get_one_bomb_and_either_may_be_its_owner() {
    let owner = |seed| {
        let mut config = battle(&["12"], "");
        config.seed = seed;
        let mut s = Scene::new(config);
        s.walk(Right, 16).lay(1).lay(2).run(1);
        assert_eq!(s.p(1).spare_bombs + s.p(2).spare_bombs, 1);
        s.field().bomb_at(cell(1, 0)).unwrap().owner.unwrap()
    };
    let ones = (0..60).filter(|&seed| owner(seed) == 1).count();
    assert!((18..=42).contains(&ones), "seat 1 got {ones} of 60");
}

#[test]
fn remote_bombs_wait_and_the_button_fires_the_oldest_on_the_next_frame() {
    for (mode, fired) in [("oldest", json!([0])), ("all", json!([0, 3]))] {
        let mut s = Scene::battle(
            &["1......"],
            &format!("rules: (remote_mode: {mode}, start: (bombs: 2, range: 1, remote: true))"),
        );
        s.lay(1).walk(Right, 48).lay(1).walk(Right, 48).through(499).act(1).through(510);
        assert_eq!((s.fields("exploded", "x"), s.frames("exploded")[0]), (fired, 501));
    }
}

#[test]
fn a_dead_owners_remote_bomb_gets_a_normal_fuse() {
    let mut s = Scene::battle(&["1....#2#3"], "rules: (start: (remote: true))");
    s.lay(1).walk(Right, 64).bomb(4, 0, 1, 36).through(260);
    assert_eq!((s.frames("bomber-died"), s.frames("exploded")), (vec![100], vec![100, 250]));
}

#[test]
fn a_flame_kills_on_the_nearest_tile_only() {
    for (steps, dies) in [(8, true), (9, false)] {
        let mut s = Scene::battle(&[".1."], "");
        assert_eq!(!s.walk(Right, steps).bomb(0, 0, 1, 0).run(1).p(1).alive(), dies);
    }
}

#[test]
fn crushing_removes_everything_on_a_tile() {
    let mut s = Scene::battle(&["1....%"], "");
    s.lay(1).walk(Right, 16).item(2, 0, "fire").item(5, 0, "fire").bomb(4, 0, 0, 0).run(1);
    [0, 2, 4, 5].into_iter().for_each(|x| s.field_mut().crush(cell(x, 0)));
    assert_eq!((s.run(200).row(0).as_str(), s.p(1).spare_bombs), ("#.#.##", 1));
    assert_eq!((s.frames("exploded").len(), s.field().items().count()), (1, 0));
}

#[test]
fn the_bare_field_defuses_removes_and_restores() {
    let mut field = BombField::new(Grid::new(7, 1, Tile::Floor));
    let [defused, removed, plain] =
        [0, 3, 6].map(|x| field.place(NewBomb::new(cell(x, 0), 1)).unwrap());
    assert!(field.defuse(defused) && field.remove_bomb(removed) && !field.remove_bomb(removed));
    assert_eq!(field.reach(cell(3, 0), 9, false).len(), 7);
    let before = field.snapshot();
    (0..=160).for_each(|_| field.step());
    assert_eq!(field.bombs().map(|bomb| bomb.id).collect::<Vec<_>>(), [defused]);
    field.restore(&before).unwrap();
    assert_eq!((field.now(), field.bomb_at(cell(6, 0)).unwrap().id), (0, plain));
}
