//! The two turn-based games in the window. Both are lists of states, which a reel moves through.

mod contest;
mod contest_panel;
mod contest_view;
mod reel;
mod tower;
mod tower_view;

use bevy::prelude::*;

pub(super) use self::{contest::ContestShow, tower::TowerShow};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        reel::plugin,
        contest::plugin,
        contest_panel::plugin,
        contest_view::plugin,
        tower::plugin,
        tower_view::plugin,
    ));
}
