//! Stepping the game on show from `FixedUpdate`.

use std::time::Duration;

use bevy::prelude::*;

use super::{Alarm, Claim, GameEvent, Online, Session, Show, highlight::SLOW_MOTION};
use crate::{
    app::{
        input::{Device, Latch, Seating},
        saved::Settings,
        state::{AppSystems, Play, Screen},
        widgets::Transport,
    },
    sim::{Event, FPS},
};

pub(super) fn plugin(app: &mut App) {
    // After a stall the game catches up by 8 frames at most, not Bevy's 15.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(8) / FPS))
        .insert_resource(Time::<Fixed>::from_hz(FPS.into()))
        .init_resource::<WorstStep>()
        .add_systems(Update, set_pace.in_set(AppSystems::Watch))
        .add_systems(FixedUpdate, step);
}

/// The longest that a tick has taken since this was last reset.
#[derive(Resource, Default)]
pub(in crate::app) struct WorstStep(pub Duration);

/// Slow motion is a longer tick, so that it is interpolated; fast motion is more frames a tick.
fn set_pace(
    session: Res<Session>,
    settings: Res<Settings>,
    transport: Res<Transport>,
    online: Option<Res<Online>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    let speed = match &session.show {
        Show::Demo(_) => 1.0,
        Show::Live(live) if live.remote.is_some() => online.map_or(1.0, |it| it.guest.speed()),
        Show::Live(live) if live.highlight.is_some() => SLOW_MOTION,
        Show::Live(_) => f64::from(settings.speed.clamp(25, 400)) / 100.0,
        Show::Replay(_) => f64::from(transport.speed.min(1.0)),
    };
    fixed.set_timestep_hz(f64::from(FPS) * speed);
}

/// Plays a tick of the game on show, with what the devices have latched.
pub(super) fn step(
    (mut session, mut online): (ResMut<Session>, Option<ResMut<Online>>),
    (screen, play): (Res<State<Screen>>, Option<Res<State<Play>>>),
    (seating, transport, settings): (Res<Seating>, Res<Transport>, Res<Settings>),
    mut devices: Query<(&Device, &mut Latch)>,
    mut events: MessageWriter<GameEvent>,
    mut alarms: MessageWriter<Alarm>,
    mut worst: ResMut<WorstStep>,
) {
    let started = std::time::Instant::now();
    let was_hurrying = session.is_hurrying();
    session.remember_places();
    if let Some(online) = online.as_mut().filter(|_| session.remote().is_none()) {
        // Between games this only tells the host that we are here.
        online.guest.send(|_| Vec::new());
    }
    let happened: Vec<Event> = match (&mut session.show, screen.get()) {
        // It goes on behind any menu, whose keys must not steer.
        (Show::Live(live), _) if live.remote.is_some() => {
            let is_steered = play.is_some_and(|play| *play.get() == Play::Running);
            let intents = || {
                let intents = seating.take_intents(&mut devices);
                if is_steered { intents } else { vec![default(); intents.len()] }
            };
            online.and_then(|mut it| session.step_online(&mut it, intents)).unwrap_or_default()
        }
        (_, Screen::Editor | Screen::Contest | Screen::Tower) => return,
        _ if play.is_some_and(|play| *play.get() != Play::Running) => return,
        (Show::Demo(game), _) => {
            game.step();
            game.drain_events()
        }
        (Show::Live(live), _) if matches!(live.claim, Claim::Asks(_)) => return,
        (Show::Live(live), Screen::Playing) if live.highlight.is_some() => live.step_highlight(),
        // Presses wait in their latches meanwhile.
        (Show::Live(live), _) if live.frozen_for > 0 => return live.frozen_for -= 1,
        (Show::Live(live), Screen::Playing | Screen::Results) => {
            for (intent, seat) in seating.take_intents(&mut devices).into_iter().zip(1..) {
                live.game.control(seat, intent);
            }
            live.step(&settings)
        }
        (Show::Replay(viewer), _) if !transport.paused => (0..transport.speed.max(1.0) as u32)
            .filter_map(|_| viewer.playback.step())
            .flatten()
            .collect(),
        _ => return,
    };
    events.write_batch(happened.into_iter().map(GameEvent));
    if session.is_hurrying() && !was_hurrying && session.highlight().is_none() {
        alarms.write(Alarm);
    }
    worst.0 = worst.0.max(started.elapsed());
}
