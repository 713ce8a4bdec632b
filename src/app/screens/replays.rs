//! The list of replays.

use std::{path::PathBuf, time::SystemTime};

use bevy::{prelude::*, ui_widgets::observe};

use super::files::Opener;
use crate::{
    app::{
        background::{Background, Lazy, Listing},
        saved::Folders,
        session::show_demo,
        state::{AppSystems, Route, Screen},
        widgets::{
            Chosen, PagedList, age, clip, clock, page, paged_list, paragraph, small, titled,
        },
    },
    level::text::shown,
    store::{Replay, shelf::Shelf},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Replays(Listing::new(Vec::new())))
        .add_systems(OnEnter(Screen::Launch), refresh)
        .add_systems(OnEnter(Screen::Replays), (show_demo, refresh, spawn_replays))
        .add_systems(
            Update,
            fill_list.in_set(AppSystems::Screen).run_if(in_state(Screen::Replays)),
        );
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

/// Lists the folder again, in the background.
fn refresh(mut replays: ResMut<Replays>, folders: Res<Folders>, background: Res<Background>) {
    let Some(shelf) = folders.data.as_deref().map(Shelf::under) else { return };
    let file = |(written, path)| File { path, written, label: default() };
    replays.0.refresh(&background, move || shelf.list().into_iter().map(file).collect());
}

fn spawn_replays(folders: Res<Folders>, mut commands: Commands) {
    const WIDTH: f32 = 320.0;
    let about = match &folders.data {
        Some(data) => {
            format!("The last 20 games that you play are kept in {}", shown(&data.join("replays")))
        }
        None => "There is no folder to keep replays in.".into(),
    };
    let body = children![
        (small(clip(&about, 140)), paragraph(WIDTH, Justify::Center)),
        (paged_list(WIDTH), observe(watch)),
    ];
    commands.spawn((
        page("Replays"),
        DespawnOnExit(Screen::Replays),
        children![titled("Replays", body)],
    ));
}

/// Describes the replays on show, whose labels come in as their files are read.
fn fill_list(
    list: Single<&mut PagedList>,
    mut replays: ResMut<Replays>,
    background: Res<Background>,
) {
    replays.0.catch_up();
    let files = &replays.0;
    let describe = |index: usize| (files[index].label(&background), age(files[index].written));
    PagedList::fill(&mut list.into_inner(), files.len(), describe);
}

fn watch(chosen: On<Chosen>, replays: Res<Replays>, mut opener: Opener, mut route: Route) {
    if let Some(screen) = replays.0.get(chosen.index).and_then(|file| opener.watch(&file.path)) {
        route.open(screen);
    }
}
