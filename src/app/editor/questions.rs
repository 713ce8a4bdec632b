//! What the editor asks before work could be lost.

use bevy::prelude::*;

use super::{
    Draft, Editor,
    draft::{Keep, SaveError},
    files::Offers,
    menus::NAME_LENGTH,
};
use crate::{
    app::{
        saved::Folders,
        screens::Screen,
        ui::{El, Notices, Ui, age, clip, column, preview, row, small},
    },
    grid::Grid,
    level::{Theme, text::shown},
};

const SAVE_A_COPY: &str = "Save mine as a copy";

pub(super) fn plugin(app: &mut App) {
    Screen::Unsaved.runs(app, unsaved);
    Screen::Conflict.runs(app, conflict);
    Screen::SaveFailed.runs(app, save_failed);
    Screen::Recover.runs(app, recover);
}

fn unsaved(
    mut ui: Ui,
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let text = format!("{} has changes that are not saved.", name(&editor.draft));
    let answers = ["Save and leave", "Keep editing", "Leave without saving"];
    let leaves = match ui.ask("Unsaved work", &text, &answers) {
        Some(0) => editor.save(&folders, &mut notices, &mut ui.route),
        Some(2) => {
            editor.recovery.give_up();
            true
        }
        None if !ui.nav.back => false,
        _ => return ui.route.jump(Screen::Editor),
    };
    if leaves && editor.quitting {
        ui.quit();
    } else if leaves {
        ui.route.jump(Screen::Title);
    }
}

fn conflict(
    mut ui: Ui,
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let draft = &editor.draft;
    let Some(on_disk) = draft.conflicting_marks().filter(|_| !ui.nav.back) else {
        editor.wants_to_save = false;
        return ui.route.jump(Screen::Editor);
    };
    let labelled = |label, marks| column([picture(marks, draft.theme()), small(label)]).gap(2.0);
    let maps = row([labelled("Mine", draft.marks()), labelled("The file's", on_disk)]).gap(12.0);
    let (ways, text) = match draft.can_keep_both() {
        true => (&WAYS[..], "The changes are in different places, so both can stay."),
        false => (&WAYS[1..], "The changes clash, so they cannot be combined."),
    };
    let text = format!("{} was changed both here and in its file.\n{text}", name(draft));
    let answers: Vec<_> = ways.iter().map(|&(label, _)| label).collect();
    let Some(answer) = ui.ask_showing("The file has changed", Some(maps), &text, &answers) else {
        return;
    };
    ui.route.jump(Screen::Editor);
    let wants_to_save = std::mem::take(&mut editor.wants_to_save);
    match ways[answer].1 {
        None => save_a_copy(&mut editor, &folders, &mut notices),
        Some(keep) => {
            editor.draft.settle(keep);
            if wants_to_save && editor.draft.is_unsaved() {
                editor.save(&folders, &mut notices, &mut ui.route);
            }
        }
    }
}

/// The ways out of a conflict. The first two lose nothing.
const WAYS: [(&str, Option<Keep>); 4] = [
    ("Combine both", Some(Keep::Both)),
    (SAVE_A_COPY, None),
    ("Use the file's, not mine", Some(Keep::File)),
    ("Use mine, not the file's", Some(Keep::Draft)),
];

fn save_failed(
    mut ui: Ui,
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let cause = clip(&editor.save_failure, 300);
    let text = format!(
        "Your changes to {} are still here, but could not be saved.\n{cause}",
        name(&editor.draft)
    );
    let answer = ui.ask("Not saved", &text, &[SAVE_A_COPY, "Keep editing"]);
    if answer == Some(0) {
        save_a_copy(&mut editor, &folders, &mut notices);
    }
    if answer.is_some() || ui.nav.back {
        ui.route.jump(Screen::Editor);
    }
}

fn save_a_copy(editor: &mut Editor, folders: &Folders, notices: &mut Notices) {
    match editor.draft.save_as_copy(folders.data.as_deref()) {
        Ok(path) => notices.tell(format!("Saved {}", shown(path))),
        Err(SaveError::Failed(cause)) => notices.warn(format!("Not saved: {cause}")),
        Err(SaveError::Conflict) => notices.warn("Not saved: the file has changed"),
    }
}

fn recover(mut ui: Ui, mut offers: ResMut<Offers>, mut commands: Commands) {
    let Some(work) = offers.waiting.last() else { return ui.route.back() };
    let text = format!(
        "{} had changes that were not saved\nwhen Blastgrid closed. Last changed {}.",
        name(&work.draft),
        age(work.written)
    );
    let map = picture(work.draft.marks(), work.draft.theme());
    let answers = ["Open it in the editor", "Ask me next time", "Throw the changes away"];
    let answer = ui.ask_showing("Recovered work", Some(map), &text, &answers);
    let Some(mut work) = offers.waiting.pop_if(|_| answer.is_some() || ui.nav.back) else { return };
    if answer == Some(0) {
        commands.insert_resource(Editor::with_recovery(work.draft, work.recovery));
        return ui.route.jump(Screen::Editor);
    } else if answer == Some(2) {
        work.recovery.give_up();
    }
    // The next offer starts on the safe answer again.
    ui.route.focus().row = 0;
}

fn name(draft: &Draft) -> String {
    clip(&draft.name(), NAME_LENGTH)
}

fn picture(marks: &Grid<char>, theme: Theme) -> El {
    // A preview counts in bytes, and a map with mistakes may hold any character.
    let rows = marks.map(|&mark| if mark.is_ascii() { mark } else { '.' }).rows();
    preview(&rows, theme, vec2(105.0, 78.0))
}
