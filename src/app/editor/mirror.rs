//! Painting in several places at once, so that a map is symmetrical.

use super::brushes::{Brush, Set};
use crate::{
    grid::{Cell, Dir, Grid},
    sim::config::Meaning,
};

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

    /// `brush` on `cell`, and what goes on each reflection: a belt or an arrow is reflected too,
    /// and a start's reflections are the starts that follow it.
    pub fn dabs(
        self,
        cell: Cell,
        brush: &Brush,
        marks: &Grid<char>,
        brushes: &[Brush],
    ) -> Vec<(Cell, Brush)> {
        let images = self.images(cell, marks).into_iter();
        if brush.is_start() {
            let later = |other: &&Brush| {
                other.set == Set::Starts && other.meaning.start > brush.meaning.start
            };
            return images
                .zip([brush].into_iter().chain(brushes.iter().filter(later)).cloned())
                .collect();
        }
        if brush.is_unique() {
            return vec![(cell, brush.clone())];
        }
        let reflected = |image: Cell| {
            let is_flipped = |dir: &Dir| match dir {
                // Half a turn reverses everything, even on the middle lines.
                _ if self == Self::Turn => image != cell,
                Dir::Left | Dir::Right => image.x != cell.x,
                Dir::Up | Dir::Down => image.y != cell.y,
            };
            let dir = brush.meaning.dir.filter(is_flipped)?.opposite();
            Some(brush.with(Meaning { dir: Some(dir), ..brush.meaning.clone() }))
        };
        images.map(|image| (image, reflected(image).unwrap_or_else(|| brush.clone()))).collect()
    }
}
