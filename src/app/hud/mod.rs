//! What is shown over a game: the bar, banners, name tags and frame times.

mod banner;
mod bar;
mod frame_times;
mod scoreboard;
mod tags;

use bevy::prelude::*;

pub(super) use self::{
    banner::side_name,
    frame_times::FrameTimes,
    scoreboard::{scoreboard, side_colour},
};
use super::{
    AppSystems,
    session::Session,
    state::{Play, Screen},
    view::shows_game,
};

/// The bar's height, in art pixels.
pub(super) const HEIGHT: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    let in_game = |session: Res<Session>| !session.is_demo();
    let uncovered = in_state(Play::Running).or_else(in_state(Screen::Viewer));
    app.add_plugins(frame_times::plugin).add_systems(
        Update,
        (bar::show, banner::show.run_if(uncovered), tags::show.run_if(in_state(Play::Running)))
            .in_set(AppSystems::Describe)
            .run_if(shows_game.and_then(in_game)),
    );
}
