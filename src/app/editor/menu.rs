//! The editor's menu.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    Draft, Editor,
    draft::Board,
    form::Form,
    orders::{Order, orders},
};
use crate::{
    app::{
        input::{Hotkey, Hotkeys, MenuInput},
        notices::Notices,
        state::{AppSystems, EditorPage, Route, Screen},
        widgets::{Escapes, Step, button, clip, entry, menu, page, shows, stepper, text, titled},
    },
    grid::Mark,
    level::{catalog::Kind, patch::FieldPath},
};

/// How many letters of the level's name a title has room for.
pub(super) const NAME_LENGTH: usize = 24;

pub(super) fn plugin(app: &mut App) {
    let keys = read_keys.in_set(AppSystems::Screen).run_if(in_state(EditorPage::Menu));
    app.add_systems(OnEnter(EditorPage::Menu), spawn_menu).add_systems(Update, keys);
}

/// A row that opens one of the editor's pages, and shows something of the editor.
fn page_link(label: &'static str, words: fn(&Editor) -> String, page: EditorPage) -> impl Bundle {
    (
        entry(text(label), (text(""), shows(words))),
        observe(move |_: On<Activate>, mut route: Route| route.open(page)),
    )
}

fn form_link(label: &'static str, path: fn(&Editor) -> FieldPath) -> impl Bundle {
    let open =
        move |_: On<Activate>, editor: Res<Editor>, mut route: Route, mut commands: Commands| {
            Form::at(path(&editor)).open(&mut route, &mut commands);
        };
    (entry(text(label), text("")), observe(open))
}

/// A row that gives the order of a hotkey, and names its key.
fn order(label: &'static str, key: &'static str, hotkey: Hotkey, on_pad: bool) -> impl Bundle {
    (entry(text(label), text(if on_pad { "" } else { key })), orders(hotkey))
}

fn spawn_menu(editor: Res<Editor>, input: Res<MenuInput>, mut commands: Commands) {
    let (is_campaign, on_pad) = (editor.draft.kind() == Kind::Campaign, input.on_pad);
    let rows = SpawnWith(move |rows: &mut ChildSpawner| {
        let back = observe(|_: On<Activate>, mut route: Route| route.back());
        rows.spawn((button("Keep painting"), Escapes, back));
        rows.spawn(order("Test it", "F5", Hotkey::Test, on_pad));
        if is_campaign {
            let board = shows(|editor: &Editor| editor.draft.board().to_string());
            let step = |step: On<Step>, mut editor: ResMut<Editor>| editor.step_board(step.by);
            rows.spawn((stepper(text("Map"), (text(""), board)), observe(step)));
            rows.spawn(order("This stage's fields", "F4", Hotkey::Fields, on_pad));
            rows.spawn((entry(text("Add a stage"), text("")), observe(add_stage)));
            rows.spawn(form_link("All stages", |_| FieldPath::top("stages")));
            rows.spawn(form_link("The campaign's fields", |_| default()));
        } else {
            rows.spawn(order("Check its balance", "F6", Hotkey::Balance, on_pad));
            rows.spawn(order("Name, rules, items...", "F4", Hotkey::Fields, on_pad));
        }
        rows.spawn(form_link("Legend", |editor| editor.draft.board().owner().field("legend")));
        rows.spawn((entry(text("Change this brush"), text("")), observe(change_brush)));
        let size =
            |it: &Editor| format!("{}x{}", it.draft.marks().width(), it.draft.marks().height());
        rows.spawn(page_link("Size", size, EditorPage::Size));
        let zoom = shows(|editor: &Editor| format!("{:?}", editor.zoom));
        let step = |_: On<Step>, mut commands: Commands| commands.trigger(Order(Hotkey::Zoom));
        rows.spawn((stepper(text("Zoom"), (text(""), zoom)), observe(step)));
        let count = |editor: &Editor| editor.draft.problems().diagnostics().len().to_string();
        rows.spawn(page_link("Problems", count, EditorPage::Problems));
        rows.spawn(order("Save", "Ctrl+S", Hotkey::Save, on_pad));
        rows.spawn(order("Save as", "Ctrl+Shift+S", Hotkey::SaveAs, on_pad));
        rows.spawn((button("Leave the editor"), observe(leave)));
    });
    let title = clip(&editor.draft.name(), NAME_LENGTH);
    commands.spawn((
        page("Editor's menu"),
        DespawnOnExit(EditorPage::Menu),
        children![titled(&title, children![(menu(232.0), Children::spawn(rows))])],
    ));
}

/// Adds one after the stage on show, and turns to it.
fn add_stage(_: On<Activate>, mut editor: ResMut<Editor>, mut route: Route) {
    let (draft, stages) = (&mut editor.draft, FieldPath::top("stages"));
    let count = draft.text().get(&stages).map_or(0, |stages| stages.elements().len());
    let index = draft.board().stage().map_or(count, |index| index + 1);
    if draft.change(draft.text().inserting(&stages, index, Draft::NEW_STAGE), false) {
        draft.show(Board::Stage(index));
    }
    route.back();
}

/// Opens the legend's entry for the brush in hand, which gets one if it has none.
fn change_brush(
    _: On<Activate>,
    mut editor: ResMut<Editor>,
    mut route: Route,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if Mark::from_char(editor.brush().character).is_some() {
        return notices.tell("That brush is the same on every map. Legend adds one of your own.");
    }
    let entry = editor.draft.board().owner().field("legend").key(editor.brush().character);
    let changed = editor.draft.with_entry(editor.brush());
    editor.draft.change(changed, false);
    Form::at(entry).open(&mut route, &mut commands);
}

fn leave(_: On<Activate>, mut editor: ResMut<Editor>, mut route: Route) {
    editor.quitting = false;
    match editor.draft.is_unsaved() {
        true => route.jump(EditorPage::Unsaved),
        false => route.jump(Screen::Workshop),
    }
}

/// The keys that the menu names work in it too. The pad's button that opened it also closes it.
fn read_keys(
    input: Res<MenuInput>,
    hotkeys: Res<Hotkeys>,
    mut route: Route,
    mut commands: Commands,
) {
    let named = [Hotkey::Test, Hotkey::Balance, Hotkey::Fields, Hotkey::Save, Hotkey::SaveAs];
    hotkeys.all().filter(|it| named.contains(it)).for_each(|it| commands.trigger(Order(it)));
    if input.pause && !input.back {
        route.back();
    }
}
