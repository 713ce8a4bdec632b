//! The way to the cups, and match settings that are saved under a name.

use bevy::{prelude::*, ui_widgets::observe};

use super::{Lobby, lineup::Lineup};
use crate::{
    app::{
        catalog::Catalog,
        notices::Notices,
        saved::{RANDOM, Settings},
        state::{AppSystems, LobbyPage, Route},
        widgets::{
            Chosen, Named, PagedList, Spelling, back_row, link, menu, naming_page, page,
            paged_list, small, titled,
        },
    },
    level::text::printable,
};

const MOST_FAVOURITES: usize = 50;

pub(super) fn plugin(app: &mut App) {
    let is_listing = in_state(LobbyPage::Favourites).or_else(in_state(LobbyPage::ForgetFavourite));
    app.add_systems(OnEnter(LobbyPage::Saved), spawn_menu)
        .add_systems(OnEnter(LobbyPage::NameFavourite), spawn_naming)
        .add_systems(OnEnter(LobbyPage::Favourites), spawn_list)
        .add_systems(OnEnter(LobbyPage::ForgetFavourite), spawn_list)
        .add_systems(Update, fill_list.in_set(AppSystems::Screen).run_if(is_listing));
}

fn spawn_menu(mut commands: Commands) {
    let rows = children![
        link("Play a cup...", LobbyPage::Cups),
        link("Load a favourite...", LobbyPage::Favourites),
        link("Save these settings...", LobbyPage::NameFavourite),
        link("Forget a favourite...", LobbyPage::ForgetFavourite),
        back_row(),
    ];
    let body = children![
        small("A favourite is an arena with its goal, rules, bots and teams."),
        (menu(216.0), rows)
    ];
    commands.spawn((
        page("Saved"),
        DespawnOnExit(LobbyPage::Saved),
        children![titled("Cups and favourites", body)],
    ));
}

fn spawn_naming(mut commands: Commands) {
    commands.insert_resource(Spelling::of_at_most(16));
    commands.spawn((
        naming_page("Save the settings as"),
        DespawnOnExit(LobbyPage::NameFavourite),
        observe(save),
    ));
}

/// A name that is in use is refused, so that no favourite is lost by a slip.
fn save(
    named: On<Named>,
    lineup: Res<Lineup>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    let name = &named.name;
    if settings.favourites.contains_key(name) {
        notices.warn(format!(
            "There is a favourite called {name}. Forget it first, or choose another name."
        ));
    } else if settings.favourites.len() >= MOST_FAVOURITES {
        notices.warn(format!("There are {MOST_FAVOURITES} favourites. Forget one first."));
    } else {
        settings.favourites.insert(name.clone(), lineup.options.clone());
        notices.tell(format!("{name} is saved."));
        route.jump(LobbyPage::Main);
    }
}

fn spawn_list(state: Res<State<LobbyPage>>, settings: Res<Settings>, mut commands: Commands) {
    let title =
        if *state == LobbyPage::Favourites { "Load a favourite" } else { "Forget a favourite" };
    let none = settings.favourites.is_empty().then(|| small("There are none yet."));
    let body =
        Children::spawn((SpawnIter(none.into_iter()), Spawn((paged_list(280.0), observe(choose)))));
    commands.spawn((page(title), DespawnOnExit(**state), children![titled(title, body)]));
}

fn fill_list(list: Single<&mut PagedList>, settings: Res<Settings>) {
    let favourites: Vec<_> = settings.favourites.iter().collect();
    let describe = |index: usize| {
        let (name, options) = favourites[index];
        (printable(name), options.goal.map_or("", |goal| goal.name()).into())
    };
    PagedList::fill(&mut list.into_inner(), favourites.len(), describe);
}

fn choose(
    chosen: On<Chosen>,
    catalog: Res<Catalog>,
    (mut settings, mut lobby): (ResMut<Settings>, ResMut<Lobby>),
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    let Some((name, options)) = settings.favourites.iter().nth(chosen.index) else { return };
    let (name, options) = (name.clone(), options.clone());
    if route.is_at(LobbyPage::ForgetFavourite) {
        settings.favourites.remove(&name);
        notices.tell(format!("{} is forgotten.", printable(&name)));
        return route.back();
    }
    if options.arena != RANDOM && !catalog.arenas.has(&options.arena) {
        notices.warn(format!("Its arena, {}, is not in the menus.", printable(&options.arena)));
    }
    lobby.cup = None;
    lobby.overruled = Some(options.arena.clone());
    settings.battle = options;
    route.jump(LobbyPage::Main);
}
