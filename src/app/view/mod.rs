//! Draws the game on show. Nothing here changes it.

mod actors;
mod effects;
mod field;
mod lens;
mod overlay;
mod painter;

use bevy::prelude::*;

pub(super) use self::{
    actors::{moving_things, place},
    field::draw_ground,
    lens::Lens,
    painter::{Depth, HOT, Key, Painter, Stamp},
};
use super::{AppSystems, state::Screen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lens::plugin, painter::plugin, effects::plugin, overlay::plugin)).add_systems(
        Update,
        (field::draw_field, actors::draw_bombers, actors::draw_monsters)
            .in_set(AppSystems::Describe)
            .run_if(shows_game),
    );
}

/// The map being edited, or a turn-based game, may take the game's place.
pub(super) fn shows_game(screen: Res<State<Screen>>) -> bool {
    !matches!(screen.get(), Screen::Editor | Screen::Contest | Screen::Tower)
}
