//! The editor's two bars: the brushes and buttons above the map, and what the checker says below.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, ActivateOnPress, Button, observe},
};

use super::{Editor, canvas::look, menu::test, paint::BRUSHES};
use crate::app::{
    assets::{Picture, palette},
    input::MenuInput,
    state::{AppSystems, EditorPage, Route, Screen},
    widgets::{
        Layer, bottom_bar, clip, depicts, row, shows, sized, small, small_button, tinted, top_bar,
    },
};

// In art pixels.
pub(super) const TOOLBAR_HEIGHT: f32 = 22.0;
pub(super) const FOOT_HEIGHT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), (spawn_toolbar, spawn_foot)).add_systems(
        Update,
        (frame_brush, word_advice).in_set(AppSystems::Describe).run_if(in_state(Screen::Editor)),
    );
}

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
            small_button((small(""), mirror)),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.step_mirror(1)),
        ),
        (small_button(small("Test")), observe(test)),
        (
            small_button(small("Menu")),
            observe(|_: On<Activate>, mut route: Route| route.open(EditorPage::Menu)),
        ),
    ];
    let brushes = Children::spawn(SpawnIter((0..BRUSHES.len()).map(brush_button)));
    let tall = Node { height: px(13), align_items: AlignItems::Stretch, ..row(2.0) };
    commands.spawn((
        Name::new("Toolbar"),
        DespawnOnExit(Screen::Editor),
        Layer::Hud,
        Node { height: px(TOOLBAR_HEIGHT), ..top_bar() },
        BackgroundColor(palette::PANEL),
        children![(spread(), children![(row(0.0), brushes), (tall, buttons)])],
    ));
}

fn brush_button(index: usize) -> impl Bundle {
    let icon = move |theme| match look(BRUSHES[index].0, theme) {
        (Picture::Bomber { seat, .. }, tint) => (Picture::Face { seat, alive: true }, tint),
        other => other,
    };
    let in_theme = depicts(move |editor: &Editor| Some(icon(editor.draft.theme()).0));
    (
        BrushButton(index),
        Button,
        ActivateOnPress,
        Node { border: UiRect::all(px(1)), ..sized(18.0, 19.0) },
        BackgroundColor(palette::INK),
        children![(tinted(icon(default())), in_theme)],
        observe(move |_: On<Activate>, mut editor: ResMut<Editor>| editor.brush = index),
    )
}

fn spawn_foot(mut commands: Commands) {
    let status = shows(|editor: &Editor| {
        let unsaved = if editor.draft.is_unsaved() { "* " } else { "" };
        format!("{unsaved}{}  {},{}", BRUSHES[editor.brush].1, editor.cursor.x, editor.cursor.y)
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
fn frame_brush(editor: Res<Editor>, mut buttons: Query<(&BrushButton, &mut BorderColor)>) {
    for (button, mut border) in &mut buttons {
        let colour = if button.0 == editor.brush { palette::GOLD } else { palette::PANEL };
        border.set_if_neq(BorderColor::all(colour));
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
            ("A paints  B brush  Y mirror  X test  Start menu".into(), palette::DIM)
        }
        [] => ("Space paints  Tab brush  R mirror  T test  Esc menu".into(), palette::DIM),
        [first, rest @ ..] => {
            // That it is about the map goes without saying here.
            let cause = first.message.strip_prefix("map").and_then(|rest| rest.split_once(": "));
            let cause = clip(cause.map_or(&first.message, |(_, cause)| cause), 68);
            let more = if rest.is_empty() { String::new() } else { format!(" (+{})", rest.len()) };
            (cause + &more, colour)
        }
    };
    let (mut text, mut text_colour) = advice.into_inner();
    text.set_if_neq(Text(words));
    text_colour.set_if_neq(TextColor(colour));
}
