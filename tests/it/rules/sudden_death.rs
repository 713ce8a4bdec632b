//! The patterns of sudden death, on a room of 4 by 3.

use blastgrid::grid::Cell;

use crate::scene::{Scene, battle, cell};

const ROOM: [&str; 5] = ["######", "#1...#", "#....#", "#...2#", "######"];

/// Sudden death begins on frame 60. Each block as `xy@frame`, as the game foretells them.
fn foretold(fields: &str) -> Vec<String> {
    let mut s = Scene::battle(&ROOM, &format!("time: 21, sudden_death: (at: 20, {fields})"));
    let show = |(Cell { x, y }, frames)| format!("{x}{y}@{}", 61 + frames);
    s.through(60).coming_blocks().map(show).collect()
}

fn order(fields: &str) -> String {
    foretold(fields).iter().map(|block| &block[..2]).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_pattern_has_its_order() {
    assert_eq!(order("pattern: spiral"), "11 21 31 41 42 43 33 23 13 12 22 32");
    assert_eq!(order("pattern: outward"), "32 22 12 13 23 33 43 42 41 31 21 11");
    assert_eq!(order("pattern: rows"), "11 21 31 41 43 33 23 13 12 22 32 42");
    assert_eq!(order("pattern: columns"), "11 12 13 43 42 41 21 22 23 33 32 31");
}

#[test]
fn depth_stops_it_after_that_many_rings_rows_or_columns() {
    assert_eq!(order("depth: 1"), "11 21 31 41 42 43 33 23 13 12");
    assert_eq!(foretold("pattern: outward, depth: 1"), ["32@90", "22@120"]);
    assert_eq!(order("pattern: rows, depth: 1"), "11 21 31 41");
    assert_eq!(order("pattern: columns, depth: 2"), "11 12 13 43 42 41");
}

#[test]
fn rings_fall_whole_and_share_the_time_that_their_blocks_would_take() {
    let frames =
        |fields| foretold(fields).iter().map(|b| b[3..].parse().unwrap()).collect::<Vec<u32>>();
    assert_eq!(frames("pattern: rings"), [vec![240; 10], vec![420; 2]].concat());
    assert_eq!(frames("pattern: rings, interval: 1"), [vec![120; 10], vec![180; 2]].concat());
}

#[test]
fn blocks_fall_as_foretold_and_leave_the_rest() {
    let fields = "time: 21, sudden_death: (at: 20, pattern: outward, depth: 1)";
    let mut s = Scene::battle(&ROOM, fields);
    assert_eq!(s.through(600).frames("pressure"), [90, 120]);
    assert_eq!((s.row(2).as_str(), s.coming_blocks().count()), ("#.##.#", 0));
}

#[test]
fn rain_is_ownerless_bombs_ever_faster_and_no_blocks() {
    let rain = |seed| {
        let fields = "time: 11, sudden_death: (at: 10, pattern: rain, interval: 1),
            rules: (start: (flamepass: true)), bombs: (fuse: 0.1, flame_seconds: 0.05)";
        let mut config = battle(&ROOM, fields);
        config.seed = seed;
        let mut s = Scene::new(config);
        assert_eq!(s.through(659).frames("pressure").len() + s.coming_blocks().count(), 0);
        s
    };
    let s = rain(1);
    // Each gap is a tenth of the frames left, and at least 6.
    let frames = s.frames("placed");
    assert_eq!(frames[..4], [120, 174, 222, 265]);
    assert_eq!(frames[frames.len() - 1] - frames[frames.len() - 2], 6);
    for bomb in s.all("placed") {
        let at = cell(bomb["x"].as_i64().unwrap() as i32, bomb["y"].as_i64().unwrap() as i32);
        assert!(bomb["owner"].is_null() && s.bombers().all(|bomber| bomber.cell() != at));
    }
    assert_ne!(s.fields("placed", "x"), rain(2).fields("placed", "x"));
}

#[test]
fn rain_can_follow_the_blocks_on_what_they_leave() {
    let fields = "time: 13, sudden_death: (at: 12, pattern: outward, depth: 1, then_rain: true),
        rules: (start: (flamepass: true)), bombs: (fuse: 0.1, flame_seconds: 0.05)";
    let mut s = Scene::battle(&ROOM, fields);
    assert_eq!(s.through(300).frames("pressure"), [90, 120]);
    // Ten tiles are left, so the first gap is 720 / 10 frames. With 588 of 660 frames to go, the
    // next is (240 + 480 * 588 / 660) / 10.
    assert_eq!(s.frames("placed")[..2], [192, 258]);
}
