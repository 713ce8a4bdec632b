//! The window. It steps a [`Game`](crate::game::Game), and shows and sounds what that reports.

mod art;
mod assets;
mod audio;
mod background;
mod catalog;
mod editor;
mod ending;
mod file_watch;
mod hud;
mod input;
mod launch;
mod saved;
mod screens;
mod session;
#[cfg(test)]
mod tests;
mod theatre;
mod ui;
mod view;
mod window;

use bevy::prelude::*;

pub(crate) use self::{
    editor::Draft,
    launch::{Launch, run},
    session::Setup,
};

/// The order of `Update`. Input is read before it, and the game is stepped in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum AppSystems {
    /// Watch files, devices and the window.
    Watch,
    /// The present screen takes its input and describes its page.
    Screen,
    /// The camera is aimed.
    Aim,
    /// The field and the HUD are described.
    Describe,
    /// Descriptions become entities, and events become sounds.
    Present,
}

/// All of the game but the engine's own plugins and the loading of assets, so tests can run it.
fn plugin(app: &mut App) {
    use AppSystems::*;
    app.configure_sets(
        Update,
        (Watch, Screen, Aim, Describe, Present)
            .chain()
            .run_if(resource_exists::<assets::Sounds>.and_then(resource_exists::<assets::Art>)),
    );
    app.init_resource::<background::Background>().add_plugins((
        assets::picture_plugin,
        ui::plugin,
        saved::plugin,
        screens::plugin,
        input::plugin,
        window::plugin,
        ending::plugin,
        catalog::plugin,
        session::plugin,
        view::plugin,
        hud::plugin,
        audio::plugin,
        editor::plugin,
        theatre::plugin,
    ));
}
