//! The lobby's pages of rules, items and monsters. Each row shows what the match will really have.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::lineup::Lineup;
use crate::{
    app::{
        assets::{MonsterPose, Picture, item_look, monster_look, palette},
        notices::Notices,
        saved::{MatchOptions, Settings},
        state::LobbyPage,
        widgets::{
            Step, back_row, button, capital, clock, cycle, item_name, link, menu, monster_name,
            page, row, shows, small, stepper, text, tinted, titled, two_column_menu,
        },
    },
    level,
    sim::{
        FPS,
        config::{BattleConfig, Config, Effect, Goal, Id, Revenge},
    },
};

const COUNTS: &[u32] = &[0, 1, 2, 3, 4, 6, 8, 12, 16];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(LobbyPage::Rules), spawn_rules)
        .add_systems(OnEnter(LobbyPage::Items), spawn_items)
        .add_systems(OnEnter(LobbyPage::Monsters), spawn_monsters);
}

/// A row for a rule that is the arena's own until it is stepped to another value.
///
/// `read` gives the rule's value in a config, and `choose` stores the player's, or `None` for the
/// arena's. A choice that would not take effect is skipped.
fn rule(
    label: impl Bundle,
    choices: &'static [u32],
    name: fn(u32) -> String,
    read: impl Fn(&Config, &BattleConfig) -> u32 + Clone + Send + Sync + 'static,
    choose: impl Fn(&mut MatchOptions, Option<u32>) + Send + Sync + 'static,
) -> impl Bundle {
    let read = move |config: &Config| config.battle().map_or(0, |battle| read(config, battle));
    let read_shown = read.clone();
    let value = shows(move |lineup: &Lineup| match (&lineup.config, &lineup.own) {
        (Ok(config), Some(own)) if read_shown(config) != read_shown(own) => {
            format!("*{}", name(read_shown(config)))
        }
        (Ok(config), _) => name(read_shown(config)),
        (Err(_), _) => "-".into(),
    });
    let step = move |step: On<Step>,
                     lineup: Res<Lineup>,
                     mut settings: ResMut<Settings>,
                     mut notices: ResMut<Notices>| {
        let (Ok(config), Some(own)) = (&lineup.config, &lineup.own) else { return };
        let mut values = [choices, &[read(own), read(config)]].concat();
        values.sort_unstable();
        values.dedup();
        let mut index = values.partition_point(|&value| value < read(config));
        for _ in 1..values.len() {
            index = cycle(index, step.by, values.len());
            let value = values[index];
            // The arena's own value is stored as no choice at all, so that it follows the arena.
            for choice in [None, Some(value)] {
                let mut options = settings.battle.clone();
                choose(&mut options, choice);
                let in_force = if lineup.is_cup() { options.in_a_cup() } else { options.clone() };
                if in_force.apply_to(own.clone()).is_ok_and(|config| read(&config) == value) {
                    settings.battle = options;
                    return;
                }
            }
        }
        notices.tell(if lineup.is_cup() {
            "The cup decides this."
        } else {
            "The arena or the goal decides this."
        });
    };
    (stepper(label, (text(""), value)), observe(step))
}

fn number(value: u32) -> String {
    value.to_string()
}

fn time_or_off(seconds: u32) -> String {
    if seconds == 0 { "Off".into() } else { clock(u64::from(seconds) * u64::from(FPS)) }
}

/// A rule that the player may turn on. One that the arena has on stays so.
fn switch(
    label: &'static str,
    read: fn(&Config) -> bool,
    field: fn(&mut MatchOptions) -> &mut bool,
) -> impl Bundle {
    rule(
        text(label),
        &[0, 1],
        |on| if on == 1 { "On" } else { "Off" }.into(),
        move |config, _| read(config).into(),
        move |options, on| *field(options) = on == Some(1),
    )
}

pub(super) fn wins_row() -> impl Bundle {
    let choices = &[1, 2, 3, 4, 5, 7, 10];
    rule(text("Wins needed"), choices, number, |_, battle| battle.wins, |it, wins| it.wins = wins)
}

fn spawn_rules(mut commands: Commands) {
    let rows = children![
        wins_row(),
        rule(
            text("Points to win"),
            &[3, 5, 10, 15, 20, 30, 45, 60],
            |points| if points == 0 { "-".into() } else { number(points) },
            |_, battle| battle.points_to_win().unwrap_or(0),
            |options, target| options.target = target,
        ),
        rule(
            text("Revenge carts"),
            &[0, 1, 2],
            |revenge| capital(Revenge::ALL[revenge as usize].name()),
            |_, battle| if battle.goal == Goal::Survival { battle.revenge as u32 } else { 0 },
            |options, revenge| options.revenge = revenge.map(|it| Revenge::ALL[it as usize]),
        ),
        rule(
            text("Clock"),
            &[0, 60, 90, 120, 180, 300],
            time_or_off,
            |_, battle| battle.time.round() as u32,
            |options, time| options.time = time,
        ),
        rule(
            text("Sudden death at"),
            &[0, 20, 30, 45, 60, 90],
            time_or_off,
            |_, battle| battle.sudden_death.map_or(0, |rule| rule.frames_left(battle.time) / FPS),
            |options, at| options.sudden_death = at,
        ),
        rule(
            text("Soft blocks"),
            &[0, 25, 50, 70, 85, 100],
            |share| format!("{share}%"),
            |_, battle| (battle.density * 100.0).round() as u32,
            |options, share| options.density = share,
        ),
        rule(
            text("Chain delay"),
            &[0, 100, 200, 400],
            |delay| format!("{delay} ms"),
            |config, _| (config.bombs.chain_delay * 1000.0).round() as u32,
            |options, delay| options.chain_delay = delay,
        ),
        switch("Start with kick", |config| config.rules.start.kick, |it| &mut it.start_kick),
        switch("Start with remote", |config| config.rules.start.remote, |it| &mut it.start_remote),
        switch("Team harm", |config| config.rules.team_harm, |it| &mut it.team_harm),
        link("Items...", LobbyPage::Items),
        link("Monsters...", LobbyPage::Monsters),
        (button("Reset the rules"), observe(reset)),
        back_row(),
    ];
    commands.spawn(rules_page("Rules", LobbyPage::Rules, (menu(264.0), rows)));
}

fn rules_page(title: &'static str, state: LobbyPage, menu: impl Bundle) -> impl Bundle {
    let key =
        (small("A * marks what differs from the arena's own rules."), TextColor(palette::DIM));
    (page(title), DespawnOnExit(state), children![titled(title, children![key, menu])])
}

fn reset(_: On<Activate>, mut settings: ResMut<Settings>) {
    let MatchOptions { arena, players, bots, teams, goal, likes_carts, .. } =
        settings.battle.clone();
    settings.battle = MatchOptions { arena, players, bots, teams, goal, likes_carts, ..default() };
}

/// A kind's picture and name.
fn kind_label(look: (Picture, Color), name: String) -> impl Bundle {
    (row(4.0), children![tinted(look), text(name)])
}

fn set_count(counts: &mut std::collections::BTreeMap<Id, u32>, id: &Id, count: Option<u32>) {
    counts.remove(id);
    counts.extend(count.map(|count| (id.clone(), count)));
}

/// Only the shipped kinds are offered, as the choices are kept from arena to arena.
fn spawn_items(mut commands: Commands) {
    let config = level::battle();
    let kinds = config.item_kinds.iter();
    let rows =
        kinds.filter(|kind| !matches!(kind.effect, Effect::Exit | Effect::Prize)).map(|kind| {
            let (read_id, id) = (kind.id.clone(), kind.id.clone());
            rule(
                kind_label(item_look(&config, &id, false), item_name(&config, &id)),
                COUNTS,
                number,
                move |_, battle| battle.items.get(read_id.clone()),
                move |options, count| set_count(&mut options.items, &id, count),
            )
        });
    commands.spawn(rules_page("Items", LobbyPage::Items, kinds_menu(rows.collect())));
}

fn spawn_monsters(mut commands: Commands) {
    let config = level::battle();
    let rows = config.monster_kinds.iter().map(|kind| {
        let (read_id, id) = (kind.id.clone(), kind.id.clone());
        rule(
            kind_label(
                monster_look(&config, &id, MonsterPose::Standing),
                monster_name(&config, &id),
            ),
            COUNTS,
            number,
            move |_, battle| battle.monsters.get(read_id.clone()),
            move |options, count| set_count(&mut options.monsters, &id, count),
        )
    });
    commands.spawn(rules_page("Monsters", LobbyPage::Monsters, kinds_menu(rows.collect())));
}

fn kinds_menu(rows: Vec<impl Bundle>) -> impl Bundle {
    let height = (rows.len() + 1).div_ceil(2);
    (two_column_menu(height), Children::spawn((SpawnIter(rows.into_iter()), Spawn(back_row()))))
}
