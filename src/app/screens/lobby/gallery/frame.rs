//! What stands round the gallery's cards: the row of buttons above, and the captions below.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    ACROSS, Gallery,
    cards::{CARD, Card, choose},
};
use crate::app::{
    assets::palette,
    background::Background,
    catalog::{Catalog, Entry, Shelf},
    saved::RANDOM,
    state::{AppSystems, Cue, LobbyPage, Route},
    widgets::{
        Escapes, Menu, Row, cell, clip_to_width, column, counted, hint, page, panel, row,
        show_values, shows, sized, small, small_button,
    },
};

const WIDTH: f32 = CARD.x * ACROSS as f32;
const BUTTON_HEIGHT: f32 = 14.0;
const GAP: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Captions>()
        .add_plugins(show_values::<Captions>)
        .add_systems(OnEnter(LobbyPage::Arenas), spawn_frame)
        .add_systems(
            Update,
            write_captions.in_set(AppSystems::Describe).run_if(in_state(LobbyPage::Arenas)),
        );
}

#[derive(Resource, Default, PartialEq)]
struct Captions {
    folder: String,
    search: String,
    leave: String,
    /// Why there are no cards, if there are none.
    excuse: String,
    /// About the arena with the focus.
    arena: String,
    count: String,
    page: String,
}

fn caption(words: fn(&Captions) -> &String, colour: Color) -> impl Bundle {
    (small(""), TextColor(colour), shows(move |captions: &Captions| words(captions).clone()))
}

fn spawn_frame(mut commands: Commands) {
    let open = |page: LobbyPage| observe(move |_: On<Activate>, mut route: Route| route.open(page));
    // There are as many buttons as columns of cards, which keeps up and down in their columns.
    let buttons = children![
        (field(138.0, "Folder", |it| &it.folder), open(LobbyPage::ArenaFolders)),
        (field(138.0, "Search", |it| &it.search), open(LobbyPage::SearchArenas)),
        (
            boxed(50.0, JustifyContent::Center),
            children![(small("Random"), TextColor(palette::TEXT))],
            choose(RANDOM.into())
        ),
        (
            boxed(50.0, JustifyContent::Center),
            children![caption(|it| &it.leave, palette::TEXT)],
            Escapes,
            observe(clear_or_leave)
        ),
    ];
    let height = BUTTON_HEIGHT + 3.0 * (GAP + CARD.y);
    let grid = Node {
        width: px(WIDTH),
        height: px(height),
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::Start,
        row_gap: px(GAP),
        ..default()
    };
    let excuse = Node { position_type: PositionType::Absolute, top: px(90), ..sized(WIDTH, 20.0) };
    let top = children![
        (Menu { across: ACROSS }, grid, buttons),
        (excuse, Pickable::IGNORE, children![caption(|it| &it.excuse, palette::SOFT)]),
    ];
    let turn = |label, by| {
        let turn =
            move |_: On<Activate>, mut gallery: ResMut<Gallery>, mut cues: MessageWriter<Cue>| {
                gallery.turn(by);
                cues.write(Cue("move"));
            };
        (small_button(small(label)), observe(turn))
    };
    let about = children![
        cell(WIDTH - 86.0, Justify::Left, caption(|it| &it.arena, palette::TEXT)),
        cell(86.0, Justify::Right, caption(|it| &it.count, palette::SOFT)),
    ];
    let hints = hint(
        "Type to search.   Enter: choose.   Tab: favourite.   PgUp, PgDn: pages.",
        "A: choose.   Y: favourite.   L, R: pages.",
    );
    let pager = children![
        turn("<", -1),
        cell(60.0, Justify::Center, caption(|it| &it.page, palette::GOLD)),
        turn(">", 1),
    ];
    let line =
        || Node { width: px(WIDTH), justify_content: JustifyContent::SpaceBetween, ..row(0.0) };
    let help = children![cell(WIDTH - 86.0, Justify::Left, hints), (row(0.0), pager)];
    let body = children![(column(0.0), top), (line(), about), (line(), help)];
    let sheet = (panel(), children![(column(GAP), body)]);
    commands.spawn((page("Arenas"), DespawnOnExit(LobbyPage::Arenas), children![sheet]));
}

/// A button of the top row.
fn boxed(width: f32, justify_content: JustifyContent) -> impl Bundle {
    let node = Node {
        width: px(width - GAP),
        height: px(BUTTON_HEIGHT),
        margin: UiRect::horizontal(px(GAP / 2.0)),
        padding: UiRect::horizontal(px(3)),
        border: UiRect::all(px(1)),
        justify_content,
        ..row(4.0)
    };
    (Row, node, BorderColor::all(palette::EDGE))
}

fn field(width: f32, label: &'static str, value: fn(&Captions) -> &String) -> impl Bundle {
    (boxed(width, JustifyContent::Start), children![small(label), caption(value, palette::GOLD)])
}

/// Going back undoes the search first.
fn clear_or_leave(_: On<Activate>, mut gallery: ResMut<Gallery>, mut route: Route) {
    if gallery.filter.search.is_empty() {
        route.back();
    } else {
        gallery.filter.search.clear();
        gallery.go_to_the_first();
    }
}

fn write_captions(
    cards: Query<&Card>,
    (gallery, focus): (Res<Gallery>, Res<InputFocus>),
    (catalog, background): (Res<Catalog>, Res<Background>),
    mut captions: ResMut<Captions>,
) {
    let (filter, arenas) = (&gallery.filter, &catalog.arenas);
    let focused = focus.get().and_then(|row| cards.get(row).ok());
    let arena = focused.map(|card| describe(&arenas[arenas.position(&card.key)], &background));
    let excuse = match filter.search.as_str() {
        _ if !filter.found().is_empty() || filter.is_reading() => "",
        "" if filter.shelf == Shelf::FAVOURITES => {
            "There are no favourites yet. Give an arena a star."
        }
        "" => "This folder has no arenas now.",
        _ if filter.shelf == Shelf::default() => {
            "No arena's name, author or folder has that in it."
        }
        _ => "Nothing in this folder matches. Try the folder Everything.",
    };
    // The end of a long search is the part that is being typed.
    let backwards: String = format!("{}_", filter.search).chars().rev().collect();
    captions.set_if_neq(Captions {
        folder: clip_to_width(filter.shelf.name(), 96),
        search: clip_to_width(&backwards, 96).chars().rev().collect(),
        leave: if filter.search.is_empty() { "Back" } else { "Clear" }.into(),
        excuse: excuse.into(),
        arena: clip_to_width(&arena.unwrap_or_default(), 280),
        count: match filter.is_reading() {
            true => format!("{} so far...", filter.found().len()),
            false => counted(filter.found().len(), "arena"),
        },
        page: format!("{} of {}", gallery.page + 1, gallery.pages()),
    });
}

/// All that a search goes by, so that it shows why an arena was found.
fn describe(entry: &Entry, background: &Background) -> String {
    let level = entry.is_loaded_soon(background).then(|| entry.level().as_ref().ok()).flatten();
    let author = level.map(|level| level.author.as_str()).filter(|author| !author.is_empty());
    let by = author.map(|author| format!(", by {author}")).unwrap_or_default();
    let place = [entry.folder.path(), &[entry.file_name()]].concat().join("/");
    format!("{}{by}  ({place})", entry.name_soon(background))
}
