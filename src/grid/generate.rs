//! The classic template: a hard border, pillars, and maybe-blocks everywhere else.

use super::{Cell, Grid};

/// Where a generated map puts its starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starts {
    /// The first 1 to 4 of: top left, bottom right, top right, bottom left.
    Corners(u8),
    /// One start, top left.
    TopLeft,
    /// Up to nine given cells, numbered in order.
    At(Vec<Cell>),
}

/// The rows of a classic map, ready for [`Template::parse`](super::Template::parse).
pub fn classic_rows(cols: u16, rows: u16, pillars: bool, starts: &Starts) -> Vec<String> {
    let (right, bottom) = (i32::from(cols) - 1, i32::from(rows) - 1);
    let mut marks = Grid::new(cols.into(), rows.into(), '?');
    for cell @ Cell { x, y } in marks.cells() {
        let border = x == 0 || y == 0 || x == right || y == bottom;
        if border || (pillars && x % 2 == 0 && y % 2 == 0) {
            marks[cell] = '#';
        }
    }
    let corners = [(1, 1), (right - 1, bottom - 1), (right - 1, 1), (1, bottom - 1)]
        .map(|(x, y)| Cell::new(x, y));
    let cells = match starts {
        Starts::Corners(count) => &corners[..usize::from(*count).min(4)],
        Starts::TopLeft => &corners[..1],
        Starts::At(cells) => cells,
    };
    for (&cell, digit) in cells.iter().zip('1'..='9') {
        if let Some(mark) = marks.get_mut(cell) {
            *mark = digit;
        }
    }
    marks.rows()
}
