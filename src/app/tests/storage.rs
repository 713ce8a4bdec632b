use std::{fs, path::Path};

use bevy::prelude::*;

use super::{QUIET, Rig, Screen, folder};
use crate::{
    app::saved::{Players, Record, Records, Saves, Scores, Settings},
    sim::config::{Difficulty, DifficultyLevel},
};

/// The exit lies open at the end of the corridor, beyond the power-up.
const STROLL: &str = r#"(map: ["1xx"], stages: [(power_up: "bomb"), (), ()], lives: 1, extra_life_per_stage: false, intro_seconds: 0)"#;

#[test]
fn version_1_files_open_whole() {
    let home = folder();
    for name in ["settings", "saves", "scores", "players", "records"] {
        fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}-v1.ron")),
            home.path().join(format!("{name}.ron")),
        )
        .unwrap();
    }
    let rig = Rig::title(home.path());
    let (settings, save) = (rig.get::<Settings>(), &rig.get::<Saves>().0["nes"]);
    assert_eq!(
        (settings.music, settings.speed, settings.bindings.keys[0][4]),
        (3, 75, KeyCode::Tab)
    );
    assert_eq!(
        (
            settings.battle.arena.as_str(),
            settings.battle.time,
            settings.battle.items[&"skull".into()]
        ),
        ("duel", Some(90), 0)
    );
    assert_eq!(
        (save.reached, save.progress.items.len(), save.difficulty),
        (12, 3, Difficulty::Level(DifficultyLevel::Easy))
    );
    assert_eq!(rig.get::<Scores>().0[0].points, 123_400);
    let player = &rig.get::<Players>().0["Pickle"];
    assert_eq!(
        (player.character, player.wins, player.nemesis()),
        (Some(5), 4, Some(("Mustard", 9)))
    );
    let record = Record { score: Some(1600), frames: Some(3930), bonus_score: None, secret: true };
    assert_eq!(rig.get::<Records>().of("nes", 1), record);
    assert_eq!(rig.get::<Records>().of("nes", 5).bonus_score, Some(900));
}

#[test]
fn settings_progress_and_scores_outlast_the_window() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.choose("Options").choose("Screen shake").tap(KeyCode::Escape);
    rig.play(home.path(), STROLL)
        .key(KeyCode::KeyD, true)
        .until(|rig| rig.game().stage().unwrap().cleared == 1)
        .key(KeyCode::KeyD, false);
    rig.start_playing().tap(KeyCode::Space).until(|rig| rig.screen() == Screen::Results).frames(3);
    assert!(rig.shows("GAME OVER") && rig.shows("Password"));

    let mut rig = Rig::title(home.path());
    assert!(!rig.get::<Settings>().shake && rig.get::<Scores>().0[0].points == 1000);
    let game = rig.drop_file(&home.path().join("level.ron")).choose("Continue: stage 2").game();
    assert_eq!((game.stage().unwrap().number, game.bomber(1).unwrap().loadout.bombs), (2, 2));
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside_and_the_player_is_told() {
    let home = folder();
    for (nth, text) in [(1, "(version: 1, data: (mus"), (2, "(version: 9, data: (hologram: true))")]
    {
        fs::write(home.path().join("settings.ron"), text).unwrap();
        let mut rig = Rig::title(home.path());
        assert!(rig.shows("settings.ron could not be read"));
        rig.choose("Options").choose("Vsync");
        assert_eq!(
            fs::read_to_string(home.path().join(format!("settings.ron.unreadable-{nth}"))).unwrap(),
            text
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_stops_no_game() {
    // Under a file, nothing can be created even by root.
    let home = folder();
    fs::write(home.path().join("file"), "").unwrap();
    let mut rig = Rig::title(&home.path().join("file/home"));
    assert!(rig.choose("Options").choose("Vsync").shows("could not be saved"));
    rig.tap(KeyCode::Escape).play(home.path(), QUIET).frames(600).tap(KeyCode::Escape);
    rig.choose("Quit to title").choose("Quit to title");
    assert!(rig.screen() == Screen::Title && rig.shows("replay could not be saved"));
}

#[test]
fn the_last_20_games_are_kept_and_other_replays_are_left_alone() {
    let home = folder();
    fs::create_dir(home.path().join("replays")).unwrap();
    fs::write(home.path().join("replays/mine.bgr"), "").unwrap();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), QUIET);
    // Each game is long enough to be kept, at 8 of its frames to one of the window's.
    for _ in 0..23 {
        rig.render_at(7).frames(76).render_at(60);
        rig.tap(KeyCode::Escape).choose("Restart").choose("Restart").frames(2);
    }
    assert_eq!(fs::read_dir(home.path().join("replays")).unwrap().count(), 21);
    assert!(home.path().join("replays/mine.bgr").exists());
}
