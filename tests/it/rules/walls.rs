//! Walls that open, close and regrow.

use blastgrid::grid::{Dir::*, Tile};
use serde_json::json;

use crate::scene::{Scene, cell};

#[test]
fn a_wall_opens_on_its_frame_of_every_round_and_shows_what_it_hid() {
    let mut s = Scene::battle(&["1G.."], r#"legend: {"G": (block: hard, opens: 2, item: "kick")}"#);
    let coming = s.run(60).field().walls().coming()[0];
    assert_eq!(
        (coming.cell, coming.becomes, coming.left(s.field().now())),
        (cell(1, 0), Tile::Floor, 60)
    );
    assert_eq!([s.through(119).row(0), s.through(120).row(0)], [".#..", ".i.."]);
    assert_eq!(s.frames("opened"), [120]);

    let start = s.bomb(0, 0, 1, 0).until("go").frame();
    assert!(s.row(0) == ".#.." && !s.has_fallen(cell(1, 0)));
    assert_eq!(s.until("opened").frames("opened")[1], start + 120);
}

#[test]
fn a_closing_wall_crushes_like_a_pressure_block_and_may_open_again() {
    let mut s = Scene::battle(&["1HH2"], r#"legend: {"H": (closes: 1, opens: 1.1)}"#);
    s.walk(Right, 16).bomb(2, 0, 1, 99).through(60);
    assert_eq!((s.row(0).as_str(), s.frames("closed")), (".##.", vec![60, 60]));
    assert_eq!(
        (s.fields("bomber-died", "cause"), s.field().bombs().count()),
        (json!(["crushed"]), 0)
    );
    assert!(s.has_fallen(cell(1, 0)) && !s.has_fallen(cell(0, 0)));
    assert_eq!(s.through(66).row(0), "....");
}

#[test]
fn sudden_death_fills_an_opened_vault_skips_gaps_and_never_reopens() {
    let fields = r#"time: 10, sudden_death: (at: 9, interval: 0.5),
        legend: {"G": (block: hard, opens: 0.5), "L": (block: hard, opens: 3)}"#;
    let mut s = Scene::battle(&["G_OL...12"], fields);
    assert_eq!(s.through(190).fields("pressure", "x"), json!([0, 3, 4, 5]));
    assert_eq!((s.row(0).as_str(), s.frames("opened")), ("#..###...", vec![30]));
}

#[test]
fn a_block_regrows_empty_after_it_has_burnt() {
    let mut s = Scene::battle(&["%.#1"], "regrow: 2");
    // It burns from frame 0 to 30.
    s.bomb(1, 0, 1, 0).through(149);
    assert_eq!([s.row(0), s.through(150).row(0)], ["..#.", "%.#."]);
    assert_eq!(s.bomb(1, 0, 1, 0).run(200).frames("regrown"), [150, 301]);
}

#[test]
fn a_block_waits_for_its_tile_to_be_free() {
    let legend = r#"legend: {"R": (block: soft, regrow: 0.5, item: "kick")}"#;
    let mut s = Scene::battle(&["%.R.1"], legend);
    assert_eq!(s.bomb(1, 0, 1, 0).through(99).row(0), "..i..");
    // It walks off from frame 132, and overlaps the tile until its 16th.
    s.walk(Left, 32).walk(Right, 40);
    assert_eq!((s.frames("regrown"), s.row(0).as_str()), (vec![147], "..%.."));
    assert_eq!(s.field().block_at(cell(2, 0)).unwrap().hidden, None);
}

#[test]
fn the_timetable_is_hashed_and_restored() {
    let mut s = Scene::battle(&["1.."], "");
    let (before, hash) = (s.snapshot(), s.hash());
    assert!(s.field_mut().schedule_wall(cell(2, 0), Tile::Hard, 5) && s.hash() != hash);
    let scheduled = s.snapshot();
    s.restore(&before).unwrap();
    assert_eq!(s.run(9).row(0), "...");
    s.restore(&scheduled).unwrap();
    assert_eq!(s.run(9).row(0), "..#");
}
