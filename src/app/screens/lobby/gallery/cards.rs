//! The gallery's cards: an arena's map, its name, and its star.

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    ui_widgets::{Activate, ActivateOnPress, Button, observe},
};

use super::{Aim, Gallery, PAGE_LENGTH};
use crate::app::{
    assets::{Icon, Picture, palette},
    background::Background,
    catalog::{Catalog, Entry},
    input::{Hotkey, Hotkeys},
    notices::Notices,
    saved::{FavouriteArenas, Settings},
    screens::lobby::{Lobby, lineup::starts},
    state::{AppSystems, Cue, LobbyPage, Route},
    widgets::{Menu, Row, clip_to_width, map_preview, picture, sized, small},
};

pub(super) const CARD: Vec2 = vec2(94.0, 58.0);
const PREVIEW: Vec2 = vec2(70.0, 45.0);

pub(super) fn plugin(app: &mut App) {
    let systems = (mark_the_focused, show_stars).chain().in_set(AppSystems::Describe);
    app.add_observer(mark).add_systems(Update, systems.run_if(in_state(LobbyPage::Arenas)));
}

#[derive(Component)]
pub(super) struct Card {
    /// Its place on the page, from 0.
    pub slot: usize,
    /// The arena's, in the catalog.
    pub key: String,
    /// Whether the arena had loaded when the card was filled, if it has been.
    shows_level: Option<bool>,
}

/// The picture on a card that says whether it is a favourite.
#[derive(Component)]
struct Star(Entity);

/// Makes the arena on the card `entity` a favourite, or no longer one.
#[derive(EntityEvent)]
struct Mark {
    entity: Entity,
}

/// Lays the page's cards out, if they are not those on show, and moves the focus to where it is wanted.
pub(super) fn deal(
    grid: Single<Entity, With<Menu>>,
    cards: Query<(Entity, &Card)>,
    catalog: Res<Catalog>,
    mut gallery: ResMut<Gallery>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let mut aim = gallery.aim.take();
    let places = gallery.filter.found().iter().skip(gallery.page * PAGE_LENGTH).take(PAGE_LENGTH);
    let keys: Vec<&String> = places.map(|&place| &catalog.arenas[place].key).collect();
    let mut old: Vec<(Entity, &Card)> = cards.iter().collect();
    old.sort_by_key(|(_, card)| card.slot);
    let mut rows: Vec<Entity> = old.iter().map(|&(row, _)| row).collect();
    if !old.iter().map(|(_, card)| &card.key).eq(keys.iter().copied()) {
        // While a search finds more, the focus keeps its place. If there was no card, it comes to the first.
        let focused = rows.iter().position(|&row| Some(row) == focus.get());
        aim = aim.or(focused.or(rows.is_empty().then_some(0)).map(Aim::Card));
        rows.drain(..).for_each(|row| commands.entity(row).despawn());
        for (slot, key) in keys.into_iter().cloned().enumerate() {
            let card = Card { slot, key: key.clone(), shows_level: None };
            rows.push(commands.spawn((Row, card, border(), choose(key), ChildOf(*grid))).id());
        }
    }
    if let Some(Aim::Card(slot)) = aim
        && let Some(&row) = rows.get(slot).or(rows.last())
    {
        focus.set(row, FocusCause::Navigated);
    }
}

/// Shows which card a star in its corner belongs to.
fn border() -> impl Bundle {
    let node = Node {
        margin: UiRect::horizontal(px(1)),
        border: UiRect::all(px(1)),
        ..sized(CARD.x - 2.0, CARD.y)
    };
    (node, BorderColor::all(palette::EDGE.with_alpha(0.35)))
}

/// Makes a row choose the arena with this key for the lobby.
pub(super) fn choose(key: String) -> impl Bundle {
    observe(
        move |_: On<Activate>,
              mut settings: ResMut<Settings>,
              mut lobby: ResMut<Lobby>,
              mut route: Route| {
            lobby.cup = None;
            settings.battle.arena.clone_from(&key);
            route.back();
        },
    )
}

/// Fills each new card with its file's name, and again when the arena has loaded.
pub(super) fn fill(
    mut cards: Query<(Entity, &mut Card)>,
    (catalog, background): (Res<Catalog>, Res<Background>),
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (row, mut card) in &mut cards {
        let entry = &catalog.arenas[catalog.arenas.position(&card.key)];
        let is_loaded = entry.is_loaded_soon(&background);
        if card.shows_level.replace(is_loaded) != Some(is_loaded) {
            commands.entity(row).despawn_children().with_children(|parts| {
                spawn_face(parts, entry, is_loaded, &mut images);
                parts.spawn(star(row));
            });
        }
    }
}

/// An arena's map, with its name and how many it takes.
fn spawn_face(
    card: &mut ChildSpawnerCommands,
    entry: &Entry,
    is_loaded: bool,
    images: &mut Assets<Image>,
) {
    let level = is_loaded.then(|| entry.level().as_ref().ok()).flatten();
    let mut frame = card.spawn(sized(PREVIEW.x, PREVIEW.y));
    let name = if is_loaded { entry.name() } else { entry.file_name() };
    let mut label = clip_to_width(&name, 70);
    if let Some((level, battle)) = level.and_then(|level| Some((level, level.config.battle()?))) {
        let theme = level.theme.unwrap_or_default();
        frame.with_child(map_preview(&battle.map, &battle.legend, theme, &[], PREVIEW, images));
        label += &format!(" ({})", starts(level));
    } else if is_loaded {
        frame.with_child((small("It has mistakes"), TextColor(palette::BAD)));
    }
    card.spawn((small(label), TextColor(palette::TEXT)));
}

/// A button in a card's corner, for the mouse.
fn star(card: Entity) -> impl Bundle {
    let corner = Node {
        position_type: PositionType::Absolute,
        top: px(0),
        right: px(0),
        ..sized(10.0, 12.0)
    };
    (
        Button,
        ActivateOnPress,
        corner,
        children![(picture(Picture::Icon(Icon::NoStar)), Star(card), Visibility::Hidden)],
        observe(move |_: On<Activate>, mut commands: Commands| {
            commands.trigger(Mark { entity: card });
        }),
    )
}

fn mark_the_focused(hotkeys: Res<Hotkeys>, focus: Res<InputFocus>, mut commands: Commands) {
    if let Some(entity) = focus.get().filter(|_| hotkeys.pressed(Hotkey::Favourite)) {
        commands.trigger(Mark { entity });
    }
}

fn mark(
    mark: On<Mark>,
    cards: Query<&Card>,
    catalog: Res<Catalog>,
    mut favourites: ResMut<FavouriteArenas>,
    mut notices: ResMut<Notices>,
    mut cues: MessageWriter<Cue>,
) {
    let Ok(card) = cards.get(mark.entity) else { return };
    let limit = FavouriteArenas::LIMIT;
    if favourites.0.remove(&card.key) {
        cues.write(Cue("back"));
    } else if catalog.arenas.count_favourites(&favourites) >= limit {
        notices.warn(format!("There are {limit} favourite arenas. Take the star from one first."));
    } else {
        favourites.0.insert(card.key.clone());
        cues.write(Cue("pick"));
    }
}

/// A favourite has a gold star. The card with the focus has a grey one, to show where to click.
fn show_stars(
    mut stars: Query<(&Star, &mut Picture, &mut Visibility)>,
    cards: Query<&Card>,
    (favourites, focus): (Res<FavouriteArenas>, Res<InputFocus>),
) {
    for (&Star(row), mut picture, mut visibility) in &mut stars {
        let is_favourite = cards.get(row).is_ok_and(|card| favourites.0.contains(&card.key));
        let is_shown = is_favourite || focus.get() == Some(row);
        picture.set_if_neq(Picture::Icon(if is_favourite { Icon::Star } else { Icon::NoStar }));
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
