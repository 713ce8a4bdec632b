//! What is left when the window ends with no warning.

use std::{fs, path::Path, sync::Arc};

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor},
};

use super::{EditorPage, Rig, Screen, folder, runs::WALK};
use crate::{
    app::{Draft, Launch, Setup, editor::Editor},
    level::{Level, catalog::Source},
    store::{Replay, shelf::Shelf},
};

impl Rig {
    /// All that Bevy does at Cmd+Q: there is no further frame, and the app is never dropped.
    fn quit_as_macos_does(mut self) {
        self.app.world_mut().clear_all();
        std::mem::forget(self);
    }
}

fn recorded_walk(home: &Path) -> Rig {
    let recipe = Arc::new(|level: &Level| Ok(level.config.clone()));
    let mut setup =
        Setup::new(Source::Shipped("walk"), Level::parse("walk", WALK).unwrap(), recipe);
    setup.record = Some(home.join("out.bgr"));
    Rig::new(home, Launch::Play(Box::new(setup)))
}

/// The length of each replay on the shelf, and then of the `--record`.
fn replays(home: &Path) -> Vec<u64> {
    let shelved = Shelf::under(home).list().into_iter().map(|(_, path)| path);
    let paths = shelved.chain([home.join("out.bgr")]);
    paths.map(|path| Replay::load(path).unwrap().recording.steps()).collect()
}

#[test]
fn cmd_q_leaves_the_save_the_score_and_both_replays() {
    let home = folder();
    let mut rig = recorded_walk(home.path());
    let steps = rig.reach_the_exit().take_the_power_up().game().steps();
    rig.quit_as_macos_does();
    let next = Rig::title(home.path());
    assert_eq!((next.saves(), next.scores()), (vec![(2, 1000)], vec![2000]));
    assert_eq!(replays(home.path()), [steps, steps]);
}

#[test]
fn a_retry_is_recorded_beside_the_game_before_it() {
    let home = folder();
    let mut rig = recorded_walk(home.path());
    let mut play = |frames| {
        let steps = rig.frames(frames).tap(KeyCode::Escape).game().steps();
        rig.choose("Retry stage");
        steps
    };
    // The second is too short to keep.
    let [first, _, third] = [620, 10, 640].map(&mut play);
    drop(rig);
    let steps = |name| Replay::load(home.path().join(name)).ok().map(|it| it.recording.steps());
    assert_eq!(["out.bgr", "out-2.bgr", "out-3.bgr"].map(steps), [Some(first), Some(third), None]);
}

#[test]
fn a_kill_leaves_the_game_as_it_was_at_the_last_pause() {
    let home = folder();
    let mut rig = recorded_walk(home.path());
    let steps = rig.take_the_power_up().frames(600).tap(KeyCode::Escape).game().steps();
    rig.choose("Resume").frames(10);
    std::mem::forget(rig);
    assert_eq!(Rig::title(home.path()).scores(), [1000]);
    assert_eq!(replays(home.path()), [steps, steps]);
}

#[test]
fn the_record_does_not_replace_a_file_that_came_during_the_game() {
    let home = folder();
    let mut rig = recorded_walk(home.path());
    fs::write(home.path().join("out.bgr"), "notes").unwrap();
    rig.frames(9).tap(KeyCode::Escape).choose("Quit to title").choose("Quit to title");
    assert!(rig.shows("not a replay"));
    assert_eq!(fs::read_to_string(home.path().join("out.bgr")).unwrap(), "notes");
}

#[test]
fn the_window_outlives_its_monitor() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let monitor = Monitor {
        name: None,
        physical_height: 720,
        physical_width: 1280,
        physical_position: default(),
        refresh_rate_millihertz: None,
        scale_factor: 1.0,
        video_modes: Vec::new(),
    };
    let world = rig.app.world_mut();
    let monitor = world.spawn(monitor).id();
    world.entity_mut(rig.window).insert(OnMonitor(monitor));
    rig.frames(1).app.world_mut().despawn(monitor);
    assert!(rig.frames(1).app.should_exit().is_none() && rig.count::<Window>() == 1);
}

const ARENA: &str = r#"(time: 45, map: ["1..", "...", "..2"])"#;

/// An editor on `mine.ron`, with a block painted in the middle.
fn painted(home: &Path) -> Rig {
    fs::write(home.join("mine.ron"), ARENA).unwrap();
    let mut rig = Rig::editing(home, "mine.ron");
    rig.tap(KeyCode::Space);
    rig
}

#[test]
fn an_unsaved_arena_is_offered_at_the_next_start_until_it_is_saved() {
    let home = folder();
    painted(home.path()).quit_as_macos_does();
    assert_eq!(fs::read_to_string(home.path().join("mine.ron")).unwrap(), ARENA);
    assert_eq!(Rig::title(home.path()).choose("Ask me next time").screen(), Screen::Title);

    let new_arena = Launch::Edit(Box::new(Draft::open(None).unwrap()));
    let mut rig = Rig::new(home.path(), new_arena);
    assert!(rig.shows("\"mine\" had changes"));
    assert_eq!(rig.tap(KeyCode::Space).rows(), ["1..", ".#.", "..2"]);
    rig.control("s");
    drop(rig);
    let saved = fs::read_to_string(home.path().join("mine.ron")).unwrap();
    assert_eq!(saved.trim_end(), ARENA.replace(r#""...""#, r#"".#.""#));
    assert_eq!(Rig::title(home.path()).screen(), Screen::Title);
}

#[test]
fn an_open_editors_copy_is_there_within_a_second_but_is_not_offered() {
    let home = folder();
    let mut rig = painted(home.path());
    rig.frames(61);
    assert!(fs::read_to_string(home.path().join("recovery/1.json")).unwrap().contains(".#."));
    assert_eq!(Rig::title(home.path()).screen(), Screen::Title);
    rig.tap(KeyCode::Escape).choose("Leave the editor").choose("Leave without saving");
    assert!(!home.path().join("recovery/1.json").exists());
}

#[test]
fn each_editor_leaves_its_own_copy_and_one_that_is_thrown_away_is_gone() {
    let home = folder();
    drop([painted(home.path()), painted(home.path())]);
    let mut rig = Rig::title(home.path());
    assert!(rig.choose("Throw the changes away").focus_is_on("Open it"));
    assert_eq!(rig.tap(KeyCode::Escape).screen(), Screen::Title);
    drop(rig);
    assert_eq!(Rig::title(home.path()).choose("Throw the changes away").screen(), Screen::Title);
    assert_eq!(Rig::title(home.path()).screen(), Screen::Title);
}

#[test]
fn recovered_work_does_not_undo_what_the_file_has_gained_since() {
    let home = folder();
    drop(painted(home.path()));
    fs::write(home.path().join("mine.ron"), ARENA.replace("1..", "1.%")).unwrap();
    let mut rig = Rig::title(home.path());
    rig.tap(KeyCode::Space).until(|rig| rig.screen() == EditorPage::Conflict).frames(2);
    assert_eq!(rig.choose("Combine both").rows(), ["1.%", ".#.", "..2"]);
}

#[test]
fn a_version_1_copy_opens_and_a_damaged_one_is_kept_aside() {
    let home = folder();
    let copies = home.path().join("recovery");
    fs::create_dir(&copies).unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/recovery-v1.json");
    fs::copy(sample, copies.join("1.json")).unwrap();
    fs::write(copies.join("2.json"), "{").unwrap();
    let mut rig = Rig::title(home.path());
    assert!(rig.shows("could not be read") && copies.join("2.json.unreadable-1").exists());
    assert_eq!(rig.tap(KeyCode::Space).rows(), ["1.#.2"]);
    assert_eq!(rig.get::<Editor>().draft.name(), "Hall");
}
