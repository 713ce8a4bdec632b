//! The list of replays.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        saved::Folders,
        session::Sessions,
        ui::{Ui, clip, clock, small},
    },
    level::text::shown,
    store::{Replay, shelf::Shelf},
};

/// Each is opened for its title, so a huge folder must not stall the menu.
const MOST: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), list);
    Screen::Replays.runs(app, replays);
}

/// Each file with its label and its age.
#[derive(Resource)]
struct Listing(Vec<(PathBuf, String, String)>);

fn list(folders: Res<Folders>, mut commands: Commands) {
    let files = folders.data.iter().flat_map(|data| Shelf::under(data).list()).take(MOST);
    let describe = |(written, path): (std::time::SystemTime, PathBuf)| {
        let label = Replay::load(&path).map_or_else(
            |_| "(unreadable)".into(),
            |replay| format!("{:>5} {}", clock(replay.recording.steps()), replay.title),
        );
        let age = match written.elapsed().unwrap_or_default().as_secs() / 60 {
            minutes @ ..60 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} h ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        (path, label, age)
    };
    commands.insert_resource(Listing(files.map(describe).collect()));
}

fn replays(mut ui: Ui, listing: Res<Listing>, mut sessions: Sessions) {
    sessions.demo();
    let mut menu = ui.menu(320.0);
    for (path, label, age) in &listing.0 {
        if menu.entry(label, age)
            && let Some(screen) = sessions.open(path)
        {
            ui.route.open(screen);
        }
    }
    ui.back_row(&mut menu);
    let about = match listing.0.first().and_then(|(path, ..)| path.parent()) {
        Some(folder) => format!("The last 20 games are kept in {}", shown(folder)),
        None => "No replays yet. Every game you play is kept here.".into(),
    };
    ui.menu_page("Replays", [small(clip(&about, 140)).width(320.0)], menu, 12);
}
