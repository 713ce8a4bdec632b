//! All else that the editor can be told to do, by a key, a pad or a button.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    Editor, Zoom,
    form::Form,
    prompt::{Prompt, Purpose},
    tools::{Clipboard, Tool},
};
use crate::{
    app::{
        input::{Hotkey, Hotkeys, MenuInput},
        saved::Folders,
        session::Sessions,
        state::{AppSystems, EditorPage, Route},
        widgets::cycle,
    },
    grid::Cell,
};

pub(super) fn plugin(app: &mut App) {
    let keys = read_keys.in_set(AppSystems::Screen).run_if(in_state(EditorPage::Painting));
    app.add_observer(change_tools).add_observer(use_clipboard).add_observer(turn_to_pages);
    app.add_systems(Update, keys);
}

/// A button does just what its hotkey does.
#[derive(Event)]
pub(super) struct Order(pub Hotkey);

/// Makes a button or a row give an order.
pub(super) fn orders(hotkey: Hotkey) -> impl Bundle {
    observe(move |_: On<Activate>, mut commands: Commands| commands.trigger(Order(hotkey)))
}

/// Turns hotkeys into orders. Any character that is typed is a brush's.
fn read_keys(
    (input, hotkeys): (Res<MenuInput>, Res<Hotkeys>),
    mut editor: ResMut<Editor>,
    mut route: Route,
    mut commands: Commands,
) {
    hotkeys.all().for_each(|hotkey| commands.trigger(Order(hotkey)));
    for typed in input.typed.chars() {
        editor.take_brush(typed);
    }
    if input.wheel != 0 {
        editor.step_brush(input.wheel);
    }
    let is_busy = editor.anchor.is_some() || editor.selection.is_some();
    match editor.tool {
        _ if !input.pause => {}
        Tool::Paste if !input.on_pad => editor.take_tool(Tool::Select),
        tool if is_busy && !input.on_pad => editor.take_tool(tool),
        _ => route.open(EditorPage::Menu),
    }
}

fn change_tools(order: On<Order>, mut editor: ResMut<Editor>) {
    match order.0 {
        Hotkey::NextBrush => editor.step_brush(1),
        Hotkey::PreviousBrush => editor.step_brush(-1),
        Hotkey::NextBrushSet => editor.next_brush_set(),
        Hotkey::Mirror => editor.step_mirror(1),
        Hotkey::Undo => editor.draft.undo(),
        Hotkey::Redo => editor.draft.redo(),
        Hotkey::Pencil => editor.take_tool(Tool::Pencil),
        Hotkey::Line => editor.take_tool(Tool::Line),
        Hotkey::Box => editor.take_tool(Tool::Box),
        Hotkey::Frame => editor.take_tool(Tool::Frame),
        Hotkey::Fill => editor.take_tool(Tool::Fill),
        Hotkey::Pick => editor.take_tool(Tool::Pick),
        Hotkey::Select => editor.take_tool(Tool::Select),
        Hotkey::NextMap => editor.step_board(1),
        Hotkey::PreviousMap => editor.step_board(-1),
        Hotkey::Zoom => editor.zoom = Zoom::ALL[cycle(editor.zoom as usize, 1, Zoom::ALL.len())],
        _ => {}
    }
}

fn use_clipboard(
    order: On<Order>,
    mut editor: ResMut<Editor>,
    mut clipboard: ResMut<Clipboard>,
    mut sessions: Sessions,
) {
    let notices = &mut sessions.notices;
    match order.0 {
        Hotkey::SelectAll => {
            editor.take_tool(Tool::Select);
            let last = editor.draft.nearest(Cell::new(i32::MAX, i32::MAX));
            editor.selection = Some((Cell::new(0, 0), last));
        }
        Hotkey::Erase => editor.erase_selection(),
        Hotkey::Copy | Hotkey::Cut if !editor.copy(&mut clipboard) => {
            editor.take_tool(Tool::Select);
            notices.tell("Select some tiles first");
        }
        Hotkey::Copy => notices.tell("Copied"),
        Hotkey::Cut => editor.erase_selection(),
        Hotkey::Paste if clipboard.0.is_empty() => notices.tell("Select and copy some tiles first"),
        Hotkey::Paste => editor.take_tool(Tool::Paste),
        Hotkey::NextTool | Hotkey::PreviousTool => {
            // A pad has no key to copy with, so moving on from a selection does it.
            editor.copy(&mut clipboard);
            let by = if order.0 == Hotkey::NextTool { 1 } else { -1 };
            let count = Tool::ALL.len() - usize::from(clipboard.0.is_empty());
            let tool = Tool::ALL[cycle(editor.tool as usize, by, count)];
            editor.take_tool(tool);
        }
        _ => {}
    }
}

fn turn_to_pages(
    order: On<Order>,
    (input, folders): (Res<MenuInput>, Res<Folders>),
    mut editor: ResMut<Editor>,
    mut sessions: Sessions,
    mut route: Route,
    mut commands: Commands,
) {
    match order.0 {
        Hotkey::Test => editor.test(&mut sessions, input.on_pad, &mut route),
        Hotkey::Save if !editor.draft.is_nameless() => {
            let is_saved = editor.save(&folders, &mut sessions.notices, &mut route);
            if is_saved && route.is_at(EditorPage::Menu) {
                route.back();
            }
        }
        Hotkey::Save | Hotkey::SaveAs => {
            let prompt = Prompt::new("Save as", Purpose::SaveAs, &editor.draft.name());
            let help = "The name of the new level. Its file is named after it.";
            prompt.with_help(help).open(&mut route, &mut commands);
        }
        Hotkey::Fields => Form::at(editor.draft.board().owner()).open(&mut route, &mut commands),
        _ => {}
    }
}
