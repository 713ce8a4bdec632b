//! Opening a file: one that is dropped on the window, or picked from a list where drops never
//! arrive, as on Wayland.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*, ui_widgets::observe};

use super::{importing, packs};
use crate::{
    app::{
        background::{Background, Listing},
        catalog::{self, Catalog},
        editor::Editor,
        notices::Notices,
        saved::{Folders, Settings},
        session::{Sessions, show_demo},
        state::{AppSystems, Route, Screen},
        theatre::ContestShow,
        widgets::{
            Chosen, PagedList, clip, page, paged_list, paragraph, show_values, shows, small, titled,
        },
    },
    contest::{Broadcast, Record},
    level::{
        Level,
        catalog::{Kind, Source},
        import::{Origin, is_worth_listing},
        pack::{MANIFEST, Pack, is_zip},
        text::shown,
    },
    store::Replay,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(show_values::<Browser>)
        .add_systems(OnEnter(Screen::Files), (show_demo, spawn_browser))
        .add_systems(
            Update,
            (
                open_dropped_files.in_set(AppSystems::Watch),
                fill_list.in_set(AppSystems::Screen).run_if(in_state(Screen::Files)),
            ),
        );
}

#[derive(SystemParam)]
pub(super) struct Opener<'w, 's> {
    sessions: Sessions<'w>,
    catalog: ResMut<'w, Catalog>,
    settings: ResMut<'w, Settings>,
    folders: Res<'w, Folders>,
    commands: Commands<'w, 's>,
}

impl Opener<'_, '_> {
    /// Starts a replay, or a recorded game of the bot arena, and returns the screen for it.
    pub fn watch(&mut self, path: &Path) -> Option<Screen> {
        let error = match Record::load(path) {
            Ok(Some(record)) => {
                self.commands.insert_resource(ContestShow::new(Broadcast::recorded(record), false));
                return Some(Screen::Contest);
            }
            Ok(None) => match Replay::load(path) {
                Ok(replay) => {
                    return self
                        .sessions
                        .watch(replay, Some(path.into()))
                        .then_some(Screen::Viewer);
                }
                Err(error) => error.to_string(),
            },
            Err(error) => error.to_string(),
        };
        self.sessions.notices.warn(format!("{}: {error}", shown(path)));
        None
    }

    /// Adds an arena or a campaign to the menus, chooses it, and returns the screen that offers it.
    fn offer(&mut self, path: &Path) -> Option<Screen> {
        if Pack::is_at(path) {
            self.commands.run_system_cached_with(packs::start_install, path.to_owned());
            return None;
        }
        let notices = &mut self.sessions.notices;
        let path: &Path = &importing::as_ours(path, &self.folders, notices)?;
        let level = Level::load(path)
            .map_err(|report| notices.warn(Notices::summary(&shown(path), &report)))
            .ok()?;
        let kind = Kind::of(&level);
        let (chosen, screen) = match kind {
            Kind::Arena => (&mut self.settings.battle.arena, Screen::Lobby),
            Kind::Campaign => (&mut self.settings.campaign.file, Screen::Campaign),
        };
        *chosen = catalog::key(&Source::File(path.into()));
        self.catalog.add(kind, path.into());
        notices.tell(format!("{} is now in the menus.", level.name));
        Some(screen)
    }
}

fn has_ending(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
}

/// Opens what is dropped on the window, unless that would end a game or an edit.
fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    editor: Option<Res<Editor>>,
    contest: Option<Res<ContestShow>>,
    mut opener: Opener,
    mut route: Route,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let in_contest = contest.as_ref().is_some_and(|show| show.broadcast.verdict.is_none());
        let is_free = editor.is_none() && !opener.sessions.is_live() && !in_contest;
        let online = opener.sessions.online.as_ref();
        let is_free = is_free && online.is_none_or(|online| online.room.is_some());
        let screen = match has_ending(path, "bgr") {
            true if is_free && online.is_none() => opener.watch(path),
            true => {
                opener.sessions.notices.tell("Drop the replay again from the title menu.");
                None
            }
            false => opener.offer(path),
        };
        if let Some(screen) = screen.filter(|_| is_free) {
            route.jump(screen);
        }
    }
}

/// The folder on show. It is kept from one visit to the next.
#[derive(Resource)]
pub(in crate::app) struct Browser {
    folder: PathBuf,
    /// The folder above, then folders, then the game's files.
    entries: Listing<Vec<Found>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Above(PathBuf),
    Folder(PathBuf),
    File(PathBuf),
}

impl Browser {
    pub fn at(folder: PathBuf, background: &Background) -> Self {
        let mut entries = Listing::new(Vec::new());
        let listed = folder.clone();
        entries.refresh(background, move || list(&listed));
        Self { folder, entries }
    }
}

fn list(folder: &Path) -> Vec<Found> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_hidden = |path: &Path| name(path).starts_with('.');
    let sort = |path: PathBuf| match path.is_dir() {
        true => Some(Found::Folder(path)),
        false if is_worth_listing(&path) || is_zip(&path) => Some(Found::File(path)),
        false => ["ron", "bgr"].iter().any(|it| has_ending(&path, it)).then_some(Found::File(path)),
    };
    let mut found: Vec<_> = paths.filter(|path| !is_hidden(path)).filter_map(sort).collect();
    found.extend(folder.parent().map(|above| Found::Above(above.into())));
    found.sort();
    found
}

fn name(path: &Path) -> String {
    shown(path.file_name().unwrap_or_default().as_ref())
}

fn spawn_browser(
    browser: Option<Res<Browser>>,
    background: Res<Background>,
    mut commands: Commands,
) {
    const WIDTH: f32 = 320.0;
    // A file from a friend is most likely among the downloads.
    let downloads = || Some(directories::UserDirs::new()?.download_dir()?.to_owned());
    let folder = browser.map(|browser| browser.folder.clone()).or_else(downloads);
    let folder = folder.or(std::env::current_dir().ok()).unwrap_or_default();
    commands.insert_resource(Browser::at(folder, &background));
    let about = shows(|browser: &Browser| {
        format!("Arenas, campaigns, packs and replays in {}", clip(&shown(&browser.folder), 110))
    });
    let body = children![
        (small(""), about, paragraph(WIDTH, Justify::Center)),
        (paged_list(WIDTH), observe(open_chosen)),
    ];
    commands.spawn((
        page("Files"),
        DespawnOnExit(Screen::Files),
        children![titled("Open a file", body)],
    ));
}

/// Describes the entries on show, once the folder has been listed.
fn fill_list(list: Single<&mut PagedList>, mut browser: ResMut<Browser>) {
    let entries = &mut browser.bypass_change_detection().entries;
    entries.catch_up();
    let describe = |index: usize| match &entries[index] {
        Found::Above(_) => ("..".into(), "up".into()),
        Found::Folder(path) => (name(path), "folder".into()),
        Found::File(path) if has_ending(path, "bgr") => (name(path), "watch".into()),
        Found::File(path) if Origin::of(path).is_some() => (name(path), "import".into()),
        Found::File(path) if is_zip(path) || path.ends_with(MANIFEST) => {
            (name(path), "install".into())
        }
        Found::File(path) => (name(path), "play".into()),
    };
    PagedList::fill(&mut list.into_inner(), entries.len(), describe);
}

fn open_chosen(
    chosen: On<Chosen>,
    background: Res<Background>,
    mut browser: ResMut<Browser>,
    mut opener: Opener,
    mut route: Route,
) {
    let screen = match browser.entries.get(chosen.index) {
        Some(Found::Above(folder) | Found::Folder(folder)) => {
            *browser = Browser::at(folder.clone(), &background);
            return route.again();
        }
        Some(Found::File(path)) if has_ending(path, "bgr") => opener.watch(path),
        Some(Found::File(path)) => opener.offer(path),
        None => None,
    };
    if let Some(screen) = screen {
        route.open(screen);
    }
}
