//! The list of replays.

use std::{path::PathBuf, time::SystemTime};

use bevy::{input_focus::InputFocus, prelude::*, ui_widgets::observe};

use super::files::Opener;
use crate::{
    app::{
        assets::palette,
        background::{Background, Lazy, Listing},
        input::{Hotkey, Hotkeys},
        notices::Notices,
        saved::Folders,
        session::{Chronicle, seat_name, show_demo},
        state::{AppSystems, Route, Screen},
        widgets::{
            Chosen, Entry, PagedList, age, capital, clip, clock, column, hint, page, paged_list,
            small, titled,
        },
    },
    level::text::{printable, shown},
    store::{
        Replay,
        shelf::{self, Shelf},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Replays(Listing::new(Vec::new())))
        .add_systems(OnEnter(Screen::Launch), refresh)
        .add_systems(OnEnter(Screen::Replays), (show_demo, refresh, spawn_replays))
        .add_systems(
            Update,
            (fill_list, follow_focus).in_set(AppSystems::Screen).run_if(in_state(Screen::Replays)),
        );
}

/// Newest first.
#[derive(Resource)]
struct Replays(Listing<Vec<File>>);

struct File {
    path: PathBuf,
    written: SystemTime,
    summary: Lazy<Summary>,
}

#[derive(Default)]
struct Summary {
    /// Its length, title and winner.
    label: String,
    players: String,
}

impl File {
    /// `None` until the file has been read, and played through for its winner.
    fn summary(&self, background: &Background) -> Option<&Summary> {
        let path = self.path.clone();
        let unreadable = |_| Summary { label: "(unreadable)".into(), ..default() };
        self.summary.soon(background, move || Replay::load(path).map_or_else(unreadable, summarise))
    }
}

fn summarise(Replay { title, recording, .. }: Replay) -> Summary {
    let (config, length) = (recording.config().clone(), clock(recording.steps()));
    let seats = 1..=config.seats.iter().filter(|seat| !seat.rival).count() as u8;
    let names = |seats: Vec<u8>| {
        Vec::from_iter(seats.into_iter().map(|seat| seat_name(&config, seat))).join(", ")
    };
    let won = Chronicle::of(recording).winner.map(|winner| {
        let team = seats.clone().filter(|&seat| config.team_of(seat) == config.team_of(winner));
        format!(": {} won", clip(&names(team.collect()), 12))
    });
    let goal = config.battle().map_or("campaign", |battle| battle.goal.name());
    Summary {
        label: format!("{length:>5} {}{}", clip(&printable(&title), 15), won.unwrap_or_default()),
        players: format!("{}: {}", capital(goal), names(seats.collect())),
    }
}

/// The line that names the players of the focused replay.
#[derive(Component)]
struct PlayersLine;

/// Lists the folder again, in the background.
fn refresh(mut replays: ResMut<Replays>, folders: Res<Folders>, background: Res<Background>) {
    let Some(shelf) = folders.data.as_deref().map(Shelf::under) else { return };
    let file = |(written, path)| File { path, written, summary: default() };
    replays.0.refresh(&background, move || shelf.list().into_iter().map(file).collect());
}

fn spawn_replays(folders: Res<Folders>, mut commands: Commands) {
    const WIDTH: f32 = 376.0;
    let about = match &folders.data {
        Some(data) => {
            format!(
                "The last 20 games, and those that you keep, are in {}",
                shown(&data.join("replays"))
            )
        }
        None => "There is no folder to keep replays in.".into(),
    };
    let body = children![
        (small(clip(&about, 90)), TextColor(palette::DIM)),
        (paged_list(WIDTH), observe(watch)),
        (
            column(0.0),
            children![
                (small(""), PlayersLine),
                hint("K keeps a replay for good.", "Y keeps a replay for good.")
            ]
        ),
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
    let describe = |index: usize| {
        let file = &files[index];
        let label = file.summary(&background).map_or("Reading...".into(), |it| it.label.clone());
        (label, if shelf::is_passing(&file.path) { age(file.written) } else { "kept".into() })
    };
    PagedList::fill(&mut list.into_inner(), files.len(), describe);
}

fn watch(chosen: On<Chosen>, replays: Res<Replays>, mut opener: Opener, mut route: Route) {
    if let Some(screen) = replays.0.get(chosen.index).and_then(|file| opener.watch(&file.path)) {
        route.open(screen);
    }
}

/// Names the focused replay's players, and keeps it at a press.
fn follow_focus(
    (focus, entries): (Res<InputFocus>, Query<&Entry>),
    (hotkeys, background): (Res<Hotkeys>, Res<Background>),
    mut replays: ResMut<Replays>,
    mut line: Single<&mut Text, With<PlayersLine>>,
    mut notices: ResMut<Notices>,
) {
    let focused = focus.get().and_then(|row| entries.get(row).ok());
    let file = focused.and_then(|entry| replays.0.get_mut(entry.0));
    let players =
        file.as_ref().and_then(|file| file.summary(&background)).map(|it| clip(&it.players, 84));
    line.set_if_neq(Text(players.filter(|players| !players.is_empty()).unwrap_or(" ".into())));
    if let Some(file) = file.filter(|_| hotkeys.pressed(Hotkey::Keep)) {
        tell_of_keeping(shelf::keep(&file.path).map(|kept| file.path = kept), &mut notices);
    }
}

pub(super) fn tell_of_keeping(outcome: std::io::Result<()>, notices: &mut Notices) {
    match outcome {
        Ok(()) => notices.tell("The replay is kept for good."),
        Err(error) => notices.warn(format!("The replay could not be kept: {}", error.kind())),
    }
}
