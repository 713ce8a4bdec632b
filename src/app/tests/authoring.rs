use std::fs;

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{EditorPage, QUIET, Rig, Screen, folder};
use crate::{app::Draft, grid::Cell};

const COMMENTED: &str = r#"// Mine.
(
    time: 45, /* short */
    map: [
        "1....", // top
        ".....",
        "....2", // bottom
    ],
    items: {"skull": 0},
)
"#;

fn width(rig: &Rig) -> i32 {
    rig.game().field().tiles().width()
}

#[test]
fn saving_the_file_restarts_on_it_and_a_broken_save_shows_its_error_while_play_goes_on() {
    let home = folder();
    let (mut rig, path) = (Rig::title(home.path()), home.path().join("level.ron"));
    let steps = rig.play(home.path(), QUIET).frames(60).game().steps();
    fs::write(&path, "(\n map: [\"1.Q2\"])").unwrap();
    assert!(
        rig.frames(60).shows("level.ron 2:11: map[0]: 'Q'") && rig.game().steps() >= steps + 59
    );
    // Many editors save by renaming a new file over the old.
    fs::write(home.path().join("new"), r#"(map: ["1#2"])"#).unwrap();
    fs::rename(home.path().join("new"), &path).unwrap();
    assert!(width(rig.frames(60)) == 3 && !rig.shows("'Q'"));
}

#[test]
fn the_users_folders_are_listed_and_a_broken_file_hides_no_other() {
    let home = folder();
    for (name, text) in [
        ("arenas/a.ron", "(map:"),
        ("arenas/deep/er/b.RON", r#"(name: "Deep", map: ["1#2"])"#),
        ("campaigns/c.ron", r#"(name: "Saga", stages: [()])"#),
    ] {
        fs::create_dir_all(home.path().join(name).parent().unwrap()).unwrap();
        fs::write(home.path().join(name), text).unwrap();
    }
    let mut rig = Rig::title(home.path());
    rig.choose("Battle").find("Arena", |rig| rig.tap(KeyCode::ArrowDown)).tap(KeyCode::ArrowLeft);
    assert!(
        rig.shows("Random")
            && rig.tap(KeyCode::ArrowLeft).shows("Deep")
            && rig.tap(KeyCode::ArrowLeft).shows("not valid RON")
    );
    assert_eq!(rig.choose("Start").screen(), Screen::Lobby);
    assert!(
        rig.tap(KeyCode::Escape)
            .choose("Campaign")
            .find("Campaign", |rig| rig.tap(KeyCode::ArrowDown))
            .tap(KeyCode::ArrowLeft)
            .shows("Saga")
    );
}

#[test]
fn the_editor_paints_mirrors_undoes_and_saves_without_touching_the_rest() {
    let home = folder();
    let path = home.path().join("mine.ron");
    fs::write(&path, COMMENTED).unwrap();
    let mut rig = Rig::editing(home.path(), "mine.ron");
    rig.tap(KeyCode::KeyR)
        .key(KeyCode::Space, true)
        .frames(2)
        .tap(KeyCode::ArrowUp)
        .key(KeyCode::Space, false)
        .frames(2);
    assert_eq!(rig.rows(), ["1#.#.", ".#.#.", "....2"]);
    rig.control("z");
    assert_eq!(rig.rows(), ["1....", ".....", "....2"], "a stroke is one step");
    rig.control("y");
    assert!(
        rig.tap(KeyCode::ArrowDown)
            .tap(KeyCode::ArrowDown)
            .tap(KeyCode::Space)
            .shows("no other start can reach")
    );
    rig.control("z");
    fs::write(&path, COMMENTED.replace("45", "50")).unwrap();
    rig.control("s");
    let expected =
        COMMENTED.replace("45", "50").replace("1....", "1#.#.").replace(".....", ".#.#.");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn closing_the_window_asks_about_unsaved_work() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let window = rig.window;
    rig.choose("Arena editor")
        .choose("New arena")
        .tap(KeyCode::ArrowRight)
        .tap(KeyCode::Space)
        .tap(KeyCode::KeyT);
    assert_eq!(rig.send(WindowCloseRequested { window }).frames(3).screen(), EditorPage::Unsaved);
    assert!(rig.app.should_exit().is_none());
    rig.choose("Save and leave");
    assert!(
        fs::read_to_string(home.path().join("arenas/new-arena.ron")).unwrap().contains("\"#1#??")
    );
}

#[test]
fn resizing_keeps_the_corners_and_the_comments() {
    let home = folder();
    let mut draft = Draft::from_text(None, COMMENTED).unwrap();
    draft.rename("../No/Path".into(), false);
    draft.resize(7, 5);
    assert_eq!(draft.marks().rows(), ["1......", ".......", ".......", ".......", "......2"]);
    draft.paint(&[(Cell::new(1, 0), '1')], false);
    let path = draft.save(Some(home.path())).unwrap().to_owned();
    draft.resize(3, 3);
    draft.save(Some(home.path())).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        path.ends_with("arenas/no-path.ron")
            && ["// Mine.", "// top", "// bottom", "/* short */"]
                .iter()
                .all(|kept| text.contains(kept))
    );
    assert_eq!(
        crate::level::Level::load(path).unwrap().config.battle().unwrap().map,
        [".1.", "...", "..2"]
    );

    let mut classic = Draft::open(None).unwrap();
    classic.resize(17, 11);
    assert_eq!(
        classic.marks().rows(),
        crate::grid::classic_rows(17, 11, true, &crate::grid::Starts::Corners(4))
    );
}
