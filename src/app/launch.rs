//! Opening the window, or saying why it cannot be opened.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{
    assets,
    editor::{Draft, Editor},
    engine, graphics,
    saved::Folders,
    screens::enter_room,
    session::{Online, Sessions, Setup, Visitor},
    state::{Route, Screen},
    theatre::{ContestShow, TowerShow},
};
use crate::{
    contest::Broadcast,
    level::text::shown,
    store::{self, Replay},
    tower::Attempt,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Launch), begin);
}

/// What the window opens on.
pub(crate) enum Launch {
    Title,
    /// The title, with this file as if dropped on it.
    Open(PathBuf),
    Play(Box<Setup>),
    /// A room that has been opened or joined.
    #[cfg_attr(not(feature = "online"), allow(dead_code))]
    Online(Box<(Online, Visitor)>),
    Edit(Box<Draft>),
    Watch(Box<Replay>),
    Contest(Box<Broadcast>),
    /// At least one.
    Tower(Vec<Attempt>),
}

#[derive(Resource)]
pub(super) struct Pending(pub Option<Launch>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display to open a window on; `blastgrid sim` plays without one")]
    NoDisplay,
    #[error(
        "there is no usable graphics driver ({}); `blastgrid sim` plays without one",
        graphics::ADVICE
    )]
    NoDriver,
    #[error("the window could not be opened ({0}); `blastgrid sim` plays without one")]
    Other(String),
    #[error("the game stopped because of the error above")]
    Stopped,
}

pub(crate) fn run(launch: Launch) -> Result<(), WindowError> {
    let mut app = App::new();
    assets::embed(&mut app);
    add_engine(&mut app)?;
    app.insert_resource(Folders { data: store::data_folder(), config: store::config_folder() })
        .insert_resource(Pending(Some(launch)))
        .add_plugins((super::plugin, assets::plugin));
    engine::run_on_one_thread(&mut app);
    super::ending::quit_on_signals(&mut app)
        .map_err(|error| WindowError::Other(error.to_string()))?;
    match app.run() {
        AppExit::Error(_) => Err(WindowError::Stopped),
        AppExit::Success => Ok(()),
    }
}

/// Bevy's plugins panic when there is no display or adapter, so that is caught and put in words.
fn add_engine(app: &mut App) -> Result<(), WindowError> {
    let _quiet = engine::hush();
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| engine::add(app)));
    panic::set_hook(hook);
    added.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        match text.unwrap_or("no reason was given") {
            text if text.contains("event loop") => WindowError::NoDisplay,
            text if text.contains(graphics::NO_ADAPTER) => WindowError::NoDriver,
            text => WindowError::Other(text.lines().next().unwrap_or_default().into()),
        }
    })
}

/// Runs once the assets are in.
fn begin(
    mut pending: ResMut<Pending>,
    mut sessions: Sessions,
    mut route: Route,
    folders: Res<Folders>,
    mut commands: Commands,
) {
    if let Some(report) = folders.data.as_deref().and_then(store::crash::take_unmentioned) {
        let words =
            format!("Sorry, Blastgrid crashed last time. The report is in {}", shown(&report));
        sessions.notices.warn(words);
    }
    let screen = match pending.0.take() {
        Some(Launch::Play(setup)) => sessions.play(*setup).then_some(Screen::Playing),
        Some(Launch::Online(parts)) => {
            let (online, visitor) = *parts;
            commands.insert_resource(visitor);
            return enter_room(online, &mut route, &mut commands);
        }
        Some(Launch::Watch(replay)) => sessions.watch(*replay, None).then_some(Screen::Viewer),
        Some(Launch::Edit(draft)) => {
            if let Some(path) = draft.path().filter(|path| !path.exists()) {
                sessions.notices.tell(format!("A new arena, to be saved as {}", shown(path)));
            }
            commands.insert_resource(Editor::new(*draft, &folders));
            Some(Screen::Editor)
        }
        Some(Launch::Contest(broadcast)) => {
            commands.insert_resource(ContestShow::new(*broadcast, true));
            Some(Screen::Contest)
        }
        Some(Launch::Tower(attempts)) => {
            commands.insert_resource(TowerShow::new(attempts));
            Some(Screen::Tower)
        }
        Some(Launch::Open(path_buf)) => {
            let window = Entity::PLACEHOLDER;
            commands.write_message(FileDragAndDrop::DroppedFile { window, path_buf });
            None
        }
        Some(Launch::Title) | None => None,
    };
    route.jump(screen.unwrap_or(Screen::Title));
}
