//! Choosing an arena from a grid of previews, a page at a time.

use bevy::{
    input_focus::AutoFocus,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use crate::app::{
    assets::palette,
    background::Background,
    catalog::{self, Catalog, Entry},
    saved::{RANDOM, Settings},
    state::{AppSystems, LobbyPage, Route},
    widgets::{
        Menu, Row, back_row, button, clip, column, cycle, map_preview, page, panel, show_values,
        shows, sized, small, text,
    },
};

const ACROSS: usize = 4;
const PAGE_LENGTH: usize = 3 * ACROSS;
const PREVIEW: Vec2 = vec2(88.0, 45.0);
const CARD: Vec2 = vec2(94.0, 60.0);

pub(super) fn plugin(app: &mut App) {
    let fill = fill_grid.after(AppSystems::Screen).before(AppSystems::Menus);
    app.add_plugins(show_values::<Pages>)
        .add_systems(OnEnter(LobbyPage::Arenas), spawn_gallery)
        .add_systems(Update, fill.run_if(in_state(LobbyPage::Arenas)));
}

#[derive(Resource)]
struct Pages {
    page: usize,
    count: usize,
}

/// The page that the grid was filled for, and which of its arenas had loaded by then.
#[derive(Component, Default, PartialEq)]
struct Grid(Option<(usize, Vec<bool>)>);

fn spawn_gallery(catalog: Res<Catalog>, settings: Res<Settings>, mut commands: Commands) {
    let chosen = catalog.arenas.position(&settings.battle.arena);
    commands.insert_resource(Pages { page: chosen / PAGE_LENGTH, count: 1 });
    let title = shows(|pages: &Pages| format!("ARENAS  {} OF {}", pages.page + 1, pages.count));
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(ACROSS as u16, CARD.x),
        grid_template_rows: RepeatedGridTrack::px(3, CARD.y),
        row_gap: px(2),
        ..default()
    };
    let body = children![
        (text(""), TextColor(palette::GOLD), title),
        (Grid::default(), Menu { across: ACROSS }, grid),
    ];
    commands.spawn((page("Arenas"), DespawnOnExit(LobbyPage::Arenas), children![(panel(), body)]));
}

/// Fills the grid again when the page is turned, and as its files are read.
fn fill_grid(
    grid: Single<(Entity, &mut Grid)>,
    (catalog, background, settings): (Res<Catalog>, Res<Background>, Res<Settings>),
    mut pages: ResMut<Pages>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let (entity, mut grid) = grid.into_inner();
    pages.count = catalog.arenas.len().div_ceil(PAGE_LENGTH);
    pages.page = pages.page.min(pages.count - 1);
    let entries = || catalog.arenas.iter().skip(pages.page * PAGE_LENGTH).take(PAGE_LENGTH);
    let loaded: Vec<bool> = entries().map(|entry| entry.is_loaded_soon(&background)).collect();
    let is_first = grid.0.is_none();
    if !grid.set_if_neq(Grid(Some((pages.page, loaded.clone())))) {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|rows| {
        // The buttons come first, so that they keep their columns on a page that is not full.
        let turn = |by| {
            observe(move |_: On<Activate>, mut pages: ResMut<Pages>| {
                pages.page = cycle(pages.page, by, pages.count);
            })
        };
        let buttons = [
            rows.spawn((button("Previous"), turn(-1))).id(),
            rows.spawn((button("Next"), turn(1))).id(),
            rows.spawn((button("Random"), choose(RANDOM.into()))).id(),
            rows.spawn(back_row()).id(),
        ];
        for button in buttons {
            let mut commands = rows.commands();
            commands
                .entity(button)
                .entry::<Node>()
                .and_modify(|mut node| node.grid_row = GridPlacement::start(4));
        }
        for (entry, is_loaded) in entries().zip(loaded) {
            let key = catalog::key(&entry.source);
            let is_chosen = key == settings.battle.arena;
            let mut card = rows.spawn((Row, column(1.0), choose(key)));
            card.with_children(|card| spawn_card(card, entry, is_loaded, &background, &mut images));
            if is_chosen && is_first {
                card.insert(AutoFocus);
            }
        }
    });
}

fn choose(key: String) -> impl Bundle {
    observe(
        move |_: On<Activate>,
              mut settings: ResMut<Settings>,
              mut lobby: ResMut<super::Lobby>,
              mut route: Route| {
            lobby.cup = None;
            settings.battle.arena.clone_from(&key);
            route.back();
        },
    )
}

/// An arena's map, with its name and how many it takes.
fn spawn_card(
    card: &mut ChildSpawnerCommands,
    entry: &Entry,
    is_loaded: bool,
    background: &Background,
    images: &mut Assets<Image>,
) {
    let level = is_loaded.then(|| entry.level().as_ref().ok()).flatten();
    let mut frame = card.spawn(sized(PREVIEW.x, PREVIEW.y));
    let mut name = clip(&entry.name_soon(background), 16);
    if let Some((level, battle)) = level.and_then(|level| Some((level, level.config.battle()?))) {
        let theme = level.theme.unwrap_or_default();
        frame.with_child(map_preview(&battle.map, &battle.legend, theme, &[], PREVIEW, images));
        name += &format!(" ({})", super::lineup::starts(level));
    } else if is_loaded {
        frame.with_child((small("It has mistakes"), TextColor(palette::BAD)));
    }
    card.spawn((small(name), TextColor(palette::TEXT)));
}
