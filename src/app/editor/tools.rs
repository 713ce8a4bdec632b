//! The ways to put a brush on the map, and the tiles that each covers.

use bevy::prelude::*;

use super::{Editor, brushes::Brush};
use crate::grid::{Cell, Grid, distances};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Pencil,
    Line,
    /// A filled rectangle.
    Box,
    /// A rectangle's outline.
    Frame,
    Fill,
    /// Takes up the brush of a tile.
    Pick,
    Select,
    Paste,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Pencil,
        Self::Line,
        Self::Box,
        Self::Frame,
        Self::Fill,
        Self::Pick,
        Self::Select,
        Self::Paste,
    ];

    /// Whether it works between two tiles, the anchor and the cursor.
    pub fn spans(self) -> bool {
        matches!(self, Self::Line | Self::Box | Self::Frame | Self::Select)
    }

    /// The tiles that it paints on the way from one tile to another.
    pub fn cells(self, from: Cell, to: Cell, marks: &Grid<char>) -> Vec<Cell> {
        let is_on_edge =
            |cell: &Cell| [from.x, to.x].contains(&cell.x) || [from.y, to.y].contains(&cell.y);
        match self {
            Self::Pencil | Self::Line => line(from, to),
            Self::Box => rectangle(from, to).collect(),
            Self::Frame => rectangle(from, to).filter(is_on_edge).collect(),
            Self::Fill => distances(marks, &[to], |cell| marks[cell] == marks[to])
                .cells_where(Option::is_some),
            Self::Pick | Self::Select | Self::Paste => Vec::new(),
        }
    }
}

fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let way = ivec2(to.x - from.x, to.y - from.y);
    let length = way.abs().max_element();
    let along = |nth: i32| (way.as_vec2() * nth as f32 / length.max(1) as f32).round().as_ivec2();
    (0..=length).map(along).map(|step| Cell::new(from.x + step.x, from.y + step.y)).collect()
}

/// The tiles between two opposite corners, in reading order.
pub(super) fn rectangle(one: Cell, other: Cell) -> impl Iterator<Item = Cell> {
    let row = move |y| (one.x.min(other.x)..=one.x.max(other.x)).map(move |x| Cell::new(x, y));
    (one.y.min(other.y)..=one.y.max(other.y)).flat_map(row)
}

/// Copied tiles, by their place from the top left one. It outlasts the editor, and holds brushes
/// and not characters, so that tiles keep their meaning in another stage or file.
#[derive(Resource, Default)]
pub(super) struct Clipboard(pub Vec<(Cell, Brush)>);

impl Editor {
    /// What painting `cells` comes to, with their reflections.
    pub(super) fn dabs(&self, cells: &[Cell], erases: bool) -> Vec<(Cell, Brush)> {
        let (draft, marks) = (&self.draft, self.draft.marks());
        let brush = if erases { draft.brush_for('.') } else { self.brush() };
        let dabs = cells.iter().flat_map(|&it| self.mirror.dabs(it, brush, marks, draft.brushes()));
        dabs.map(|(cell, brush)| (cell, brush.over(draft.brush_for(marks[cell])))).collect()
    }

    /// The clipboard with its corner on the cursor, and its reflections. A start or an exit that
    /// the map has already stays where it is.
    pub(super) fn pasted(&self, clipboard: &Clipboard) -> Vec<(Cell, Brush)> {
        let draft = &self.draft;
        let is_placed = |start: &Brush| {
            let is_alike = |own: &&Brush| match start.is_start() {
                true => own.meaning == start.meaning,
                false => own.character == start.character,
            };
            let mut alike = draft.brushes().iter().filter(is_alike);
            alike.any(|own| draft.marks().values().contains(&own.character))
        };
        let marks = draft.marks();
        let images = |(offset, brush): &(Cell, Brush)| {
            let cell = Cell::new(self.cursor.x + offset.x, self.cursor.y + offset.y);
            marks.contains(cell).then(|| self.mirror.dabs(cell, brush, marks, draft.brushes()))
        };
        let dab = |(cell, brush): (Cell, Brush)| match brush.is_unique() && is_placed(&brush) {
            true if draft.brush_for(marks[cell]).is_unique() => None,
            true => Some((cell, draft.brush_for('.').clone())),
            false => Some((cell, brush)),
        };
        clipboard.0.iter().filter_map(images).flatten().filter_map(dab).collect()
    }

    /// What finishing the tool's work here would paint, to be shown beforehand.
    pub(super) fn preview(&self, clipboard: &Clipboard) -> Vec<(Cell, Brush)> {
        match (self.tool, self.anchor) {
            (Tool::Paste, _) => self.pasted(clipboard),
            (tool, Some(anchor)) => {
                self.dabs(&tool.cells(anchor.cell, self.cursor, self.draft.marks()), anchor.erases)
            }
            _ => Vec::new(),
        }
    }

    /// The selected tiles, or those that are being selected.
    pub(super) fn selected(&self) -> Vec<Cell> {
        let growing = self.anchor.filter(|_| self.tool == Tool::Select);
        let corners = growing.map(|anchor| (anchor.cell, self.cursor)).or(self.selection);
        let cells = corners.into_iter().flat_map(|(one, other)| rectangle(one, other));
        cells.filter(|&cell| self.draft.marks().contains(cell)).collect()
    }

    /// Returns whether there was anything to copy.
    pub(super) fn copy(&self, clipboard: &mut Clipboard) -> bool {
        let cells = self.selected();
        let Some(&corner) = cells.first() else { return false };
        let tile = |cell: Cell| {
            let brush = self.draft.brush_for(self.draft.marks()[cell]);
            (Cell::new(cell.x - corner.x, cell.y - corner.y), brush.clone())
        };
        clipboard.0 = cells.into_iter().map(tile).collect();
        true
    }

    pub(super) fn erase_selection(&mut self) {
        let floor = self.draft.brush_for('.');
        let dabs = Vec::from_iter(self.selected().into_iter().map(|cell| (cell, floor.clone())));
        self.draft.paint(&dabs, false);
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        (self.tool, self.anchor, self.selection) = (tool, None, None);
    }
}
