//! Towers as files.

use super::{player, run};
use crate::{
    cli::{Home, Ran},
    levels::shipped,
    replays::fixture,
};

#[test]
fn check_reads_the_shipped_towers_the_docs_one_and_version_1() {
    let page = include_str!("../../../docs/tower.md");
    let example = page.split("```ron\n").nth(1).unwrap().split("```").next().unwrap();
    let home = Home::with(&[("docs.ron", example)]);
    let ran = Ran::of(
        home.command("check --show docs.ron")
            .args(shipped("towers"))
            .arg(fixture("tower/tower-v1.ron")),
    );
    assert_eq!((ran.code, ran.out.matches("9 floors").count()), (0, 2), "{}", ran.err);
    assert!(
        ran.out.ends_with(
            "tower \"Every field\", 1 floor\n\nfloor 1\n+----+\n|@sSa|\n|wC >|\n+----+\n"
        ),
        "{}",
        ran.out
    );
}

#[test]
fn check_places_every_mistake_in_a_tower() {
    let text = r#"(floors: [
        (size: (3, 1), stairs: (3, 0), abilities: ["walk!", "atack!"], tipp: "",
         units: [(kind: warrior, at: (0, 0)), (kind: slugde, at: (0, 0), explodes_in: 0)]),
        (size: (2, 1), stairs: (1, 0), units: []),
        (size: (0, 9999), stairs: (1, 0), units: []),
    ])"#;
    let ran = Home::with(&[("bad.ron", text)]).run("check bad.ron");
    let causes = [
        "(3, 0) is outside",
        "`attack!`",
        "`tip`",
        "`sludge`",
        "another unit",
        "must be from 1",
        "one warrior, not 0",
        "sides are 1 to 40",
        "bad.ron:2:24",
    ];
    assert!(ran.code == 1 && causes.iter().all(|cause| ran.err.contains(cause)), "{}", ran.err);
    let missing = run(&player(""), "--level 10");
    assert!(missing.code == 2 && missing.err.contains("floors 1 to 9"), "{}", missing.err);
}
