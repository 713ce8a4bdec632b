//! The editor's input: the cursor, the brushes and the mirror.

use bevy::prelude::*;

use super::{Editor, brushes::STARTS};
use crate::{
    app::{
        input::{Hotkey, Hotkeys, MenuInput},
        saved::Folders,
        session::Sessions,
        state::{AppSystems, EditorPage, Route},
        view::Framing,
        widgets::cycle,
    },
    grid::{Cell, Dir, Grid},
    sim::config::Meaning,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (use_tools, paint)
            .chain()
            .in_set(AppSystems::Screen)
            .run_if(in_state(EditorPage::Painting)),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mirror {
    Off,
    Across,
    Down,
    Both,
    /// Half a turn about the centre.
    Turn,
}

impl Mirror {
    pub const ALL: [Self; 5] = [Self::Off, Self::Across, Self::Down, Self::Both, Self::Turn];

    /// `cell` and its different reflections, the farthest first.
    pub fn images(self, cell: Cell, marks: &Grid<char>) -> Vec<Cell> {
        let far = Cell::new(marks.width() - 1 - cell.x, marks.height() - 1 - cell.y);
        let (across, down) = (Cell::new(far.x, cell.y), Cell::new(cell.x, far.y));
        let reflections: &[Cell] = match self {
            Self::Off => &[],
            Self::Across => &[across],
            Self::Down => &[down],
            Self::Both => &[far, across, down],
            Self::Turn => &[far],
        };
        reflections.iter().fold(vec![cell], |mut images, image| {
            images.extend((!images.contains(image)).then_some(image));
            images
        })
    }
}

/// Follows the keys that pick a brush, mirror, undo, save and test.
fn use_tools(
    input: Res<MenuInput>,
    mut route: Route,
    mut editor: ResMut<Editor>,
    (hotkeys, folders): (Res<Hotkeys>, Res<Folders>),
    mut sessions: Sessions,
) {
    let step = i32::from(hotkeys.pressed(Hotkey::NextBrush)) + input.wheel;
    // Typing a map character picks its brush, but for the letters that steer or are shortcuts.
    let is_typed = |mark: char| input.typed.contains(mark) && !"wasdeqrtWASDEQRT".contains(mark);
    let typed = editor.draft.brushes().iter().position(|brush| is_typed(brush.character));
    editor.brush = typed.unwrap_or(cycle(editor.brush, step, editor.draft.brushes().len()));
    if hotkeys.pressed(Hotkey::NextBrushSet) {
        editor.next_brush_set();
    }
    if hotkeys.pressed(Hotkey::Mirror) {
        editor.step_mirror(1);
    }
    if hotkeys.pressed(Hotkey::Undo) {
        editor.draft.undo();
    } else if hotkeys.pressed(Hotkey::Redo) {
        editor.draft.redo();
    } else if hotkeys.pressed(Hotkey::Save) {
        editor.save(&folders, &mut sessions.notices, &mut route);
    } else if hotkeys.pressed(Hotkey::Test) {
        editor.test(&mut sessions, input.on_pad, &mut route);
    } else if input.pause {
        route.open(EditorPage::Menu);
    }
}

/// The character for `image`, a reflection of `cell`: a belt or an arrow is reflected too.
fn reflected(editor: &Editor, mark: char, cell: Cell, image: Cell) -> char {
    let brushes = editor.draft.brushes();
    let Some(brush) = brushes.iter().find(|brush| brush.character == mark) else { return mark };
    let is_flipped = |dir: &Dir| match dir {
        Dir::Left | Dir::Right => image.x != cell.x,
        Dir::Up | Dir::Down => image.y != cell.y,
    };
    // Half a turn reverses everything, even on the middle lines.
    let is_turned = editor.mirror == Mirror::Turn && image != cell;
    let Some(dir) = brush.meaning.dir.filter(|dir| is_turned || is_flipped(dir)) else {
        return mark;
    };
    let wanted = Meaning { dir: Some(dir.opposite()), ..brush.meaning.clone() };
    brushes.iter().find(|brush| brush.meaning == wanted).map_or(mark, |brush| brush.character)
}

/// A stroke lasts from a press on this screen until its release, and is undone as one.
#[derive(Default)]
struct Stroke {
    has_painted: bool,
}

/// Moves the cursor with the keys or the mouse, and paints along its way.
fn paint(
    input: Res<MenuInput>,
    mut editor: ResMut<Editor>,
    (mouse, framing, screen): (Res<ButtonInput<MouseButton>>, Res<Framing>, Res<State<EditorPage>>),
    window: Single<&Window>,
    mut moves: MessageReader<CursorMoved>,
    mut stroke: Local<Option<Stroke>>,
) {
    let buttons = [MouseButton::Left, MouseButton::Right];
    let pointed = window
        .physical_cursor_position()
        .map(|pixel| framing.cell_at(pixel))
        .filter(|&cell| editor.draft.marks().contains(cell));
    let clicked = mouse.any_just_pressed(buttons) && pointed.is_some();
    if screen.is_changed() || !(input.confirm_held || mouse.any_pressed(buttons)) {
        *stroke = None;
    }
    let from = editor.cursor;
    let moved = moves.read().last().is_some();
    let stepped = input.dir.map_or(from, |dir| from.step(dir));
    editor.move_cursor(pointed.filter(|_| moved || clicked).unwrap_or(stepped));
    let begins = clicked || input.confirm;
    if begins {
        *stroke = Some(Stroke::default());
    }
    let Some(stroke) = stroke.as_mut().filter(|_| begins || editor.cursor != from) else { return };
    let erases = mouse.pressed(MouseButton::Right) || mouse.just_pressed(MouseButton::Right);
    let (mark, to) = (if erases { '.' } else { editor.brush().character }, editor.cursor);
    // A quick drag skips tiles between two frames, so the line between them is filled in.
    let length = if begins { 0 } else { from.distance(to) as i32 };
    let along = |nth: i32| {
        Cell::new(
            to.x + (from.x - to.x) * nth / length.max(1),
            to.y + (from.y - to.y) * nth / length.max(1),
        )
    };
    let mut marks = Vec::new();
    for cell in (0..=length).rev().map(along) {
        let images = editor.mirror.images(cell, editor.draft.marks()).into_iter();
        match STARTS.find(mark) {
            // A start's reflections are the starts that follow it.
            Some(first) => marks.extend(images.zip(STARTS[first..].chars())),
            None => {
                marks.extend(images.map(|image| (image, reflected(&editor, mark, cell, image))))
            }
        }
    }
    stroke.has_painted |= editor.draft.paint(&marks, stroke.has_painted);
}
