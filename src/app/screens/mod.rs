//! The screens, a plugin each. One is spawned on entering its state, and goes with `DespawnOnExit`.

mod campaign;
mod controls;
mod credits;
mod files;
mod help;
mod importing;
mod interludes;
mod lobby;
mod online;
mod options;
mod packs;
mod password;
mod pause;
mod players;
mod playing;
mod questions;
mod replays;
mod results;
mod scores;
mod title;
mod viewer;
mod world_map;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use self::files::Browser;
pub(super) use self::online::enter_room;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        campaign::plugin,
        password::plugin,
        lobby::plugin,
        playing::plugin,
        interludes::plugin,
        world_map::plugin,
        pause::plugin,
        questions::plugin,
        results::plugin,
    ));
    app.add_plugins((
        scores::plugin,
        players::plugin,
        help::plugin,
        options::plugin,
        controls::plugin,
        credits::plugin,
        replays::plugin,
        files::plugin,
        packs::plugin,
        viewer::plugin,
        online::plugin,
    ));
}
