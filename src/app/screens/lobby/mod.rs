//! The battle lobby: who plays, where, and by what rules.

mod arena_card;
mod bot_advice;
mod cups;
mod dressing;
mod favourites;
mod gallery;
mod joining;
mod lineup;
mod online;
mod party;
mod rules;
mod seats;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

pub(super) use self::joining::Lobby;
use self::{
    arena_card::{ArenaCard, fill_card},
    bot_advice::{Chooses, advice_line},
    joining::StartRow,
    lineup::{Lineup, SeatChoices},
    seats::{SeatCards, fill_cards},
};
use crate::{
    app::{
        assets::palette,
        catalog::{self, Catalog},
        saved::{MatchOptions, RANDOM, Settings},
        session::{Company, Sessions, show_demo},
        state::{AppSystems, Cue, LobbyPage, OnlinePage, Play, Route, Screen},
        widgets::{
            Escapes, Step, button, capital, clip, column, cycle, entry, labelled_button, link,
            menu, page, panel, row, shows, small, stepper, text,
        },
    },
    level::BATTLE_BOT_LEVELS,
    sim::config::{Goal, SEAT_LIMIT},
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Lineup>.or_eager(state_changed::<LobbyPage>);
    app.add_plugins((
        bot_advice::plugin,
        cups::plugin,
        dressing::plugin,
        favourites::plugin,
        gallery::plugin,
        joining::plugin,
        lineup::plugin,
        online::plugin,
        rules::plugin,
        seats::plugin,
    ))
    .add_systems(OnEnter(Screen::Lobby), show_demo)
    .add_systems(OnEnter(LobbyPage::Main), spawn_lobby)
    .add_systems(
        Update,
        (fill_cards, fill_card)
            .in_set(AppSystems::Describe)
            .after(lineup::update_lineup)
            .run_if(in_state(LobbyPage::Main).and_then(is_stale)),
    );
}

/// A text that follows the line-up.
fn value(words: fn(&Lineup) -> String) -> impl Bundle {
    (text(""), shows(words))
}

/// What the host has chosen, which a guest can only read.
fn guests_rows() -> impl Bundle {
    let fact = |label, words| entry(text(label), value(words));
    children![
        button("Waiting for the host"),
        link("Names and characters...", LobbyPage::Dressing),
        fact("Goal", |it| if it.is_a_campaign() { "Campaign".into() } else { goal_name(it) }),
        fact("Arena", |it| if it.name.is_empty() { "-".into() } else { clip(&it.name, 15) }),
        fact("Bombers", |it| it.players.to_string()),
        fact("Wins", |it| it.battle().map_or("-".into(), |battle| battle.wins.to_string())),
        fact("Bots", |it| if it.people() < it.players { bots_name(it) } else { "-".into() }),
        (link("The room...", OnlinePage::Room), Escapes),
    ]
}

fn own_rows(is_online: bool) -> impl Bundle {
    let back = button(if is_online { "The room..." } else { "Back" });
    children![
        (
            labelled_button(value(
                |it| if it.is_cup() { "Start the cup!" } else { "Start!" }.into()
            )),
            StartRow,
            observe(start)
        ),
        link("Names and characters...", LobbyPage::Dressing),
        (stepper(text("Goal"), value(goal_name)), observe(step_goal)),
        (stepper(text("Arena"), value(|it| clip(&it.name, 15))), observe(step_arena)),
        link("All arenas...", LobbyPage::Arenas),
        (stepper(text("Bombers"), value(|it| it.players.to_string())), observe(step_bombers)),
        rules::wins_row(),
        (stepper(text("Bots"), value(bots_name)), observe(step_bots), Chooses::EveryLevel),
        link("Teams and seats...", LobbyPage::Seats),
        link("Rules and items...", LobbyPage::Rules),
        link("Cups and favourites...", LobbyPage::Saved),
        (back, Escapes, observe(|_: On<Activate>, mut route: Route| route.back())),
    ]
}

fn spawn_lobby(company: Option<Res<Company>>, mut commands: Commands) {
    let is_host = company.map(|company| company.is_host());
    let rows = SpawnWith(move |middle: &mut ChildSpawner| {
        match is_host {
            Some(false) => middle.spawn((menu(192.0), guests_rows())),
            _ => middle.spawn((menu(192.0), own_rows(is_host.is_some()))),
        };
    });
    let advice = children![
        (
            small(""),
            TextColor(palette::GOOD),
            shows(|it: &Lineup| format!("{}  Your action button leaves.", it.ways_to_join))
        ),
        advice_line(|lineup| &lineup.remark),
    ];
    let body = children![
        (SeatCards, row(1.0)),
        (Node { height: px(18), justify_content: JustifyContent::Start, ..column(0.0) }, advice),
        (row(6.0), Children::spawn((rows, Spawn(ArenaCard)))),
    ];
    commands.spawn((page("Lobby"), DespawnOnExit(LobbyPage::Main), children![(panel(), body)]));
}

fn start(
    _: On<Activate>,
    (lineup, lobby): (Res<Lineup>, Res<Lobby>),
    catalog: Res<Catalog>,
    mut sessions: Sessions,
    mut route: Route,
    mut cues: MessageWriter<Cue>,
) {
    if lineup.setup(&catalog, &lobby).is_some_and(|setup| sessions.play(setup)) {
        route.jump(Play::Running);
    } else {
        cues.write(Cue("refuse"));
    }
}

fn goal_name(lineup: &Lineup) -> String {
    match lineup.battle() {
        _ if lineup.is_cup() => "A cup".into(),
        Some(battle) => capital(battle.goal.name()),
        None => "-".into(),
    }
}

/// A step leaves a cup. The target, the wins and the clock go back to those of the new goal.
fn step_goal(
    step: On<Step>,
    lineup: Res<Lineup>,
    mut lobby: ResMut<Lobby>,
    mut settings: ResMut<Settings>,
) {
    if lobby.cup.take().is_none()
        && let Some(battle) = lineup.battle()
    {
        let goal = Goal::ALL[cycle(battle.goal as usize, step.by, Goal::ALL.len())];
        settings.battle = MatchOptions { goal: Some(goal), ..settings.battle.in_a_cup() };
    }
}

/// After the last arena comes the random one. A step leaves a cup.
fn step_arena(
    step: On<Step>,
    catalog: Res<Catalog>,
    mut lobby: ResMut<Lobby>,
    mut settings: ResMut<Settings>,
) {
    if lobby.cup.take().is_some() {
        return;
    }
    let arenas = &catalog.arenas;
    let chosen = &mut settings.battle.arena;
    let index = if chosen == RANDOM { arenas.len() } else { arenas.position(chosen) };
    let next = arenas.get(cycle(index, step.by, arenas.len() + 1));
    *chosen = next.map_or(RANDOM.into(), |entry| catalog::key(&entry.source));
}

/// The count stops at its ends, where the line-up's remark says why.
fn step_bombers(step: On<Step>, mut seats: SeatChoices) {
    let lineup = &seats.lineup;
    let wanted = lineup.players.saturating_add_signed(step.by as isize);
    if (lineup.fewest..=lineup.room).contains(&wanted) {
        seats.overrule().players = wanted as u32;
    }
}

fn bots_name(lineup: &Lineup) -> String {
    lineup.shared_level().map_or("Mixed".into(), capital)
}

fn step_bots(step: On<Step>, lineup: Res<Lineup>, mut settings: ResMut<Settings>) {
    let index = BATTLE_BOT_LEVELS.iter().position(|&level| Some(level) == lineup.shared_level());
    let level =
        BATTLE_BOT_LEVELS[index.map_or(0, |index| cycle(index, step.by, BATTLE_BOT_LEVELS.len()))];
    settings.battle.bots = vec![level.into(); SEAT_LIMIT];
}
