//! Menus over large folders read only the files that they show.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{Rig, Screen, folder};
use crate::app::catalog::{Catalog, Entries};

const FILES: usize = 300;

fn fill(folder: &Path, ending: &str, contents: impl Fn(usize) -> Vec<u8>) {
    fs::create_dir(folder).unwrap();
    for number in 1..=FILES {
        fs::write(folder.join(format!("{number:03}.{ending}")), contents(number)).unwrap();
    }
}

fn loaded(entries: &Entries) -> usize {
    let (_, own) = entries.shipped_and_own();
    assert_eq!(own.len(), FILES);
    own.iter().filter(|entry| entry.is_loaded()).count()
}

#[test]
fn arenas_and_campaigns_are_loaded_when_they_are_shown() {
    let home = folder();
    let arena = |number| format!(r#"(name: "Arena {number}", map: ["1#2"])"#).into();
    fill(&home.path().join("arenas"), "ron", arena);
    let campaign = |number| format!(r#"(name: "Saga {number}", stages: [()])"#).into();
    fill(&home.path().join("campaigns"), "ron", campaign);
    let mut rig = Rig::title(home.path());

    assert_eq!(loaded(&rig.choose("Battle").get::<Catalog>().arenas), 0);
    rig.find("Arena", |rig| rig.tap(KeyCode::ArrowDown))
        .tap(KeyCode::ArrowLeft)
        .tap(KeyCode::ArrowLeft);
    assert!(rig.shows("Arena 300") && loaded(&rig.get::<Catalog>().arenas) == 1);

    rig.tap(KeyCode::Escape).choose("Campaign").find("Campaign", |rig| rig.tap(KeyCode::ArrowDown));
    assert!(rig.tap(KeyCode::ArrowLeft).shows("Saga 300"));
    assert_eq!(loaded(&rig.get::<Catalog>().campaigns), 1);

    rig.tap(KeyCode::Escape).choose("Level editor").frames(2);
    assert!(rig.shows("Saga 9") && loaded(&rig.get::<Catalog>().campaigns) == 9);
    assert!(rig.write("arena 300").frames(5).focus_is_on("Arena 300"));
    rig.tap(KeyCode::Enter);
    assert_eq!(rig.rows(), ["1#2"]);
}

#[test]
fn the_oldest_of_many_replays_can_be_reached() {
    let home = folder();
    let replays = home.path().join("replays");
    fill(&replays, "bgr", |_| Vec::new());
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/battle-v1.bgr");
    fs::write(replays.join("old.bgr"), fs::read(sample).unwrap()).unwrap();
    let oldest = fs::File::options().write(true).open(replays.join("old.bgr")).unwrap();
    oldest.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut rig = Rig::title(home.path());
    assert!(rig.choose("Replays").frames(1).shows("(unreadable)"));
    rig.find("Page", |rig| rig.tap(KeyCode::ArrowUp)).tap(KeyCode::ArrowLeft);
    rig.tap(KeyCode::ArrowUp).tap(KeyCode::Space);
    assert_eq!(rig.screen(), Screen::Viewer);
}
