//! The gallery's two side pages: the list of folders, and the letters to search with on a pad.

use bevy::{prelude::*, ui_widgets::observe};

use super::Gallery;
use crate::app::{
    catalog::{Catalog, LONGEST_SEARCH, Shelf},
    saved::FavouriteArenas,
    state::{AppSystems, LobbyPage, Route},
    widgets::{Chosen, Named, PagedList, Spelling, naming_page, page, paged_list, titled},
};

pub(super) fn plugin(app: &mut App) {
    let fill = fill_folders.in_set(AppSystems::Screen).run_if(in_state(LobbyPage::ArenaFolders));
    app.add_systems(OnEnter(LobbyPage::ArenaFolders), spawn_folders)
        .add_systems(OnEnter(LobbyPage::SearchArenas), spawn_letters)
        .add_systems(Update, fill);
}

/// What the list offers, each with its number of arenas.
#[derive(Component, Default)]
struct Shelves(Vec<(Shelf, usize)>);

fn spawn_folders(mut commands: Commands) {
    let list = (paged_list(280.0), Shelves::default(), observe(choose_folder));
    commands.spawn((
        page("Folders"),
        DespawnOnExit(LobbyPage::ArenaFolders),
        children![titled("Folders", children![list])],
    ));
}

fn fill_folders(
    list: Single<(&mut PagedList, &mut Shelves)>,
    (catalog, favourites): (Res<Catalog>, Res<FavouriteArenas>),
) {
    let (mut list, mut shelves) = list.into_inner();
    if shelves.is_added() || catalog.is_changed() {
        shelves.0 = catalog.arenas.shelves(&favourites);
    }
    PagedList::fill(&mut list, shelves.0.len(), |line| {
        let (shelf, count) = &shelves.0[line];
        (format!("{}{}", "  ".repeat(shelf.path().len()), shelf.name()), count.to_string())
    });
}

fn choose_folder(
    chosen: On<Chosen>,
    shelves: Single<&Shelves>,
    mut gallery: ResMut<Gallery>,
    mut route: Route,
) {
    let Some((shelf, _)) = shelves.0.get(chosen.index) else { return };
    gallery.filter.shelf = shelf.clone();
    gallery.go_to_the_first();
    route.back();
}

fn spawn_letters(mut commands: Commands) {
    commands.insert_resource(Spelling::of_at_most(LONGEST_SEARCH));
    commands.spawn((
        naming_page("Search for"),
        DespawnOnExit(LobbyPage::SearchArenas),
        observe(search),
    ));
}

fn search(named: On<Named>, mut gallery: ResMut<Gallery>, mut route: Route) {
    gallery.filter.search.clone_from(&named.name);
    gallery.go_to_the_first();
    route.back();
}
