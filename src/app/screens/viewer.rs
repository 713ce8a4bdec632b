//! Watching a replay: pause, step, speed and seek.

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        session::{Session, Show, Viewer},
        ui::{El, Layer, Ui, clip, clock, column, hint, palette, row, small},
    },
    game::RULES_VERSION,
    grid::Dir,
    sim::FPS,
};

const SEEK: u64 = 5 * FPS as u64;

/// The bar is this many pieces, each of which the mouse can seek to.
const PIECES: usize = 64;

// What the mouse's targets are numbered, after the bar's pieces.
const PAUSE: usize = PIECES;
const SLOWER: usize = PIECES + 1;
const FASTER: usize = PIECES + 2;
const LEAVE: usize = PIECES + 3;

pub(super) fn plugin(app: &mut App) {
    Screen::Viewer.runs(app, viewer);
}

fn viewer(mut ui: Ui, session: ResMut<Session>) {
    let Session { show: Show::Replay(viewer), previous, .. } = session.into_inner() else { return };
    let (at, length) = (viewer.playback.game().steps(), viewer.playback.recording().steps());
    let (dir, click) = (ui.nav.dir, ui.nav.click.map(|hit| hit.row));
    let stride = if viewer.paused { 1 } else { SEEK };
    let seek = match (dir, click) {
        (Some(Dir::Left), _) => Some(at.saturating_sub(stride)),
        (Some(Dir::Right), _) => Some(at + stride),
        (_, Some(piece @ ..PIECES)) => Some(length * piece as u64 / PIECES as u64),
        _ => None,
    };
    if let Some(step) = seek {
        viewer.playback.seek(step);
        previous.clear();
    }
    match (dir, click) {
        (Some(Dir::Up), _) | (_, Some(FASTER)) => viewer.speed = (viewer.speed * 2.0).min(16.0),
        (Some(Dir::Down), _) | (_, Some(SLOWER)) => viewer.speed = (viewer.speed / 2.0).max(0.25),
        _ => viewer.paused ^= ui.nav.confirm || click == Some(PAUSE),
    }
    if ui.nav.back || click == Some(LEAVE) {
        ui.route.back();
    }
    let help = match viewer.paused {
        true => hint(&ui.nav, "Left, right: step   Space: play", "Left, right: step   A: play"),
        false => hint(
            &ui.nav,
            "Left, right: seek   Up, down: speed",
            "Left, right: seek   Up, down: speed",
        ),
    };
    ui.canvas.show(Layer::Page, controls(viewer, help));
}

fn controls(viewer: &Viewer, help: El) -> El {
    let (at, length) = (viewer.playback.game().steps(), viewer.playback.recording().steps());
    let piece = |index: usize| {
        let played = at * PIECES as u64 > length * index as u64;
        row([row([]).size(vec2(6.0, 2.0)).fill(if played { palette::GOLD } else { palette::EDGE })])
            .height(5.0)
            .hit(index, 0)
    };
    let button = |label: &str, target| {
        small(label).colour(palette::TEXT).pad(3.0, 0.0).fill(palette::FOCUS).hit(target, 0)
    };
    let place = if viewer.paused {
        format!("frame {}", viewer.playback.game().frame())
    } else {
        format!("{} of {}", clock(at), clock(length))
    };
    let left = row([
        button(if viewer.paused { "Play" } else { "Pause" }, PAUSE),
        button("-", SLOWER),
        small(format!("{}x", viewer.speed)).width(22.0),
        button("+", FASTER),
        small(format!("{}  {place}", clip(&viewer.title, 14))),
    ]);
    let line = row([left.gap(3.0), row([help, button("Back", LEAVE)]).gap(6.0)])
        .spread()
        .width(6.0 * PIECES as f32);
    let warning = match viewer.playback.divergence() {
        Some(differs) if viewer.playback.recording().rules_version() != RULES_VERSION => {
            Some(format!("Recorded under other rules: {differs}."))
        }
        Some(differs) => Some(format!("This is not what was played: {differs}.")),
        None => (!viewer.whole && at == length).then(|| "The file is cut off here.".into()),
    };
    let warning = warning.map(|warning| small(warning).colour(palette::BAD));
    column(warning.into_iter().chain([row((0..PIECES).map(piece)), line]))
        .pad(0.0, 1.0)
        .fill(palette::PANEL)
        .bar(true)
}
