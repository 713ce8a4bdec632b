//! Names, characters, cups, favourites and totals, through the keys and the pads.

use std::{fs, path::Path};

use GamepadButton::{DPadDown, DPadLeft, DPadRight, East, North, South, West};
use KeyCode::*;
use bevy::{input::keyboard::Key, prelude::*};

use super::{QUICK, Rig, folder};
use crate::{
    app::{
        saved::{Bindings, Player, Players, Scores, Settings},
        state::{LobbyPage, Screen},
    },
    sim::config::{Goal, Revenge},
    store::document::Merge,
};

impl Rig {
    /// Types letters, each on the key that has it.
    pub(super) fn spell(&mut self, letters: &str) -> &mut Self {
        for letter in letters.chars() {
            let name = format!("Key{}", letter.to_ascii_uppercase());
            let key = ron::from_str(&name).unwrap();
            self.typed(key, Key::Character(letter.to_string().into()), true)
                .key(key, false)
                .frames(2);
        }
        self
    }

    pub(super) fn taps(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |rig, &key| rig.tap(key))
    }

    fn pushes(&mut self, pad: Entity, buttons: &[GamepadButton]) -> &mut Self {
        buttons.iter().fold(self, |rig, &button| rig.push(pad, button))
    }

    /// Waits for the results, and for their menu.
    pub(super) fn see_results(&mut self) -> &mut Self {
        self.until(|rig| rig.screen() == Screen::Results).frames(130)
    }

    fn start_match(&mut self) -> &mut Self {
        self.frames(45).choose("Start").start_playing()
    }
}

/// Two matches that need no play. In the first, blocks fall on seats 4, 3 and 2 in turn. In the
/// second they fall on 1, 4 and 3.
fn write_cup(home: &Path) {
    let arena = |row| {
        format!(
            r#"(map: ["{row}"], time: 9, sudden_death: (at: 9, interval: 0.5), intro_seconds: 0.1, result_seconds: 0.1)"#
        )
    };
    fs::create_dir(home.join("cups")).unwrap();
    fs::create_dir(home.join("arenas")).unwrap();
    fs::write(home.join("arenas/first.ron"), arena("4#3#2#....1")).unwrap();
    fs::write(home.join("arenas/second.ron"), arena("1#4#3#....2")).unwrap();
    let cup = r#"(name: "Test Cup", matches: [(arena: "first"), (arena: "../arenas/second.ron")])"#;
    fs::write(home.join("cups/test.ron"), cup).unwrap();
}

#[test]
fn four_devices_dress_play_a_cup_and_find_their_totals_after_a_restart() {
    let home = folder();
    write_cup(home.path());
    let mut rig = Rig::title(home.path());
    let (third, fourth) = (rig.plug_in(), rig.plug_in());
    rig.tap(Space).tap(KeyB).push(third, South).choose("Names and characters").push(fourth, South);
    assert_eq!(rig.screen(), LobbyPage::Dressing);

    // In one frame, seat 1 steps back to the last character and seat 4 on to the fifth.
    rig.key(KeyA, true).key(KeyA, false).push(fourth, DPadRight);
    // "Sad" is typed on keys that steer, while a pad spells "Ab" on its wheel.
    rig.taps(&[Space, Space]).pushes(third, &[South, South, South]).spell("sad");
    rig.pushes(third, &[DPadDown, DPadDown, South, South]).tap(Enter);
    rig.taps(&[KeyB, KeyB]).spell("vi").tap(Enter).taps(&[KeyG, KeyH, KeyH]);
    rig.pushes(fourth, &[South, South, DPadDown, DPadDown, South, South]);
    rig.taps(&[Space, Space, Space]).taps(&[KeyB, KeyB]).pushes(third, &[South; 3]);
    assert_eq!(rig.screen(), LobbyPage::Dressing, "seat 4 is not ready");
    assert_eq!(rig.pushes(fourth, &[South; 3]).screen(), LobbyPage::Main);

    rig.choose("Cups and favourites").choose("Play a cup").choose("Test Cup").start_match();
    let seats = rig.game().config().seats.iter();
    let picks: Vec<_> = seats
        .map(|seat| (seat.name.clone().unwrap(), seat.character.unwrap(), seat.hearts))
        .collect();
    let expected = [("Sad", 16, None), ("Vi", 2, Some(2)), ("Ab", 3, None), ("C", 5, None)];
    assert_eq!(
        picks,
        expected.map(|(name, character, hearts)| (name.to_owned(), character, hearts))
    );
    assert!(rig.see_results().shows("SAD WINS!") && rig.shows("match 1 of 2"));

    // Sad has 5 + 1 points, and Vi 3 + 5.
    rig.choose("Next match").start_playing().see_results();
    assert!(rig.shows("VI WINS THE CUP!") && rig.shows("the final standings") && rig.shows("8"));
    drop(rig);

    let mut rig = Rig::title(home.path());
    let totals = |name: &str| {
        let Player { matches, wins, cups, deaths, .. } = rig.get::<Players>().0[name];
        [matches, wins, cups, deaths]
    };
    assert_eq!(
        ["Sad", "Vi", "Ab", "C"].map(totals),
        [[2, 1, 0, 1], [2, 1, 1, 1], [2, 0, 0, 2], [2, 0, 0, 2]]
    );
    assert!(rig.choose("Players").shows("won 1 of 2") && rig.choose("Sad").shows("Nemesis"));

    // The name brings its character back.
    rig.taps(&[Escape, Escape]).choose("Battle").choose("Names and characters");
    assert!(rig.taps(&[KeyS, KeyD, KeyD, KeyD]).shows("Sad") && rig.shows("Specs"));
}

#[test]
fn a_kill_and_an_own_goal_go_on_record_and_the_evening_counts_rematches() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let arena = r#"(map: ["12#3"], wins: 1, time: 0, intro_seconds: 0, result_seconds: 0.1)"#;
    fs::write(home.path().join("trap.ron"), arena).unwrap();
    rig.drop_file(&home.path().join("trap.ron")).taps(&[Space, Enter, KeyU]).choose("Names");
    rig.taps(&[Space, Space]).spell("ann").tap(Enter).taps(&[Enter, Enter]).spell("bo").tap(Enter);
    rig.tap(Escape).start_match().tap(Space).see_results();
    assert!(rig.shows("P3 WINS!") && rig.shows("Own worst enemy") && rig.shows("Ann: 1 own goal"));
    rig.choose("Rematch").start_playing().tap(Space).see_results();
    assert_eq!(rig.get::<crate::app::session::Evening>().wins("P3", true), 2);
    let players = &rig.get::<Players>().0;
    assert_eq!(
        (players["Ann"].kills, players["Ann"].own_goals, players["Ann"].nemesis()),
        (2, 2, None)
    );
    assert_eq!((players["Bo"].nemesis(), players.len()), (Some(("Ann", 2)), 2));
}

#[test]
fn two_people_cannot_share_a_name_or_a_character() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.taps(&[Space, KeyU]).choose("Names").tap(KeyD);
    assert!(rig.shows("Chomp") && rig.shows("Imp"), "seat 1 steps over seat 2's");
    rig.taps(&[Space, Space]).spell("ann").tap(Enter).taps(&[KeyU, KeyU]).spell("aNN").tap(Enter);
    assert!(rig.shows("is in this game already") && rig.get::<Players>().0.len() == 1);
}

#[test]
fn what_two_open_games_add_to_a_player_adds_up() {
    let with = |kills| Players([("Ann".to_owned(), Player { kills, ..default() })].into());
    assert_eq!(Players::merge(&with(10), &with(13), with(12)), with(15));
    assert_eq!(Players::merge(&with(10), &default(), with(12)), default());
}

#[test]
fn a_cup_is_made_in_the_lobby_and_is_there_after_a_restart() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.tap(Space).choose("Cups and").choose("Play a cup");
    assert!(
        ["Taster Cup", "Gadget Cup", "Crowd Cup"].iter().all(|name| rig.shows(name))
            && !rig.shows("mistakes")
    );
    rig.choose("Make a cup").choose("Add this").choose("Goal").choose("Goal").choose("Add this");
    assert!(rig.choose("Save the cup").spell("ours").tap(Enter).shows("2. Classic: paint"));
    drop(rig);

    let mut rig = Rig::title(home.path());
    rig.tap(Space).choose("Cups and").choose("Play a cup").choose("Ours").start_match();
    assert!(home.path().join("cups/ours-cup.ron").is_file());
    assert_eq!(rig.game().config().battle().unwrap().wins, 1);
}

#[test]
fn favourite_settings_come_back_by_name() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.tap(Space).choose("Goal").choose("Arena").choose("Cups and").choose("Save these");
    rig.spell("mine").tap(Enter).choose("Goal").choose("Arena");
    drop(rig);

    let mut rig = Rig::title(home.path());
    rig.tap(Space).choose("Cups and").choose("Load a").choose("Mine").start_match();
    assert_eq!(rig.game().config().battle().unwrap().goal, Goal::Deathmatch);
    assert_eq!(rig.get::<Settings>().battle.arena, "assembly-line");
}

#[test]
fn carts_are_on_for_a_new_player_alone_and_released_keys_stay_as_they_were() {
    let revenge = |rig: &mut Rig| {
        rig.tap(Enter).frames(45).tap(Enter).game().config().battle().unwrap().revenge
    };
    let (new, old) = (folder(), folder());
    assert_eq!(revenge(&mut Rig::title(new.path())), Revenge::On);

    let settings = include_str!("../../../tests/fixtures/settings-v1.ron").replace("Tab", "KeyG");
    fs::write(old.path().join("settings.ron"), settings).unwrap();
    let mut rig = Rig::title(old.path());
    let keys = rig.get::<Settings>().bindings.keys;
    assert_eq!((keys[0][4], keys[3][0]), (KeyG, Numpad8));
    assert_eq!(keys[4], [KeyT, KeyF, KeyZ, KeyH, KeyB, KeyN], "G is taken");
    assert_eq!(revenge(&mut rig), Revenge::Off);
}

#[test]
fn one_pad_is_rebound_and_the_other_is_not() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let pads = [rig.plug_in(), rig.plug_in()];
    rig.choose("Options").choose("Controls").push(pads[0], DPadLeft);
    assert_eq!(rig.value(), "Pad 2");
    rig.choose("Bomb").push(pads[1], West);
    drop(rig);

    let mut rig = Rig::title(home.path());
    let pads = [rig.plug_in(), rig.plug_in()];
    assert_eq!(rig.get::<Settings>().bindings.pad, Bindings::default().pad);
    assert!(
        !rig.tap(Space).push(pads[0], West).shows("Pad 1")
            && rig.push(pads[1], West).shows("Pad 2")
    );
    assert!(!rig.push(pads[1], East).shows("Pad 2"));
}

#[test]
fn a_high_score_is_signed_with_a_pad() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let pad = rig.plug_in();
    let stroll = r#"(map: ["1xx"], stages: [(power_up: "bomb")], intro_seconds: 0, loop: false)"#;
    rig.play(home.path(), stroll).key(KeyD, true).see_results().key(KeyD, false);
    rig.choose_with(pad, "Sign your score").pushes(pad, &[South, DPadRight, South]);
    // From B, left and round to the last key.
    rig.pushes(pad, &[DPadLeft, DPadLeft, South]);
    assert!(rig.screen() == Screen::Scores && rig.shows("Ab"));
    drop(rig);
    assert_eq!(Rig::title(home.path()).get::<Scores>().0[0].name, "Ab");
}

#[test]
fn a_replay_names_its_players_and_winner_and_is_kept_with_one_press() {
    let home = folder();
    let names = || {
        let files = fs::read_dir(home.path().join("replays")).unwrap().flatten();
        Vec::from_iter(files.map(|file| file.file_name().to_string_lossy()[..4].to_owned()))
    };
    let mut rig = Rig::title(home.path());
    let pad = rig.plug_in();
    rig.play(home.path(), QUICK).see_results().choose("Title").choose("Replays").frames(3);
    assert!(rig.shows("level: P1 won") && rig.shows("Survival: P1, Imp") && names() == ["auto"]);
    assert!(rig.push(pad, North).shows("kept") && names() == ["kept"]);
    assert_eq!(rig.tap(Space).frames(3).get::<crate::app::widgets::Transport>().marks.len(), 1);

    Rig::title(home.path()).play(home.path(), QUICK).see_results().choose("Keep the replay");
    assert_eq!(names(), ["kept", "kept"]);
}
