//! Online play: the way into a room, and the room's own page. Its lobby is the usual one.

mod connecting;
mod nearby;
mod room;
mod stay;
mod typing;

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    ui_widgets::{Activate, observe},
};

pub(in crate::app) use self::stay::enter_room;
use self::{
    connecting::Connector,
    typing::{Typing, Wanted},
};
use crate::{
    app::{
        assets::palette,
        session::show_demo,
        state::{AppSystems, OnlinePage, Route},
        widgets::{
            back_row, button, choice, link, menu, page, paragraph, show_values, sized, small,
            titled,
        },
    },
    net::Reach,
};

const WIDTH: f32 = 232.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlayersHere>()
        .add_plugins(show_values::<PlayersHere>)
        .add_plugins((
            connecting::plugin,
            nearby::plugin,
            room::plugin,
            stay::plugin,
            typing::plugin,
        ))
        .add_systems(OnEnter(OnlinePage::Menu), (show_demo, spawn_menu))
        .add_systems(
            Update,
            explain.in_set(AppSystems::Describe).run_if(in_state(OnlinePage::Menu)),
        );
}

/// How many play at this machine at first. More can still join in the lobby.
#[derive(Resource, Clone)]
struct PlayersHere(usize);

impl Default for PlayersHere {
    fn default() -> Self {
        Self(1)
    }
}

/// What a row is for.
#[derive(Component)]
struct About(&'static str);

#[derive(Component)]
struct Explanation;

fn spawn_menu(mut commands: Commands) {
    let host = |label, reach: Reach| {
        let open = move |_: On<Activate>, mut connector: Connector| {
            connector.host(reach.clone());
        };
        (button(label), observe(open))
    };
    let ask = |label, wanted: Wanted| {
        let open = move |_: On<Activate>, mut route: Route, mut commands: Commands| {
            commands.insert_resource(Typing::new(wanted));
            route.open(OnlinePage::Typing);
        };
        (button(label), observe(open))
    };
    let players = |count: &usize| if *count == 0 { "Just watch".into() } else { count.to_string() };
    let rows = children![
        (ask("Join with a code", Wanted::Code), About("The host has it, and tells you.")),
        (
            link("Rooms on this network", OnlinePage::Nearby),
            About("Lists the rooms that are hosted on your Wi-Fi or cable.")
        ),
        (
            host("Host over the internet", Reach::PublicRelays),
            About("You get a code to share. Friends find you through a free public relay."),
        ),
        (
            host("Host on this network", Reach::Lan),
            About("Anyone on your Wi-Fi or cable sees the room. It needs no internet."),
        ),
        (
            ask("Host at an address", Wanted::PlaceToHost),
            About("For a VPN, an open port, or a relay of your own."),
        ),
        (
            choice("Players here", |it: &mut PlayersHere| &mut it.0, 0..=4, players),
            About("How many play at this machine. More can join in the lobby."),
        ),
        (back_row(), About("Up to 8 machines and 16 bombers play in a room.")),
    ];
    let words =
        (small(""), Explanation, TextColor(palette::GOLD), paragraph(WIDTH, Justify::Center));
    let body = children![(menu(WIDTH), rows), (sized(WIDTH, 18.0), children![words])];
    commands.spawn((
        page("Online"),
        DespawnOnExit(OnlinePage::Menu),
        children![titled("Online", body)],
    ));
}

/// Says what the focused row is for.
fn explain(
    focus: Res<InputFocus>,
    rows: Query<&About>,
    mut line: Single<&mut Text, With<Explanation>>,
) {
    if let Some(About(words)) = focus.get().and_then(|row| rows.get(row).ok()) {
        line.set_if_neq(Text::new(*words));
    }
}
