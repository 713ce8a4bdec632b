//! What is shown over a game: the players' panels, the small map, banners, tags and frame times.

mod banner;
mod card;
mod frame_times;
mod minimap;
mod panels;
mod scoreboard;
mod tags;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use self::minimap::Minimap;
pub(super) use self::scoreboard::{cheering, scoreboard};
use super::{session::Session, widgets::show_values};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        show_values::<Session>,
        panels::plugin,
        minimap::plugin,
        banner::plugin,
        tags::plugin,
        frame_times::plugin,
    ));
}
