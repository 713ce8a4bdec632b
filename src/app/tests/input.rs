use GamepadButton::{DPadRight, East, South, Start};
use bevy::{
    input::{
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent},
        keyboard::KeyboardFocusLost,
    },
    prelude::*,
    window::WindowFocused,
};

use super::{Play, QUIET, Rig, Screen, folder};
use crate::{
    app::saved::Settings,
    game::{Playback, Recording},
    grid::Dir,
};

fn x(rig: &Rig) -> i32 {
    rig.game().bomber(1).unwrap().pos().x
}

fn bombs(rig: &Rig) -> usize {
    rig.game().field().bombs().count()
}

/// The frames of the whole game in which seat 1 was told that Bomb was pressed.
fn presses_of_bomb(rig: &Rig) -> usize {
    let mut playback = Playback::new(Recording::new(rig.game())).unwrap();
    let mut presses = 0;
    while playback.step().is_some() {
        presses += usize::from(playback.game().intents().next().unwrap().bomb);
    }
    presses
}

#[test]
fn a_tap_shorter_than_a_frame_lays_exactly_one_bomb_at_any_render_rate() {
    for hertz in [30, 60, 144, 240] {
        for phase in 0..4 {
            let home = folder();
            let mut rig = Rig::title(home.path());
            rig.play(home.path(), QUIET).render_at(hertz).key(KeyCode::KeyD, true).frames(phase);
            assert_eq!(bombs(rig.tap(KeyCode::Space).frames(hertz)), 1, "{hertz} Hz");
            // A second press would lay nothing, with the tile taken and no bomb to spare.
            assert_eq!(presses_of_bomb(&rig), 1, "{hertz} Hz");
        }
    }
}

#[test]
fn taps_in_frames_running_each_count() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    (0..3).for_each(|_| {
        _ = rig.key(KeyCode::ArrowDown, true).key(KeyCode::ArrowDown, false).frames(1)
    });
    assert!(rig.focus_is_on("Level editor"));
}

#[test]
fn a_key_moves_the_bomber_on_the_next_frame_of_the_simulation() {
    for hertz in [60, 240] {
        let home = folder();
        let mut rig = Rig::title(home.path());
        let steps = rig.play(home.path(), QUIET).render_at(hertz).game().steps();
        rig.key(KeyCode::ArrowRight, true).until(|rig| rig.game().steps() > steps);
        assert_eq!((rig.game().steps(), x(&rig)), (steps + 1, 224));
    }
}

#[test]
fn the_newer_of_two_held_keys_leads() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.play(home.path(), QUIET)
        .key(KeyCode::KeyD, true)
        .frames(2)
        .key(KeyCode::KeyW, true)
        .frames(2);
    let intent = rig.game().intents().next().unwrap();
    assert_eq!((intent.dir, intent.older), (Some(Dir::Up), Some(Dir::Right)));
}

#[test]
fn the_press_that_confirms_a_menu_never_lays_a_bomb() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    assert_eq!(bombs(rig.play(home.path(), QUIET).frames(9)), 0);
    rig.tap(KeyCode::Escape).key(KeyCode::Space, true).frames(60);
    assert_eq!((rig.screen(), bombs(&rig)), (Screen::Playing.into(), 0));
}

#[test]
fn lost_focus_pauses_and_no_key_sticks() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let window = rig.window;
    rig.play(home.path(), QUIET)
        .key(KeyCode::KeyD, true)
        .frames(5)
        .send(WindowFocused { window, focused: false })
        .send(KeyboardFocusLost)
        .frames(3);
    let (steps, paused_at) = (rig.game().steps(), x(&rig));
    assert_eq!((rig.frames(30).screen(), rig.game().steps()), (Play::Paused.into(), steps));
    assert_eq!(
        (x(rig.choose("Resume").frames(30)), rig.screen()),
        (paused_at, Screen::Playing.into())
    );
}

#[test]
fn a_stick_steers_beyond_its_dead_zone() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let pad = rig.play(home.path(), QUIET).plug_in();
    let mut lean = |by| {
        x(rig
            .send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
                pad,
                GamepadAxis::LeftStickX,
                by,
            )))
            .frames(5))
    };
    assert!(lean(0.3) == 0 && lean(0.8) > 0);
}

#[test]
fn nine_pads_join_leave_and_return_to_their_seats() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    let pads: Vec<Entity> = (0..9).map(|_| rig.plug_in()).collect();
    rig.choose_with(pads[0], "Battle")
        .find("Arena", |rig| rig.push(pads[0], GamepadButton::DPadDown));
    assert!((0..40).any(|_| rig.push(pads[0], DPadRight).shows("Royale")));
    pads[1..].iter().for_each(|&pad| _ = rig.push(pad, South));
    assert!(
        rig.shows("Pad 9")
            && !rig.push(pads[4], East).shows("Pad 5")
            && rig.screen() == Screen::Lobby
    );
    rig.push(pads[4], South).push(pads[0], Start).start_playing();

    let seat_of = |rig: &mut Rig, pad| {
        rig.button(pad, DPadRight, true).frames(2);
        let moving: Vec<_> = rig
            .game()
            .intents()
            .zip(1..)
            .filter(|(intent, _)| intent.dir.is_some())
            .map(|(_, seat)| seat)
            .collect();
        rig.button(pad, DPadRight, false).frames(2);
        moving
    };
    let seats = [1, 2, 3, 4, 9, 5, 6, 7, 8];
    for (&pad, seat) in pads.iter().zip(seats) {
        rig.button(pad, DPadRight, true).frames(2).connect(pad, false);
        assert!(rig.screen() == Play::Paused && rig.shows(&format!("P{seat}'s pad")));
        assert_eq!(seat_of(rig.connect(pad, true).push(pad, Start), pad), [seat]);
    }
    let spare = rig.connect(pads[2], false).plug_in();
    assert_eq!(
        seat_of(rig.push(spare, South), spare),
        [3],
        "a new pad takes over a lost one's seat"
    );
}

#[test]
fn rebinding_swaps_a_key_that_is_in_use_and_refuses_a_reserved_one() {
    let home = folder();
    let mut rig = Rig::title(home.path());
    rig.choose("Options").choose("Controls").choose("Bomb").tap(KeyCode::F11);
    assert!(rig.shows("F11 cannot be bound") && !rig.get::<Settings>().fullscreen);
    rig.choose("Bomb").tap(KeyCode::KeyU);
    let keys = rig.get::<Settings>().bindings.keys;
    assert!(
        (keys[0][4], keys[2][4]) == (KeyCode::KeyU, KeyCode::Space)
            && rig.shows("That was Bomb on Keys 3")
    );
    assert!(
        rig.tap(KeyCode::Escape).tap(KeyCode::Escape).choose("Battle").shows("IJKL"),
        "Space is now the third layout's"
    );
}
