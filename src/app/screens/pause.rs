//! The pause menu.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{password::password_of, questions::Departure};
use crate::app::{
    assets::palette,
    editor::Editor,
    input::MenuInput,
    session::{Live, Session, Sessions},
    state::{AppSystems, Leaving, OnlinePage, Play, Route, Screen},
    widgets::{Escapes, button, clip, link, menu, page, panel, small, text},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Play::Paused), spawn_pause_menu).add_systems(
        Update,
        resume_on_start.in_set(AppSystems::Screen).run_if(in_state(Play::Paused)),
    );
}

fn spawn_pause_menu(session: Res<Session>, editor: Option<Res<Editor>>, mut commands: Commands) {
    let Some(live) = session.live() else { return };
    let root = commands.spawn((page("Pause"), DespawnOnExit(Play::Paused))).id();
    commands.spawn((panel(), ChildOf(root))).with_children(|panel| {
        let is_online = live.remote.is_some();
        let title = if is_online { "THE GAME GOES ON" } else { "PAUSED" };
        panel.spawn((text(title), TextColor(palette::GOLD)));
        let seed = live.game.config().seed;
        panel.spawn(small(format!("{}\nSeed {seed}", clip(&live.setup.level.name, 30))));
        if let Some(password) = password_of(&live.game) {
            panel.spawn((small(format!("Password: {password}")), TextColor(palette::GOLD)));
        }
        panel.spawn(menu(144.0)).with_children(|rows| {
            rows.spawn((button("Resume"), Escapes, observe(resume)));
            if is_online {
                return spawn_online_rows(rows, live);
            }
            if live.can_retry() {
                rows.spawn((button("Retry stage"), observe(retry_stage)));
            }
            rows.spawn(way_out("Restart", Leaving::Restart));
            if live.game.stage().is_some() {
                rows.spawn(link("Map and records", Screen::Map));
            }
            rows.spawn(link("How to play", Screen::Help));
            rows.spawn(link("Options", Screen::Options));
            if editor.is_some() {
                rows.spawn((button("Back to editor"), observe(back_to_editor)));
                return;
            }
            if live.game.stage().is_none() {
                rows.spawn(way_out("Back to lobby", Leaving::ToLobby));
            }
            rows.spawn(way_out("Quit to title", Leaving::ToTitle));
        });
    });
}

fn spawn_online_rows(rows: &mut ChildSpawnerCommands, live: &Live) {
    rows.spawn(link("The room", OnlinePage::Room));
    rows.spawn(link("How to play", Screen::Help));
    rows.spawn(link("Options", Screen::Options));
    if live.is_a_guests() {
        rows.spawn(way_out("Leave the room", Leaving::ToTitle));
        return;
    }
    if live.can_retry() {
        rows.spawn((button("Retry stage"), observe(retry_stage)));
    }
    rows.spawn(way_out("Restart", Leaving::Restart));
    rows.spawn(way_out("Back to lobby", Leaving::ToLobby));
    rows.spawn(way_out("Close the room", Leaving::ToTitle));
}

/// A row that gives the game up, after a question if there is anything to lose.
fn way_out(label: &'static str, leaving: Leaving) -> impl Bundle {
    let leave = move |_: On<Activate>, editor: Option<Res<Editor>>, mut departure: Departure| {
        // A playtest has nothing to lose.
        let live = departure.sessions.current.live();
        if editor.is_none() && live.is_some_and(|live| live.is_under_way()) {
            departure.route.jump(Play::Abandon(leaving));
        } else {
            departure.go(leaving);
        }
    };
    (button(label), observe(leave))
}

fn resume(_: On<Activate>, mut route: Route) {
    route.jump(Play::Running);
}

/// The pad's button that paused also resumes.
fn resume_on_start(input: Res<MenuInput>, mut route: Route) {
    if input.pause && !input.back {
        route.jump(Play::Running);
    }
}

fn retry_stage(_: On<Activate>, mut sessions: Sessions, mut route: Route) {
    let setup = sessions.current.live().map(|live| live.retry());
    if setup.is_some_and(|setup| sessions.play(setup)) {
        route.jump(Play::Running);
    }
}

fn back_to_editor(_: On<Activate>, mut route: Route) {
    route.jump(Screen::Editor);
}
