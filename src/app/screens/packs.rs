//! Packs in the menus: installing one, and showing the art of the level that is chosen.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{campaign::chosen_entry, world_map::Journey};
use crate::{
    app::{
        background::{Background, Listing},
        catalog::{self, Catalog},
        notices::Notices,
        packs::PackOnShow,
        saved::{Folders, Settings},
        state::{AppSystems, Screen},
    },
    level::{
        Report, Styling,
        pack::{Pack, Section, review::Review},
        text::{counted, shown},
    },
    store::{self, pack::PackError},
};

const INSTALLING: &str = "Installing ";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Installs>()
        .add_systems(Update, finish_installs.in_set(AppSystems::Watch))
        .add_systems(Update, show_chosen_art.in_set(AppSystems::Describe));
}

/// Those that are under way. Each ends in success, or in a message.
#[derive(Resource, Default)]
pub(super) struct Installs(Vec<Listing<Option<Result<Success, String>>>>);

struct Success {
    words: String,
    first_level: Option<PathBuf>,
}

/// Checks and installs a pack in the background, as its music takes a while to check.
pub(super) fn start_install(
    In(path): In<PathBuf>,
    (folders, background): (Res<Folders>, Res<Background>),
    mut installs: ResMut<Installs>,
    mut notices: ResMut<Notices>,
) {
    let Some(data) = folders.data.clone() else {
        return notices.warn("There is no folder to keep packs in.");
    };
    notices.tell(format!("{INSTALLING}{}...", file_name(&path)));
    let job = installs.0.push_mut(Listing::new(None));
    job.refresh(&background, move || Some(install(&path, &data)));
}

fn install(path: &Path, data: &Path) -> Result<Success, String> {
    let refusal = |report: Report| {
        let (pack, file) = (file_name(path), file_name(report.file().as_ref()));
        let place = if file == pack { String::new() } else { format!(" {file}:") };
        Notices::summary(&format!("{pack} was not installed:{place}"), &report)
    };
    let Review { pack, errors, contents, .. } = Review::of(path, |_, _| {}).map_err(refusal)?;
    if let Some(first) = errors.first() {
        let count = counted(errors.len(), "file");
        return Err(format!(
            "{} `blastgrid check` shows the mistakes in {count}.",
            refusal(first.clone())
        ));
    }
    let installed = store::pack::install(&pack, data).map_err(|error| match error {
        PackError::Read(report) => refusal(report),
        PackError::Write(error) => format!("{} could not be installed: {error}", file_name(path)),
    })?;
    let copy = Pack::open(&installed.folder).map_err(refusal)?;
    let levels = [Section::Arenas, Section::Campaigns].map(|section| copy.levels(section));
    let mut words = format!("Installed {}: {contents}.", pack.manifest.name);
    if installed.replaced.is_some() {
        words += " The old one is kept in packs/.replaced.";
    }
    Ok(Success { words, first_level: levels.into_iter().flatten().flatten().next() })
}

fn file_name(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

/// Says how each install went, and opens a new pack's first level as if that had been dropped.
fn finish_installs(
    mut installs: ResMut<Installs>,
    mut notices: ResMut<Notices>,
    mut drops: MessageWriter<FileDragAndDrop>,
    mut commands: Commands,
) {
    for mut job in installs.0.extract_if(.., Listing::catch_up) {
        notices.withdraw(INSTALLING);
        match job.take() {
            Some(Ok(Success { words, first_level })) => {
                notices.tell(words);
                commands.run_system_cached(catalog::refresh);
                let window = Entity::PLACEHOLDER;
                let dropped = |path_buf| FileDragAndDrop::DroppedFile { window, path_buf };
                drops.write_batch(first_level.map(dropped));
            }
            Some(Err(words)) => notices.warn(words),
            None => {}
        }
    }
}

/// The menus show a level's monsters and items before it is played.
fn show_chosen_art(
    screen: Res<State<Screen>>,
    (catalog, settings, journey): (Res<Catalog>, Res<Settings>, Option<Res<Journey>>),
    mut on_show: ResMut<PackOnShow>,
) {
    let entry = match (screen.get(), journey) {
        (Screen::Map, Some(journey)) => return on_show.show(&journey.styling),
        (Screen::Lobby, _) => &catalog.arenas[catalog.arenas.position(&settings.battle.arena)],
        (Screen::Campaign, _) => chosen_entry(&catalog, &settings),
        _ => return,
    };
    on_show.show(entry.level().as_ref().map_or(&Styling::default(), |level| &level.styling));
}
