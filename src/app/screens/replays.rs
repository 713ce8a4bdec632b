//! The list of replays.

use std::{path::PathBuf, time::SystemTime};

use bevy::prelude::*;

use super::Screen;
use crate::{
    app::{
        background::{Background, Lazy, Listing},
        saved::Folders,
        session::Sessions,
        ui::{Ui, age, clip, clock, small},
    },
    level::text::shown,
    store::{Replay, shelf::Shelf},
};

const IN_SIGHT: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Replays(Listing::new(Vec::new())));
    for screen in [Screen::Launch, Screen::Replays] {
        app.add_systems(OnEnter(screen), refresh);
    }
    Screen::Replays.runs(app, replays);
}

/// Newest first.
#[derive(Resource)]
struct Replays(Listing<Vec<File>>);

struct File {
    path: PathBuf,
    written: SystemTime,
    label: Lazy<String>,
}

impl File {
    /// Its length and title, once the file has been read.
    fn label(&self, background: &Background) -> String {
        let path = self.path.clone();
        let read = move || match Replay::load(path) {
            Ok(replay) => format!("{:>5} {}", clock(replay.recording.steps()), replay.title),
            Err(_) => "(unreadable)".into(),
        };
        self.label.soon(background, read).cloned().unwrap_or_default()
    }
}

fn refresh(mut replays: ResMut<Replays>, folders: Res<Folders>, background: Res<Background>) {
    let Some(shelf) = folders.data.as_deref().map(Shelf::under) else { return };
    let file = |(written, path)| File { path, written, label: default() };
    replays.0.refresh(&background, move || shelf.list().into_iter().map(file).collect());
}

fn replays(
    mut ui: Ui,
    mut replays: ResMut<Replays>,
    background: Res<Background>,
    mut sessions: Sessions,
) {
    sessions.demo();
    replays.0.catch_up();
    let files = &replays.0;
    let mut menu = ui.menu(320.0);
    let describe = |index: usize| (files[index].label(&background), age(files[index].written));
    if let Some(index) = menu.entries(files.len(), IN_SIGHT, describe)
        && let Some(screen) = sessions.open(&files[index].path)
    {
        ui.route.open(screen);
    }
    ui.back_row(&mut menu);
    let about = match files.first().and_then(|file| file.path.parent()) {
        Some(folder) => format!("The last 20 games are kept in {}", shown(folder)),
        None => "No replays yet. Every game you play is kept here.".into(),
    };
    ui.menu_page("Replays", [small(clip(&about, 140)).width(320.0)], menu, IN_SIGHT);
}
