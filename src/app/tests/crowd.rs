//! Menus that several people share, and what they show.

use GamepadButton::{DPadDown, South};
use bevy::{
    input::{
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent},
        keyboard::Key,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::Activate,
};

use super::{QUICK, QUIET, Rig, folder};
use crate::{
    app::{
        background::Background,
        saved::Settings,
        screens::Browser,
        state::{Play, Screen},
    },
    sim::config::{Difficulty, DifficultyLevel, Driver, Style},
};

impl Rig {
    fn step_right(&mut self, label: &str) -> &mut Self {
        self.find(label, |rig| rig.tap(KeyCode::ArrowDown)).tap(KeyCode::ArrowRight)
    }

    fn move_mouse(&mut self, delta: Option<Vec2>) -> &mut Self {
        self.send(CursorMoved { window: self.window, position: Vec2::ONE, delta }).frames(2)
    }

    fn scroll(&mut self, unit: MouseScrollUnit, y: f32) -> &mut Self {
        let phase = TouchPhase::Moved;
        self.send(MouseWheel { unit, x: 0.0, y, window: self.window, phase }).frames(1)
    }
}

#[test]
fn hammering_bomb_never_skips_the_winners_screen() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), QUICK).until(|rig| rig.screen() == Screen::Results);
    assert!((0..20).all(|_| rig.tap(KeyCode::Space).frames(17).screen() == Screen::Results));
    assert_eq!(rig.frames(45).tap(KeyCode::Space).screen(), Play::Running);
}

#[test]
fn only_seat_1_starts_the_match_and_not_with_a_double_press() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert_eq!(rig.tap(KeyCode::Space).tap(KeyCode::Space).screen(), Screen::Lobby);
    assert_eq!(rig.frames(60).tap(KeyCode::Enter).tap(KeyCode::Enter).screen(), Screen::Lobby);
    assert!(rig.frames(60).tap(KeyCode::Enter).shows("P1 starts the match"));
    let seats = &rig.tap(KeyCode::Space).start_playing().game().config().seats;
    assert_eq!(seats.iter().filter(|seat| seat.is_human()).count(), 2);
}

#[test]
fn two_dead_players_do_not_cancel_each_others_fast_forward() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    std::fs::write(home.path().join("cells.ron"), r#"(map: ["1#2#3#4"], time: 0)"#).unwrap();
    rig.without_carts()
        .drop_file(&home.path().join("cells.ron"))
        .tap(KeyCode::Space)
        .tap(KeyCode::Enter);
    rig.frames(45).tap(KeyCode::Space).start_playing().tap(KeyCode::Space).tap(KeyCode::Enter);
    rig.until(|rig| rig.shows("fast-forward")).tap(KeyCode::Space).tap(KeyCode::Enter);
    let mut pace = |key| {
        let steps = rig.tap(key).game().steps();
        (rig.frames(50).game().steps() - steps + 25) / 50
    };
    assert_eq!([KeyCode::KeyQ, KeyCode::KeyE].map(&mut pace), [8, 1]);
}

#[test]
fn the_mouse_takes_the_focus_only_when_it_moves_and_presses_the_row_that_it_is_on() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let options = rig.row("Options");
    rig.app.world_mut().entity_mut(options).insert(Hovered(true));
    assert!(rig.move_mouse(None).focus_is_on("Battle"), "a window has opened under it");
    assert!(rig.move_mouse(Some(Vec2::X)).focus_is_on("Options"));
    assert!(rig.tap(KeyCode::ArrowDown).frames(9).focus_is_on("Credits"));
    rig.app.world_mut().trigger(Activate { entity: options });
    assert_eq!(rig.frames(2).screen(), Screen::Options);
}

#[test]
fn a_trackpads_pixels_add_up_to_notches() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert!(rig.scroll(MouseScrollUnit::Line, -1.0).focus_is_on("Campaign"));
    (0..9).for_each(|_| _ = rig.scroll(MouseScrollUnit::Pixel, -5.0));
    assert!(rig.focus_is_on("Campaign"));
    assert!(rig.scroll(MouseScrollUnit::Pixel, -8.0).focus_is_on("Online"));
}

#[test]
fn pause_leads_back_to_the_lobby_and_everyone_keeps_their_seat() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let pad = rig.plug_in();
    rig.tap(KeyCode::Enter).push(pad, South).frames(45).tap(KeyCode::Enter).start_playing();
    rig.tap(KeyCode::Escape).choose("Back to lobby").choose("Back to lobby");
    assert!(rig.screen() == Screen::Lobby && rig.shows("Arrows") && rig.shows("Pad 1"));
    assert!(rig.tap(KeyCode::Escape).choose("Battle").shows("Arrows") && rig.shows("Pad 1"));
}

#[test]
fn the_lobby_shows_real_values_and_says_why_an_arena_is_full() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let arena = r#"(name: "Cell", map: ["1#2"], wins: 6, time: 45, items: {"kick": 5})"#;
    std::fs::write(home.path().join("cell.ron"), arena).unwrap();
    rig.drop_file(&home.path().join("cell.ron")).tap(KeyCode::Space);
    assert!(rig.shows("Cell has 2 starts") && rig.step_right("Bombers").value() == "2");
    assert_eq!(rig.step_right("Wins needed").value(), "*7");
    assert_eq!(rig.tap(KeyCode::ArrowLeft).value(), "6");
    assert_eq!(rig.get::<Settings>().battle.wins, None);

    // A third of a clock of 45 s, and then the choices that fit in it.
    rig.choose("Rules").find("Sudden death", |rig| rig.tap(KeyCode::ArrowDown));
    assert_eq!(rig.value(), "0:15");
    let values = [(); 5].map(|()| rig.tap(KeyCode::ArrowRight).value());
    assert_eq!(values, ["*0:20", "*0:30", "*0:45", "*Off", "0:15"]);
    assert_eq!(rig.choose("Items").step_right("Kick").value(), "*6");
    assert!(rig.tap(KeyCode::Escape).focus_is_on("Items"));
}

#[test]
fn the_lobby_mixes_styles_and_its_adaptive_bots_ease_off_when_they_lead() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    // A block falls on seat 1, and then on all but seat 4.
    let arena = r#"(map: ["1#2#3#....4"], time: 9, sudden_death: (at: 9, interval: 0.2), intro_seconds: 0.1)"#;
    std::fs::write(home.path().join("row.ron"), arena).unwrap();
    rig.drop_file(&home.path().join("row.ron")).tap(KeyCode::Space);
    assert_eq!(rig.step_right("Bots").step_right("Bots").step_right("Bots").value(), "Adaptive");
    assert_eq!(rig.choose("Teams and seats").step_right("Bot style").value(), "Mixed");
    assert!(rig.frames(2).shows("hoarders and tricksters in turn"));
    rig.tap(KeyCode::Escape).frames(60).choose("Start").start_playing();
    let bots = |rig: &Rig| [2, 3, 4].map(|seat| rig.game().bot(seat).unwrap().profile());
    assert_eq!(bots(&rig).map(|it| it.style), [Style::Hunter, Style::Hoarder, Style::Trickster]);
    assert_eq!(bots(&rig).map(|it| it.reaction), [0.3; 3]);
    rig.until(|rig| !rig.game().rounds().is_empty());
    assert_eq!(bots(&rig).map(|it| it.reaction), [0.5; 3]);
    rig.until(|rig| rig.shows("now easy hoarder"));
}

#[test]
fn the_campaign_page_remembers_its_choices_and_has_one_way_to_begin() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert!(rig.choose("Campaign").focus_is_on("New game") && !rig.shows("Continue"));
    rig.step_right("Campaign").step_right("Bot helpers").step_right("Their level");
    drop(rig);
    let mut rig = Rig::title(home.path());
    assert!(rig.choose("Campaign").shows("Adventure"));
    let config = rig.choose("New game").game().config();
    assert_eq!(config.seats[1].driver, Driver::Bot(crate::level::profile("master").unwrap()));
    let normal = Difficulty::Level(DifficultyLevel::Normal);
    assert_eq!(config.campaign().unwrap().difficulty, normal);
}

#[test]
fn a_game_that_is_left_at_once_takes_no_replays_slot() {
    for (frames, kept) in [(60, 0), (660, 1)] {
        let home = folder();
        let mut rig = Rig::title(home.path());
        rig.play(home.path(), QUIET).frames(frames).tap(KeyCode::Escape);
        rig.choose("Quit to title").choose("Quit to title");
        assert_eq!(crate::store::shelf::Shelf::under(home.path()).list().len(), kept);
    }
}

#[test]
fn a_file_is_opened_from_a_list_where_it_cannot_be_dropped() {
    let home = folder();
    std::fs::create_dir(home.path().join("gifts")).unwrap();
    std::fs::write(home.path().join("gifts/gift.ron"), r#"(name: "Gift", map: ["1#2"])"#).unwrap();
    std::fs::write(home.path().join("gifts/notes.txt"), "").unwrap();
    let mut rig = Rig::title(home.path());
    let browser = Browser::at(home.path().into(), rig.get::<Background>());
    rig.app.insert_resource(browser);
    assert!(!rig.choose("Open a file").choose("gifts").frames(2).shows("notes"));
    assert!(rig.choose("gift.ron").screen() == Screen::Lobby && rig.shows("Gift has 2 starts"));
}

#[test]
fn a_shortcut_works_on_a_layout_with_no_latin_letters() {
    let home = folder();
    let mut rig = Rig::editing(home.path(), "mine.ron");
    rig.key(KeyCode::ControlLeft, true).typed(KeyCode::KeyS, Key::Character("ы".into()), true);
    rig.frames(2);
    assert!(home.path().join("mine.ron").is_file());
}

#[test]
fn a_joystick_that_steers_but_has_no_buttons_gets_advice() {
    for has_buttons in [false, true] {
        let home = folder();
        let mut rig = Rig::title(home.path());
        let pad = rig.plug_in();
        rig.push(pad, if has_buttons { GamepadButton::North } else { DPadDown });
        for lean in [1.0, 0.0].repeat(12) {
            let moved = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickY, lean);
            rig.send(RawGamepadEvent::Axis(moved)).frames(2);
        }
        assert_eq!(rig.shows("SDL_GAMECONTROLLERCONFIG"), !has_buttons);
    }
}
