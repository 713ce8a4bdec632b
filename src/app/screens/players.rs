//! The people who have played under a name, and their totals.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::lobby::Lobby;
use crate::{
    app::{
        assets::{Picture, Pose, palette},
        saved::Players,
        state::{AppSystems, Route, Screen},
        widgets::{
            Chosen, Escapes, PagedList, back_row, button, cell, clip, column, counted, link, menu,
            page, paged_list, paragraph, question, row, sized, small, text, titled,
        },
    },
    level::text::printable,
    sim::config::CHARACTERS,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewed>()
        .add_systems(OnEnter(Screen::Players), spawn_list)
        .add_systems(OnEnter(Screen::Player), spawn_totals)
        .add_systems(OnEnter(Screen::ForgetPlayer), ask_before_forgetting)
        .add_systems(
            Update,
            fill_list.in_set(AppSystems::Screen).run_if(in_state(Screen::Players)),
        );
}

/// The name whose totals are on show.
#[derive(Resource, Default)]
struct Viewed(String);

fn spawn_list(mut commands: Commands) {
    const WIDTH: f32 = 264.0;
    let about = small("Take a name in the battle lobby, and your totals are kept here.");
    let body =
        children![(about, paragraph(WIDTH, Justify::Center)), (paged_list(WIDTH), observe(open))];
    commands.spawn((
        page("Players"),
        DespawnOnExit(Screen::Players),
        children![titled("Players", body)],
    ));
}

/// Those with the most wins come first.
fn ranked(players: &Players) -> Vec<&String> {
    let mut names: Vec<&String> = players.0.keys().collect();
    names.sort_by_key(|&name| std::cmp::Reverse(players.0[name].wins));
    names
}

fn fill_list(list: Single<&mut PagedList>, players: Res<Players>) {
    let names = ranked(&players);
    let describe = |index: usize| {
        let player = &players.0[names[index]];
        (printable(names[index]), format!("won {} of {}", player.wins, player.matches))
    };
    PagedList::fill(&mut list.into_inner(), names.len(), describe);
}

fn open(chosen: On<Chosen>, players: Res<Players>, mut viewed: ResMut<Viewed>, mut route: Route) {
    if let Some(name) = ranked(&players).get(chosen.index) {
        viewed.0.clone_from(name);
        route.open(Screen::Player);
    }
}

fn spawn_totals(viewed: Res<Viewed>, players: Res<Players>, mut commands: Commands) {
    let player = players.0.get(&viewed.0).cloned().unwrap_or_default();
    let nemesis = player.nemesis().map(|(name, times)| {
        format!("{}, {}", clip(&printable(name), 16), counted(times as usize, "time"))
    });
    let lines = [
        ("Matches", player.matches.to_string()),
        ("Wins", player.wins.to_string()),
        ("Cups", player.cups.to_string()),
        ("Kills", player.kills.to_string()),
        ("Deaths", player.deaths.to_string()),
        ("Own goals", player.own_goals.to_string()),
        ("Nemesis", nemesis.unwrap_or("Nobody yet".into())),
    ];
    let line = |(label, value): (&'static str, String)| {
        let value = cell(120.0, Justify::Left, (small(value), TextColor(palette::GOLD)));
        (row(4.0), children![cell(76.0, Justify::Left, text(label)), value])
    };
    let character = player.character.unwrap_or(1).clamp(1, CHARACTERS);
    let portrait = (
        Picture::Bomber { character, pose: Pose::STANDING },
        ImageNode::default(),
        sized(48.0, 72.0),
    );
    let totals = (column(3.0), Children::spawn(SpawnIter(lines.into_iter().map(line))));
    let rows = children![back_row(), link("Forget this player...", Screen::ForgetPlayer)];
    let body = children![(row(14.0), children![portrait, totals]), (menu(200.0), rows)];
    commands.spawn((
        page("Player"),
        DespawnOnExit(Screen::Player),
        children![titled(&clip(&printable(&viewed.0), 32), body)],
    ));
}

fn ask_before_forgetting(viewed: Res<Viewed>, mut commands: Commands) {
    let keep = observe(|_: On<Activate>, mut route: Route| route.back());
    let answers =
        children![(button("Keep them"), Escapes, keep), (button("Forget them"), observe(forget))];
    let words =
        format!("The name {} and its totals will be lost.", clip(&printable(&viewed.0), 32));
    commands.spawn((
        question("Forget this player?", (), words, answers),
        DespawnOnExit(Screen::ForgetPlayer),
    ));
}

fn forget(
    _: On<Activate>,
    viewed: Res<Viewed>,
    mut players: ResMut<Players>,
    mut lobby: ResMut<Lobby>,
    mut route: Route,
) {
    players.0.remove(&viewed.0);
    lobby.picks.retain(|_, pick| pick.name.as_ref() != Some(&viewed.0));
    route.jump(Screen::Players);
}
