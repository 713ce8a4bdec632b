//! The lobby's two further pages: each seat's bot and team, and the match's rules.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    MatchOptions, Screen,
    lobby::{Lobby, capital},
};
use crate::{
    app::{
        catalog::Catalog,
        saved::Settings,
        ui::{Menu, Ui, clock, small},
    },
    level::BOT_LEVELS,
    sim::{
        FPS,
        config::{Effect, Id},
    },
};

pub(super) fn plugin(app: &mut App) {
    Screen::Seats.runs(app, seats);
    Screen::Rules.runs(app, rules);
}

fn seats(mut ui: Ui, lobby: Res<Lobby>, mut settings: ResMut<Settings>) {
    let (mut menu, options) = (ui.menu(216.0), &mut settings.battle);
    for index in 0..lobby.players {
        if index >= lobby.joined.len() {
            menu.pick(
                &format!("P{} bot", index + 1),
                &mut options.bots[index],
                &BOT_LEVELS.map(String::from),
                |level| capital(level),
            );
        }
        menu.pick(
            &format!("P{} team", index + 1),
            &mut options.teams[index],
            &Vec::from_iter(1..=lobby.players as u8),
            u8::to_string,
        );
    }
    ui.back_row(&mut menu);
    ui.menu_page("Seats", [], menu, 13);
}

/// A rule that is the arena's own until one of `choices` is picked.
fn rule(
    menu: &mut Menu,
    label: &str,
    value: &mut Option<u32>,
    choices: &[u32],
    name: impl Fn(u32) -> String,
) {
    let choices: Vec<_> = [None].into_iter().chain(choices.iter().copied().map(Some)).collect();
    menu.pick(label, value, &choices, |value| value.map_or("Arena's".into(), &name));
}

fn counts<'a>(
    menu: &mut Menu,
    noun: &str,
    ids: impl Iterator<Item = &'a Id>,
    counts: &mut BTreeMap<Id, u32>,
) {
    for id in ids {
        let mut count = counts.remove(id);
        rule(menu, &format!("{noun}: {id}"), &mut count, &[0, 1, 2, 3, 4, 6, 8, 12, 16], |count| {
            count.to_string()
        });
        counts.extend(count.map(|count| (id.clone(), count)));
    }
}

fn rules(mut ui: Ui, catalog: Res<Catalog>, mut settings: ResMut<Settings>) {
    let (mut menu, options) = (ui.menu(264.0), &mut settings.battle);
    let time_or_off = |seconds: u32| {
        if seconds == 0 { "Off".into() } else { clock(u64::from(seconds) * u64::from(FPS)) }
    };
    rule(&mut menu, "Wins", &mut options.wins, &[1, 2, 3, 4, 5, 7, 10], |wins| wins.to_string());
    rule(&mut menu, "Clock", &mut options.time, &[60, 90, 120, 180, 300, 0], time_or_off);
    rule(
        &mut menu,
        "Sudden death at",
        &mut options.sudden_death,
        &[20, 30, 45, 60, 90, 0],
        time_or_off,
    );
    rule(&mut menu, "Soft blocks", &mut options.density, &[0, 25, 50, 70, 85, 100], |share| {
        format!("{share}%")
    });
    rule(&mut menu, "Chain delay", &mut options.chain_delay, &[0, 100, 200, 400], |delay| {
        format!("{delay} ms")
    });
    menu.toggle("Start with kick", &mut options.start_kick);
    menu.toggle("Start with remote", &mut options.start_remote);
    menu.toggle("Team harm", &mut options.team_harm);
    if let Some(Ok(classic)) = catalog.arenas.first().map(|entry| entry.level()) {
        let items = classic
            .config
            .item_kinds
            .iter()
            .filter(|kind| !matches!(kind.effect, Effect::Exit | Effect::Prize));
        counts(&mut menu, "Item", items.map(|kind| &kind.id), &mut options.items);
        counts(
            &mut menu,
            "Monster",
            classic.config.monster_kinds.iter().map(|kind| &kind.id),
            &mut options.monsters,
        );
    }
    if menu.button("Reset the rules") {
        let MatchOptions { arena, players, bots, teams, .. } = options.clone();
        *options = MatchOptions { arena, players, bots, teams, ..default() };
    }
    ui.back_row(&mut menu);
    ui.menu_page(
        "Rules and items",
        [small("\"Arena's\" leaves a rule as the arena has it.")],
        menu,
        13,
    );
}
