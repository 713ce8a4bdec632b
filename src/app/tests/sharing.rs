//! Two games open on the same files.

use std::fs;

use bevy::prelude::*;

use super::{Rig, folder, runs::WALK};
use crate::{
    app::{
        input::Action,
        saved::{Save, Saves, Score, Scores, Settings},
    },
    sim::config::{Difficulty, DifficultyLevel, Progress},
};

impl Rig {
    /// Changes a resource, and runs the one frame that saves it.
    fn change<R>(&mut self, change: impl FnOnce(&mut R))
    where
        R: Resource<Mutability = bevy::ecs::component::Mutable>,
    {
        change(&mut self.app.world_mut().resource_mut());
        self.frames(1);
    }
}

#[test]
fn each_game_keeps_the_others_saves_and_scores_and_shows_them() {
    let (home, elsewhere) = (folder(), folder());
    let (mut one, mut other) = (Rig::title(home.path()), Rig::title(home.path()));
    one.play(home.path(), WALK);
    other.play(elsewhere.path(), WALK);
    one.reach_the_exit();
    other.reach_the_exit().reach_the_exit();
    for rig in [one.frames(40), other.frames(40), &mut Rig::title(home.path())] {
        let mut saves = rig.saves();
        saves.sort();
        assert_eq!((saves, rig.scores()), (vec![(2, 1000), (3, 2000)], vec![2000, 1000]));
    }
}

#[test]
fn of_two_saves_made_at_once_the_better_stands_and_equal_scores_both_count() {
    for stages in [[7, 3], [3, 7]] {
        let home = folder();
        let mut games = [Rig::title(home.path()), Rig::title(home.path())];
        for (rig, stage) in games.iter_mut().zip(stages) {
            let progress = Progress { stage, ..default() };
            let difficulty = Difficulty::Level(DifficultyLevel::Easy);
            let save = Save { reached: stage, progress, lives: 1, difficulty };
            let score = Score {
                points: 5,
                stage: 1,
                campaign: "c".into(),
                difficulty: "d".into(),
                name: default(),
            };
            rig.app.world_mut().resource_mut::<Scores>().add(score);
            rig.change(|saves: &mut Saves| _ = saves.0.insert("nes".into(), save));
        }
        let rig = Rig::title(home.path());
        assert_eq!((rig.saves(), rig.scores()), (vec![(7, 0)], vec![5, 5]));
    }
}

#[test]
fn settings_are_merged_one_by_one_and_no_key_is_bound_twice() {
    let home = folder();
    Rig::title(home.path())
        .change(|settings: &mut Settings| _ = settings.battle.items.insert("kick".into(), 1));
    let (mut one, mut other) = (Rig::title(home.path()), Rig::title(home.path()));
    one.change(|settings: &mut Settings| {
        (settings.music, settings.effects, settings.battle.wins) = (1, 1, Some(7));
        settings.battle.items.insert("skull".into(), 0);
        settings.bindings.bind_key(0, Action::Bomb as usize, KeyCode::KeyM);
        settings.bindings.bind_key(0, Action::Use as usize, KeyCode::KeyX);
    });
    other.change(|settings: &mut Settings| {
        (settings.effects, settings.battle.time) = (2, Some(60));
        settings.battle.items.clear();
        settings.bindings.bind_key(1, Action::Use as usize, KeyCode::KeyX);
    });
    one.change(|settings: &mut Settings| settings.shake = false);

    let mut expected = Settings { music: 1, effects: 2, shake: false, ..default() };
    (expected.battle.wins, expected.battle.time) = (Some(7), Some(60));
    expected.battle.items.insert("skull".into(), 0);
    let keys = &mut expected.bindings.keys;
    (keys[0][4], keys[0][5], keys[1][5]) = (KeyCode::KeyM, KeyCode::ShiftRight, KeyCode::KeyX);
    assert_eq!(*Rig::title(home.path()).get::<Settings>(), expected);
}

#[test]
fn a_file_that_is_damaged_while_the_game_is_open_is_kept_aside() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.change(|settings: &mut Settings| settings.music = 1);
    fs::write(home.path().join("settings.ron"), "(version: 9)").unwrap();
    rig.change(|settings: &mut Settings| settings.effects = 2);
    assert!(rig.frames(1).shows("settings.ron could not be read"));
    let kept = fs::read_to_string(home.path().join("settings.ron.unreadable-1")).unwrap();
    let settings = Rig::title(home.path()).get::<Settings>().clone();
    assert_eq!((kept.as_str(), settings.music, settings.effects), ("(version: 9)", 1, 2));
}

#[test]
fn a_write_that_failed_is_made_up_for_at_the_end() {
    let parent = folder();
    let home = parent.path().join("home");
    fs::write(&home, "a file where the folder should be").unwrap();
    let mut rig = Rig::title(&home);
    rig.change(|settings: &mut Settings| settings.music = 1);
    fs::remove_file(&home).unwrap();
    rig.send(AppExit::Success).frames(1);
    assert_eq!(Rig::title(&home).get::<Settings>().music, 1);
}
