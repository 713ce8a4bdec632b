//! Stories, tallies, records, the map, the ending, and bosses on show.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{
    Play, Rig, Screen, folder,
    sound::{Ears, track},
};
use crate::{
    app::{
        assets::Picture,
        catalog,
        hud::HealthBars,
        saved::{Record, Records},
        session::Session,
    },
    level::{Theme, catalog::Source},
    sim::Phase,
};

/// Walking right picks up a bomb, for 1,000 points, and clears the stage.
const TALE: &str = r#"(name: "Tale", map: ["1xx"], loop: false, intro_seconds: 0.1, bonus_time: 1,
    bonus_population: 0, opening: "Once upon a fuse.", ending: "And so to bed.", stages: [
        (world: "Hills", theme: "frost", label: "Up", story: "Walk east.", power_up: "bomb"),
        (secret: badge, bonus: "ballom", music: "harbour"),
        (world: "Sea", theme: "harbour", secret: console),
    ])"#;

/// It shoots down the corridor.
const BOSS: &str = r#"(intro_seconds: 0,
    monster_kinds: [(id: "ogre", name: "Old Ogre", sprite: "boar", score: 0, speed: 1, boss: true,
        hit_points: 3, size: 2, rest: 1, moves: [(attack: shoot, warning: 2)])],
    stages: [(needs_exit: false, monsters: {"ogre": 1}, map: ["1.........e"])])"#;

fn open(home: &Path, text: &str) -> Rig {
    let mut rig = Rig::title(home);
    fs::write(home.join("level.ron"), text).unwrap();
    rig.drop_file(&home.join("level.ron"));
    rig
}

fn record(rig: &Rig, home: &Path, stage: u32) -> Record {
    rig.get::<Records>().of(&catalog::key(&Source::File(home.join("level.ron"))), stage)
}

impl Rig {
    /// Waits for a page with `words` on it, and then turns it.
    fn read(&mut self, words: &str) -> &mut Self {
        self.until(|rig| rig.shows(words)).frames(31).tap(KeyCode::Space)
    }

    fn has_picture(&mut self, test: fn(&Picture) -> bool) -> bool {
        self.app.world_mut().query::<&Picture>().iter(self.app.world()).any(test)
    }
}

#[test]
fn a_story_waits_for_its_reader_and_is_not_told_again_after_a_death_or_a_retry() {
    let home = folder();
    let mut rig = open(home.path(), TALE);
    rig.choose("New game").tap(KeyCode::Space);
    assert!(rig.shows("Once upon a fuse."), "a second press of the same button skips nothing");
    assert!(rig.frames(900).shows("Once upon a fuse.") && rig.game().phase() == Phase::Intro);
    assert!(rig.tap(KeyCode::Escape).choose("Resume").shows("Once upon a fuse."));
    rig.read("Once upon a fuse.");
    assert!(rig.shows("Stage 1: Up") && rig.shows("Hills"));
    rig.read("Walk east.").start_playing();
    assert_eq!(rig.game().field().bombs().count(), 0);
    rig.tap(KeyCode::Space).until(|rig| rig.game().phase() == Phase::Dying).start_playing();
    rig.tap(KeyCode::Escape).choose("Retry stage").start_playing();
}

#[test]
fn a_run_has_tallies_an_ending_and_credits_and_leaves_records() {
    let home = folder();
    let mut rig = open(home.path(), TALE);
    let _ears = Ears::on(&rig);
    rig.choose("New game").read("Once upon").read("Walk east.").reach_the_exit();
    rig.until(|rig| rig.shows("STAGE 1 CLEAR!"));
    assert!(rig.shows("Items") && rig.shows("1000") && !rig.shows("New best"));
    rig.read("STAGE 1 CLEAR!").start_playing().frames(2);
    assert_eq!((rig.get::<Session>().theme(), track(&mut rig)), (Theme::Frost, "harbour"));
    rig.reach_the_exit().until(|rig| rig.shows("STAGE 2 CLEAR!"));
    assert!(rig.shows("Secret found: Badge"));
    rig.read("STAGE 2 CLEAR!").read("BONUS STAGE OVER").reach_the_exit();
    assert_eq!(rig.get::<Session>().theme(), Theme::Harbour);
    rig.read("Hint: let 248 bombs").read("And so to bed.").read("Thank you for playing");
    assert!(rig.frames(3).screen() == Screen::Results && rig.shows("ALL CLEAR!"));

    let mut rig = open(home.path(), TALE);
    let [first, second, third] = [1, 2, 3].map(|stage| record(&rig, home.path(), stage));
    assert_eq!((first.score, first.secret, first.bonus_score), (Some(1000), false, None));
    assert_eq!((second.secret, second.bonus_score, third.secret), (true, Some(0), false));
    rig.choose("Map and records");
    assert!(
        rig.shows("Cleared 3 of 3") && rig.shows("Secrets 1 of 2") && rig.shows("Hint: let 248")
    );
    assert!(rig.tap(KeyCode::ArrowUp).shows("Stage 1: Up") && rig.shows("Best score 1000"));
    assert!(rig.tap(KeyCode::ArrowRight).shows("Secret found: Badge"));
    rig.tap(KeyCode::Space).choose("Play, and keep");
    assert_eq!(rig.start_playing().game().stage().unwrap().number, 2);
}

#[test]
fn only_a_quicker_time_replaces_the_best() {
    let home = folder();
    let mut times = Vec::new();
    for (wait, remark) in [(120, "Time"), (0, "New best! It was 0:02"), (60, "Best 0:00")] {
        let mut rig = open(home.path(), r#"(map: ["1x"], intro_seconds: 0, stages: [()])"#);
        rig.choose("New game").start_playing().frames(wait).reach_the_exit();
        assert!(rig.until(|rig| rig.shows("STAGE 1 CLEAR!")).shows(remark), "{remark}");
        times.push(record(&rig, home.path(), 1).frames.unwrap());
    }
    assert_eq!([times[0] - 120, times[2]], [times[1]; 2]);
}

#[test]
fn the_map_shows_a_released_save_and_begins_no_stage_beyond_it() {
    let home = folder();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/saves-v1.ron");
    fs::copy(fixture, home.path().join("saves.ron")).unwrap();
    let mut rig = Rig::title(home.path());
    rig.choose("Campaign").choose("Map and records");
    assert!(rig.shows("Cleared 11 of 50") && rig.shows("Stage 12") && rig.shows("World 3"));
    assert!(rig.tap(KeyCode::ArrowDown).shows("Stage 17") && rig.shows("Not reached yet"));
    assert_eq!(rig.tap(KeyCode::Space).screen(), Screen::Map);
    rig.tap(KeyCode::Escape).choose("Continue").start_playing();
    rig.tap(KeyCode::Escape).choose("Map and records").tap(KeyCode::Space);
    assert_eq!(
        rig.tap(KeyCode::Escape).screen(),
        Play::Paused,
        "a run is not given up from its map"
    );
}

#[test]
fn a_boss_has_a_bar_its_music_and_a_warning_before_its_shot() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let _ears = Ears::on(&rig);
    rig.play(home.path(), BOSS).frames(2);
    let mut bars = rig.app.world_mut().query::<&HealthBars>();
    let bar = &bars.single(rig.app.world()).unwrap().0[0];
    assert_eq!((bar.name.as_str(), bar.left, bar.full), ("Old Ogre", 3, 3));
    assert_eq!(track(&mut rig), "boss");
    assert!(!rig.has_picture(|it| *it == Picture::Hazard));
    rig.until(|rig| !rig.game().menaces().is_empty()).frames(2);
    assert!(rig.has_picture(|it| *it == Picture::Hazard));
    assert!(!rig.has_picture(|it| matches!(it, Picture::Shot(_))));
    rig.until(|rig| !rig.game().shots().is_empty()).frames(2);
    assert!(rig.has_picture(|it| matches!(it, Picture::Shot(_))));
}

#[test]
fn the_rival_has_a_bar_and_no_card() {
    let home = folder();
    let text = r#"(rival: (name: "Sly"), intro_seconds: 0,
        stages: [(rival: (hearts: 2), needs_exit: false, map: ["1..........", "..........."])])"#;
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), text).frames(2);
    let mut bars = rig.app.world_mut().query::<&HealthBars>();
    let bar = &bars.single(rig.app.world()).unwrap().0[0];
    assert_eq!((bar.name.as_str(), bar.left, bar.full), ("Sly", 3, 3));
    let mut names = rig.app.world_mut().query::<&Name>();
    assert_eq!(names.iter(rig.app.world()).filter(|name| name.starts_with("Card ")).count(), 1);
}
