//! Retrying a stage, and what is asked before a game or a save is given up.

use std::{fs, path::Path, sync::Arc};

use bevy::{input::keyboard::Key, prelude::*, window::WindowCloseRequested};

use super::{Leaving, Play, QUIET, Rig, Screen, folder};
use crate::{
    app::{
        Launch, Setup,
        saved::{Saves, Scores},
    },
    level::{Level, catalog::Source},
};

/// Walking right picks up a bomb, for 1,000 points, and clears the stage.
pub(super) const WALK: &str = r#"(map: ["1xx"], lives: 3, extra_life_per_stage: false, intro_seconds: 0,
    stages: [(power_up: "bomb"), (power_up: "bomb"), (power_up: "bomb"), (power_up: "bomb"), ()])"#;

impl Rig {
    /// Walks to the exit, and stops as the stage is cleared.
    pub(super) fn reach_the_exit(&mut self) -> &mut Self {
        let cleared = self.start_playing().game().stage().unwrap().cleared;
        self.key(KeyCode::KeyD, true)
            .until(|rig| rig.game().stage().unwrap().cleared > cleared)
            .key(KeyCode::KeyD, false)
            .frames(3)
    }

    /// Walks as far as the power-up.
    pub(super) fn take_the_power_up(&mut self) -> &mut Self {
        let score = self.start_playing().standing().1;
        self.key(KeyCode::KeyD, true)
            .until(|rig| rig.standing().1 > score)
            .key(KeyCode::KeyD, false)
            .frames(2)
    }

    /// The stage and the score.
    fn standing(&self) -> (u32, u64) {
        let progress = self.game().progress().unwrap();
        (progress.stage, progress.score)
    }

    /// Each save's stage and score.
    pub(super) fn saves(&self) -> Vec<(u32, u64)> {
        let saves = self.get::<Saves>().0.values();
        saves.map(|save| (save.progress.stage, save.progress.score)).collect()
    }

    pub(super) fn scores(&self) -> Vec<u64> {
        self.get::<Scores>().0.iter().map(|score| score.points).collect()
    }

    fn close_the_window(&mut self) -> &mut Self {
        self.send(WindowCloseRequested { window: self.window }).frames(1)
    }
}

/// A game on stage 3, with 2,000 points, which is also its save.
fn on_stage_3(home: &Path) -> Rig {
    let mut rig = Rig::title(home);
    rig.play(home, WALK).reach_the_exit().reach_the_exit().start_playing();
    assert_eq!((rig.standing(), rig.saves()), ((3, 2000), vec![(3, 2000)]));
    rig
}

#[test]
fn retrying_a_stage_keeps_the_run_and_lists_it_once() {
    let home = folder();
    let mut rig = on_stage_3(home.path());
    assert_eq!(rig.take_the_power_up().standing(), (3, 3000));
    rig.tap(KeyCode::Escape).choose("Retry stage").start_playing();
    let (bombs, lives) =
        (rig.game().bomber(1).unwrap().loadout.bombs, rig.game().stage().unwrap().lives);
    assert_eq!((rig.standing(), bombs, lives), ((3, 2000), 3, 3));
    rig.reach_the_exit().reach_the_exit();
    assert_eq!((rig.saves(), rig.scores()), (vec![(5, 4000)], vec![4000]));
}

#[test]
fn a_stage_is_saved_as_soon_as_it_is_cleared() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), WALK).reach_the_exit().tap(KeyCode::Escape);
    assert!(rig.standing().0 == 1 && rig.shows("Restart") && !rig.shows("Retry stage"));
    assert_eq!(Rig::title(home.path()).saves(), [(2, 1000)]);
}

#[test]
fn leaving_or_restarting_asks_first_and_the_answer_in_focus_plays_on() {
    for level in [WALK, QUIET] {
        let home = folder();
        let mut rig = Rig::title(home.path());
        rig.play(home.path(), level).frames(100);
        for (row, leaving) in [("Restart", Leaving::Restart), ("Quit to title", Leaving::ToTitle)] {
            assert_eq!(rig.tap(KeyCode::Escape).choose(row).screen(), Play::Abandon(leaving));
            assert_eq!(rig.tap(KeyCode::Space).screen(), Screen::Playing);
        }
        assert_eq!(rig.close_the_window().frames(2).screen(), Play::Abandon(Leaving::Quit));
        assert_eq!(rig.tap(KeyCode::Escape).screen(), Play::Paused);
        assert!(rig.game().steps() > 100);
        assert!(rig.choose("Restart").choose("Restart").game().steps() < 10);
        assert!(rig.close_the_window().app.should_exit().is_none());
        assert!(rig.frames(2).close_the_window().app.should_exit().is_some());
    }
}

#[test]
fn every_way_into_a_lesser_run_asks_about_the_save() {
    let home = folder();
    let path = home.path().join("level.ron");
    let asks = |rig: &mut Rig, way: &str| {
        assert_eq!(
            (rig.frames(3).screen(), rig.game().steps()),
            (Play::BetterSave.into(), 0),
            "{way}"
        );
        assert!(rig.shows("Saved: stage 3, 2000 points") && rig.focus_is_on("Play, and keep"));
        assert_eq!(rig.tap(KeyCode::Escape).screen(), Screen::Campaign);
    };
    let mut rig = on_stage_3(home.path());
    asks(rig.tap(KeyCode::Escape).choose("Restart").choose("Restart on stage 1"), "restart");
    asks(rig.choose("New game"), "new game");
    asks(rig.choose("First stage").choose("First stage").choose("New game on stage 3"), "stage");
    rig.choose("Enter a password");
    let password = crate::game::Game::new(crate::level::campaign()).unwrap().password().unwrap();
    rig.typed(KeyCode::KeyQ, Key::Character(password.to_string().into()), true);
    asks(rig.key(KeyCode::KeyQ, false).frames(2).tap(KeyCode::Enter), "password");
    assert_eq!(rig.choose("Continue").start_playing().standing(), (3, 2000));

    // As `campaign --stage 4` starts it: further on, but with fewer points.
    let recipe = Arc::new(|level: &Level| Ok(level.config.clone()));
    let setup = Setup::new(Source::File(path.clone()), Level::load(&path).unwrap(), recipe)
        .amended(|config| config.campaign_mut().unwrap().progress.stage = 4);
    asks(&mut Rig::new(home.path(), Launch::Play(Box::new(setup))), "command line");
}

#[test]
fn a_save_that_is_kept_stands_until_it_is_passed_and_one_that_is_given_up_goes() {
    let home = folder();
    let mut rig = on_stage_3(home.path());
    let restart = |rig: &mut Rig, answer| {
        rig.start_playing().tap(KeyCode::Escape).choose("Restart").choose("Restart on stage 1");
        rig.frames(2).choose(answer);
    };
    restart(&mut rig, "Play, and keep");
    assert_eq!(rig.reach_the_exit().saves(), [(3, 2000)]);
    rig.start_playing().tap(KeyCode::Escape).choose("Retry stage");
    assert_eq!(rig.reach_the_exit().reach_the_exit().saves(), [(4, 3000)]);
    restart(&mut rig, "Play, and replace");
    assert_eq!(rig.saves(), [(4, 3000)], "not before a stage is cleared");
    assert_eq!(rig.reach_the_exit().saves(), [(2, 1000)]);
    assert_eq!(rig.get::<Saves>().0.values().next().unwrap().reached, 4);
}

#[test]
fn a_better_save_from_another_window_is_asked_about_in_mid_run() {
    let home = folder();
    let mut slow = Rig::title(home.path());
    slow.play(home.path(), WALK);
    drop(on_stage_3(home.path()));
    assert_eq!(slow.frames(40).reach_the_exit().screen(), Play::BetterSave);
    slow.tap(KeyCode::Escape).start_playing();
    assert_eq!(Rig::title(home.path()).saves(), [(3, 2000)]);
}

#[test]
fn a_reload_keeps_a_run_and_a_dropped_file_does_not_end_it() {
    let home = folder();
    let mut rig = on_stage_3(home.path());
    fs::write(home.path().join("level.ron"), WALK.replace("1xx", "1xxxx")).unwrap();
    rig.until(|rig| rig.game().field().tiles().width() == 5);
    fs::write(home.path().join("other.ron"), QUIET).unwrap();
    rig.drop_file(&home.path().join("other.ron"));
    assert_eq!((rig.screen(), rig.standing()), (Screen::Playing.into(), (3, 2000)));
}

#[test]
fn a_reload_asks_before_it_wipes_out_rounds_that_are_won() {
    // The first pressure block lands on the second start.
    let arena =
        r#"(map: ["2#1........."], wins: 9, time: 9, sudden_death: (at: 9, interval: 0.4))"#;
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), arena).until(|rig| rig.game().rounds() == [Some(1)]);
    fs::write(home.path().join("level.ron"), r#"(map: ["1#2"])"#).unwrap();
    rig.until(|rig| rig.shows("THE ARENA HAS CHANGED")).tap(KeyCode::Space).frames(40);
    // The kill is being shown again meanwhile.
    rig.tap(KeyCode::KeyE);
    assert_eq!((rig.screen(), rig.game().rounds()), (Screen::Playing.into(), &[Some(1)][..]));
    rig.tap(KeyCode::Escape).choose("Restart").choose("Restart");
    assert_eq!(rig.game().field().tiles().width(), 3);
}
