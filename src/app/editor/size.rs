//! The page that resizes the map, which stays in view beside it.

use bevy::{prelude::*, ui_widgets::observe};

use super::{Editor, draft::Side};
use crate::app::{
    input::{Hotkey, Hotkeys},
    notices::Notices,
    state::{AppSystems, EditorPage},
    widgets::{
        Layer, Step, back_row, full_window, menu, paragraph, shows, small, stepper, text, titled,
    },
};

const MENU_WIDTH: f32 = 116.0;
/// The art pixels on the left that the page covers.
pub(super) const PANEL_ROOM: f32 = MENU_WIDTH + 22.0;

pub(super) fn plugin(app: &mut App) {
    let undoing = undo.in_set(AppSystems::Screen).run_if(in_state(EditorPage::Size));
    app.add_systems(OnEnter(EditorPage::Size), spawn_size).add_systems(Update, undoing);
}

/// Right makes the map larger at `side`, and left smaller.
fn resizer(side: Side) -> impl Bundle {
    let length = shows(move |editor: &Editor| match side {
        Side::Width => editor.draft.marks().width().to_string(),
        Side::Height => editor.draft.marks().height().to_string(),
        _ => "-+".into(),
    });
    let step = move |step: On<Step>, mut editor: ResMut<Editor>, mut notices: ResMut<Notices>| {
        if !editor.draft.resize(side, step.by > 0) && step.by > 0 {
            notices.tell("A map has at most 16,384 tiles");
        }
    };
    (stepper(text(format!("{side:?}")), (text(""), length)), observe(step))
}

fn spawn_size(mut commands: Commands) {
    let sides = [Side::Top, Side::Bottom, Side::Left, Side::Right, Side::Width, Side::Height];
    let rows = Children::spawn((SpawnIter(sides.into_iter().map(resizer)), Spawn(back_row())));
    let help = "The first four move one edge. Width and Height work from the middle, and keep the \
                corners.";
    let body =
        children![(menu(MENU_WIDTH), rows), (small(help), paragraph(MENU_WIDTH, Justify::Center))];
    commands.spawn((
        Name::new("Size"),
        Layer::Page,
        Node { align_items: AlignItems::Start, padding: UiRect::left(px(2)), ..full_window() },
        DespawnOnExit(EditorPage::Size),
        children![titled("Size", body)],
    ));
}

pub(super) fn undo(hotkeys: Res<Hotkeys>, mut editor: ResMut<Editor>) {
    if hotkeys.pressed(Hotkey::Undo) {
        editor.draft.undo();
    } else if hotkeys.pressed(Hotkey::Redo) {
        editor.draft.redo();
    }
}
