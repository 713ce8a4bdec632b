//! The lobby in a room. The host's is the usual one with more people in it, and a guest's shows
//! what the host has lined up.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Lobby,
    lineup::{Arena, Lineup, SeatChoices, describe_cup, update_lineup},
    party::{self, Person},
};
use crate::{
    app::{
        catalog::Catalog,
        input::Device,
        saved::{LAYOUTS, MatchOptions},
        session::{Company, Online},
        state::{AppSystems, LobbyPage, Screen},
        widgets::counted,
    },
    level::level_of,
    net::{Fixture, MachineId, Player, Roster},
    sim::config::{Config, Driver, SEAT_LIMIT},
};

pub(super) fn plugin(app: &mut App) {
    let is_new = resource_exists_and_changed::<Lineup>.or_eager(state_changed::<Screen>);
    let in_the_lobby = (
        send_players,
        grant_teams.run_if(resource_exists_and_changed::<Company>),
        announce.run_if(is_new),
    )
        .in_set(AppSystems::Describe)
        .after(update_lineup)
        .distributive_run_if(in_state(Screen::Lobby));
    let on_arrival = seat_arrivals.in_set(AppSystems::Watch).run_if(resource_added::<Company>);
    app.add_systems(Update, (on_arrival, in_the_lobby.run_if(resource_exists::<Company>)));
}

/// The people of all machines, in the order of their seats. This machine's are `own`, which the
/// roster learns of only a moment later.
pub(super) fn everyone(mut own: Vec<Person>, roster: &Roster) -> Vec<Person> {
    let mut people = Vec::new();
    for machine in roster.connected() {
        let person = |pick: Player| {
            let label = if pick.is_choosing { "Choosing".into() } else { machine.connection() };
            Person { device: None, label, pick }
        };
        match machine.id == roster.you {
            true => people.append(&mut own),
            false => people.extend(machine.players.iter().cloned().map(person)),
        }
    }
    people.truncate(SEAT_LIMIT);
    people
}

pub(super) fn room_in_brief(company: &Company) -> String {
    let Company { invitation, roster, .. } = company;
    let own = roster.machine(roster.you).filter(|_| !company.is_host());
    let ping = own.map_or(String::new(), |own| format!(", your ping {} ms", own.ping));
    let machines = counted(roster.connected().count(), "machine");
    let watching = if roster.own_seats().is_empty() { " You are watching." } else { "" };
    format!("Room {}: {machines}{ping}.{watching}", invitation.code)
}

pub(super) fn hosts_lineup(company: &Company, people: &[Person]) -> Lineup {
    let bill = company.bill.as_ref();
    let config = bill.map(|bill| bill.config().clone()).filter(|it| it.battle().is_some());
    let has_several =
        config.as_ref().and_then(Config::battle).is_some_and(|it| !it.other_maps.is_empty());
    let mut name = bill.map_or(String::new(), |bill| bill.replay.title.clone());
    let arena = match bill.map(|bill| (bill, bill.about.clone())) {
        None => Arena::None { about: "The host is choosing what to play.".into() },
        Some((_, about)) if config.is_none() => Arena::None { about },
        Some((_, names)) if has_several => {
            name = "Random".into();
            Arena::Random { names }
        }
        Some((bill, about)) => match &bill.cup {
            Some(cup) => {
                name.clone_from(&cup.name);
                describe_cup(cup, &about)
            }
            None => {
                Arena::One { about, theme: bill.replay.themes.first().copied().unwrap_or_default() }
            }
        },
    };
    let players = config.as_ref().map_or(0, |config| config.seats.len()).max(people.len());
    Lineup {
        options: config.as_ref().map(seat_options).unwrap_or_default(),
        is_a_guests: true,
        members: party::members(people, players),
        players,
        fewest: players,
        room: players,
        name,
        arena,
        own: None,
        config: config.ok_or_else(String::new),
        ways_to_join: String::new(),
        remark: String::new(),
    }
}

/// The teams and the bots of a config, as the lobby's cards read them.
fn seat_options(config: &Config) -> MatchOptions {
    let mut options = MatchOptions::default();
    for (seat, number) in config.seats.iter().zip(1..) {
        let profile = if let Driver::Bot(profile) = &seat.driver { Some(profile) } else { None };
        let level = profile.and_then(|it| if it.adapts { Some("adaptive") } else { level_of(it) });
        options.bots.push(level.unwrap_or("custom").into());
        options.styles.push(profile.map(|profile| profile.style).unwrap_or_default());
        options.teams.push(seat.team.or(config.team_of(number)).unwrap_or(number));
    }
    options
}

/// Has as many people in the lobby as the room was told of.
fn seat_arrivals(online: Res<Online>, time: Res<Time<Real>>, mut lobby: ResMut<Lobby>) {
    let count = online.guest.players().len();
    lobby.joined.truncate(count);
    for device in (0..LAYOUTS).map(Device::Keys) {
        if lobby.joined.len() < count && !lobby.joined.contains(&device) {
            lobby.join(device, time.elapsed());
        }
    }
}

/// Tells the room who has joined here, and what they have chosen.
fn send_players(
    page: Res<State<LobbyPage>>,
    mut told: Local<Vec<Player>>,
    mut lobby: ResMut<Lobby>,
    mut online: ResMut<Online>,
) {
    // After a restart the room has reminded this machine of who its players were.
    for (device, player) in lobby.joined.clone().into_iter().zip(online.guest.players()) {
        if player.name.is_some() && !told.contains(player) {
            lobby.picks.insert(device, player.clone());
        }
    }
    let is_choosing = *page == LobbyPage::Dressing;
    let people = lobby.people().map(|(device, pick)| (device, Player { is_choosing, ..pick }));
    (online.devices, *told) = people.unzip();
    online.guest.set_players(told.clone());
}

/// Puts a guest into the team that they have just asked for. The host may move them again.
fn grant_teams(
    company: Res<Company>,
    mut granted: Local<HashMap<(MachineId, usize), u8>>,
    mut seats: SeatChoices,
) {
    let people = company.roster.connected().filter(|_| company.is_host()).flat_map(|machine| {
        machine.players.iter().enumerate().map(|(nth, player)| ((machine.id, nth), player.team))
    });
    let before = std::mem::take(&mut *granted);
    for (index, (person, team)) in people.enumerate().take(SEAT_LIMIT) {
        let Some(team) = team.filter(|_| person.0 != MachineId::HOST) else { continue };
        if before.get(&person) != Some(&team) {
            *seats.overrule().team_mut(index) = team;
        }
        granted.insert(person, team);
    }
}

/// Shows the guests the host's line-up.
fn announce(
    online: Res<Online>,
    lineup: Res<Lineup>,
    (catalog, lobby): (Res<Catalog>, Res<Lobby>),
) {
    let Some(room) = &online.room else { return };
    let about = match (&lineup.arena, &lobby.cup) {
        (_, Some(cup)) => cup.file.description.clone(),
        (Arena::One { about, .. } | Arena::Random { names: about }, _) => about.clone(),
        _ => String::new(),
    };
    let bill = lineup.setup(&catalog, &lobby).and_then(|setup| setup.bill());
    room.host().announce(bill.map(|bill| Fixture { about, ..bill }));
}
