//! Choosing what to edit: a new arena, one of the user's, or a copy of a shipped one.

use bevy::{prelude::*, ui_widgets::observe};

use super::{Draft, Editor};
use crate::app::{
    background::Background,
    catalog::{Catalog, Entry},
    notices::Notices,
    saved::Folders,
    state::{AppSystems, Route, Screen},
    widgets::{Chosen, PagedList, page, paged_list, titled},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Workshop), spawn_workshop).add_systems(
        Update,
        fill_list.in_set(AppSystems::Screen).run_if(in_state(Screen::Workshop)),
    );
}

fn spawn_workshop(mut commands: Commands) {
    commands.spawn((
        page("Workshop"),
        DespawnOnExit(Screen::Workshop),
        children![titled("Arena editor", children![(paged_list(248.0), observe(edit))])],
    ));
}

/// The arena on a line of the list, and what is done with it. The first line is a new one.
fn arena_at(catalog: &Catalog, line: usize) -> Option<(&Entry, &'static str)> {
    let (shipped, own) = catalog.arenas.shipped_and_own();
    let index = line.checked_sub(1)?;
    match own.get(index) {
        Some(entry) => Some((entry, "edit")),
        None => Some((shipped.get(index - own.len())?, "copy")),
    }
}

/// Describes the arenas on show, whose names come in as their files are read.
fn fill_list(list: Single<&mut PagedList>, catalog: Res<Catalog>, background: Res<Background>) {
    let describe = |line| match arena_at(&catalog, line) {
        Some((entry, verb)) => (entry.name_soon(&background), verb.into()),
        None => ("New arena".into(), String::new()),
    };
    PagedList::fill(&mut list.into_inner(), catalog.arenas.len() + 1, describe);
}

fn edit(
    chosen: On<Chosen>,
    catalog: Res<Catalog>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut route: Route,
    mut commands: Commands,
) {
    let entry = arena_at(&catalog, chosen.index);
    match entry.map_or_else(|| Draft::open(None), |(entry, _)| Draft::of(&entry.source)) {
        Ok(draft) => {
            commands.insert_resource(Editor::new(draft, &folders));
            route.jump(Screen::Editor);
        }
        Err(report) => notices.warn(Notices::summary("Cannot open it:", &report)),
    }
}
