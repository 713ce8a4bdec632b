//! The editor's two bars: the brushes and buttons above the map, and what the checker says below.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, ActivateOnPress, Button, observe},
};

use super::{
    Editor,
    brushes::Brush,
    canvas::{kinds, look},
    menu::test,
};
use crate::app::{
    assets::{Picture, TileArt, floor_look, palette},
    input::MenuInput,
    state::{AppSystems, EditorPage, Route, Screen},
    widgets::{
        Layer, bottom_bar, clip, fitted, row, shows, sized, small, small_button, top_bar, turned,
    },
};
use crate::{
    level::Theme,
    sim::{
        Floor,
        config::{BlockKind, Config},
    },
};

// In art pixels.
pub(super) const TOOLBAR_HEIGHT: f32 = 22.0;
pub(super) const FOOT_HEIGHT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), (spawn_toolbar, spawn_foot)).add_systems(
        Update,
        (fill_tray, frame_brush, word_advice)
            .chain()
            .in_set(AppSystems::Describe)
            .run_if(in_state(Screen::Editor)),
    );
}

/// The row of brushes, with the theme and the brushes that it was filled for.
#[derive(Component, Default, PartialEq)]
struct Tray(Theme, Vec<(usize, Brush)>);

/// An index into the brushes.
#[derive(Component)]
struct BrushButton(usize);

/// The checker's first problem, or else the keys.
#[derive(Component)]
struct Advice;

fn spread() -> Node {
    Node { width: px(396), justify_content: JustifyContent::SpaceBetween, ..row(0.0) }
}

fn spawn_toolbar(mut commands: Commands) {
    let mirror = shows(|editor: &Editor| format!("Mirror: {:?}", editor.mirror));
    let buttons = children![
        (
            small_button(small("More")),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.next_brush_set()),
        ),
        (
            small_button((small(""), mirror)),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.step_mirror(1)),
        ),
        (small_button(small("Test")), observe(test)),
        (
            small_button(small("Menu")),
            observe(|_: On<Activate>, mut route: Route| route.open(EditorPage::Menu)),
        ),
    ];
    let tall = Node { height: px(13), align_items: AlignItems::Stretch, ..row(1.0) };
    commands.spawn((
        Name::new("Toolbar"),
        DespawnOnExit(Screen::Editor),
        Layer::Hud,
        Node { height: px(TOOLBAR_HEIGHT), ..top_bar() },
        BackgroundColor(palette::PANEL),
        children![(spread(), children![(row(0.0), Tray::default()), (tall, buttons)])],
    ));
}

/// Fills the tray with the set that the brush in hand is from.
fn fill_tray(editor: Res<Editor>, tray: Single<(Entity, &mut Tray)>, mut commands: Commands) {
    let (entity, mut tray) = tray.into_inner();
    let all = editor.draft.brushes().iter().enumerate();
    let set = all.filter(|(_, brush)| brush.set == editor.brush().set);
    if tray.set_if_neq(Tray(
        editor.draft.theme(),
        set.map(|(index, it)| (index, it.clone())).collect(),
    )) {
        commands.entity(entity).despawn_children().with_children(|row| {
            for (index, brush) in &tray.1 {
                row.spawn(brush_button(*index, brush, tray.0, kinds(&editor)));
            }
        });
    }
}

fn brush_button(index: usize, brush: &Brush, theme: Theme, kinds: &Config) -> impl Bundle + use<> {
    let plain = |picture| (picture, Color::WHITE);
    let (icon, dir) =
        match (look(brush, theme, kinds), brush.meaning.block, floor_look(brush.floor)) {
            (Some((Picture::Bomber { character, .. }, _)), ..) => {
                (plain(Picture::Face { character, alive: true }), None)
            }
            (Some(look), ..) => (look, None),
            (_, Some(BlockKind::Hard), _) => (plain(Picture::Tile(theme, TileArt::Pillar)), None),
            (_, Some(_), _) => (plain(Picture::Tile(theme, TileArt::Soft)), None),
            _ if let Floor::Warp { link, .. } = brush.floor => {
                ((Picture::Swirl(0), palette::link_colour(link.into())), None)
            }
            (.., Some((art, dir))) => (plain(Picture::Floor(theme, art)), dir),
            (.., None) => (plain(Picture::Tile(theme, TileArt::Floor(0))), None),
        };
    (
        BrushButton(index),
        Button,
        ActivateOnPress,
        sized(17.0, 18.0),
        Outline::new(px(1), px(0), Color::NONE),
        children![(fitted(icon, icon.0.size().max_element().min(17.0)), turned(dir))],
        observe(move |_: On<Activate>, mut editor: ResMut<Editor>| editor.brush = index),
    )
}

fn spawn_foot(mut commands: Commands) {
    let status = shows(|editor: &Editor| {
        let unsaved = if editor.draft.is_unsaved() { "* " } else { "" };
        format!("{unsaved}{}  {},{}", editor.brush().name(), editor.cursor.x, editor.cursor.y)
    });
    commands.spawn((
        Name::new("Editor's foot"),
        DespawnOnExit(Screen::Editor),
        Layer::Hud,
        Node { height: px(FOOT_HEIGHT), ..bottom_bar() },
        BackgroundColor(palette::PANEL),
        children![(spread(), children![(small(""), status), (small(""), Advice)])],
    ));
}

/// Puts a gold frame round the brush in hand.
fn frame_brush(editor: Res<Editor>, mut buttons: Query<(&BrushButton, &mut Outline)>) {
    for (button, mut outline) in &mut buttons {
        let colour = if button.0 == editor.brush { palette::GOLD } else { Color::NONE };
        outline.reborrow().map_unchanged(|outline| &mut outline.color).set_if_neq(colour);
    }
}

/// Writes the draft's first error or warning, and how many follow.
fn word_advice(
    editor: Res<Editor>,
    input: Res<MenuInput>,
    advice: Single<(&mut Text, &mut TextColor), With<Advice>>,
) {
    let (report, colour) = match editor.draft.level() {
        Ok(level) => (&level.warnings, palette::GOLD),
        Err(errors) => (errors, palette::BAD),
    };
    let (words, colour) = match report.diagnostics() {
        [] if input.on_pad => {
            ("A paints  B brush  Select more  X test  Start menu".into(), palette::DIM)
        }
        [] => ("Space paints  Tab brush  Q more  T test  Esc menu".into(), palette::DIM),
        [first, rest @ ..] => {
            // That it is about the map goes without saying here.
            let cause = first.message.strip_prefix("map").and_then(|rest| rest.split_once(": "));
            let cause = clip(cause.map_or(&first.message, |(_, cause)| cause), 56);
            let more = if rest.is_empty() { String::new() } else { format!(" (+{})", rest.len()) };
            (cause + &more, colour)
        }
    };
    let (mut text, mut text_colour) = advice.into_inner();
    text.set_if_neq(Text(words));
    text_colour.set_if_neq(TextColor(colour));
}
