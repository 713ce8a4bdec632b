//! Choosing an arena from a grid of previews, a page at a time: by folder, or by searching.

mod cards;
mod frame;
mod narrowing;

use bevy::{input_focus::InputFocus, prelude::*};

use self::cards::Card;
use crate::{
    app::{
        background::Background,
        catalog::{Catalog, Filter},
        input::{Hotkey, Hotkeys, MenuInput},
        saved::{FavouriteArenas, Settings},
        state::{AppSystems, Cue, LobbyPage, Trail},
        widgets::cycle,
    },
    grid::Dir,
};

const ACROSS: usize = 4;
const PAGE_LENGTH: usize = 3 * ACROSS;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>()
        .add_plugins((cards::plugin, frame::plugin, narrowing::plugin))
        .add_systems(OnEnter(LobbyPage::Arenas), open)
        .add_systems(
            Update,
            (turn_pages, take_typing, find_arenas, cards::deal, cards::fill)
                .chain()
                .in_set(AppSystems::Screen)
                .run_if(in_state(LobbyPage::Arenas)),
        );
}

/// What is being looked at. The folder is kept from one visit to the next.
#[derive(Resource, Default)]
struct Gallery {
    filter: Filter,
    page: usize,
    /// The card that is to get the focus.
    aim: Option<Aim>,
}

enum Aim {
    /// On this page, counted from 0; or the last, if there are fewer.
    Card(usize),
    /// By its key, on whatever page.
    Arena(String),
}

impl Gallery {
    fn pages(&self) -> usize {
        self.filter.found().len().div_ceil(PAGE_LENGTH).max(1)
    }

    fn turn(&mut self, by: i32) {
        self.page = cycle(self.page, by, self.pages());
    }

    /// For when the folder or the search has changed.
    fn go_to_the_first(&mut self) {
        (self.page, self.aim) = (0, Some(Aim::Card(0)));
    }
}

/// Coming from the lobby, it opens on the lobby's arena.
fn open(trail: Res<Trail>, settings: Res<Settings>, mut gallery: ResMut<Gallery>) {
    gallery.filter.forget();
    if !trail.has_come_back() {
        gallery.filter.search.clear();
        gallery.aim = Some(Aim::Arena(settings.battle.arena.clone()));
    }
}

/// Turns the page for the wheel, the page keys, and a step past the first or last card.
fn turn_pages(
    cards: Query<&Card>,
    (focus, hotkeys): (Res<InputFocus>, Res<Hotkeys>),
    mut input: ResMut<MenuInput>,
    mut gallery: ResMut<Gallery>,
    mut cues: MessageWriter<Cue>,
) {
    // Here the letters that steer other menus are typed, even while they are held.
    input.dir = input.arrow();
    let slot = focus.get().and_then(|row| cards.get(row).ok()).map(|card| card.slot);
    let wheel = std::mem::take(&mut input.wheel);
    let (by, slot) = match (input.dir, slot) {
        (Some(Dir::Right), Some(slot)) if slot + 1 == cards.count() => (1, Some(0)),
        (Some(Dir::Left), Some(0)) => (-1, Some(PAGE_LENGTH - 1)),
        _ if hotkeys.pressed(Hotkey::NextPage) || wheel > 0 => (1, slot),
        _ if hotkeys.pressed(Hotkey::PreviousPage) || wheel < 0 => (-1, slot),
        _ => return,
    };
    input.dir = None;
    gallery.turn(by);
    gallery.aim = slot.map(Aim::Card);
    cues.write(Cue("move"));
}

/// Whatever is typed goes to the search. Space presses a row as usual, until there is a search.
fn take_typing(
    mut input: ResMut<MenuInput>,
    mut gallery: ResMut<Gallery>,
    mut cues: MessageWriter<Cue>,
) {
    let before = gallery.filter.search.clone();
    gallery.filter.type_in(&input.typed);
    input.confirm &= gallery.filter.search.is_empty() || !input.typed.contains(' ');
    if gallery.filter.search != before {
        gallery.go_to_the_first();
        cues.write(Cue("move"));
    }
}

/// Applies the filter, and settles on a page.
fn find_arenas(
    (catalog, favourites): (Res<Catalog>, Res<FavouriteArenas>),
    background: Res<Background>,
    mut gallery: ResMut<Gallery>,
) {
    gallery.filter.update(&catalog.arenas, &favourites, &background);
    if let Some(Aim::Arena(key)) = &gallery.aim {
        let is_it = |&place: &usize| catalog.arenas[place].key == *key;
        let nth = gallery.filter.found().iter().position(is_it).unwrap_or(0);
        gallery.page = nth / PAGE_LENGTH;
        gallery.aim = Some(Aim::Card(nth % PAGE_LENGTH));
    }
    gallery.page = gallery.page.min(gallery.pages() - 1);
}
