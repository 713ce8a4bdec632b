//! The cursor, and what a press does with the tool in hand.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Anchor, Editor, Zoom,
    canvas::Room,
    tools::{Clipboard, Tool},
};
use crate::{
    app::{
        input::MenuInput,
        state::{AppSystems, EditorPage},
        view::Framing,
    },
    grid::Cell,
};

/// While the mouse rests at the edge of a zoomed map, the view moves on by a tile this often.
const SCROLL_EVERY: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    let painting = paint.in_set(AppSystems::Screen).run_if(in_state(EditorPage::Painting));
    app.init_resource::<Clipboard>().add_systems(Update, painting);
}

/// A stroke lasts from a press on this screen until its release, and is undone as one.
#[derive(Clone, Copy)]
struct Stroke {
    erases: bool,
    has_painted: bool,
}

/// Moves the cursor with the keys or the mouse, and uses the tool along its way.
fn paint(
    (input, mouse): (Res<MenuInput>, Res<ButtonInput<MouseButton>>),
    (mut editor, clipboard): (ResMut<Editor>, Res<Clipboard>),
    (framing, room, page): (Res<Framing>, Res<Room>, Res<State<EditorPage>>),
    window: Single<&Window>,
    mut moves: MessageReader<CursorMoved>,
    (mut stroke, mut next_look): (Local<Option<Stroke>>, Local<Option<Duration>>),
    time: Res<Time<Real>>,
) {
    use MouseButton::{Left, Middle, Right};
    let pixel = window.physical_cursor_position().filter(|&pixel| room.0.contains(pixel));
    let pointed = pixel.map(|pixel| framing.cell_at(pixel));
    let on_map = pointed.filter(|&cell| editor.draft.marks().contains(cell));
    // The click that closed a page is not for the map behind it.
    let is_new_page = page.is_changed();
    let clicked = |button| mouse.just_pressed(button) && on_map.is_some() && !is_new_page;
    let is_held = input.confirm_held || mouse.any_pressed([Left, Right]);
    if is_new_page {
        (*stroke, editor.anchor) = (None, None);
    }

    let from = editor.cursor;
    let is_used = moves.read().last().is_some() || [Left, Middle, Right].into_iter().any(clicked);
    next_look.take_if(|_| input.dir.is_some() || is_new_page);
    let is_due = editor.zoom != Zoom::Fit && next_look.is_some_and(|due| due <= time.elapsed());
    let follows_mouse = is_used || is_due;
    if follows_mouse {
        *next_look = Some(time.elapsed() + SCROLL_EVERY);
    }
    // A drag may overshoot the map's edge.
    let pointed = if stroke.is_some() { pointed } else { on_map };
    let stepped = input.arrow().map_or(from, |dir| from.step(dir));
    editor.cursor = editor.draft.nearest(pointed.filter(|_| follows_mouse).unwrap_or(stepped));

    if clicked(Middle) {
        editor.pick();
    } else if clicked(Left) || clicked(Right) || input.confirm {
        *stroke = editor.press(clicked(Right), &clipboard);
    } else if let Some(stroke) = stroke.as_mut().filter(|_| editor.cursor != from) {
        editor.drag(from, stroke);
    }
    // A tap leaves a shape's anchor down, and the next press finishes it.
    if !is_held
        && stroke.take().is_some()
        && editor.anchor.is_some_and(|it| it.cell != editor.cursor)
    {
        editor.finish_shape();
    }
}

impl Editor {
    /// Returns the stroke that this begins, if the tool is one that can be dragged.
    fn press(&mut self, erases: bool, clipboard: &Clipboard) -> Option<Stroke> {
        let mut stroke = Stroke { erases, has_painted: false };
        match self.tool {
            Tool::Pick => self.pick(),
            Tool::Paste if erases => self.take_tool(Tool::Select),
            Tool::Paste => _ = self.draft.paint(&self.pasted(clipboard), false),
            _ if self.anchor.is_some() => self.finish_shape(),
            tool if tool.spans() => {
                (self.anchor, self.selection) = (Some(Anchor { cell: self.cursor, erases }), None);
                return Some(stroke);
            }
            tool => {
                stroke.has_painted = self.apply(self.cursor, stroke);
                return (tool == Tool::Pencil).then_some(stroke);
            }
        }
        None
    }

    /// A quick drag skips tiles between two frames, so the pencil fills in the line between them.
    fn drag(&mut self, from: Cell, stroke: &mut Stroke) {
        if self.tool == Tool::Pencil {
            stroke.has_painted |= self.apply(from, *stroke);
        }
    }

    fn finish_shape(&mut self) {
        match self.anchor.take() {
            Some(anchor) if self.tool == Tool::Select => {
                self.selection = Some((anchor.cell, self.cursor));
            }
            Some(Anchor { cell, erases }) => {
                self.apply(cell, Stroke { erases, has_painted: false });
            }
            None => {}
        }
    }

    /// Paints with the tool, from a tile to the cursor.
    fn apply(&mut self, from: Cell, stroke: Stroke) -> bool {
        let cells = self.tool.cells(self.draft.nearest(from), self.cursor, self.draft.marks());
        self.draft.paint(&self.dabs(&cells, stroke.erases), stroke.has_painted)
    }

    fn pick(&mut self) {
        self.take_brush(self.draft.brush_for(self.draft.marks()[self.cursor]).character);
    }
}
