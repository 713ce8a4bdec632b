//! Watching a replay: pause, step, speed and seek.

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        session::{Session, Show, Viewer},
        ui::{El, Layer, Transport, Ui, clip, clock, palette, small},
    },
    game::RULES_VERSION,
    sim::FPS,
};

const SEEK: u64 = 5 * FPS as u64;

pub(super) fn plugin(app: &mut App) {
    Screen::Viewer.runs(app, viewer);
}

fn viewer(mut ui: Ui, session: ResMut<Session>) {
    let Session { show: Show::Replay(viewer), previous, .. } = session.into_inner() else { return };
    let length = viewer.playback.recording().steps();
    if let Some(step) =
        viewer.transport.steer(&ui.nav, viewer.playback.game().steps(), length, SEEK)
    {
        viewer.playback.seek(step);
        previous.clear();
    }
    if Transport::is_left(&ui.nav) {
        ui.route.back();
    }
    let at = viewer.playback.game().steps();
    let place = if viewer.transport.paused {
        format!("frame {}", viewer.playback.game().frame())
    } else {
        format!("{} of {}", clock(at), clock(length))
    };
    let label = format!("{}  {place}", clip(&viewer.title, 14));
    let bar = viewer.transport.bar(&ui.nav, (at, length), label, warning(viewer, at == length));
    ui.canvas.show(Layer::Page, bar);
}

fn warning(viewer: &Viewer, at_end: bool) -> Option<El> {
    let warning = match viewer.playback.divergence() {
        Some(differs) if viewer.playback.recording().rules_version() != RULES_VERSION => {
            Some(format!("Recorded under other rules: {differs}."))
        }
        Some(differs) => Some(format!("This is not what was played: {differs}.")),
        None => (!viewer.whole && at_end).then(|| "The file is cut off here.".into()),
    };
    warning.map(|warning| small(warning).colour(palette::BAD))
}
