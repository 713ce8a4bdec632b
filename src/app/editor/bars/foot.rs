//! The line under the map: the brush in hand, and the checker's first problem or else some help.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{Activate, ActivateOnPress, Button, observe},
};

use super::{FOOT_HEIGHT, Tip};
use crate::app::{
    assets::palette,
    editor::{Editor, brushes::Set, problems::cause, tools::Tool},
    input::MenuInput,
    state::{AppSystems, EditorPage, Route, Screen},
    widgets::{Layer, bottom_bar, clip_to_width, row, shows, small, text},
    window::WindowSize,
};

/// The art pixels that the brush's name may take, and the whole left of the line with it.
const NAME_WIDTH: usize = 105;
const STATUS_WIDTH: usize = 160;

pub(super) fn plugin(app: &mut App) {
    let advise = word_advice.in_set(AppSystems::Describe).run_if(in_state(Screen::Editor));
    app.add_systems(OnEnter(Screen::Editor), spawn_foot).add_systems(Update, advise);
}

#[derive(Component)]
struct Advice;

fn spawn_foot(mut commands: Commands) {
    let status = shows(|editor: &Editor| {
        let (brush, cursor) = (editor.brush(), editor.cursor);
        let name = clip_to_width(&brush.name(), NAME_WIDTH);
        let unsaved = if editor.draft.is_unsaved() { "  *" } else { "" };
        format!("{name}  {},{}{unsaved}", cursor.x, cursor.y)
    });
    let character = shows(|editor: &Editor| editor.brush().character.into());
    let brush = children![(text(""), TextColor(palette::GOLD), character), (small(""), status)];
    let show_problems = |_: On<Activate>, editor: Res<Editor>, mut route: Route| {
        if !editor.draft.problems().diagnostics().is_empty() {
            route.open(EditorPage::Problems);
        }
    };
    let node = Node {
        height: px(FOOT_HEIGHT),
        flex_direction: FlexDirection::Row,
        justify_content: JustifyContent::SpaceBetween,
        padding: UiRect::horizontal(px(2)),
        ..bottom_bar()
    };
    let advice = (row(0.0), Button, ActivateOnPress, children![(small(""), Advice)]);
    commands.spawn((
        Name::new("Editor's foot"),
        DespawnOnExit(Screen::Editor),
        Layer::Hud,
        node,
        BackgroundColor(palette::PANEL),
        children![(row(3.0), brush), (advice, observe(show_problems))],
    ));
}

fn word_advice(
    editor: Res<Editor>,
    (input, window): (Res<MenuInput>, Res<WindowSize>),
    tips: Query<(&Tip, &Hovered)>,
    advice: Single<(&mut Text, &mut TextColor), With<Advice>>,
) {
    let width = (window.page().x as usize).saturating_sub(STATUS_WIDTH);
    let tip = tips.iter().find(|(_, hovered)| hovered.get());
    let (words, colour) = match (tip, editor.draft.problems().diagnostics()) {
        (Some((tip, _)), _) => (clip_to_width(&tip.0, width), palette::TEXT),
        (None, []) => (help(&editor, input.on_pad).into(), palette::DIM),
        (None, [first, rest @ ..]) => {
            let more = if rest.is_empty() { String::new() } else { format!(" (+{})", rest.len()) };
            let words = clip_to_width(&cause(first), width.saturating_sub(4 * more.len())) + &more;
            (words, if first.warning { palette::GOLD } else { palette::BAD })
        }
    };
    let (mut text, mut text_colour) = advice.into_inner();
    text.set_if_neq(Text(words));
    text_colour.set_if_neq(TextColor(colour));
}

fn help(editor: &Editor, on_pad: bool) -> &'static str {
    match (editor.tool, on_pad) {
        (_, true) if editor.selection.is_some() => "The right trigger copies this, to paste it",
        (_, true) => "A paints  B brush  Select set  Triggers tool  Start menu",
        _ if editor.anchor.is_some() => "Move to the other end, and press again. Escape cancels",
        _ if editor.selection.is_some() => "Ctrl+C copies  Ctrl+X cuts  Delete erases",
        (Tool::Paste, _) => "Click or Space pastes here. Escape ends it",
        _ if editor.brush().set == Set::Items => "Paint it on a % block to hide it underneath",
        _ => "Space paints  Tab or its letter picks a brush  Esc menu",
    }
}
