//! From entering a room to leaving it: keeping this window in step with the others.

use bevy::prelude::*;
use leafwing_input_manager::prelude::ActionState;

use super::connecting::{Attempt, Parting};
use crate::{
    app::{
        input::{Action, Hotkey, Hotkeys},
        notices::Notices,
        session::{Company, Online, Session, Sessions},
        state::{AppSystems, Cue, LobbyPage, OnlinePage, Play, Route, Screen, Trail},
        widgets::{capital, clip},
        window::KeepsTime,
    },
    net::{Emote, Machine, Presence, Roster},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        (notice_trouble, follow_the_host, start_the_plan, tell_of_comings_and_goings)
            .chain()
            .in_set(AppSystems::Watch),
        send_emotes.in_set(AppSystems::Screen),
    );
    app.add_systems(Update, systems.run_if(resource_exists::<Company>))
        .add_systems(OnEnter(Screen::Title), leave_room)
        .add_systems(OnEnter(OnlinePage::Parted), leave_room);
}

/// A host begins on the room's page, as it has a code to pass on.
pub(in crate::app) fn enter_room(online: Online, route: &mut Route, commands: &mut Commands) {
    match online.room {
        Some(_) => route.jump(OnlinePage::Room),
        None => route.jump(Screen::Lobby),
    }
    commands.insert_resource(Company::of(&online));
    commands.insert_resource(KeepsTime);
    commands.insert_resource(online);
    commands
        .queue(|world: &mut World| world.resource_mut::<Trail>().home = OnlinePage::Room.into());
}

fn leave_room(mut trail: ResMut<Trail>, mut commands: Commands) {
    trail.home = Screen::Title.into();
    commands.remove_resource::<Company>();
    commands.remove_resource::<KeepsTime>();
    commands.remove_resource::<Online>();
}

/// Says why the room is gone. A result may still be looked at first.
fn notice_trouble(
    (online, session): (Res<Online>, Res<Session>),
    mut notices: ResMut<Notices>,
    mut route: Route,
    mut commands: Commands,
) {
    let Some(trouble) = online.guest.trouble() else { return };
    if session.is_over() && (route.is_at(Screen::Results) || route.is_at(Play::Running)) {
        notices.standing = Some(capital(&trouble.to_string()) + ".");
    } else if !route.is_at(Screen::Title) {
        let players = online.guest.players().to_vec();
        commands.insert_resource(Attempt::Join(online.invitation.clone(), players));
        commands.insert_resource(Parting { trouble: trouble.clone(), was_inside: true });
        route.jump(OnlinePage::Parted);
    }
}

/// When the host leaves a game for its menus, everyone goes back to the lobby. A pause menu gives
/// way to the results.
fn follow_the_host(
    (online, session): (Res<Online>, Res<Session>),
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    let has_a_game = online.guest.roster().game.is_some();
    match (&online.room, session.live()) {
        (Some(room), None) if has_a_game => room.host().end_game(),
        (None, Some(live)) if !has_a_game && online.guest.trouble().is_none() => {
            if !live.is_over() {
                notices.tell("The host has ended the game.");
            }
            route.jump(Screen::Lobby);
        }
        (_, Some(live)) if live.is_over() && route.is_at(Play::Paused) => route.jump(Play::Running),
        _ => {}
    }
}

/// Starts the command line's game, once its guests have come.
fn start_the_plan(mut sessions: Sessions, mut route: Route) {
    let Some(online) = sessions.online.as_deref_mut() else { return };
    let Some(plan) = &mut online.plan else { return };
    if plan.guests.take_if(|guests| online.guest.roster().has_gathered(*guests)).is_some() {
        let setup = plan.setup.clone();
        if !sessions.is_live() && sessions.play(setup) {
            route.jump(Play::Running);
        }
    }
}

fn tell_of_comings_and_goings(
    company: Res<Company>,
    mut before: Local<Roster>,
    mut notices: ResMut<Notices>,
    mut cues: MessageWriter<Cue>,
) {
    if !company.is_changed() {
        return;
    }
    let (old, new) = (std::mem::replace(&mut *before, company.roster.clone()), &company.roster);
    let others = |roster: &Roster| {
        let others = roster
            .connected()
            .filter(|it| it.id != new.you && it.id != old.you && !company.is_added());
        others.cloned().collect::<Vec<_>>()
    };
    let (were_here, are_here) = (others(&old), others(new));
    let has_seats = |machine: &Machine| machine.seats.iter().any(Option::is_some);
    let name = |machine: &Machine| clip(&machine.name(), 16);
    for machine in &are_here {
        match (were_here.iter().find(|it| it.id == machine.id), machine.presence) {
            (None, _) => {
                let words =
                    if old.machine(machine.id).is_some() { "is back" } else { "has joined" };
                notices.tell(format!("{} {words}.", name(machine)));
                cues.write(Cue("join"));
            }
            (Some(was), Presence::Silent) if was.presence == Presence::Here && has_seats(was) => {
                notices.tell(format!("{} is not answering, so a bot plays.", name(machine)));
            }
            _ => {}
        }
    }
    for machine in were_here.iter().filter(|was| are_here.iter().all(|it| it.id != was.id)) {
        let seats = if has_seats(machine) { " A bot takes over." } else { "" };
        notices.tell(format!("{} has left.{seats}", name(machine)));
    }
}

/// Not where digits are typed, nor with a button that is bound to something in the game.
fn send_emotes(
    hotkeys: Res<Hotkeys>,
    devices: Query<&ActionState<Action>>,
    route: Route,
    mut online: ResMut<Online>,
) {
    let is_the_place = route.is_at(Play::Running)
        || route.is_at(Screen::Results)
        || route.is_at(LobbyPage::Main)
        || route.is_at(OnlinePage::Room);
    let is_bound = devices.iter().any(|actions| !actions.get_just_pressed().is_empty());
    for (index, emote) in Emote::ALL.into_iter().enumerate() {
        if hotkeys.pressed(Hotkey::Emote(index)) && is_the_place && !is_bound {
            online.guest.emote(emote);
        }
    }
}
