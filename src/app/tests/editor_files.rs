//! The editor beside a text editor, and what it opens.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{EditorPage, Rig, Screen, folder};
use crate::{app::Draft, level};

const ARENA: &str = r#"(map: ["1...", "....", "...2"])"#;

/// The editor paints a block on the second row, and then a text editor saves `text`.
fn both_change(home: &Path, text: &str) -> Rig {
    fs::write(home.join("mine.ron"), ARENA).unwrap();
    let mut rig = Rig::editing(home, "mine.ron");
    rig.tap(KeyCode::Space);
    fs::write(home.join("mine.ron"), text).unwrap();
    rig
}

fn read(home: &Path, name: &str) -> String {
    fs::read_to_string(home.join(name)).unwrap().trim_end().into()
}

#[test]
fn with_no_changes_of_its_own_the_editor_follows_the_file() {
    let home = folder();
    let path = home.path().join("mine.ron");
    fs::write(&path, ARENA).unwrap();
    let mut rig = Rig::editing(home.path(), "mine.ron");
    fs::write(&path, "(map: [").unwrap();
    assert!(rig.frames(40).shows("no longer loads") && rig.rows().len() == 3);
    fs::write(&path, r#"(map: ["1%2"])"#).unwrap();
    assert_eq!(rig.frames(40).rows(), ["1%2"]);
    // A save that comes before the editor has noticed.
    fs::write(&path, r#"(map: ["1%%2"])"#).unwrap();
    assert_eq!(rig.control("s").rows(), ["1%%2"]);
    assert_eq!(read(home.path(), "mine.ron"), r#"(map: ["1%%2"])"#);
}

#[test]
fn changes_in_different_places_are_asked_about_and_combined() {
    let home = folder();
    let theirs = r#"(name: "Both", map: ["1..%", "....", "...2"])"#;
    let mut rig = both_change(home.path(), theirs);
    assert_eq!(rig.frames(40).screen(), EditorPage::Conflict);
    assert_eq!(rig.tap(KeyCode::Escape).frames(40).screen(), Screen::Editor);
    assert_eq!(rig.control("s").screen(), EditorPage::Conflict, "putting it off settles nothing");
    assert_eq!(read(home.path(), "mine.ron"), theirs);
    rig.tap(KeyCode::Space);
    assert_eq!(read(home.path(), "mine.ron"), theirs.replace("....", ".#.."));
}

#[test]
fn of_changes_that_clash_either_or_both_can_be_kept() {
    let theirs = r#"(time: 9, map: ["1...", ".%%.", "...2"])"#;
    let answered = |home: &Path, answer| {
        let mut rig = both_change(home, theirs);
        assert!(rig.control("s").focus_is_on("Save mine as a copy") && !rig.shows("Combine"));
        rig.choose(answer);
        rig
    };
    let home = folder();
    answered(home.path(), "Use mine");
    assert_eq!(read(home.path(), "mine.ron"), theirs.replace(".%%.", ".#.."));

    let mut rig = answered(home.path(), "Use the file's");
    assert_eq!(rig.rows()[1], ".%%.");
    assert_eq!(rig.control("z").rows()[1], ".#..");
    assert_eq!(read(home.path(), "mine.ron"), theirs);

    answered(home.path(), "Save mine as a copy");
    assert_eq!(read(home.path(), "mine.ron"), theirs);
    assert!(read(home.path(), "arenas/mine-copy.ron").contains(".#.."));
}

#[test]
fn a_file_of_another_kind_is_not_saved_over_and_opens_only_if_it_is_a_level() {
    for other in ["puts 'a bot'", "(stages: [()])", "(floors: [])", "(version: 1, data: {})"] {
        let home = folder();
        let mut rig = both_change(home.path(), other);
        assert_eq!(rig.control("s").screen(), EditorPage::SaveFailed, "{other}");
        rig.tap(KeyCode::Space);
        assert_eq!(read(home.path(), "mine.ron"), other);
        assert!(read(home.path(), "arenas/mine-copy.ron").contains(".#.."));
        let opens = Draft::open(Some(home.path().join("mine.ron"))).is_ok();
        assert_eq!(opens, other.contains("stages"), "{other}");
    }
}

#[test]
fn a_new_arena_does_not_replace_one_that_took_its_name_meanwhile() {
    let home = folder();
    let mut rig = Rig::editing(home.path(), "new.ron");
    assert!(rig.tap(KeyCode::Space).shows("A new arena"));
    fs::write(home.path().join("new.ron"), ARENA).unwrap();
    assert_eq!(rig.control("s").screen(), EditorPage::Conflict);
    assert_eq!(read(home.path(), "new.ron"), ARENA);
}

#[test]
fn a_name_opens_a_copy_of_a_shipped_arena_or_the_users_own() {
    let home = folder();
    let find = |name: &str| Draft::find(Path::new(name), Some(home.path()));
    for name in level::shipped_arenas() {
        let (copy, shipped) = (find(name).unwrap(), level::arena(name).unwrap());
        assert_eq!(copy.level().as_ref().unwrap().config, shipped.config, "{name}");
        assert!(copy.path().is_none() && !copy.is_unsaved());
    }
    let mut duel = find("Duel").unwrap();
    assert_eq!(duel.name(), "My Duel");
    let saved = home.path().join("arenas/my-duel.ron");
    assert_eq!(duel.save(Some(home.path())), Ok(&*saved));
    assert_eq!(find("my_duel").unwrap().path(), Some(&*saved));
    assert_eq!(find("brand-new").unwrap().path(), Some(Path::new("brand-new")));
    assert_eq!(find("nes").unwrap().config(), &level::campaign());
}
