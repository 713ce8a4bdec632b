use std::fs;

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{EditorPage, QUIET, Rig, Screen, folder};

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
    rig.control("m")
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
    rig.choose("Level editor")
        .choose("New arena")
        .tap(KeyCode::ArrowRight)
        .tap(KeyCode::Space)
        .tap(KeyCode::F5);
    assert_eq!(rig.send(WindowCloseRequested { window }).frames(3).screen(), EditorPage::Unsaved);
    assert!(rig.app.should_exit().is_none());
    rig.choose("Save and leave");
    assert!(
        fs::read_to_string(home.path().join("arenas/new-arena.ron")).unwrap().contains("\"#1#??")
    );
}

#[test]
fn save_as_makes_a_new_file_beside_the_old_whatever_the_name_holds() {
    let home = folder();
    fs::write(home.path().join("no-path.ron"), COMMENTED).unwrap();
    let mut rig = Rig::editing(home.path(), "no-path.ron");
    rig.tap(KeyCode::Escape).choose("Save as").write("../No/Path").tap(KeyCode::Enter);
    let read = |name| fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(read("no-path.ron"), COMMENTED);
    let named = "/* short */\n    name: \"../No/Path\",";
    assert_eq!(read("no-path-2.ron"), COMMENTED.replace("/* short */", named));
}
