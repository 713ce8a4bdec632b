//! What is shown over a game: the players' panels, the small map, health bars, banners,
//! kills, tags, emotes, the connection and frame times.

mod banner;
mod card;
mod connection;
mod emotes;
mod feed;
mod frame_times;
mod health;
mod minimap;
mod panels;
mod scoreboard;
mod tags;
mod transition;

use bevy::prelude::*;

pub(super) use self::scoreboard::cheering;
#[cfg(test)]
pub(super) use self::{health::HealthBars, minimap::Minimap, transition::Curtain};
use super::{session::Session, widgets::show_values};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        show_values::<Session>,
        panels::plugin,
        minimap::plugin,
        health::plugin,
        banner::plugin,
        feed::plugin,
        connection::plugin,
        emotes::plugin,
        tags::plugin,
        transition::plugin,
        frame_times::plugin,
    ));
}
