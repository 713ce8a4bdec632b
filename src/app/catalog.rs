//! The arenas and campaigns that menus offer: shipped, the user's, and those dropped on the window.

use std::path::Path;

use bevy::prelude::*;

use super::{
    AppSystems,
    editor::Editor,
    saved::{Folders, Settings},
    screens::{CampaignMenu, Route, Screen},
    session::Sessions,
    ui::Notices,
};
use crate::level::{
    Level, Report,
    catalog::{Kind, Source},
    text::{printable, shown},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Catalog>()
        .add_systems(Update, take_dropped_files.in_set(AppSystems::Watch));
    for screen in [Screen::Lobby, Screen::Campaign, Screen::Workshop] {
        app.add_systems(OnEnter(screen), refresh);
    }
}

/// A broken file is listed with its error, and hides no other.
pub(super) struct Entry {
    pub source: Source,
    pub level: Result<Level, Report>,
}

impl Entry {
    pub fn name(&self) -> String {
        self.level.as_ref().map_or_else(
            |_| printable(self.source.short_name().as_str()),
            |level| level.name.clone(),
        )
    }
}

#[derive(Resource, Default)]
pub(super) struct Catalog {
    pub arenas: Vec<Entry>,
    pub campaigns: Vec<Entry>,
    dropped: Vec<(Kind, Source)>,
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

/// The entry that `wanted` names, or else the first.
pub(super) fn position(entries: &[Entry], wanted: &str) -> usize {
    entries.iter().position(|entry| key(&entry.source) == wanted).unwrap_or(0)
}

impl Catalog {
    fn scan(&mut self, data: Option<&Path>) {
        let list = |kind| {
            let mut sources = Source::all(kind, data);
            for (_, source) in self.dropped.iter().filter(|(dropped, _)| *dropped == kind) {
                sources.extend((!sources.contains(source)).then(|| source.clone()));
            }
            sources.into_iter().map(|source| Entry { level: source.load(kind), source }).collect()
        };
        (self.arenas, self.campaigns) = (list(Kind::Arena), list(Kind::Campaign));
    }
}

fn refresh(mut catalog: ResMut<Catalog>, folders: Res<Folders>) {
    catalog.scan(folders.data.as_deref());
}

fn take_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    (mut catalog, mut settings, mut menu): (
        ResMut<Catalog>,
        ResMut<Settings>,
        ResMut<CampaignMenu>,
    ),
    editor: Option<Res<Editor>>,
    mut sessions: Sessions,
    mut route: Route,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        // A drop must not end a game or an edit.
        let free = editor.is_none() && !sessions.is_live();
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bgr")) {
            if !free {
                sessions.notices.tell("Drop the replay again from the title menu.");
            } else if let Some(screen) = sessions.open(path) {
                route.jump(screen);
            }
            continue;
        }
        let level = match Level::load(path) {
            Ok(level) => level,
            Err(report) => {
                sessions.notices.warn(Notices::summary(&shown(path), &report));
                continue;
            }
        };
        let (kind, source) = (Kind::of(&level), Source::File(path.clone()));
        let (chosen, screen) = match kind {
            Kind::Arena => (&mut settings.battle.arena, Screen::Lobby),
            Kind::Campaign => (&mut menu.campaign, Screen::Campaign),
        };
        *chosen = key(&source);
        catalog.dropped.push((kind, source));
        sessions.notices.tell(format!("{} is now in the menus.", level.name));
        if free {
            sessions.demo();
            route.jump(screen);
        }
    }
}
