//! The arenas and campaigns that menus offer: shipped, the user's, and those dropped on the window.
//!
//! Folders are listed in the background, and a file is loaded only when a menu shows it.

mod filter;
mod shelf;
mod titles;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use bevy::prelude::*;

use self::titles::Titles;
pub(super) use self::{
    filter::{Filter, LONGEST_SEARCH},
    shelf::Shelf,
};
use super::{
    background::{Background, Lazy, Listing},
    saved::{Folders, Settings},
    state::{AppSystems, Screen},
};
use crate::level::{
    Level, Report,
    catalog::{Kind, Source},
    text::printable,
};
use crate::sim::config::Id;

pub(super) fn plugin(app: &mut App) {
    let mut catalog = Catalog {
        arenas: Listing::new(Entries::of(Kind::Arena, None, &[])),
        campaigns: Listing::new(Entries::of(Kind::Campaign, None, &[])),
        added: Vec::new(),
        data: app.world().resource::<Folders>().data.clone(),
    };
    // The menus start on the last arena and campaign, and must not wait for the listing.
    let settings = app.world().resource::<Settings>();
    for (kind, key) in
        [(Kind::Arena, &settings.battle.arena), (Kind::Campaign, &settings.campaign.file)]
    {
        let path = PathBuf::from(key);
        if path.is_absolute() && path.is_file() {
            catalog.add(kind, path);
        }
    }
    app.insert_resource(catalog).add_systems(Update, catch_up.in_set(AppSystems::Watch));
    for screen in [Screen::Launch, Screen::Lobby, Screen::Campaign, Screen::Workshop] {
        app.add_systems(OnEnter(screen), refresh);
    }
}

/// A broken file is listed with its error, and hides no other.
pub(super) struct Entry {
    pub source: Source,
    /// As [`key`] gives it.
    pub key: String,
    pub folder: Shelf,
    short_name: Id,
    kind: Kind,
    level: Lazy<Box<Result<Level, Report>>>,
}

impl Entry {
    pub fn level(&self) -> &Result<Level, Report> {
        self.level.now(|| Box::new(self.source.load(self.kind)))
    }

    pub fn name(&self) -> String {
        self.level().as_ref().map_or_else(|_| self.file_name(), |level| level.name.clone())
    }

    /// For a list, which must not wait: the file's name stands in until the level is loaded.
    pub fn name_soon(&self, background: &Background) -> String {
        if self.is_loaded_soon(background) { self.name() } else { self.file_name() }
    }

    /// Whether the level is loaded. If not, it is being now.
    pub fn is_loaded_soon(&self, background: &Background) -> bool {
        let (source, kind) = (self.source.clone(), self.kind);
        self.level.soon(background, move || Box::new(source.load(kind))).is_some()
    }

    #[cfg(test)]
    pub fn is_loaded(&self) -> bool {
        self.level.is_ready()
    }

    pub fn file_name(&self) -> String {
        printable(self.short_name.as_str())
    }
}

/// The levels of one kind, the shipped ones first.
#[derive(Deref)]
pub(super) struct Entries {
    #[deref]
    entries: Vec<Entry>,
    /// By [`key`].
    positions: HashMap<String, usize>,
    titles: Titles,
    /// Differs whenever the entries do, so that a [`Filter`] knows when to look again.
    edition: u64,
}

impl Entries {
    fn of(kind: Kind, data: Option<&Path>, added: &[(Kind, PathBuf)]) -> Self {
        let added = added.iter().filter(|(other, path)| *other == kind && path.exists());
        let added = added.map(|(_, path)| Source::File(path.clone()));
        let mut all =
            Self { entries: Vec::new(), positions: HashMap::new(), titles: default(), edition: 0 };
        Source::all(kind, data)
            .into_iter()
            .chain(added)
            .for_each(|source| all.add(kind, source, data));
        all.begin_edition();
        all
    }

    fn begin_edition(&mut self) {
        static EDITIONS: AtomicU64 = AtomicU64::new(0);
        self.edition = EDITIONS.fetch_add(1, Ordering::Relaxed);
        self.titles = Titles::unread(self.len());
    }

    /// Adds an entry, or has it loaded afresh if it is there.
    fn add(&mut self, kind: Kind, source: Source, data: Option<&Path>) {
        let key = key(&source);
        let position = *self.positions.entry(key.clone()).or_insert(self.entries.len());
        let (folder, short_name) = (Shelf::of(kind, &source, data), source.short_name());
        let entry = Entry { source, key, folder, short_name, kind, level: default() };
        match self.entries.get_mut(position) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
    }

    /// The entry whose [`key`] is `wanted`, or else the first.
    pub fn position(&self, wanted: &str) -> usize {
        self.positions.get(wanted).copied().unwrap_or(0)
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.positions.contains_key(wanted)
    }

    /// The shipped levels, and the user's own.
    pub fn shipped_and_own(&self) -> (&[Entry], &[Entry]) {
        self.split_at(self.partition_point(|entry| matches!(entry.source, Source::Shipped(_))))
    }
}

#[derive(Resource)]
pub(super) struct Catalog {
    pub arenas: Listing<Entries>,
    pub campaigns: Listing<Entries>,
    /// Files that are offered wherever they are.
    added: Vec<(Kind, PathBuf)>,
    /// The user's data folder.
    data: Option<PathBuf>,
}

/// What settings and saves call a level: its shipped name, or its whole path.
pub(super) fn key(source: &Source) -> String {
    match source {
        Source::Shipped(name) => (*name).into(),
        Source::File(path) => {
            std::path::absolute(path).as_ref().unwrap_or(path).to_string_lossy().into()
        }
    }
}

impl Catalog {
    /// Offers a file, wherever it is.
    pub fn add(&mut self, kind: Kind, path: PathBuf) {
        let data = self.data.clone();
        self.listing(kind).add(kind, Source::File(path.clone()), data.as_deref());
        self.listing(kind).begin_edition();
        self.added.push((kind, path));
    }

    fn listing(&mut self, kind: Kind) -> &mut Listing<Entries> {
        match kind {
            Kind::Arena => &mut self.arenas,
            Kind::Campaign => &mut self.campaigns,
        }
    }
}

/// Lists the user's folders again, in the background.
pub(super) fn refresh(
    mut catalog: ResMut<Catalog>,
    folders: Res<Folders>,
    background: Res<Background>,
) {
    for kind in [Kind::Arena, Kind::Campaign] {
        let (data, added) = (folders.data.clone(), catalog.added.clone());
        let list = move || Entries::of(kind, data.as_deref(), &added);
        catalog.listing(kind).refresh(&background, list);
    }
}

/// Takes the listings that are ready. Only then does the catalog count as changed.
fn catch_up(mut catalog: ResMut<Catalog>) {
    let Catalog { arenas, campaigns, .. } = catalog.bypass_change_detection();
    if arenas.catch_up() | campaigns.catch_up() {
        catalog.set_changed();
    }
}
