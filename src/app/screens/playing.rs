//! A game in progress, and its pause menu.

use bevy::{prelude::*, window::WindowFocused};
use leafwing_input_manager::prelude::ActionState;

use super::{Leaving, Screen};
use crate::app::{
    editor::Editor,
    input::{Action, Device, Hotkey, Hotkeys, Seating},
    session::{Claim, Session, Sessions},
    ui::{Notices, Ui, clip, palette, small},
};

pub(super) fn plugin(app: &mut App) {
    Screen::Playing.runs(app, (playing, leave_playtest.run_if(resource_exists::<Editor>)).chain());
    Screen::Paused.runs(app, paused);
    app.add_systems(Update, pause_on_loss.in_set(crate::app::AppSystems::Watch));
}

fn playing(mut ui: Ui, mut session: ResMut<Session>, devices: Query<&ActionState<Action>>) {
    if session.game().phase().is_final() {
        ui.route.jump(Screen::Results);
    } else if session.live().is_some_and(|live| matches!(live.claim, Claim::Asks(_))) {
        ui.route.jump(Screen::BetterSave);
    } else if ui.nav.pause {
        ui.sound("back");
        ui.route.jump(Screen::Paused);
    }
    if let Some(live) = session.live_mut().filter(|live| live.may_fast_forward()) {
        live.fast_forward ^= devices.iter().any(|actions| actions.just_pressed(&Action::Bomb));
    }
}

/// The key that began a playtest ends it, and so does the end of its round.
fn leave_playtest(mut ui: Ui, hotkeys: Res<Hotkeys>, session: Res<Session>) {
    if hotkeys.pressed(Hotkey::Test) || ui.nav.pause || session.game().phase().is_final() {
        ui.route.jump(Screen::Editor);
    }
}

/// Losing the window's focus or a seated pad pauses.
fn pause_on_loss(
    mut focus: MessageReader<WindowFocused>,
    mut unplugged: RemovedComponents<Gamepad>,
    devices: Query<&Device>,
    (seating, mut notices): (Res<Seating>, ResMut<Notices>),
    mut ui: Ui,
) {
    let unfocused = focus.read().last().is_some_and(|event| !event.focused);
    let lost =
        unplugged.read().filter_map(|pad| seating.depends_on(*devices.get(pad).ok()?)).last();
    if ui.route.screen() == Screen::Playing && seating.humans() > 0 && (unfocused || lost.is_some())
    {
        lost.into_iter().for_each(|seat| {
            notices.warn(format!(
                "P{seat}'s pad is unplugged. Plug it in, or press a button on another."
            ))
        });
        ui.route.jump(Screen::Paused);
    }
}

fn paused(
    mut ui: Ui,
    mut sessions: Sessions,
    editor: Option<Res<Editor>>,
    mut leaving: ResMut<Leaving>,
) {
    let Some(live) = sessions.current.live() else { return };
    let about =
        small(format!("{}\nSeed {}", clip(&live.setup.level.name, 30), live.game.config().seed));
    let password = live
        .game
        .password()
        .map(|code| small(super::password::grouped(&code.to_string())).colour(palette::GOLD));
    // A playtest has nothing to lose.
    let must_ask = live.is_under_way() && editor.is_none();
    let mut menu = ui.menu(144.0);
    if menu.button("Resume") || ui.nav.back || ui.nav.pause {
        ui.route.jump(Screen::Playing);
    }
    if live.can_retry() && menu.button("Retry stage") {
        let setup = live.retry();
        if sessions.play(setup) {
            ui.route.jump(Screen::Playing);
        }
    }
    let mut chosen = menu.button("Restart").then_some(Leaving::Restart);
    ui.link(&mut menu, "How to play", Screen::Help);
    ui.link(&mut menu, "Options", Screen::Options);
    if editor.is_some() && menu.button("Back to editor") {
        ui.route.jump(Screen::Editor);
    } else if editor.is_none() && menu.button("Quit to title") {
        chosen = Some(Leaving::ToTitle);
    }
    match chosen {
        Some(chosen) if must_ask => {
            *leaving = chosen;
            ui.route.jump(Screen::Abandon);
        }
        Some(chosen) => chosen.go(&mut sessions, &mut ui),
        None => {}
    }
    ui.menu_page("Paused", [about].into_iter().chain(password), menu, 6);
}
