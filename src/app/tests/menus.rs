use GamepadButton::{DPadDown, DPadRight, East, South, Start, West};
use bevy::{input::keyboard::Key, prelude::*};

use super::{EditorPage, LobbyPage, Place, Play, QUICK, Rig, Screen, folder, sound::Ears};
use crate::app::{
    audio::Voice,
    session::{Session, Show},
};

#[test]
fn every_screen_is_reached_and_left_with_a_pad_alone() {
    use Screen::*;
    let home = folder();
    std::fs::create_dir(home.path().join("arenas")).unwrap();
    std::fs::write(home.path().join("arenas/quick.ron"), QUICK).unwrap();
    let mut rig = Rig::title(home.path());
    let pad = rig.plug_in();
    fn is_at(rig: &Rig, place: impl Into<Place>) {
        assert_eq!(rig.screen(), place.into());
    }
    let visit = |rig: &mut Rig, label, screen: Screen| is_at(rig.choose_with(pad, label), screen);
    let leave = |rig: &mut Rig, screen: Screen| is_at(rig.push(pad, East), screen);

    for (label, screen) in [
        ("Open a file", Files),
        ("High scores", Scores),
        ("Players", Players),
        ("How to play", Help),
        ("Credits", Credits),
    ] {
        visit(&mut rig, label, screen);
        leave(&mut rig, Title);
    }
    for (label, screen, inner_label, inner) in [
        ("Options", Options, "Controls", Controls),
        ("Campaign", Campaign, "Enter a password", Password),
    ] {
        visit(&mut rig, label, screen);
        visit(&mut rig, inner_label, inner);
        leave(&mut rig, screen);
        leave(&mut rig, Title);
    }
    visit(&mut rig, "Battle", Lobby);
    for (label, screen) in [
        ("Teams and seats", LobbyPage::Seats),
        ("Rules", LobbyPage::Rules),
        ("Cups and", LobbyPage::Saved),
    ] {
        is_at(rig.choose_with(pad, label), screen);
        leave(&mut rig, Lobby);
    }
    is_at(rig.choose_with(pad, "Names"), LobbyPage::Dressing);
    is_at(rig.push(pad, Start), Lobby);
    rig.find("Arena", |rig| rig.push(pad, DPadDown));
    assert!((0..40).any(|_| rig.push(pad, DPadRight).shows("quick")));
    visit(&mut rig, "Start", Playing);
    assert_eq!(rig.push(pad, Start).screen(), Play::Paused);
    visit(&mut rig, "Resume", Playing);
    rig.until(|rig| rig.screen() == Results).frames(80);
    assert!(rig.shows("P1 WINS"));
    visit(&mut rig, "Title", Title);

    visit(&mut rig, "Replays", Replays);
    assert_eq!(rig.push(pad, South).screen(), Viewer);
    leave(&mut rig, Replays);
    leave(&mut rig, Title);

    visit(&mut rig, "Level editor", Workshop);
    visit(&mut rig, "New arena", Editor);
    assert_eq!([West, West].map(|button| rig.push(pad, button).screen()), [Playing, Editor]);
    assert_eq!(
        rig.push(pad, DPadRight).push(pad, South).push(pad, Start).screen(),
        EditorPage::Menu
    );
    is_at(rig.choose_with(pad, "Leave the editor"), EditorPage::Unsaved);
    visit(&mut rig, "Leave without saving", Workshop);
    leave(&mut rig, Title);
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_a_held_confirm_never_does() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert!(rig.key(KeyCode::ArrowDown, true).frames(20).focus_is_on("Campaign"));
    assert!(rig.frames(5).focus_is_on("Online") && rig.frames(5).focus_is_on("Level editor"));
    rig.key(KeyCode::ArrowDown, false).find("Credits", |rig| rig.tap(KeyCode::ArrowDown));
    assert!((0..120).all(|_| rig.key(KeyCode::Enter, true).frames(2).screen() == Screen::Credits));
}

#[test]
fn a_typed_password_starts_its_game() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.choose("Campaign").choose("Enter a password");
    for letter in "nmihp-pbpca-fhabd-pcpch".chars() {
        rig.typed(KeyCode::KeyQ, Key::Character(letter.to_string().into()), true)
            .key(KeyCode::KeyQ, false)
            .frames(1);
    }
    assert_eq!(rig.frames(2).tap(KeyCode::Enter).game().bomber(1).unwrap().tally.score, 3_591_500);
}

#[test]
fn once_every_human_is_out_a_button_fast_forwards_to_the_rounds_end() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.without_carts()
        .play(home.path(), r#"(map: ["1#2#3"], time: 60, sudden_death: off)"#)
        .tap(KeyCode::Space);
    let steps = rig.until(|rig| rig.shows("fast-forward")).tap(KeyCode::Space).game().steps();
    assert!(rig.frames(100).game().steps() - steps > 750);
    let steps = rig.until(|rig| !rig.game().rounds().is_empty()).game().steps();
    assert!(rig.frames(30).game().steps() - steps <= 31);
}

#[test]
fn the_viewer_pauses_steps_seeks_and_changes_speed() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.drop_file(
        &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/battle-v1.bgr"),
    );
    let paused_at = rig.tap(KeyCode::Space).game().steps();
    assert_eq!(
        rig.frames(20)
            .tap(KeyCode::ArrowRight)
            .tap(KeyCode::ArrowRight)
            .tap(KeyCode::ArrowLeft)
            .game()
            .steps(),
        paused_at + 1
    );
    assert!(
        rig.tap(KeyCode::Space).tap(KeyCode::ArrowRight).game().steps() > 300
            && rig.tap(KeyCode::ArrowLeft).game().steps() < 60
    );
    for (key, steps_in_40_frames) in [(KeyCode::ArrowUp, 640), (KeyCode::ArrowDown, 10)] {
        let before = (0..9).map(|_| rig.tap(key).game().steps()).last().unwrap();
        assert!(
            (rig.frames(40).game().steps() - before).abs_diff(steps_in_40_frames)
                <= steps_in_40_frames / 10
        );
    }
    assert!(
        matches!(&rig.get::<Session>().show, Show::Replay(viewer) if viewer.playback.divergence().is_none())
    );
}

#[test]
fn ten_matches_in_a_row_leave_no_entities_or_sounds_behind() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let mut ears = Ears::on(&rig);
    rig.play(home.path(), QUICK);
    let mut census = || {
        rig.until(|rig| rig.screen() == Screen::Results).frames(89);
        ears.hear(1.0);
        rig.frames(1);
        let counts = (
            rig.count::<Transform>() + rig.count::<Node>(),
            rig.count::<AudioSink>(),
            rig.count::<Voice>(),
        );
        rig.choose("Rematch");
        counts
    };
    let first = census();
    assert_eq!((first.1, first.2), (1, 0), "only the music is left");
    (0..9).for_each(|_| assert_eq!(census(), first));
}
