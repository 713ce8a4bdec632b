//! Choosing what to edit, the editor's menu, and the question about unsaved work.

use bevy::prelude::*;

use super::{Draft, Editor, paint::Mirror};
use crate::{
    app::{
        catalog::{Catalog, Entry},
        saved::Folders,
        screens::Screen,
        session::Sessions,
        ui::{Notices, Ui, clip, small},
    },
    level::{Report, Theme, catalog::Source},
};

const NAME_LENGTH: usize = 24;

pub(super) fn plugin(app: &mut App) {
    Screen::Workshop.runs(app, workshop);
    Screen::EditorMenu.runs(app, editor_menu);
    Screen::Unsaved.runs(app, unsaved);
}

/// The user's own file, or a copy of a shipped arena.
fn open(entry: &Entry) -> Result<Draft, Report> {
    match (&entry.source, &entry.level) {
        (Source::File(path), _) => Draft::open(Some(path.clone())),
        (_, level) => {
            let mut draft =
                Draft::from_text(None, level.as_ref().map_err(Report::clone)?.source())?;
            draft.rename(format!("My {}", entry.name()), true);
            Ok(draft)
        }
    }
}

fn workshop(
    mut ui: Ui,
    catalog: Res<Catalog>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let mut menu = ui.menu(248.0);
    let mut chosen = menu.button("New arena").then(|| Draft::open(None));
    let (own, shipped): (Vec<_>, Vec<_>) =
        catalog.arenas.iter().partition(|entry| matches!(entry.source, Source::File(_)));
    for (entries, verb) in [(own, "edit"), (shipped, "copy")] {
        for entry in entries {
            chosen = menu.entry(&entry.name(), verb).then(|| open(entry)).or(chosen);
        }
    }
    ui.back_row(&mut menu);
    match chosen {
        Some(Ok(draft)) => {
            commands.insert_resource(Editor::new(draft));
            ui.route.jump(Screen::Editor);
        }
        Some(Err(report)) => notices.warn(Notices::summary("Cannot open it:", &report)),
        None => {}
    }
    ui.menu_page("Arena editor", [], menu, 13);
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
    if menu.button("Save") && editor.save(&folders, &mut sessions.notices) {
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

fn unsaved(
    mut ui: Ui,
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut menu = ui.menu(184.0);
    let saved = menu.button("Save and leave") && editor.save(&folders, &mut notices);
    if menu.button("Keep editing") || ui.nav.back {
        ui.route.jump(Screen::Editor);
    }
    if menu.button("Leave without saving") || saved {
        if editor.quitting {
            _ = exit.write(AppExit::Success)
        } else {
            ui.route.jump(Screen::Title)
        }
    }
    let question = small(format!(
        "{} has changes that are not saved.",
        clip(&editor.draft.name(), NAME_LENGTH)
    ));
    ui.menu_page("Unsaved work", [question], menu, 3);
}
