//! Shows the form: a scrolling menu of its lines, and help for the one in focus.

use bevy::{
    input_focus::{AutoFocus, InputFocus},
    prelude::*,
    ui_widgets::{
        Activate, ActivateOnPress, Button, ControlOrientation, Scrollbar, ScrollbarThumb, observe,
    },
};

use super::{
    Desk, Form,
    lines::{Deed, Line},
    sheet::Sheet,
};
use crate::app::{
    assets::palette,
    editor::{Editor, orders::Order, problems::in_full, size},
    input::{Hotkey, Hotkeys, MenuInput},
    state::{AppSystems, EditorPage},
    widgets::{
        Lit, Menu, OpensOnPress, ROW_HEIGHT, Row, Step, Stepper, arrows, clip, column, fitted,
        page, panel, paragraph, row, show_values, shows, sized, small, small_button, text,
    },
};

const WIDTH: f32 = 368.0;
const ROWS_ON_SHOW: f32 = 11.0;
/// How many letters a row has room for, besides its arrows and its picture.
const ROW_LETTERS: usize = 37;

pub(super) fn plugin(app: &mut App) {
    let input = (size::undo, read_keys).in_set(AppSystems::Screen);
    let rows = spawn_rows.after(AppSystems::Screen).before(AppSystems::Menus);
    let following = (follow_focus, word_foot).chain().in_set(AppSystems::Describe);
    app.add_plugins(show_values::<Form>)
        .add_systems(OnEnter(EditorPage::Fields), spawn_form)
        .add_systems(Update, (input, rows, following).run_if(in_state(EditorPage::Fields)));
}

/// The menu that holds the rows.
#[derive(Component)]
struct Rows;

/// On a row: which of the lines it shows.
#[derive(Component)]
struct LineNumber(usize);

/// A refusal, the file's first error, or else the keys.
#[derive(Component)]
struct Foot;

fn spawn_form(mut form: ResMut<Form>, mut commands: Commands) {
    form.described = None;
    let height = px(ROWS_ON_SHOW * ROW_HEIGHT);
    let list = Node {
        width: px(WIDTH - 6.0),
        height,
        align_items: AlignItems::Stretch,
        justify_content: JustifyContent::Start,
        overflow: Overflow::scroll_y(),
        ..column(0.0)
    };
    let rows = commands.spawn((Rows, Menu { across: 1 }, list)).id();
    let scrollbar = (
        Scrollbar::new(rows, ControlOrientation::Vertical, 8.0),
        Node { width: px(4), height, ..default() },
        BackgroundColor(palette::INK),
        children![(ScrollbarThumb::default(), BackgroundColor(palette::EDGE))],
    );
    let heading = (
        Node { width: px(WIDTH), justify_content: JustifyContent::SpaceBetween, ..row(0.0) },
        children![
            (text(""), TextColor(palette::GOLD), shows(|form: &Form| form.title.clone())),
            (small_button(small("Back")), observe(|_: On<Activate>, mut desk: Desk| desk.back())),
        ],
    );
    let help = shows(|form: &Form| {
        form.lines.get(form.page.focus).map(|line| clip(&line.help, 340)).unwrap_or_default()
    });
    let lines =
        |count: f32| Node { justify_content: JustifyContent::Start, ..sized(WIDTH, 9.0 * count) };
    let content = children![
        heading,
        (row(2.0), Children::spawn((WithOneRelated(rows), Spawn(scrollbar)))),
        (lines(4.0), children![(small(""), help, paragraph(WIDTH, Justify::Left))]),
        (lines(2.0), children![(small(""), Foot, paragraph(WIDTH, Justify::Left))]),
    ];
    commands.spawn((
        page("Form"),
        DespawnOnExit(EditorPage::Fields),
        children![(panel(), content)],
    ));
}

fn read_keys(input: Res<MenuInput>, hotkeys: Res<Hotkeys>, mut desk: Desk) {
    let focused = desk.form.lines.get(desk.form.page.focus).map(|line| line.deed.clone());
    if input.back {
        desk.back();
    } else if let Some(Deed::Edit(path)) = focused.filter(|_| hotkeys.pressed(Hotkey::Reset)) {
        desk.remove(&path);
    }
    let pages = [(Hotkey::PreviousMap, -1), (Hotkey::NextMap, 1)].into_iter();
    for (_, by) in pages.filter(|&(hotkey, _)| hotkeys.pressed(hotkey)) {
        let form = &mut desk.form;
        form.page.focus = form.page.focus.saturating_add_signed(by * (ROWS_ON_SHOW as isize - 1));
        form.described = None;
    }
    for hotkey in [Hotkey::Save, Hotkey::Test].into_iter().filter(|&it| hotkeys.pressed(it)) {
        desk.commands.trigger(Order(hotkey));
    }
}

/// Spawns the rows afresh when the page or the draft has changed.
fn spawn_rows(rows: Single<Entity, With<Rows>>, mut desk: Desk) {
    let (draft, form) = (&desk.editor.draft, &mut *desk.form);
    let now = Some((draft.revision(), form.page.path.clone()));
    if form.described == now {
        return;
    }
    let sheet = Sheet::of(draft);
    (form.lines, form.described) = (sheet.lines(&form.page.path), now);
    form.page.focus = form.page.focus.min(form.lines.len().saturating_sub(1));
    let above = form.page.path.split().map(|(above, _)| above).filter(|it| !it.links().is_empty());
    let labels = above.iter().chain([&form.page.path]).map(|path| sheet.label(path));
    form.title = clip(&Vec::from_iter(labels).join(": "), 40);
    desk.commands.entity(*rows).despawn_children().with_children(|rows| {
        for (number, line) in form.lines.iter().enumerate() {
            spawn_row(rows, line, number).insert_if(AutoFocus, || number == form.page.focus);
        }
    });
}

fn spawn_row<'a>(
    rows: &'a mut ChildSpawnerCommands,
    line: &Line,
    number: usize,
) -> EntityCommands<'a> {
    let node = Node { height: px(ROW_HEIGHT), padding: UiRect::left(px(4)), ..row(3.0) };
    let deed = line.deed.clone();
    let press = move |_: On<Activate>, mut desk: Desk| {
        desk.form.page.focus = number;
        desk.press(deed.clone());
    };
    let mut entity = rows.spawn((Row, LineNumber(number), node, observe(press)));
    let label = clip(&line.label, 22);
    let value = clip(&line.value, ROW_LETTERS - label.chars().count());
    let colour = TextColor(if line.is_written { palette::GOLD } else { palette::DIM });
    let path = if let Deed::Edit(path) = &line.deed { Some(path.clone()) } else { None };
    entity.with_children(|parts| {
        parts.spawn((text(label), Lit::Label));
        parts.spawn((Node { flex_grow: 1.0, ..default() }, Pickable::IGNORE));
        if let Some(icon) = line.icon {
            parts.spawn(fitted(icon, ROW_HEIGHT));
        }
        if line.steps {
            parts.spawn(arrows((text(value), colour)));
        } else {
            parts.spawn((text(value), colour));
        }
        // For the mouse: what Delete does.
        let mut cross = parts.spawn(sized(8.0, ROW_HEIGHT));
        if let Some(path) = path.clone().filter(|_| line.is_written && !line.is_required) {
            let remove = move |_: On<Activate>, mut desk: Desk| desk.remove(&path);
            cross.insert((Button, ActivateOnPress, children![small("x")], observe(remove)));
        }
    });
    if let Some(path) = path.filter(|_| line.steps) {
        let step = move |step: On<Step>, mut desk: Desk| desk.step(path.clone(), step.by);
        entity.insert((Stepper, OpensOnPress)).observe(step);
    }
    entity
}

/// Notes which line has the focus, and scrolls to it.
fn follow_focus(
    focus: Res<InputFocus>,
    numbers: Query<Ref<LineNumber>>,
    mut form: ResMut<Form>,
    mut scroll: Single<&mut ScrollPosition, With<Rows>>,
) {
    let Some(number) = focus.get().and_then(|row| numbers.get(row).ok()) else { return };
    // A press may have turned the page, whose rows are yet to come.
    let is_stale = form.described.as_ref().is_none_or(|(_, path)| *path != form.page.path);
    if is_stale || !(number.is_added() || number.0 != form.page.focus) {
        return;
    }
    if std::mem::replace(&mut form.page.focus, number.0) != number.0 {
        form.remark.clear();
    }
    let top = number.0 as f32 * ROW_HEIGHT;
    let end = (form.lines.len() as f32 - ROWS_ON_SHOW) * ROW_HEIGHT;
    scroll.y = scroll.y.min(end).clamp(top - (ROWS_ON_SHOW - 1.0) * ROW_HEIGHT, top).max(0.0);
}

fn word_foot(
    (form, editor, input): (Res<Form>, Res<Editor>, Res<MenuInput>),
    foot: Single<(&mut Text, &mut TextColor), With<Foot>>,
) {
    let keys = match input.on_pad {
        true => {
            "Left and right step.  A opens.  Y leaves it out.  B goes back.  Grey is a default."
        }
        false => {
            "Left and right step.  Enter opens or types.  Delete leaves it out.  Grey is a default."
        }
    };
    let (words, colour) = match editor.draft.problems().diagnostics().first() {
        _ if !form.remark.is_empty() => (form.remark.clone(), palette::TEXT),
        Some(problem) => in_full(problem),
        None => (keys.into(), palette::DIM),
    };
    let (mut text, mut text_colour) = foot.into_inner();
    text.set_if_neq(Text(clip(&words, 175)));
    text_colour.set_if_neq(TextColor(colour));
}
