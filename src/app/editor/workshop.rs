//! Choosing what to edit: a new level, one of the user's, or a copy of a shipped one.

use bevy::{prelude::*, ui_widgets::observe};

use super::{Draft, Editor};
use crate::{
    app::{
        background::Background,
        catalog::{Catalog, Entry, Filter},
        input::MenuInput,
        notices::Notices,
        saved::{FavouriteArenas, Folders},
        state::{AppSystems, Route, Screen},
        widgets::{Chosen, PagedList, page, paged_list, show_values, shows, small, titled},
    },
    level::catalog::{Kind, Source},
};

pub(super) fn plugin(app: &mut App) {
    let listing = (search, fill_list).chain().in_set(AppSystems::Screen);
    app.init_resource::<Workshop>()
        .add_plugins(show_values::<Workshop>)
        .add_systems(OnEnter(Screen::Workshop), spawn_workshop)
        .add_systems(OnEnter(Screen::Title), |mut it: ResMut<Workshop>| *it = default())
        .add_systems(Update, listing.run_if(in_state(Screen::Workshop)));
}

/// What the list offers. A search lasts while a level is edited.
#[derive(Resource, Default)]
struct Workshop {
    arenas: Filter,
    campaigns: Filter,
    lines: Vec<Offer>,
}

#[derive(Clone, Copy)]
enum Offer {
    New(Kind),
    /// By its place in the catalog.
    Listed(Kind, usize),
}

fn entry(catalog: &Catalog, kind: Kind, place: usize) -> Option<&Entry> {
    if kind == Kind::Arena { catalog.arenas.get(place) } else { catalog.campaigns.get(place) }
}

fn spawn_workshop(mut commands: Commands) {
    let search = shows(|workshop: &Workshop| match workshop.arenas.search.as_str() {
        "" => "Type to search".into(),
        words => format!("Search: {words}_"),
    });
    let body = children![(small(""), search), (paged_list(300.0), observe(edit))];
    commands.spawn((
        page("Workshop"),
        DespawnOnExit(Screen::Workshop),
        children![titled("Level editor", body)],
    ));
}

/// Takes letters from the keyboard, which then do not steer. Escape clears the search first.
fn search(mut input: ResMut<MenuInput>, mut workshop: ResMut<Workshop>) {
    let Workshop { arenas, campaigns, .. } = &mut *workshop;
    if !arenas.search.is_empty() {
        input.confirm &= !input.typed.contains(' ');
        if !input.on_pad && std::mem::take(&mut input.back) {
            arenas.search.clear();
        }
    }
    input.dir = input.arrow();
    arenas.type_in(&input.typed);
    campaigns.search.clone_from(&arenas.search);
}

/// Describes the levels on show, whose names come in as their files are read.
fn fill_list(
    list: Single<&mut PagedList>,
    mut workshop: ResMut<Workshop>,
    (catalog, favourites, background): (Res<Catalog>, Res<FavouriteArenas>, Res<Background>),
) {
    let Workshop { arenas, campaigns, lines } = &mut *workshop;
    arenas.update(&catalog.arenas, &favourites, &background);
    campaigns.update(&catalog.campaigns, &favourites, &background);
    let is_shipped = |&(kind, place): &(Kind, usize)| {
        entry(&catalog, kind, place).is_some_and(|it| matches!(it.source, Source::Shipped(_)))
    };
    let found = [(Kind::Campaign, &*campaigns), (Kind::Arena, &*arenas)].into_iter();
    let found = found.flat_map(|(kind, filter)| filter.found().iter().map(move |&at| (kind, at)));
    let (shipped, own): (Vec<_>, Vec<_>) = found.partition(is_shipped);
    let new = [Kind::Arena, Kind::Campaign].into_iter().filter(|_| arenas.search.is_empty());
    let listed = own.into_iter().chain(shipped).map(|(kind, place)| Offer::Listed(kind, place));
    *lines = new.map(Offer::New).chain(listed).collect();

    let describe = |line: usize| match lines[line] {
        Offer::New(Kind::Arena) => ("New arena".into(), String::new()),
        Offer::New(Kind::Campaign) => ("New campaign".into(), String::new()),
        Offer::Listed(kind, place) => {
            let name = entry(&catalog, kind, place).map(|entry| entry.name_soon(&background));
            let verb = if is_shipped(&(kind, place)) { "copy" } else { "edit" };
            let noun = if kind == Kind::Arena { "arena" } else { "campaign" };
            (name.unwrap_or_default(), format!("{verb} {noun}"))
        }
    };
    PagedList::fill(&mut list.into_inner(), lines.len(), describe);
}

fn edit(
    chosen: On<Chosen>,
    (workshop, catalog, folders): (Res<Workshop>, Res<Catalog>, Res<Folders>),
    mut notices: ResMut<Notices>,
    mut route: Route,
    mut commands: Commands,
) {
    let opened = match workshop.lines.get(chosen.index) {
        Some(Offer::New(Kind::Arena)) => Draft::open(None),
        Some(Offer::New(Kind::Campaign)) => Draft::new_campaign(),
        Some(&Offer::Listed(kind, place)) if let Some(entry) = entry(&catalog, kind, place) => {
            Draft::of(kind, &entry.source)
        }
        _ => return,
    };
    match opened {
        Ok(draft) => {
            commands.insert_resource(Editor::new(draft, &folders));
            route.jump(Screen::Editor);
        }
        Err(report) => notices.warn(Notices::summary("Cannot open it:", &report)),
    }
}
