//! What the editor asks before work could be lost.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    Draft, Editor,
    draft::Keep,
    files::{Offers, tell_of_copy},
    menu::NAME_LENGTH,
};
use crate::{
    app::{
        input::MenuInput,
        notices::Notices,
        saved::Folders,
        state::{AppSystems, EditorPage, Route, Screen},
        widgets::{Escapes, age, button, clip, column, map_preview, question, small},
    },
    grid::Grid,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(EditorPage::Unsaved), ask_about_unsaved_work)
        .add_systems(OnEnter(EditorPage::Conflict), ask_about_the_conflict)
        .add_systems(OnEnter(EditorPage::SaveFailed), ask_about_the_failure)
        .add_systems(OnEnter(Screen::Recover), offer_recovered_work)
        .add_systems(
            Update,
            put_the_conflict_off.in_set(AppSystems::Screen).run_if(in_state(EditorPage::Conflict)),
        );
}

fn keep_editing() -> impl Bundle {
    let back = |_: On<Activate>, mut route: Route| route.jump(EditorPage::Painting);
    (button("Keep editing"), Escapes, observe(back))
}

fn save_a_copy() -> impl Bundle {
    let save = |_: On<Activate>,
                folders: Res<Folders>,
                mut editor: ResMut<Editor>,
                mut notices: ResMut<Notices>,
                mut route: Route| {
        editor.wants_to_save = false;
        let name = format!("{} copy", editor.draft.name());
        tell_of_copy(editor.draft.save_as(&name, None, folders.data.as_deref()), &mut notices);
        route.jump(EditorPage::Painting);
    };
    (button("Save mine as a copy"), observe(save))
}

fn ask_about_unsaved_work(editor: Res<Editor>, mut commands: Commands) {
    let words = format!("{} has changes that are not saved.", name(&editor.draft));
    let answers = children![
        leave("Save and leave", true),
        keep_editing(),
        leave("Leave without saving", false)
    ];
    commands
        .spawn((question("Unsaved work", (), words, answers), DespawnOnExit(EditorPage::Unsaved)));
}

/// An answer that leaves the editor, or the game if it was closing the window that asked.
fn leave(label: &'static str, saves: bool) -> impl Bundle {
    let press = move |_: On<Activate>,
                      folders: Res<Folders>,
                      mut editor: ResMut<Editor>,
                      mut notices: ResMut<Notices>,
                      mut route: Route,
                      mut exit: MessageWriter<AppExit>| {
        if !saves {
            editor.recovery.give_up();
        } else if !editor.save(&folders, &mut notices, &mut route) {
            return;
        }
        match editor.quitting {
            true => _ = exit.write(AppExit::Success),
            false => route.jump(Screen::Workshop),
        }
    };
    (button(label), observe(press))
}

fn ask_about_the_conflict(
    editor: Res<Editor>,
    mut images: ResMut<Assets<Image>>,
    mut route: Route,
    mut commands: Commands,
) {
    let draft = &editor.draft;
    let Some(on_disk) = draft.conflicting_marks() else { return route.jump(EditorPage::Painting) };
    let mut labelled = |label: &'static str, marks| {
        (column(2.0), children![picture(marks, draft, &mut images), small(label)])
    };
    let maps = children![labelled("Mine", draft.marks()), labelled("The file's", &on_disk)];
    let verdict = match draft.can_keep_both() {
        true => "The changes are in different places, so both can stay.",
        false => "The changes clash, so they cannot be combined.",
    };
    let words = format!("{} was changed both here and in its file.\n{verdict}", name(draft));
    // The first two answers lose nothing.
    let combine = draft.can_keep_both().then(|| settle("Combine both", Keep::Draft));
    let overrule = combine.is_none().then(|| settle("Use mine where they clash", Keep::Draft));
    let answers = Children::spawn((
        SpawnIter(combine.into_iter()),
        Spawn(save_a_copy()),
        Spawn(settle("Use the file's, not mine", Keep::File)),
        SpawnIter(overrule.into_iter()),
    ));
    commands.spawn((
        question("The file has changed", maps, words, answers),
        DespawnOnExit(EditorPage::Conflict),
    ));
}

/// An answer that ends the conflict, and goes on with the save that met it.
fn settle(label: &'static str, keep: Keep) -> impl Bundle {
    let press = move |_: On<Activate>,
                      folders: Res<Folders>,
                      mut editor: ResMut<Editor>,
                      mut notices: ResMut<Notices>,
                      mut route: Route| {
        route.jump(EditorPage::Painting);
        editor.draft.settle(keep);
        if std::mem::take(&mut editor.wants_to_save) && editor.draft.is_unsaved() {
            editor.save(&folders, &mut notices, &mut route);
        }
    };
    (button(label), observe(press))
}

/// Back leaves the conflict for later: the next save asks again.
fn put_the_conflict_off(input: Res<MenuInput>, mut editor: ResMut<Editor>, mut route: Route) {
    if input.back {
        editor.wants_to_save = false;
        route.jump(EditorPage::Painting);
    }
}

fn ask_about_the_failure(editor: Res<Editor>, mut commands: Commands) {
    let words = format!(
        "Your changes to {} are still here, but could not be saved.\n{}",
        name(&editor.draft),
        clip(&editor.save_failure, 300)
    );
    commands.spawn((
        question("Not saved", (), words, children![save_a_copy(), keep_editing()]),
        DespawnOnExit(EditorPage::SaveFailed),
    ));
}

fn offer_recovered_work(
    offers: Res<Offers>,
    mut images: ResMut<Assets<Image>>,
    mut route: Route,
    mut commands: Commands,
) {
    let Some(work) = offers.waiting.last() else { return route.back() };
    let words = format!(
        "{} had changes that were not saved\nwhen Blastgrid closed. Last changed {}.",
        name(&work.draft),
        age(work.written)
    );
    let map = children![picture(work.draft.marks(), &work.draft, &mut images)];
    let answers = children![
        (button("Open it in the editor"), observe(open_recovered_work)),
        (pass_over("Ask me next time", false), Escapes),
        pass_over("Throw the changes away", true),
    ];
    commands
        .spawn((question("Recovered work", map, words, answers), DespawnOnExit(Screen::Recover)));
}

fn open_recovered_work(
    _: On<Activate>,
    mut offers: ResMut<Offers>,
    mut route: Route,
    mut commands: Commands,
) {
    if let Some(work) = offers.waiting.pop() {
        commands.insert_resource(Editor::with_recovery(work.draft, work.recovery));
        route.jump(Screen::Editor);
    }
}

/// An answer that goes on to the next offer, if there is one.
fn pass_over(label: &'static str, throws_away: bool) -> impl Bundle {
    let press = move |_: On<Activate>, mut offers: ResMut<Offers>, mut route: Route| {
        if let Some(mut work) = offers.waiting.pop().filter(|_| throws_away) {
            work.recovery.give_up();
        }
        if offers.waiting.is_empty() { route.back() } else { route.again() }
    };
    (button(label), observe(press))
}

fn name(draft: &Draft) -> String {
    format!("\"{}\"", clip(&draft.name(), NAME_LENGTH))
}

fn picture(marks: &Grid<char>, draft: &Draft, images: &mut Assets<Image>) -> impl Bundle + use<> {
    map_preview(&marks.rows(), draft.legend(), draft.theme(), &[], vec2(105.0, 78.0), images)
}
