//! Draws the game on show. Nothing here changes it.
//!
//! Each thing in the game has one entity here, which carries a copy of what the game says of it.
//! One system keeps those copies true, and others turn them into pictures and places.

mod attacks;
mod backdrop;
mod bombers;
mod bombs;
mod camera;
mod carts;
mod counterparts;
mod effects;
mod flames;
mod floors;
mod follow;
mod goals;
mod ground;
mod items;
mod layout;
mod monsters;
mod overlay;
mod pressure;
mod spot;
mod walls;

use bevy::prelude::*;

pub(super) use self::{
    bombers::{dress_bomber, stand},
    camera::{Framing, Pinned, pinned},
    counterparts::Counterparts,
    flames::flame_spot,
    ground::{Ground, Plot},
    layout::{CardSize, Layout, Panels, READABLE_TILE, SIDE_WIDTH},
    spot::{Depth, JUST_IN_FRONT, Spot, point, shadow, sprite, tinted_sprite},
};
use super::state::{AppSystems, ShowsGame};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Draw::Copy, Draw::Animate)
            .chain()
            .in_set(AppSystems::Describe)
            .run_if(in_state(ShowsGame)),
    );
    app.add_plugins((layout::plugin, camera::plugin, follow::plugin, spot::plugin));
    app.add_plugins((
        backdrop::plugin,
        ground::plugin,
        floors::plugin,
        walls::plugin,
        bombers::plugin,
        monsters::plugin,
        attacks::plugin,
        bombs::plugin,
        flames::plugin,
        items::plugin,
        goals::plugin,
        carts::plugin,
        pressure::plugin,
        effects::plugin,
        overlay::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Draw {
    /// Entities are spawned, despawned, and told what the game says of them.
    Copy,
    /// They are given their pictures and places.
    Animate,
}
