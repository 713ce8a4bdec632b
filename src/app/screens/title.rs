//! The title, over a match of bots.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};
use leafwing_input_manager::prelude::ActionState;

use super::lobby::Lobby;
use crate::app::{
    assets::{Picture, palette},
    input::{Action, Device},
    session::show_demo,
    state::{Route, Screen},
    widgets::{Layer, button, column, full_window, hint, link, menu, panel, picture},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), (show_demo, spawn_title));
}

fn spawn_title(mut commands: Commands) {
    let rows = children![
        (button("Battle"), observe(open_lobby)),
        link("Campaign", Screen::Campaign),
        link("Online", Screen::Online),
        link("Level editor", Screen::Workshop),
        link("Replays", Screen::Replays),
        link("Open a file", Screen::Files),
        link("High scores", Screen::Scores),
        link("Players", Screen::Players),
        link("How to play", Screen::Help),
        link("Options", Screen::Options),
        link("Credits", Screen::Credits),
        (button("Quit"), observe(quit)),
    ];
    commands.spawn((
        Name::new("Title"),
        DespawnOnExit(Screen::Title),
        Layer::Page,
        full_window(),
        BackgroundColor(palette::VEIL.with_alpha(0.68)),
        children![(
            column(8.0),
            children![
                picture(Picture::Logo),
                (panel(), children![(menu(120.0), rows), hint("Arrows and Enter", "D-pad and A")]),
            ],
        )],
    ));
}

/// Whoever opens the lobby is in it already.
fn open_lobby(
    _: On<Activate>,
    devices: Query<(&Device, &ActionState<Action>)>,
    time: Res<Time<Real>>,
    mut lobby: ResMut<Lobby>,
    mut route: Route,
) {
    let opener = devices.iter().find(|(_, actions)| actions.just_pressed(&Action::Bomb));
    lobby.open_for(opener.map_or(Device::Keys(0), |(&device, _)| device), time.elapsed());
    route.open(Screen::Lobby);
}

fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
