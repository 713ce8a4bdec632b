//! The title, over a match of bots.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::{Screen, lobby::Lobby};
use crate::app::{
    art::Frame,
    input::{Action, Device},
    session::Sessions,
    ui::{Layer, Ui, column, hint, palette, panel, picture},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), |mut sessions: Sessions| sessions.demo());
    Screen::Title.runs(app, title);
}

fn title(mut ui: Ui, devices: Query<(&Device, &ActionState<Action>)>, mut lobby: ResMut<Lobby>) {
    let mut menu = ui.menu(120.0);
    if menu.button("Battle") {
        // Whoever opens the lobby is in it already.
        let opener = devices.iter().find(|(_, actions)| actions.just_pressed(&Action::Bomb));
        lobby.joined = vec![opener.map_or(Device::Keys(0), |(&device, _)| device)];
        ui.route.open(Screen::Lobby);
    }
    for (label, screen) in [
        ("Campaign", Screen::Campaign),
        ("Arena editor", Screen::Workshop),
        ("Replays", Screen::Replays),
        ("High scores", Screen::Scores),
        ("How to play", Screen::Help),
        ("Options", Screen::Options),
        ("Credits", Screen::Credits),
    ] {
        ui.link(&mut menu, label, screen);
    }
    if menu.button("Quit") {
        ui.quit();
    }
    let menu =
        column([ui.finish(menu, 9), hint(&ui.nav, "Arrows and Enter", "D-pad and A")]).gap(3.0);
    let page = column([picture(Frame::Logo), panel(menu)])
        .gap(14.0)
        .full()
        .fill(palette::VEIL.with_alpha(0.68));
    ui.canvas.show(Layer::Page, page);
}
