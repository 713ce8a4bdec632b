//! Online: a line in the corner with the ping, or with who is not playing and why.

use bevy::prelude::*;

use crate::{
    app::{
        assets::palette,
        session::{Online, Session},
        state::{AppSystems, Play},
        widgets::{Layer, clip, label},
    },
    net::{MachineId, Presence},
    sim::FPS,
};

/// Ticks of silence from which it is worth a word.
const WORRYING: u32 = FPS / 2;
/// In milliseconds.
const SLOW_PING: u16 = 200;

pub(super) fn plugin(app: &mut App) {
    let showing = respawn_line.run_if(in_state(Play::Running).and_then(resource_exists::<Online>));
    app.add_systems(Update, showing.in_set(AppSystems::Describe));
}

#[derive(Component, PartialEq)]
struct ConnectionLine(String, Color);

fn describe(online: &Online, session: &Session) -> ConnectionLine {
    let (guest, roster) = (&online.guest, online.guest.roster());
    let waits = guest.players().len()
        - roster.own_seats().iter().flatten().count().min(guest.players().len());
    let has_room = session.seats().any(|seat| roster.is_free(seat));
    let is_held = session.remote().is_some_and(|it| it.still_for > WORRYING.into())
        && session.interlude().is_none();
    let is_away =
        |&seat: &u8| roster.player_in(seat).is_some_and(|(it, _)| it.presence != Presence::Here);
    let away =
        Vec::from_iter(session.seats().filter(is_away).map(|it| clip(&session.seat_name(it), 12)));
    let next = if session.goal().is_some() { "round" } else { "stage" };
    // The host has no ping of its own, so it is shown the worst.
    let counts = |id| roster.you == MachineId::HOST || id == roster.you;
    let ping = roster.connected().filter(|it| counts(it.id)).map(|it| it.ping).max().unwrap_or(0);
    let (words, colour) = if guest.silent_for() > WORRYING {
        ("Waiting for the host...".into(), palette::BAD)
    } else if is_held && !session.is_over() {
        ("Waiting for the others...".into(), palette::GOLD)
    } else if guest.players().is_empty() {
        ("Watching".into(), palette::SOFT)
    } else if waits > 0 && has_room {
        (format!("Watching: you join at the next {next}"), palette::GOLD)
    } else if waits > 0 {
        ("Watching: no seat is free in this game".into(), palette::GOLD)
    } else if !away.is_empty() {
        (format!("A bot plays for {}", clip(&away.join(", "), 40)), palette::GOLD)
    } else {
        (format!("Ping {ping} ms"), if ping < SLOW_PING { palette::DIM } else { palette::BAD })
    };
    ConnectionLine(words, colour)
}

fn respawn_line(
    (online, session): (Res<Online>, Res<Session>),
    old: Option<Single<(Entity, &ConnectionLine)>>,
    mut commands: Commands,
) {
    let line = describe(&online, &session);
    match old.as_deref() {
        Some(&(_, shown)) if *shown == line => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    let corner =
        Node { position_type: PositionType::Absolute, left: px(0), bottom: px(0), ..default() };
    let words = children![label(line.0.clone(), line.1)];
    commands.spawn((
        Name::new("Connection"),
        line,
        Layer::Tags,
        corner,
        DespawnOnExit(Play::Running),
        words,
    ));
}
