//! The window. It steps a [`Game`](crate::game::Game), and shows and sounds what that reports.
//!
//! `docs/code.md` has a tour of it, and the order in which its folders may import each other.

mod assets;
mod audio;
mod background;
mod catalog;
mod cups;
mod editor;
mod ending;
mod engine;
mod file_watch;
mod graphics;
mod hardware;
mod hud;
mod input;
mod launch;
mod notices;
mod packs;
mod rumble;
mod saved;
mod screens;
mod session;
mod state;
#[cfg(test)]
mod tests;
mod theatre;
mod view;
mod widgets;
mod window;

use bevy::prelude::*;

#[cfg(any(feature = "online", test))]
pub(crate) use self::session::{Online, Plan, Visitor};
use self::state::AppSystems;
pub(crate) use self::{
    editor::Draft,
    hardware::survey,
    launch::{Launch, run},
    session::{Recipe, Setup},
};

/// All of the game but the engine's own plugins and the loading of assets, so tests can run it.
fn plugin(app: &mut App) {
    use AppSystems::*;
    app.configure_sets(
        Update,
        (Watch, Screen, Menus, Aim, Describe, Present)
            .chain()
            .run_if(resource_exists::<assets::Sounds>.and_then(resource_exists::<assets::Art>)),
    );
    app.init_resource::<background::Background>()
        .add_plugins((
            state::plugin,
            assets::picture_plugin,
            notices::plugin,
            saved::plugin,
            catalog::plugin,
            input::plugin,
            window::plugin,
            widgets::plugin,
            session::plugin,
            packs::plugin,
        ))
        .add_plugins((
            audio::plugin,
            rumble::plugin,
            view::plugin,
            hud::plugin,
            theatre::plugin,
            editor::plugin,
            screens::plugin,
            ending::plugin,
            launch::plugin,
        ));
}
