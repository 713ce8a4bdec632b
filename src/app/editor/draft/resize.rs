//! Making a map larger or smaller.

use std::ops::Range;

use super::{Draft, board::grid};
use crate::{
    grid::{Cell, MAX_CELLS},
    level::{Report, patch::Patch},
};

/// A map is never made narrower or lower than this.
const FEWEST_LINES: usize = 3;

/// Where lines are added or taken away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
    /// In the middle, two at a time, so that the corners stay and the pillars keep in step.
    Width,
    Height,
}

impl Side {
    pub fn changes_rows(self) -> bool {
        matches!(self, Self::Top | Self::Bottom | Self::Height)
    }

    /// Where new lines go, and the old ones that they repeat. An outer wall stays outermost.
    fn growth(self, lines: &[Vec<char>]) -> (usize, Vec<usize>) {
        let (count, inside) = (lines.len(), inside_the_walls(lines));
        match self {
            Self::Top | Self::Left => (inside.start, vec![(inside.start + 1).min(count - 1)]),
            Self::Bottom | Self::Right => (inside.end, vec![inside.end.saturating_sub(2)]),
            Self::Width | Self::Height => {
                let middle = count.div_ceil(2);
                (middle, vec![middle.saturating_sub(2), middle - 1])
            }
        }
    }

    /// The lines to take away, and the one that takes in their starts.
    fn loss(self, lines: &[Vec<char>]) -> (Range<usize>, usize) {
        let (middle, inside) = ((lines.len() - 1) / 2, inside_the_walls(lines));
        match self {
            Self::Top | Self::Left => (inside.start..inside.start + 1, inside.start + 1),
            Self::Bottom | Self::Right => (inside.end - 1..inside.end, inside.end - 2),
            Self::Width | Self::Height => (middle..middle + 2, middle - 1),
        }
    }
}

fn inside_the_walls(lines: &[Vec<char>]) -> Range<usize> {
    let wall = |line: &[char]| usize::from(lines.len() > 2 && line.iter().all(|&it| it == '#'));
    wall(&lines[0])..lines.len() - wall(&lines[lines.len() - 1])
}

impl Draft {
    /// One step larger or smaller, if the limits allow it. Returns whether they did.
    pub fn resize(&mut self, side: Side, grows: bool) -> bool {
        let changed = self.resized(side, grows).transpose();
        changed.is_some_and(|changed| self.change(changed, false))
    }

    fn resized(&self, side: Side, grows: bool) -> Result<Option<Patch>, Report> {
        let (marks, map) = (self.marks(), self.board().map());
        let rows = Vec::from_iter(marks.rows().iter().map(|row| Vec::from_iter(row.chars())));
        let mut lines = if side.changes_rows() { rows } else { turned(&rows) };
        // Rows are added to the text and removed from it one by one, so that comments stay on theirs.
        let mut text = self.text.with_rows(&map, &marks.rows())?;
        if grows {
            let (at, models) = side.growth(&lines);
            let plain = |&mark: &char| if "#%?".contains(mark) { mark } else { '.' };
            let new =
                Vec::from_iter(models.iter().map(|&it| lines[it].iter().map(plain).collect()));
            if (lines.len() + new.len()) * lines[0].len() > MAX_CELLS {
                return Ok(None);
            }
            for _ in new.iter().filter(|_| side.changes_rows()) {
                text = text.inserting(&map, at, r#""""#)?;
            }
            lines.splice(at..at, new);
        } else {
            if lines.len() <= FEWEST_LINES {
                return Ok(None);
            }
            let (lost, neighbour) = side.loss(&lines);
            if lines.len() - lost.len() < FEWEST_LINES {
                return Ok(None);
            }
            for line in lost.clone() {
                for (along, mark) in lines[line].clone().into_iter().enumerate() {
                    let is_start = |mark| self.brush_for(mark).is_start();
                    if is_start(mark) && !is_start(lines[neighbour][along]) {
                        lines[neighbour][along] = mark;
                    }
                }
            }
            for _ in lost.clone().filter(|_| side.changes_rows()) {
                text = text.without(&map.index(lost.start))?;
            }
            lines.drain(lost);
        }
        let rows = if side.changes_rows() { lines } else { turned(&lines) };
        let marks = grid(&Vec::from_iter(rows.iter().map(String::from_iter)));
        marks.map(|marks| self.with_marks(&text, &marks)).transpose()
    }

    /// The nearest tile of the map to `cell`.
    pub fn nearest(&self, cell: Cell) -> Cell {
        let marks = self.marks();
        Cell::new(cell.x.clamp(0, marks.width() - 1), cell.y.clamp(0, marks.height() - 1))
    }
}

/// Rows as columns, or columns as rows.
fn turned(lines: &[Vec<char>]) -> Vec<Vec<char>> {
    (0..lines[0].len()).map(|along| lines.iter().map(|line| line[along]).collect()).collect()
}
