//! The match that the lobby would start now. Every page of the lobby shows a part of it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Lobby,
    cups::match_line,
    online,
    party::{self, Member, Person},
};
use crate::{
    app::{
        catalog::{Catalog, Entry},
        input::{Action, Device, KeyNames, button_name, device_name},
        notices::Notices,
        saved::{Bindings, LAYOUTS, MatchOptions, RANDOM, Settings},
        session::{Company, Setup},
        state::{AppSystems, Screen},
        widgets::{capital, clip, show_values},
    },
    level::{Level, Theme, cup::Standing},
    sim::config::{BattleConfig, Config, Goal, SEAT_LIMIT},
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Settings>
        .or_eager(resource_changed::<Catalog>)
        .or_eager(resource_changed::<Lobby>)
        .or_eager(resource_exists_and_changed::<Company>)
        .or_eager(resource_changed::<KeyNames>);
    app.add_plugins(show_values::<Lineup>)
        .add_systems(OnEnter(Screen::Lobby), update_lineup)
        .add_systems(
            Update,
            update_lineup
                .in_set(AppSystems::Describe)
                .run_if(in_state(Screen::Lobby).and_then(is_stale)),
        );
}

#[derive(Resource, PartialEq)]
pub(super) struct Lineup {
    pub options: MatchOptions,
    /// Whether it is another machine's, whose host decides.
    pub is_a_guests: bool,
    pub members: Vec<Member>,
    /// The bombers that there will be, and the fewest and the most that there could.
    pub players: usize,
    pub fewest: usize,
    pub room: usize,
    pub name: String,
    pub arena: Arena,
    /// The arena as its file has it, but for the goal.
    pub own: Option<Config>,
    /// The same under the options, or why it cannot be had.
    pub config: Result<Config, String>,
    pub ways_to_join: String,
    /// Why there can be no more bombers, if there cannot.
    pub remark: String,
}

#[derive(PartialEq)]
pub(super) enum Arena {
    One {
        about: String,
        theme: Theme,
    },
    Random {
        names: String,
    },
    /// With a line for each match.
    Cup {
        about: String,
        matches: Vec<String>,
    },
    /// For a guest, while the host has no battle lined up.
    None {
        about: String,
    },
}

/// Works the line-up out again, from the options, the arenas and who has joined.
pub(super) fn update_lineup(
    (settings, names): (Res<Settings>, Res<KeyNames>),
    catalog: Res<Catalog>,
    (lobby, company): (Res<Lobby>, Option<Res<Company>>),
    old: Option<Res<Lineup>>,
    mut commands: Commands,
) {
    let person = |(device, pick)| Person {
        device: Some(device),
        label: device_name(device, &settings.bindings, &names),
        pick,
    };
    let mut people: Vec<Person> = lobby.people().map(person).collect();
    if let Some(company) = &company {
        people = online::everyone(people, &company.roster);
    }
    let mut lineup = match company.as_ref().filter(|company| !company.is_host()) {
        Some(company) => online::hosts_lineup(company, &people),
        None => own_lineup(settings.battle.clone(), &catalog, &lobby, &people),
    };
    lineup.ways_to_join = ways_to_join(&lobby, &settings.bindings, &names);
    let problem = lineup.config.as_ref().ok().and_then(|config| config.validate().err());
    match (problem, company) {
        // The remark says already that the map is too small.
        (Some(it), _) if it.problems[0].field == "map" => {}
        (Some(it), _) => {
            lineup.remark = clip(&format!("{}.", capital(&it.problems[0].message)), 80)
        }
        (None, Some(company)) => lineup.remark = online::room_in_brief(&company),
        (None, None) => {}
    }
    if old.is_none_or(|old| *old != lineup) {
        commands.insert_resource(lineup);
    }
}

fn own_lineup(
    mut options: MatchOptions,
    catalog: &Catalog,
    lobby: &Lobby,
    people: &[Person],
) -> Lineup {
    let cup = lobby.cup.as_deref();
    if cup.is_some() {
        options = options.in_a_cup();
    } else if lobby.overruled.as_ref() != Some(&options.arena) {
        take_arenas_seats(&mut options, catalog);
    }
    let humans = people.len();
    let chosen = catalog.arenas[catalog.arenas.position(&options.arena)].level().as_ref().ok();
    let goal =
        options.goal.or_else(|| Some(chosen?.config.battle()?.goal)).filter(|_| cup.is_none());
    let fewest = humans.max(goal.map_or(2, Goal::fewest_bombers));
    let wanted = (options.players as usize).clamp(fewest, SEAT_LIMIT);
    let pool = pool(catalog, &options, wanted);
    let level = cup.map_or(pool[0].level().as_ref(), |cup| Ok(&cup.arenas[0].1));
    let (name, starts, arena) = match cup {
        Some(cup) => {
            let starts = cup.arenas.iter().map(|(_, level)| starts(level)).min().unwrap_or(0);
            (
                cup.file.name.clone(),
                starts,
                describe_cup(&Standing::at_the_start(cup), &cup.file.description),
            )
        }
        None if options.arena == RANDOM => {
            let names = Vec::from_iter(pool.iter().map(|it| it.name())).join(", ");
            ("Random".into(), SEAT_LIMIT, Arena::Random { names })
        }
        None => {
            let about = level.map(about).unwrap_or_default();
            let theme = level.ok().and_then(|level| level.theme).unwrap_or_default();
            (pool[0].name(), level.map_or(SEAT_LIMIT, starts), Arena::One { about, theme })
        }
    };
    let players = wanted.min(starts.max(humans));
    let members = party::members(people, players);
    Lineup {
        is_a_guests: false,
        players,
        fewest,
        room: starts.max(humans),
        arena,
        own: level.ok().map(|level| options.for_the_goal(level)),
        config: level
            .map_err(|report| Notices::summary(&name, report))
            .and_then(|level| options.configure(level, party::seats(&members, &options)?)),
        members,
        ways_to_join: String::new(),
        remark: remark(&clip(&name, 24), players, starts),
        name,
        options,
    }
}

pub(super) fn describe_cup(cup: &Standing, description: &str) -> Arena {
    let line = |(index, (arena, goal, wins)): (usize, &(String, _, _))| {
        match_line(index, arena, *goal, *wins)
    };
    let points = Vec::from_iter(cup.points.iter().map(u32::to_string)).join(", ");
    let about = format!("{} Points by place: {points}.", clip(description, 70));
    Arena::Cup { about, matches: cup.matches.iter().enumerate().map(line).collect() }
}

/// An arena may say how many bombers it is for, and their teams.
fn take_arenas_seats(options: &mut MatchOptions, catalog: &Catalog) {
    let level = catalog.arenas[catalog.arenas.position(&options.arena)].level().as_ref();
    let Some(battle) = level.ok().and_then(|level| level.config.battle()) else { return };
    if battle.players.is_some() || !battle.teams.is_empty() {
        options.players = battle.usual_players() as u32;
    }
    if !battle.teams.is_empty() {
        options.teams = (1..=SEAT_LIMIT as u8).map(|seat| battle.team_of(seat)).collect();
    }
}

/// The options for a player to change the bombers or teams in, starting from those on show.
#[derive(SystemParam)]
pub(super) struct SeatChoices<'w> {
    pub lineup: Res<'w, Lineup>,
    pub lobby: ResMut<'w, Lobby>,
    settings: ResMut<'w, Settings>,
}

impl SeatChoices<'_> {
    pub fn overrule(&mut self) -> &mut MatchOptions {
        self.lobby.overruled = Some(self.lineup.options.arena.clone());
        self.settings.battle.players = self.lineup.options.players;
        self.settings.battle.teams.clone_from(&self.lineup.options.teams);
        &mut self.settings.battle
    }
}

impl Lineup {
    /// They have the first seats.
    pub fn people(&self) -> usize {
        self.members.iter().filter(|member| member.is_person()).count()
    }

    /// The people at this machine, each with their seat from 0.
    pub fn own_people(&self) -> impl Iterator<Item = (usize, Device)> {
        self.members.iter().enumerate().filter_map(|(index, it)| Some((index, it.device?)))
    }

    /// The level that all the bots share, if they do.
    pub fn shared_level(&self) -> Option<&str> {
        let mut levels = (self.people()..self.players).map(|index| self.options.bot(index));
        let first = levels.next().unwrap_or(self.options.bot(0));
        levels.all(|level| level == first).then_some(first)
    }

    /// Only a guest's can be.
    pub fn is_a_campaign(&self) -> bool {
        matches!(self.arena, Arena::None { .. }) && !self.name.is_empty()
    }

    pub fn is_cup(&self) -> bool {
        matches!(self.arena, Arena::Cup { .. })
    }

    pub fn battle(&self) -> Option<&BattleConfig> {
        self.config.as_ref().ok()?.battle()
    }

    pub fn setup(&self, catalog: &Catalog, lobby: &Lobby) -> Option<Setup> {
        let (options, seats) = (self.options.clone(), self.config.as_ref().ok()?.seats.clone());
        let recipe = Arc::new(move |level: &Level| options.configure(level, seats.clone()));
        let joined: Vec<_> = self.own_people().map(|(_, device)| device).collect();
        let own_players = Some(joined.len());
        if let Some(cup) = &lobby.cup {
            return (self.players <= cup.arenas.iter().map(|(_, level)| starts(level)).min()?)
                .then(|| Setup { joined, own_players, ..Setup::of_cup(cup.clone(), recipe) });
        }
        let pool = pool(catalog, &self.options, self.players);
        let (first, others) = pool.split_first()?;
        let others: Vec<&Level> =
            others.iter().filter_map(|entry| entry.level().as_ref().ok()).collect();
        let battles = others.iter().filter_map(|level| level.config.battle());
        let (maps, legends): (Vec<_>, Vec<_>) =
            battles.map(|battle| (battle.map.clone(), battle.legend.clone())).unzip();
        let setup = Setup {
            other_themes: others.iter().map(|level| level.theme.unwrap_or_default()).collect(),
            joined,
            own_players,
            ..Setup::new(first.source.clone(), first.level().clone().ok()?, recipe)
        };
        Some(setup.amended(move |config| {
            if let Some(battle) = config.battle_mut() {
                battle.other_maps.clone_from(&maps);
                battle.other_legends.clone_from(&legends);
            }
        }))
    }
}

/// The chosen arena, or the shipped ones that a random match of `players` draws from. Those with
/// rules of their own stay out.
fn pool<'a>(catalog: &'a Catalog, options: &MatchOptions, players: usize) -> Vec<&'a Entry> {
    let arenas = &catalog.arenas;
    let (RANDOM, Ok(classic)) = (options.arena.as_str(), arenas[0].level()) else {
        return vec![&arenas[arenas.position(&options.arena)]];
    };
    let suits = |level: &Level| {
        let is_usual = |battle: &BattleConfig| battle.teams.is_empty() && battle.regrow.is_none();
        starts(level) >= players
            && level.config.rules == classic.config.rules
            && level.config.battle().is_some_and(is_usual)
    };
    let (shipped, _) = arenas.shipped_and_own();
    shipped.iter().filter(|entry| entry.level().as_ref().is_ok_and(suits)).collect()
}

pub(super) fn starts(level: &Level) -> usize {
    let map = level.config.battle().and_then(|battle| battle.legend.parse(&battle.map).ok());
    map.map_or(0, |map| map.starts().len())
}

fn about(level: &Level) -> String {
    match level.author.as_str() {
        "" => level.description.clone(),
        author => format!("{} By {author}.", level.description),
    }
}

fn ways_to_join(lobby: &Lobby, bindings: &Bindings, names: &KeyNames) -> String {
    let bomb = Action::Bomb as usize;
    let free = (0..LAYOUTS).filter(|&layout| !lobby.joined.contains(&Device::Keys(layout)));
    let keys = free.map(|layout| names.name(bindings.keys[layout][bomb]));
    let ways: Vec<String> =
        keys.chain([format!("{} on a pad", button_name(bindings.pad[bomb]))]).collect();
    clip(&format!("To join, press {}.", ways.join(", ")), 64)
}

fn remark(arena: &str, players: usize, starts: usize) -> String {
    if players > starts {
        format!(
            "{arena} has only {starts} starts, and {players} have joined. Choose a larger arena."
        )
    } else if players == SEAT_LIMIT {
        format!("No arena takes more than {SEAT_LIMIT} bombers.")
    } else if players == starts {
        format!("{arena} has {starts} starts, so more bombers need a larger arena.")
    } else {
        String::new()
    }
}
