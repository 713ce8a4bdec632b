//! Watching a replay: pause, step, speed and seek.

use bevy::{prelude::*, ui_widgets::observe};

use super::replays::tell_of_keeping;
use crate::{
    app::{
        input::{Hotkey, Hotkeys},
        notices::Notices,
        session::{Kill, Session, Show, Viewer},
        state::{AppSystems, Route, Screen},
        widgets::{Leave, Seek, Transport, clip, clock, transport_bar},
    },
    game::RULES_VERSION,
    sim::FPS,
    store::shelf,
};

const LEAP: u64 = 5 * FPS as u64;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Viewer), spawn_bar).add_systems(
        Update,
        (describe, keep).in_set(AppSystems::Screen).run_if(in_state(Screen::Viewer)),
    );
}

fn spawn_bar(mut commands: Commands) {
    commands.insert_resource(Transport::leaping(LEAP));
    commands.spawn((
        transport_bar(),
        DespawnOnExit(Screen::Viewer),
        observe(|seek: On<Seek>, mut session: ResMut<Session>| session.seek(seek.step)),
        observe(|_: On<Leave>, mut route: Route| route.back()),
    ));
}

/// Tells the bar where the replay stands, and where its kills are once that is known.
fn describe(mut session: ResMut<Session>, mut transport: ResMut<Transport>) {
    if let Show::Replay(viewer) = &mut session.show
        && viewer.chronicle.catch_up()
    {
        let mark = |kill: &Kill| (kill.step, session.seat_colour(kill.by.unwrap_or(kill.victim)));
        transport.marks = session.chronicle().kills.iter().map(mark).collect();
    }
    let Show::Replay(viewer) = &session.show else { return };
    let game = viewer.playback.game();
    let (at, length) = (game.steps(), viewer.playback.recording().steps());
    let place = match transport.paused {
        true => format!("frame {}", game.frame()),
        false => format!("{} of {}", clock(at), clock(length)),
    };
    transport.at = at;
    transport.length = length;
    transport.label = format!("{}  {place}", clip(&viewer.title, 14));
    transport.warning = warning(viewer, at == length).unwrap_or_default();
}

fn keep(hotkeys: Res<Hotkeys>, mut session: ResMut<Session>, mut notices: ResMut<Notices>) {
    if hotkeys.pressed(Hotkey::Keep)
        && let Show::Replay(viewer) = &mut session.show
        && let Some(path) = &mut viewer.path
    {
        tell_of_keeping(shelf::keep(path).map(|kept| *path = kept), &mut notices);
    }
}

fn warning(viewer: &Viewer, at_end: bool) -> Option<String> {
    match viewer.playback.divergence() {
        Some(differs) if viewer.playback.recording().rules_version() != RULES_VERSION => {
            Some(format!("Recorded under other rules: {differs}."))
        }
        Some(differs) => Some(format!("This is not what was played: {differs}.")),
        None => (!viewer.whole && at_end).then(|| "The file is cut off here.".into()),
    }
}
