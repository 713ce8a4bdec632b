//! The battle lobby: each device presses its bomb button to join.

use std::sync::Arc;

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::{
    MatchOptions, Screen, arena_card,
    match_options::{FREE_FOR_ALL, PAIRS, RANDOM},
};
use crate::{
    app::{
        Setup,
        art::{Frame, Pose, seat_colour},
        catalog::{self, Catalog, Entry},
        hud::device_name,
        input::{Action, Device, KeyNames, LAYOUTS, Nav, button_name},
        saved::Settings,
        session::Sessions,
        ui::{El, Notices, Ui, big, clip, column, cycle, palette, panel, picture, row, small},
    },
    grid::Template,
    level::{BOT_LEVELS, Level},
    sim::config::MAX_SEATS,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lobby>()
        .add_systems(OnEnter(Screen::Lobby), |mut sessions: Sessions| sessions.demo());
    Screen::Lobby.runs(app, (join_and_leave, lobby).chain());
}

#[derive(Resource, Default)]
pub(in crate::app) struct Lobby {
    /// By seat.
    pub joined: Vec<Device>,
    /// The bombers that the chosen arena will have.
    pub players: usize,
}

/// A press that joins or leaves does nothing to the menu.
fn join_and_leave(
    devices: Query<(&Device, &ActionState<Action>, Has<Gamepad>)>,
    mut lobby: ResMut<Lobby>,
    mut ui: Ui,
) {
    let mut devices: Vec<_> = devices.iter().collect();
    devices.sort_by_key(|&(device, ..)| device);
    for (device, actions, plugged_in) in devices {
        let (joined, gone) =
            (lobby.joined.contains(device), matches!(device, Device::Pad(_)) && !plugged_in);
        if joined && (gone || actions.just_pressed(&Action::Use)) {
            lobby.joined.retain(|other| other != device);
            ui.sound("back");
        } else if !joined
            && !gone
            && actions.just_pressed(&Action::Bomb)
            && lobby.joined.len() < MAX_SEATS
        {
            lobby.joined.push(*device);
            ui.sound("pick");
        } else {
            continue;
        }
        *ui.nav = Nav { on_pad: ui.nav.on_pad, ..default() };
    }
}

fn starts(level: &Level) -> usize {
    level
        .config
        .battle()
        .and_then(|battle| Template::parse(&battle.map).ok())
        .map_or(0, |map| map.starts().len())
}

/// The shipped arenas that a random match of `players` draws from. Those with rules of their own stay out.
fn random_pool(catalog: &Catalog, players: usize) -> Vec<&Entry> {
    let Some(Ok(classic)) = catalog.arenas.first().map(Entry::level) else {
        return Vec::new();
    };
    let suits =
        |level: &Level| starts(level) >= players && level.config.rules == classic.config.rules;
    let (shipped, _) = catalog.arenas.shipped_and_own();
    shipped.iter().filter(|entry| entry.level().as_ref().is_ok_and(suits)).collect()
}

fn lobby(
    mut ui: Ui,
    mut lobby: ResMut<Lobby>,
    mut settings: ResMut<Settings>,
    (catalog, names): (Res<Catalog>, Res<KeyNames>),
    mut sessions: Sessions,
) {
    let (options, humans, count) = (&mut settings.battle, lobby.joined.len(), catalog.arenas.len());
    let index =
        if options.arena == RANDOM { count } else { catalog.arenas.position(&options.arena) };
    let wanted = (options.players as usize).clamp(humans.max(2), MAX_SEATS);
    let pool = catalog
        .arenas
        .get(index)
        .map_or_else(|| random_pool(&catalog, wanted), |entry| vec![entry]);
    let room = pool[0]
        .level()
        .as_ref()
        .ok()
        .filter(|_| index < count)
        .map_or(MAX_SEATS, starts)
        .max(humans);
    lobby.players = wanted.min(room);

    let mut menu = ui.menu(192.0);
    if menu.button("Start!") || (ui.nav.pause && !ui.nav.back) {
        match setup(&pool, options, &lobby).is_some_and(|setup| sessions.play(setup)) {
            true => ui.route.jump(Screen::Playing),
            false => ui.sound("refuse"),
        }
    }
    let step =
        menu.stepper("Arena", &catalog.arenas.get(index).map_or("Random".into(), Entry::name));
    if step != 0 {
        options.arena = catalog
            .arenas
            .get(cycle(index, step, count + 1))
            .map_or(RANDOM.into(), |entry| catalog::key(&entry.source));
    }
    let mut players = lobby.players as u32;
    menu.number("Bombers", &mut players, humans.max(2) as u32..=room as u32);
    options.players = if players == lobby.players as u32 { options.players } else { players };
    let all_at = |level: &str| std::array::from_fn(|_| level.to_owned());
    menu.pick("Bots", &mut options.bots, &BOT_LEVELS.map(all_at), |bots| {
        if *bots == all_at(&bots[0]) { capital(&bots[0]) } else { "Mixed".into() }
    });
    menu.pick("Teams", &mut options.teams, &[FREE_FOR_ALL, PAIRS], |&teams| {
        match teams {
            FREE_FOR_ALL => "Free for all",
            PAIRS => "Odd v even",
            _ => "Custom",
        }
        .into()
    });
    ui.link(&mut menu, "Seats...", Screen::Seats);
    ui.link(&mut menu, "Rules and items...", Screen::Rules);
    ui.back_row(&mut menu);

    let card = match pool[0].level() {
        _ if index == count => column([
            big("?"),
            small("A different arena each round:"),
            small(pool.iter().map(|entry| entry.name()).collect::<Vec<_>>().join(", "))
                .colour(palette::GOLD)
                .width(150.0),
        ])
        .gap(6.0),
        Ok(level) => options
            .configure(level, 0, 0)
            .map_or_else(small, |config| arena_card::card(level, &config)),
        Err(report) => column([small(clip(&Notices::summary(&pool[0].name(), report), 300))
            .colour(palette::BAD)
            .width(arena_card::WIDTH)]),
    };
    let body = row([ui.finish(menu, 8), card.width(arena_card::WIDTH).height(124.0)]).gap(6.0);
    let page = column([
        seat_cards(&lobby, &settings, &names),
        invitation(&lobby, &settings, &names),
        body,
    ])
    .gap(5.0);
    ui.page(panel(page));
}

pub(super) fn capital(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn setup(pool: &[&Entry], options: &MatchOptions, lobby: &Lobby) -> Option<Setup> {
    let (first, others) = pool.split_first()?;
    let others: Vec<&Level> =
        others.iter().filter_map(|entry| entry.level().as_ref().ok()).collect();
    let maps: Vec<Vec<String>> =
        others.iter().filter_map(|level| Some(level.config.battle()?.map.clone())).collect();
    let (options, humans, players) = (options.clone(), lobby.joined.len(), lobby.players);
    let recipe = Arc::new(move |level: &Level| options.configure(level, humans, players));
    let setup = Setup {
        other_themes: others.iter().map(|level| level.theme.unwrap_or_default()).collect(),
        joined: lobby.joined.clone(),
        ..Setup::new(first.source.clone(), first.level().clone().ok()?, recipe)
    };
    Some(setup.amended(move |config| {
        config.battle_mut().into_iter().for_each(|battle| battle.other_maps.clone_from(&maps))
    }))
}

fn seat_cards(lobby: &Lobby, settings: &Settings, names: &KeyNames) -> El {
    let options = &settings.battle;
    let card = |index: usize| {
        let (seat, device) = (index as u8 + 1, lobby.joined.get(index));
        let who = device.map_or_else(
            || format!("{} bot", capital(&options.bots[index])),
            |&device| device_name(device, &settings.bindings, names),
        );
        let narrow = lobby.players > 6;
        let team = (options.teams != FREE_FOR_ALL).then(|| format!(" T{}", options.teams[index]));
        let lines = [
            picture(Frame::Bomber {
                seat,
                pose: if device.is_some() { Pose::Cheer(1) } else { Pose::STANDING },
            }),
            small(format!("P{seat}{}", team.unwrap_or_default())).colour(seat_colour(seat)),
            small(clip(
                if narrow { who.trim_end_matches(" bot") } else { &who },
                if narrow { 8 } else { 12 },
            ))
            .colour(if device.is_some() { palette::TEXT } else { palette::DIM }),
        ];
        let edge = if device.is_some() { seat_colour(seat) } else { palette::INK };
        column(lines)
            .size(vec2(if narrow { 39.0 } else { 58.0 }, 48.0))
            .fill(palette::INK)
            .edge(edge)
    };
    row((0..lobby.players).map(card)).gap(2.0)
}

fn invitation(lobby: &Lobby, settings: &Settings, names: &KeyNames) -> El {
    let free = (0..LAYOUTS).filter(|&layout| !lobby.joined.contains(&Device::Keys(layout)));
    let keys = free.map(|layout| names.name(settings.bindings.keys[layout][Action::Bomb as usize]));
    let ways: Vec<String> = keys
        .chain([format!("{} on a pad", button_name(settings.bindings.pad[Action::Bomb as usize]))])
        .collect();
    small(clip(&format!("To join, press {}.  Your action button leaves.", ways.join(", ")), 95))
        .colour(palette::GOOD)
}
