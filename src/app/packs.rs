//! Keeps [`PackArt`] true to the pack on show, and to its files as they are saved.
//!
//! That pack is the one of the game on show, unless a screen asks for another with
//! [`PackOnShow::show`]. Its files are watched and read in the background.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    assets::{Content, OwnName, PackArt},
    background::{Background, Listing},
    file_watch::POLL,
    notices::Notices,
    saved::Folders,
    session::Session,
    state::{AppSystems, Screen},
};
use crate::{
    level::{
        Report, Styling,
        pack::{Entry, Pack, Section, ogg, picture::Pixels},
        text::printable,
    },
    sim::config::Id,
};

/// How every message about a file that cannot be used begins.
const NOT_LOADED: &str = "Not loaded: ";

pub(super) fn plugin(app: &mut App) {
    let forget =
        (|mut on_show: ResMut<PackOnShow>| on_show.asked = None).run_if(state_changed::<Screen>);
    app.init_resource::<PackOnShow>()
        .init_resource::<Watch>()
        .add_systems(Update, forget.in_set(AppSystems::Watch))
        .add_systems(Update, (choose_pack, take_changes, poll).chain().in_set(AppSystems::Present));
}

#[derive(Resource, Default)]
pub(super) struct PackOnShow {
    asked: Option<Styling>,
}

impl PackOnShow {
    /// Has every [`Picture`](super::assets::Picture) drawn as in the level with this styling,
    /// until the next call or the next screen. Call it from `Update`, as often as you like.
    pub fn show(&mut self, styling: &Styling) {
        if self.asked.as_ref() != Some(styling) {
            self.asked = Some(styling.clone());
        }
    }
}

/// A pack's pictures and sounds, by what levels call them.
type Files = BTreeMap<(Section, Id), Entry>;

#[derive(Resource)]
struct Watch {
    /// The pack on show, with its place if that is known.
    pack: Option<(Id, Option<PathBuf>)>,
    /// Where each pack was last on show, for the replay of one that is not installed.
    places: HashMap<Id, PathBuf>,
    known: Known,
    survey: Listing<Option<Survey>>,
    /// When the next survey is due. `None` while one is under way.
    due: Option<Duration>,
}

impl Default for Watch {
    fn default() -> Self {
        let (pack, places, known) = default();
        Self { pack, places, known, survey: Listing::new(None), due: Some(Duration::ZERO) }
    }
}

/// What the surveys so far have found.
#[derive(Clone, Default)]
struct Known {
    root: Option<PathBuf>,
    /// The files as they last were. `None` before the first survey.
    seen: Option<Files>,
    /// The files as they were when they were last read.
    read: Files,
    /// Why the pack as a whole could not be read.
    trouble: Option<String>,
}

struct Survey {
    known: Known,
    /// Each file that is new, has changed or has gone.
    changes: Vec<(Entry, Change)>,
}

enum Change {
    Saved(Content),
    Broken(Report),
    Gone,
}

/// Drops the art of a pack that is no longer on show, and sets the tiles.
fn choose_pack(
    (on_show, session): (Res<PackOnShow>, Res<Session>),
    mut watch: ResMut<Watch>,
    mut art: ResMut<PackArt>,
) {
    // A campaign's map may be open over its game, whose stage then decides the tiles.
    let (styling, tiles) = match &on_show.asked {
        Some(asked) if Some(asked) != session.styling() => (Some(asked), asked.tiles.as_ref()),
        _ => (session.styling(), session.tiles()),
    };
    let pack = styling.and_then(|it| Some((it.pack.clone()?, it.root.clone())));
    if watch.pack != pack {
        let mut places = std::mem::take(&mut watch.places);
        places.extend(pack.clone().and_then(|(id, root)| Some((id, root?))));
        let root = pack.as_ref().and_then(|(id, _)| places.get(id).cloned());
        *watch = Watch { pack, places, known: Known { root, ..default() }, ..default() };
        *art = default();
    }
    let tiles = tiles.map(|id| OwnName::of(id.as_str()));
    if art.tiles != tiles {
        art.tiles = tiles;
    }
}

/// Starts the next survey when it is due.
fn poll(
    mut watch: ResMut<Watch>,
    (time, folders, background): (Res<Time<Real>>, Res<Folders>, Res<Background>),
) {
    if let Some((id, _)) = watch.pack.clone()
        && watch.due.take_if(|due| *due <= time.elapsed()).is_some()
    {
        let (known, data) = (watch.known.clone(), folders.data.clone());
        watch.survey.refresh(&background, move || Some(survey(&id, known, data.as_deref())));
    }
}

/// Takes in what a survey has read. A file that is saved broken keeps its last picture.
fn take_changes(
    mut watch: ResMut<Watch>,
    mut art: ResMut<PackArt>,
    (mut images, mut layouts): (ResMut<Assets<Image>>, ResMut<Assets<TextureAtlasLayout>>),
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
) {
    watch.survey.catch_up();
    let Some(Survey { known, changes }) = watch.survey.take() else { return };
    let earlier = std::mem::replace(&mut watch.known, known);
    watch.due = Some(time.elapsed() + POLL);
    if earlier.trouble != watch.known.trouble {
        earlier.trouble.iter().for_each(|trouble| notices.withdraw(trouble));
        watch.known.trouble.iter().for_each(|trouble| notices.warn(trouble));
    }
    for (entry, change) in changes {
        let Some(section) = entry.section else { continue };
        let (key, name) = ((section, OwnName::of(entry.id().as_str())), printable(&entry.name));
        notices.withdraw(&format!("{NOT_LOADED}{name}"));
        match change {
            Change::Saved(content) => {
                art.insert(key, content, &mut images, &mut layouts);
                if earlier.seen.is_some() {
                    notices.tell(format!("Reloaded {name}"));
                }
            }
            Change::Broken(report) => {
                notices.warn(Notices::summary(&format!("{NOT_LOADED}{name}:"), &report))
            }
            Change::Gone => art.remove(key),
        }
    }
}

/// Lists the pack's art, and reads what has changed. After the first time, that must have stood
/// still since the last survey, as a program may write a file in several goes.
fn survey(id: &Id, mut known: Known, data: Option<&Path>) -> Survey {
    known.root = known.root.or_else(|| Pack::find(id, data?));
    let name = printable(id.as_str());
    let listed = match &known.root {
        Some(root) => Pack::open(root)
            .and_then(|pack| Ok((art_of(&pack)?, pack)))
            .map_err(|report| Notices::summary(&format!("The pack {name}:"), &report)),
        None => Err(format!("The pack {name} is not installed, so this has the game's own art.")),
    };
    known.trouble = listed.as_ref().err().cloned();
    let mut changes = Vec::new();
    if let Ok((files, pack)) = listed
        && known.seen.replace(files.clone()).is_none_or(|seen| seen == files)
    {
        let gone = known.read.iter().filter(|(key, _)| !files.contains_key(key));
        changes.extend(gone.map(|(_, entry)| (entry.clone(), Change::Gone)));
        let saved = files.iter().filter(|&(key, entry)| known.read.get(key) != Some(entry));
        changes.extend(saved.map(|(&(section, _), entry)| {
            (entry.clone(), read(&pack, section, entry).map_or_else(Change::Broken, Change::Saved))
        }));
        known.read = files;
    }
    Survey { known, changes }
}

fn art_of(pack: &Pack) -> Result<Files, Report> {
    let mut files = Files::new();
    for section in Section::ALL.into_iter().filter(|section| !section.holds_levels()) {
        files.extend(pack.art(section)?.map(|entry| ((section, entry.id()), entry.clone())));
    }
    Ok(files)
}

fn read(pack: &Pack, section: Section, entry: &Entry) -> Result<Content, Report> {
    let bytes = pack.read(&entry.name)?;
    let content = match section.holds_sounds() {
        true => ogg::check_headers(&bytes).map(|()| Content::Sound(bytes.into())),
        false => Pixels::of_pack(section, &entry.id(), &bytes).map(Content::Picture),
    };
    content.map_err(|cause| pack.error(&entry.name, cause))
}
