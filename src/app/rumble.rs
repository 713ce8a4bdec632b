//! Pads rumble at what happens to their own bomber.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use super::{
    input::{Device, Seating},
    saved::Settings,
    session::{GameEvent, Session},
    state::AppSystems,
};
use crate::sim::{BomberView, Event, EventKind};

/// A blast is felt from this many tiles away.
const NEAR: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rumble.in_set(AppSystems::Present));
}

/// How hard, from 0 to 1, and for how many milliseconds `bomber` feels an event.
fn jolt(event: &Event, bomber: &BomberView) -> Option<(f32, u64)> {
    use EventKind::*;
    let is_near = event.cell.is_some_and(|cell| cell.distance(bomber.cell()) <= NEAR);
    match event.kind {
        BomberDied { seat, .. } if seat == bomber.seat => Some((1.0, 450)),
        BomberDied { by, .. } if by == Some(bomber.seat) => Some((0.5, 150)),
        Spared { seat } | Stunned { seat, .. } | Dismounted { seat, .. } if seat == bomber.seat => {
            Some((0.7, 250))
        }
        Crowned { seat } | Respawned { seat } if seat == bomber.seat => Some((0.4, 120)),
        Exploded { .. } if is_near && bomber.alive() => Some((0.25, 120)),
        _ => None,
    }
}

/// Gives each seated pad the hardest of this frame's jolts, as a pad would add them all up.
fn rumble(
    mut events: MessageReader<GameEvent>,
    (session, seating, settings): (Res<Session>, Res<Seating>, Res<Settings>),
    pads: Query<(Entity, &Device), With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let events: Vec<&Event> = events.read().map(|event| &event.0).collect();
    let is_played = session.live().is_some() && session.highlight().is_none();
    if events.is_empty() || !settings.rumble || !is_played {
        return;
    }
    let own_seats = session.own_seats();
    for (gamepad, &device) in &pads {
        let seat =
            seating.depends_on(device).and_then(|nth| *own_seats.get(usize::from(nth) - 1)?);
        let Some(bomber) = seat.and_then(|seat| session.game().bomber(seat)) else {
            continue;
        };
        let jolts = events.iter().filter_map(|event| jolt(event, &bomber));
        if let Some((strength, milliseconds)) = jolts.max_by(|a, b| a.0.total_cmp(&b.0)) {
            requests.write(GamepadRumbleRequest::Add {
                gamepad,
                duration: Duration::from_millis(milliseconds),
                intensity: GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength },
            });
        }
    }
}
