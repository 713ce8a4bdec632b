use blastgrid::grid::Dir::*;
use serde_json::json;

use crate::scene::Scene;

/// The exit on (2, 0) is uncovered, and one monster is walled in on (6, 0).
fn stage(secret: &str) -> Scene {
    let mut s = Scene::campaign(
        &["1.D.x#e"],
        &format!(r#"monsters: {{"post": 1}}, secret: {secret}"#),
        "release: 0, time: 0",
    );
    s.bomb(3, 0, 1, 0).run(30);
    s
}

#[test]
fn badge_is_for_the_exit_before_any_kill_and_its_prize_stays_512_frames() {
    let mut s = stage("badge");
    assert_eq!(s.walk(Right, 32).frames("secret"), [54]);
    assert_eq!(
        (s.through(566).field().items().count(), s.through(567).field().items().count()),
        (2, 1)
    );
    assert_eq!(s.run(100).frames("secret").len(), 1, "it comes once a stage");
    let mut s = Scene::campaign(&["1.D.#e#e"], r#"monsters: {"post": 2}, secret: badge"#, "");
    assert!(
        s.bomb(3, 0, 1, 0).bomb(5, 0, 1, 0).run(30).walk(Right, 32).frames("secret").is_empty()
    );
}

#[test]
fn each_prize_scores_its_points() {
    let mut s = Scene::campaign(&["1.D"], "", "");
    ["badge", "goddess", "cola", "console", "portrait", "mascot"]
        .into_iter()
        .for_each(|prize| _ = s.give(prize));
    assert_eq!(
        s.fields("picked", "points"),
        json!([10_000, 20_000, 30_000, 500_000, 10_000_000, 20_000_000])
    );
}

#[test]
fn goddess_is_for_four_corners_by_the_outer_lane() {
    let ring = ["#####", "#1..#", "#...#", "#...#", "###D#"];
    let mut s = Scene::campaign(&ring, "secret: goddess", "");
    assert_eq!(s.walk(Right, 32).walk(Down, 32).walk(Left, 32).frames("secret"), [64 + 23]);
    let mut s = Scene::campaign(&ring, "secret: goddess", "");
    s.walk(Right, 32).walk(Down, 16).walk(Left, 16).walk(Right, 16).walk(Down, 16).walk(Left, 32);
    assert!(s.frames("secret").is_empty());
}

#[test]
fn cola_is_for_992_frames_of_walking_from_the_exit() {
    let mut s = stage("cola");
    assert_eq!(s.walk(Right, 1100).frames("secret"), [54 + 992]);
    assert!(stage("cola").walk(Right, 900).run(1).walk(Right, 1100).frames("secret").is_empty());
}

#[test]
fn console_is_for_248_bombs_by_fuse_or_chain() {
    let mut s = stage("console");
    let id = s.bomb(4, 0, 0, 99).field().bombs().next().unwrap().id;
    s.field_mut().detonate(id, 0);
    s.run(1);
    for _ in 0..246 {
        s.bomb(4, 0, 0, 0).run(1);
    }
    assert!(s.frames("secret").is_empty());
    assert_eq!(s.bomb(4, 0, 0, 0).run(1).frames("secret").len(), 1);
}

#[test]
fn portrait_is_for_every_monster_and_no_block() {
    let mut s = Scene::campaign(&["1.D#e"], r#"monsters: {"post": 1}, secret: portrait"#, "");
    assert_eq!(s.bomb(4, 0, 1, 5).run(9).frames("secret"), [5]);
    assert!(stage("portrait").bomb(6, 0, 1, 0).run(9).frames("secret").is_empty());
}

#[test]
fn mascot_is_for_every_block_and_the_exit_three_times_with_no_kill() {
    let mut s = stage("mascot");
    assert!(s.bomb(3, 0, 1, 0).run(30).bomb(3, 0, 1, 0).run(30).frames("secret").is_empty());
    assert_eq!(s.bomb(3, 0, 1, 0).run(30).frames("secret"), [90]);
}
