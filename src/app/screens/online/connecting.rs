//! Waiting for a room to open or to answer, and saying why it did not or no longer does.

use std::thread::{self, JoinHandle};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    ui_widgets::{Activate, observe},
};
use leafwing_input_manager::prelude::ActionState;

use super::{super::lobby::Lobby, PlayersHere, enter_room};
use crate::{
    app::{
        input::{Action, Device},
        session::{Online, Session, Visitor, show_demo},
        state::{AppSystems, OnlinePage, Route},
        widgets::{Escapes, button, capital, question},
    },
    net::{self, Invitation, Player, Reach, Room, Ticket, Trouble},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(OnlinePage::Connecting), (connect, spawn_waiting_page))
        .add_systems(OnExit(OnlinePage::Connecting), |mut commands: Commands| {
            commands.remove_resource::<Connection>();
        })
        .add_systems(OnEnter(OnlinePage::Parted), (spawn_parting_page, show_demo).chain())
        .add_systems(Update, await_connection.in_set(AppSystems::Watch));
}

/// What was last tried, and may be tried again.
#[derive(Resource, Clone)]
pub(super) enum Attempt {
    Host(Reach, Vec<Player>),
    Join(Invitation, Vec<Player>),
}

/// Why it failed, or why the room is gone.
#[derive(Resource)]
pub(super) struct Parting {
    pub trouble: Trouble,
    pub was_inside: bool,
}

/// If the player gives up, the thread ends by itself and closes what it has opened.
#[derive(Resource)]
struct Connection(Option<JoinHandle<Result<(Online, Ticket), Trouble>>>);

#[derive(SystemParam)]
pub(super) struct Connector<'w, 's> {
    pub route: Route<'w>,
    players: Res<'w, PlayersHere>,
    lobby: ResMut<'w, Lobby>,
    devices: Query<'w, 's, (&'static Device, &'static ActionState<Action>)>,
    commands: Commands<'w, 's>,
}

impl Connector<'_, '_> {
    pub fn host(&mut self, reach: Reach) {
        self.begin(Attempt::Host(reach, vec![Player::default(); self.players.0]));
    }

    pub fn join(&mut self, invitation: Invitation) {
        self.begin(Attempt::Join(invitation, vec![Player::default(); self.players.0]));
    }

    /// Whoever has pressed for it is the first player.
    fn begin(&mut self, attempt: Attempt) {
        let presser = self.devices.iter().find(|(_, actions)| actions.just_pressed(&Action::Bomb));
        presser.into_iter().for_each(|(&device, _)| self.lobby.lead_with(device));
        self.commands.insert_resource(attempt);
        self.route.jump(OnlinePage::Connecting);
    }
}

fn connect(attempt: Res<Attempt>, visitor: Res<Visitor>, mut commands: Commands) {
    let (attempt, ticket) = (attempt.clone(), visitor.ticket);
    let thread = thread::spawn(move || {
        let ticket = ticket.map_or_else(Ticket::fresh, Ok)?;
        let online = match attempt {
            Attempt::Host(reach, players) => {
                let (room, guest) = Room::open(&reach, players)?;
                Online::hosting(room, guest)
            }
            Attempt::Join(invitation, players) => {
                let guest = net::join(&invitation, ticket, players)?;
                Online::visiting(invitation, guest)
            }
        };
        Ok((online, ticket))
    });
    commands.insert_resource(Connection(Some(thread)));
}

fn to_the_menu(label: &'static str) -> impl Bundle {
    (
        button(label),
        Escapes,
        observe(|_: On<Activate>, mut route: Route| route.jump(OnlinePage::Menu)),
    )
}

fn spawn_waiting_page(attempt: Res<Attempt>, mut commands: Commands) {
    let (title, words) = match &*attempt {
        Attempt::Host(..) => ("Opening a room", "This takes a few seconds at most.".into()),
        Attempt::Join(invitation, _) => ("Joining", format!("Calling room {}...", invitation.code)),
    };
    let page = question(title, (), words, children![to_the_menu("Cancel")]);
    commands.spawn((page, DespawnOnExit(OnlinePage::Connecting)));
}

fn await_connection(
    mut connection: If<ResMut<Connection>>,
    mut visitor: ResMut<Visitor>,
    mut route: Route,
    mut commands: Commands,
) {
    let Some(thread) = connection.0.0.take_if(|thread| thread.is_finished()) else { return };
    match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
        Ok((online, ticket)) => {
            visitor.ticket = Some(ticket);
            enter_room(online, &mut route, &mut commands);
        }
        Err(trouble) => {
            commands.insert_resource(Parting { trouble, was_inside: false });
            route.jump(OnlinePage::Parted);
        }
    }
}

fn spawn_parting_page(parting: Res<Parting>, session: Res<Session>, mut commands: Commands) {
    let mut words = format!("{}.", capital(&parting.trouble.to_string()));
    if session.live().is_some_and(|live| live.game.frame() > 0) {
        words += "\nThe game so far is kept under Replays.";
    }
    let title = if parting.was_inside { "Out of the room" } else { "No connection" };
    let again = if parting.was_inside { "Join again" } else { "Try again" };
    let may_retry = !parting.trouble.is_for_good();
    let answers = Children::spawn(SpawnWith(move |rows: &mut ChildSpawner| {
        if may_retry {
            let retry = |_: On<Activate>, mut route: Route| route.jump(OnlinePage::Connecting);
            rows.spawn((button(again), observe(retry)));
        }
        rows.spawn(to_the_menu("Back"));
    }));
    commands.spawn((question(title, (), words, answers), DespawnOnExit(OnlinePage::Parted)));
}
