//! A game in progress: what takes the player from it to another page.

use bevy::{prelude::*, window::WindowFocused};
use leafwing_input_manager::prelude::ActionState;

use crate::app::{
    editor::Editor,
    input::{Action, Device, Hotkey, Hotkeys, MenuInput, Seating},
    notices::Notices,
    session::{Claim, Session},
    state::{AppSystems, Cue, Play, Route, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let running = (move_on, leave_playtest.run_if(resource_exists::<Editor>), hurry_along);
    app.add_systems(
        Update,
        (
            running.chain().in_set(AppSystems::Screen).run_if(in_state(Play::Running)),
            pause_on_loss.in_set(AppSystems::Watch),
        ),
    );
}

/// Goes to the results, a question about the save, or the pause menu.
fn move_on(
    input: Res<MenuInput>,
    session: Res<Session>,
    mut route: Route,
    mut cues: MessageWriter<Cue>,
) {
    if session.is_over() && session.interlude().is_none() {
        route.jump(Screen::Results);
    } else if session.live().is_some_and(|live| matches!(live.claim, Claim::Asks(_))) {
        route.jump(Play::BetterSave);
    } else if input.pause {
        cues.write(Cue("back"));
        route.jump(Play::Paused);
    }
}

/// The key that began a playtest ends it, and so does the end of its round.
fn leave_playtest(
    input: Res<MenuInput>,
    hotkeys: Res<Hotkeys>,
    session: Res<Session>,
    mut route: Route,
) {
    if hotkeys.pressed(Hotkey::Test) || input.pause || session.game().phase().is_final() {
        route.jump(Screen::Editor);
    }
}

/// Action skips what comes after a round: Bomb is still being hammered then.
///
/// Once only bots are left, Bomb speeds the round up and Action slows it again, or the other way
/// round for people in carts. One button for both would let two players undo each other's press.
fn hurry_along(mut session: ResMut<Session>, devices: Query<&ActionState<Action>>) {
    let pressed = |action| devices.iter().any(|actions| actions.just_pressed(&action));
    let (bomb, action) = (pressed(Action::Bomb), pressed(Action::Use));
    let Some(live) = (bomb || action).then(|| session.live_mut()).flatten() else { return };
    if live.may_fast_forward() {
        live.fast_forward = if live.has_a_rider() { action } else { bomb };
    } else if action {
        live.skip();
    }
}

/// Pauses when the window loses the focus, or a seat its pad. An online game would go on anyway,
/// so that needs no menu when the focus goes.
fn pause_on_loss(
    mut focus: MessageReader<WindowFocused>,
    mut unplugged: RemovedComponents<Gamepad>,
    devices: Query<&Device>,
    (seating, session): (Res<Seating>, Res<Session>),
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    let unfocused =
        focus.read().last().is_some_and(|event| !event.focused) && session.remote().is_none();
    let lost =
        unplugged.read().filter_map(|pad| seating.depends_on(*devices.get(pad).ok()?)).last();
    if route.is_at(Play::Running) && seating.humans() > 0 && (unfocused || lost.is_some()) {
        if let Some(seat) = lost {
            notices.warn(format!(
                "P{seat}'s pad is unplugged. Plug it in, or press a button on another."
            ));
        }
        route.jump(Play::Paused);
    }
}
