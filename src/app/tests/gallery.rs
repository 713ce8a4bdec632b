//! The lobby's gallery: folders, search and favourites.

use std::{fs, path::Path};

use bevy::{input::keyboard::Key, prelude::*};
use tempfile::TempDir;

use super::{LobbyPage, Rig, Screen, folder};
use crate::app::{catalog::Catalog, saved::Settings};

const MANY: usize = 450;

/// `arenas/old/set/001.ron` and on, named "Maze 1" and on, and a few arenas beside them.
fn home() -> TempDir {
    let home = folder();
    let write = |path: &str, about: &str| {
        let path = home.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"({about}, map: ["1#2"])"#)).unwrap();
    };
    for number in 1..=MANY {
        write(&format!("arenas/old/set/{number:03}.ron"), &format!(r#"name: "Maze {number}""#));
    }
    write("arenas/old/a.ron", r#"name: "Attic", author: "Wasp Works""#);
    write("arenas/z.ron", r#"name: "Wasps' Nest""#);
    write("arenas/zz-broken.ron", "name: (");
    home
}

fn gallery(home: &Path) -> Rig {
    let mut rig = Rig::title(home);
    rig.choose("Battle").choose("All arenas").frames(3);
    rig
}

/// Each letter on the key that steers left, as an A is.
fn type_in<'a>(rig: &'a mut Rig, text: &str) -> &'a mut Rig {
    for letter in text.chars() {
        let (code, key) = match letter {
            ' ' => (KeyCode::Space, Key::Space),
            '\u{8}' => (KeyCode::Backspace, Key::Backspace),
            _ => (KeyCode::KeyA, Key::Character(letter.to_string().into())),
        };
        rig.typed(code, key, true).key(code, false).frames(3);
    }
    rig
}

/// From the first card.
fn open_folder<'a>(rig: &'a mut Rig, name: &str) -> &'a mut Rig {
    rig.tap(KeyCode::ArrowUp).choose("Folder").choose(name).frames(2)
}

#[test]
fn typing_finds_names_before_authors_and_loads_only_what_it_shows() {
    let home = home();
    let mut rig = gallery(home.path());
    assert!(type_in(&mut rig, "WASP").shows("2 arenas") && rig.focus_is_on("Wasps' Nest"));
    assert!(rig.tap(KeyCode::ArrowRight).shows("Attic, by Wasp Works  (old/a)"));
    assert!(type_in(&mut rig, " old").shows("1 arena") && rig.focus_is_on("Attic"));
    assert!(type_in(&mut rig, "x").shows("No arena's name") && rig.focus_is_on("Clear"));
    assert!(type_in(&mut rig, "\u{8}").focus_is_on("Attic"));

    assert!(rig.tap(KeyCode::Escape).focus_is_on("Classic"));
    assert!(type_in(&mut rig, "zz_bro").shows("It has mistakes"));
    type_in(rig.tap(KeyCode::Escape), "449 maze").tap(KeyCode::Enter);
    assert_eq!(rig.screen(), Screen::Lobby);
    assert!(rig.get::<Settings>().battle.arena.ends_with("449.ron"));
    // No more than a page for each of the 24 letters.
    let loaded = rig.get::<Catalog>().arenas.iter().filter(|entry| entry.is_loaded()).count();
    assert!(loaded < 24 * 12, "{loaded}");
    assert!(rig.choose("All arenas").frames(2).focus_is_on("Maze 449"));
}

#[test]
fn a_folder_holds_its_subfolders_and_its_pages_go_round() {
    let home = home();
    let mut rig = gallery(home.path());
    assert!(open_folder(&mut rig, "  old").shows("451 arenas") && rig.focus_is_on("Attic"));
    assert!(rig.tap(KeyCode::PageDown).shows("2 of 38") && rig.focus_is_on("Maze 12 "));
    assert!(rig.tap(KeyCode::ArrowLeft).focus_is_on("Maze 11 "));
    assert!(rig.tap(KeyCode::PageUp).shows("38 of 38") && rig.focus_is_on("Maze 450"));
    assert!(rig.tap(KeyCode::ArrowRight).focus_is_on("Attic"));
    assert!(type_in(&mut rig, "nest").shows("Nothing in this folder matches"));
}

#[test]
fn a_pack_is_a_folder() {
    let home = folder();
    let file = home.path().join("packs/winter/arenas/pond.ron");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, r#"(name: "Pond", map: ["1#2"])"#).unwrap();
    let mut rig = Rig::title(home.path());
    // The first press joins.
    rig.drop_file(&file).tap(KeyCode::Space).choose("All arenas").frames(2);
    assert!(rig.shows("Pond  (winter/pond)"));
    assert!(open_folder(type_in(&mut rig, "pond"), "  winter").focus_is_on("Pond"));
}

#[test]
fn a_pad_searches_and_marks_favourites_which_are_kept() {
    let (home, file) = (folder(), "favourite-arenas.ron");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    fs::copy(sample.join("favourite-arenas-v1.ron"), home.path().join(file)).unwrap();
    let mut rig = gallery(home.path());
    let pad = rig.plug_in();
    rig.push(pad, GamepadButton::DPadUp).push(pad, GamepadButton::DPadRight);
    assert_eq!(rig.push(pad, GamepadButton::South).screen(), LobbyPage::SearchArenas);
    for key in ["V", "OK"] {
        rig.find(key, |rig| rig.push(pad, GamepadButton::DPadRight))
            .push(pad, GamepadButton::South);
    }
    assert!(rig.frames(3).focus_is_on("The Vault"));
    rig.push(pad, GamepadButton::North).push(pad, GamepadButton::East);
    assert!(rig.push(pad, GamepadButton::RightTrigger).shows("2 of "));

    let mut rig = gallery(home.path());
    assert!(open_folder(&mut rig, "Favourites").shows("2 arenas") && rig.focus_is_on("Duel"));
    // Its card stays, so that the slip could be undone.
    assert!(rig.tap(KeyCode::Tab).focus_is_on("Duel"));
    let kept = fs::read_to_string(home.path().join(file)).unwrap();
    assert!(kept.contains("vault") && kept.contains("gone.ron") && !kept.contains("duel"));
    assert!(rig.tap(KeyCode::Escape).choose("All arenas").frames(2).shows("1 arena"));
}
