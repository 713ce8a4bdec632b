//! The editor's menu.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::Editor;
use crate::{
    app::{
        input::MenuInput,
        notices::Notices,
        saved::Folders,
        session::Sessions,
        state::{AppSystems, EditorPage, Route, Screen},
        widgets::{
            Escapes, Step, button, clip, cycle, entry, menu, page, show_values, shows, stepper,
            text, titled,
        },
    },
    level::Theme,
};

pub(super) const NAME_LENGTH: usize = 24;

/// How many letters of a name its row has room for.
const NAME_ROOM: usize = 22;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(show_values::<Editor>)
        .add_systems(OnEnter(EditorPage::Menu), spawn_menu)
        .add_systems(OnExit(EditorPage::Menu), |editor: Option<ResMut<Editor>>| {
            editor.into_iter().for_each(|mut editor| editor.new_name = None);
        })
        .add_systems(
            Update,
            (type_name, close_on_start)
                .chain()
                .in_set(AppSystems::Screen)
                .run_if(in_state(EditorPage::Menu)),
        );
}

/// A text that follows the editor.
fn value(words: fn(&Editor) -> String) -> impl Bundle {
    (text(""), shows(words))
}

/// A row that shows something of the editor, and changes it by a step.
fn setting(
    label: &'static str,
    words: fn(&Editor) -> String,
    change: fn(&mut Editor, i32),
) -> impl Bundle {
    let step = move |step: On<Step>, mut editor: ResMut<Editor>| change(&mut editor, step.by);
    (stepper(text(label), value(words)), observe(step))
}

fn spawn_menu(input: Res<MenuInput>, mut commands: Commands) {
    let (undo_key, redo_key) = if input.on_pad { ("L", "R") } else { ("Ctrl+Z", "Ctrl+Y") };
    let rows = children![
        (
            button("Keep painting"),
            Escapes,
            observe(|_: On<Activate>, mut route: Route| route.back())
        ),
        (button("Test against bots"), observe(test)),
        (button("Save"), observe(save)),
        (
            entry(text("Name"), value(shown_name)),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.new_name = Some(default())),
        ),
        setting("Theme", |editor| format!("{:?}", editor.draft.theme()), step_theme),
        setting("Width", |it| it.draft.marks().width().to_string(), |it, by| grow(it, by, 0)),
        setting("Height", |it| it.draft.marks().height().to_string(), |it, by| grow(it, 0, by)),
        setting("Mirror", |editor| format!("{:?}", editor.mirror), Editor::step_mirror),
        (
            entry(text("Undo"), text(undo_key)),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.draft.undo()),
        ),
        (
            entry(text("Redo"), text(redo_key)),
            observe(|_: On<Activate>, mut editor: ResMut<Editor>| editor.draft.redo()),
        ),
        (button("Leave the editor"), observe(leave)),
    ];
    commands.spawn((
        page("Editor's menu"),
        DespawnOnExit(EditorPage::Menu),
        children![titled("Editor", children![(menu(232.0), rows)])],
    ));
}

/// The arena's name, or the end of the one that is being typed.
fn shown_name(editor: &Editor) -> String {
    let Some(typed) = &editor.new_name else { return clip(&editor.draft.name(), NAME_ROOM) };
    let hidden = typed.chars().count().saturating_sub(NAME_ROOM - 1);
    typed.chars().skip(hidden).chain(['_']).collect()
}

fn step_theme(editor: &mut Editor, by: i32) {
    let index = cycle(editor.draft.theme() as usize, by, Theme::CHOICES.len());
    editor.draft.set_theme(Theme::CHOICES[index]);
}

/// Two tiles a step, as a row of pillars repeats every second tile.
fn grow(editor: &mut Editor, wider: i32, taller: i32) {
    let marks = editor.draft.marks();
    editor.draft.resize(marks.width() + 2 * wider, marks.height() + 2 * taller);
}

pub(super) fn test(
    _: On<Activate>,
    editor: Res<Editor>,
    input: Res<MenuInput>,
    mut sessions: Sessions,
    mut route: Route,
) {
    editor.test(&mut sessions, input.on_pad, &mut route);
}

fn save(
    _: On<Activate>,
    folders: Res<Folders>,
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    mut route: Route,
) {
    if editor.save(&folders, &mut notices, &mut route) {
        route.back();
    }
}

fn leave(_: On<Activate>, mut editor: ResMut<Editor>, mut route: Route) {
    editor.quitting = false;
    match editor.draft.is_unsaved() {
        true => route.jump(EditorPage::Unsaved),
        false => route.jump(Screen::Title),
    }
}

/// While a name is being typed, takes every key from the menu. Enter or a click ends it.
fn type_name(
    mouse: Res<ButtonInput<MouseButton>>,
    mut input: ResMut<MenuInput>,
    mut editor: ResMut<Editor>,
) {
    let Some(mut name) = editor.new_name.clone() else { return };
    for typed in input.typed.chars() {
        match typed {
            '\u{8}' => _ = name.pop(),
            _ if name.chars().count() < NAME_LENGTH && !typed.is_control() => name.push(typed),
            _ => {}
        }
    }
    // The click that began the name finds it empty.
    let clicked_away = mouse.just_pressed(MouseButton::Left) && !name.is_empty();
    let is_done = (input.confirm && input.typed.is_empty()) || clicked_away;
    if is_done && !name.trim().is_empty() {
        editor.draft.rename(name.trim().into(), false);
    }
    editor.new_name = (!is_done && !input.back).then_some(name);
    input.forget();
}

/// The pad's button that opened the menu also closes it.
fn close_on_start(input: Res<MenuInput>, mut route: Route) {
    if input.pause && !input.back {
        route.back();
    }
}
