//! Choosing what to edit, and the editor's menu.

use bevy::prelude::*;

use super::{Draft, Editor, paint::Mirror};
use crate::{
    app::{
        background::Background,
        catalog::Catalog,
        saved::Folders,
        screens::Screen,
        session::Sessions,
        ui::{Notices, Ui},
    },
    level::Theme,
};

pub(super) const NAME_LENGTH: usize = 24;
const IN_SIGHT: usize = 13;

pub(super) fn plugin(app: &mut App) {
    Screen::Workshop.runs(app, workshop);
    Screen::EditorMenu.runs(app, editor_menu);
}

fn workshop(
    mut ui: Ui,
    (catalog, background, folders): (Res<Catalog>, Res<Background>, Res<Folders>),
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let mut menu = ui.menu(248.0);
    let mut chosen = menu.button("New arena").then(|| Draft::open(None));
    let (shipped, own) = catalog.arenas.shipped_and_own();
    for (entries, verb) in [(own, "edit"), (shipped, "copy")] {
        let describe = |index: usize| (entries[index].name_soon(&background), verb.into());
        if let Some(index) = menu.entries(entries.len(), IN_SIGHT, describe) {
            chosen = Some(Draft::of(&entries[index].source));
        }
    }
    ui.back_row(&mut menu);
    match chosen {
        Some(Ok(draft)) => {
            commands.insert_resource(Editor::new(draft, &folders));
            ui.route.jump(Screen::Editor);
        }
        Some(Err(report)) => notices.warn(Notices::summary("Cannot open it:", &report)),
        None => {}
    }
    ui.menu_page("Arena editor", [], menu, IN_SIGHT);
}

fn editor_menu(
    mut ui: Ui,
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut sessions: Sessions,
    mut naming: Local<Option<String>>,
) {
    if let Some(name) = &mut *naming {
        let nav = std::mem::take(&mut *ui.nav);
        for typed in nav.typed.chars() {
            match typed {
                '\u{8}' => _ = name.pop(),
                _ => name.extend(
                    (name.chars().count() < NAME_LENGTH && !typed.is_control()).then_some(typed),
                ),
            }
        }
        let done = (nav.confirm && nav.typed.is_empty()) || nav.click.is_some();
        if let Some(name) =
            naming.take_if(|_| done || nav.back).filter(|name| done && !name.trim().is_empty())
        {
            editor.draft.rename(name.trim().into(), false);
        }
    }
    let mut menu = ui.menu(232.0);
    if menu.button("Keep painting") || ui.nav.back || ui.nav.pause {
        ui.route.back();
    }
    if menu.button("Test against bots") {
        editor.test(&mut sessions, &mut ui);
    }
    if menu.button("Save") && editor.save(&folders, &mut sessions.notices, &mut ui.route) {
        ui.route.back();
    }
    let typing = naming.as_ref().map(|name| {
        format!(
            "{}_",
            name.chars().skip(name.chars().count().saturating_sub(13)).collect::<String>()
        )
    });
    if menu.entry("Name", &typing.unwrap_or(editor.draft.name())) {
        *naming = Some(String::new());
    }
    let mut theme = editor.draft.theme();
    menu.pick("Theme", &mut theme, &Theme::ALL, |theme| format!("{theme:?}"));
    if theme != editor.draft.theme() {
        editor.draft.set_theme(theme);
    }
    // Two at a time, as a row of pillars repeats every second tile.
    let (width, height) = (editor.draft.marks().width(), editor.draft.marks().height());
    let (wider, taller) =
        (menu.stepper("Width", &width.to_string()), menu.stepper("Height", &height.to_string()));
    if wider != 0 || taller != 0 {
        editor.draft.resize(width + 2 * wider, height + 2 * taller);
    }
    menu.pick("Mirror", &mut editor.mirror, &Mirror::ALL, |mirror| format!("{mirror:?}"));
    if menu.entry("Undo", if ui.nav.on_pad { "L" } else { "Ctrl+Z" }) {
        editor.draft.undo();
    }
    if menu.entry("Redo", if ui.nav.on_pad { "R" } else { "Ctrl+Y" }) {
        editor.draft.redo();
    }
    if menu.button("Leave the editor") {
        editor.quitting = false;
        ui.route.jump(if editor.draft.is_unsaved() { Screen::Unsaved } else { Screen::Title });
    }
    ui.menu_page("Editor", [], menu, 11);
}
