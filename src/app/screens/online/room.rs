//! The room's page: its code and its machines, and what the host may do about them.

use bevy::{
    clipboard::Clipboard,
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::{
    app::{
        assets::palette,
        notices::Notices,
        session::{Company, Online, Session, Sessions},
        state::{AppSystems, OnlinePage, Play, Route, Screen},
        widgets::{
            Escapes, Step, back_row, big, button, clip, column, counted, entry, link, menu, page,
            panel, show_values, shows, small, stepper, text,
        },
    },
    net::{Machine, MachineId, Place, Way},
};

const WIDTH: f32 = 304.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (list_machines.in_set(AppSystems::Screen), advise.in_set(AppSystems::Describe));
    app.add_plugins(show_values::<Company>)
        .add_systems(OnEnter(OnlinePage::Room), spawn_room)
        .add_systems(Update, systems.run_if(in_state(OnlinePage::Room)));
}

#[derive(Component)]
struct RoomMenu;

#[derive(Component)]
struct MachineRow(MachineId);

/// A row that acts only on a second press.
#[derive(Component)]
struct Grave {
    warning: &'static str,
    is_armed: bool,
}

#[derive(Component)]
struct Advice;

fn spawn_room(
    company: If<Res<Company>>,
    online: If<Res<Online>>,
    session: Res<Session>,
    mut commands: Commands,
) {
    let invitation = &company.invitation;
    let how = match (&invitation.place, invitation.code.way) {
        (_, Way::Lan) => "Friends find it under Online, in \"Rooms on this network\".".into(),
        (Some(Place::Address(at)), _) if at.ip().is_loopback() => {
            format!("Only this machine can reach it, at {at}")
        }
        (Some(place), _) => format!("Friends need this too: {}", clip(&place.to_string(), 50)),
        (None, _) => {
            "Share it with the players only. They pick Online, \"Join with a code\".".into()
        }
    };
    let root = commands.spawn((page("Room"), DespawnOnExit(OnlinePage::Room))).id();
    commands.spawn((panel(), ChildOf(root))).with_children(|panel| {
        panel.spawn((column(2.0), children![big(invitation.code.to_string()), small(how)]));
        let mut menu = panel.spawn(menu(WIDTH));
        menu.with_children(|rows| {
            spawn_ways_on(rows, &online, &session);
            rows.spawn((button("Copy the code"), observe(copy_code)));
            if company.is_host() {
                let state = |it: &Company| {
                    if it.roster.is_locked { "Locked out" } else { "Welcome" }.into()
                };
                rows.spawn((
                    stepper(text("Newcomers"), (text(""), shows(state))),
                    observe(turn_the_lock),
                ));
            }
        });
        let (label, warning) = match company.is_host() {
            true => ("Close the room", "Press again to close the room for everyone."),
            false => ("Leave the room", "Press again to leave."),
        };
        menu.insert(RoomMenu).with_child((
            button(label),
            Grave { warning, is_armed: false },
            observe(leave),
        ));
        panel.spawn((small(""), Advice));
    });
}

fn turn_the_lock(_: On<Step>, online: Res<Online>) {
    online.room.iter().for_each(|room| room.host().is_locked ^= true);
}

/// The rows that lead to a game.
fn spawn_ways_on(rows: &mut ChildSpawnerCommands, online: &Online, session: &Session) {
    if session.live().is_some() {
        rows.spawn(back_row());
        return;
    }
    if let Some(plan) = &online.plan {
        let label = format!("Start {}", clip(&plan.setup.level.name, 28));
        rows.spawn((button(label), observe(start_plan)));
    }
    let to_the_lobby = |_: On<Activate>, mut route: Route| route.jump(Screen::Lobby);
    let label = if online.room.is_some() { "Battle or cup" } else { "Back to the lobby" };
    rows.spawn((button(label), Escapes, observe(to_the_lobby)));
    if online.room.is_some() {
        rows.spawn(link("Campaign", Screen::Campaign));
    }
}

fn start_plan(_: On<Activate>, mut sessions: Sessions, mut route: Route) {
    let plan = sessions.online.as_ref().and_then(|online| online.plan.as_ref());
    if plan.map(|plan| plan.setup.clone()).is_some_and(|setup| sessions.play(setup)) {
        route.jump(Play::Running);
    }
}

fn copy_code(
    _: On<Activate>,
    company: Res<Company>,
    clipboard: Option<ResMut<Clipboard>>,
    mut notices: ResMut<Notices>,
) {
    match clipboard.map(|mut it| it.set_text(company.invitation.to_string())) {
        Some(Ok(())) => notices.tell("Copied. Paste it to your friends."),
        _ => notices.warn("This desktop has no clipboard that the game can use."),
    }
}

/// Keeps a row for each machine, before the last row.
fn list_machines(
    company: If<Res<Company>>,
    menu: Single<(Entity, &Children), With<RoomMenu>>,
    rows: Query<(Entity, &MachineRow)>,
    mut commands: Commands,
) {
    let (menu, children) = *menu;
    let machines = Vec::from_iter(company.roster.connected().map(|machine| machine.id));
    let mut place = children.len() - 1;
    for (row, _) in rows.iter().filter(|(_, row)| !machines.contains(&row.0)) {
        commands.entity(row).despawn();
        place -= 1;
    }
    for id in machines.into_iter().filter(|&id| rows.iter().all(|(_, row)| row.0 != id)) {
        let about = move |words: fn(&Machine, &Company) -> String| {
            let words = move |it: &Company| it.roster.machine(id).map(|machine| words(machine, it));
            (text(""), shows(move |company: &Company| words(company).unwrap_or_default()))
        };
        let mut row = commands
            .spawn((entry(about(who), about(|machine, _| machine.connection())), MachineRow(id)));
        if company.is_host() && id != MachineId::HOST {
            let warning = "Press again to remove this guest.";
            row.insert((Grave { warning, is_armed: false }, observe(remove)));
        }
        let row = row.id();
        commands.entity(menu).insert_child(place, row);
        place += 1;
    }
}

fn who(machine: &Machine, company: &Company) -> String {
    let you = if machine.id == company.roster.you { " (you)" } else { "" };
    let players = match machine.players.len() {
        0 => ", watching".into(),
        1 => String::new(),
        count => format!(", {}", counted(count, "player")),
    };
    format!("{}{you}{players}", clip(&machine.name(), 10))
}

fn is_confirmed(row: Entity, rows: &mut Query<&mut Grave>) -> bool {
    rows.get_mut(row).is_ok_and(|mut grave| std::mem::replace(&mut grave.is_armed, true))
}

fn remove(
    press: On<Activate>,
    mut rows: Query<&mut Grave>,
    machines: Query<&MachineRow>,
    menu: Single<&Children, With<RoomMenu>>,
    online: Res<Online>,
    mut focus: ResMut<InputFocus>,
) {
    if let (Ok(machine), Some(room)) = (machines.get(press.entity), &online.room)
        && is_confirmed(press.entity, &mut rows)
    {
        room.host().remove(machine.0);
        // The next row would be another guest, or the one that closes the room.
        focus.set(menu[0], FocusCause::Navigated);
    }
}

fn leave(
    press: On<Activate>,
    mut rows: Query<&mut Grave>,
    company: Res<Company>,
    mut route: Route,
) {
    if company.roster.connected().count() == 1 || is_confirmed(press.entity, &mut rows) {
        route.jump(Screen::Title);
    }
}

/// Words the line at the foot. A first press is forgotten when the focus moves on.
fn advise(
    focus: Res<InputFocus>,
    mut rows: Query<(Entity, &mut Grave, Has<MachineRow>)>,
    line: Single<(&mut Text, &mut TextColor), With<Advice>>,
) {
    let mut advice = (
        "Keys 1 to 4, or a pad's shoulders, say hello, nice one, oops and good game.",
        palette::DIM,
    );
    for (row, mut grave, is_a_machine) in &mut rows {
        if focus.get() != Some(row) {
            grave.is_armed = false;
        } else if grave.is_armed {
            advice = (grave.warning, palette::BAD);
        } else if is_a_machine {
            advice = ("Press twice to remove this guest.", palette::GOLD);
        }
    }
    let (mut text, mut colour) = line.into_inner();
    text.set_if_neq(Text::new(advice.0));
    colour.set_if_neq(TextColor(advice.1));
}
