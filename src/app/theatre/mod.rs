//! The two turn-based games in the window. Both are lists of states, which a reel moves through.

mod contest;
mod contest_view;
mod reel;
mod tower;
mod tower_view;

use bevy::prelude::*;

pub(super) use self::{contest::ContestShow, tower::TowerShow};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((contest::plugin, contest_view::plugin, tower::plugin, tower_view::plugin));
}

fn point(cell: crate::grid::Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}
