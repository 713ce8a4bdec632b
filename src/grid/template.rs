//! A map as its author wrote it, and the tiles that one roll of the dice makes of it.

use std::{collections::BTreeMap, slice};

use serde::{Deserialize, Serialize};

use super::{Cell, Chance, Dir, Grid, Stream, distances};

/// The largest map, in cells: 128 by 128, or any other shape of that area.
pub const MAX_CELLS: usize = 16_384;

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tile {
    /// Open ground.
    Floor,
    /// A block that blasts burn away.
    Soft,
    /// A block that nothing passes.
    Hard,
}

impl Grid<Tile> {
    /// The tile at `cell`; outside the map counts as hard.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.get(cell).copied().unwrap_or(Tile::Hard)
    }
}

/// One character of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `#`
    Hard,
    /// `%`
    Soft,
    /// `.` or a space
    Floor,
    /// `?`: soft or floor, by the density.
    Maybe,
    /// `x`: floor that always stays clear.
    Clear,
    /// `1` to `9`, or a legend's character: a bomber's start, or the first of those that share it.
    Start(u8),
    /// `e`: a monster's start.
    Monster,
    /// `D`: a soft block hiding the exit.
    Exit,
    /// `P`: a soft block hiding the stage's power-up.
    PowerUp,
    /// A legend's character for open ground, which always stays clear.
    Special,
    /// A legend's character for somewhere that nothing can stay, such as a hole or a warp.
    Gap,
}

impl Mark {
    /// The mark that `character` stands for.
    pub fn from_char(character: char) -> Option<Self> {
        Some(match character {
            '#' => Self::Hard,
            '%' => Self::Soft,
            '.' | ' ' => Self::Floor,
            '?' => Self::Maybe,
            'x' => Self::Clear,
            '1'..='9' => Self::Start(character as u8 - b'0'),
            'e' => Self::Monster,
            'D' => Self::Exit,
            'P' => Self::PowerUp,
            _ => return None,
        })
    }
}

/// Why rows are not a map. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MapError {
    #[error("the map has no cells")]
    Empty,
    #[error("the map is {cols}x{rows}, and the limit is 16,384 cells (128x128)")]
    TooLarge { cols: usize, rows: usize },
    #[error("this row is {found} cells wide, and the map is {expected}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("{found:?} is not a map character")]
    Unknown { row: usize, col: usize, found: char },
    #[error("{found:?} is on the map twice")]
    Repeated { row: usize, col: usize, found: char },
    #[error("start {missing} is missing, though there is a start {highest}")]
    MissingStart { missing: u8, highest: u8 },
    #[error("{found:?} is start {number}, and so is {other:?}")]
    StartTaken { row: usize, col: usize, found: char, number: u8, other: char },
}

/// A parsed map, before its `?` cells are decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    marks: Grid<Mark>,
    starts: Vec<Cell>,
}

impl Template {
    /// The density of `?` cells where no mode or file gives one.
    pub const DEFAULT_DENSITY: f64 = 0.6;

    /// Parses map rows, or lists everything wrong with them.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, Vec<MapError>> {
        Self::parse_with(rows, |_| None)
    }

    /// The same, where `legend` gives further characters a mark and any number of starts.
    pub(crate) fn parse_with<'a>(
        rows: &[impl AsRef<str>],
        legend: impl Fn(char) -> Option<(Mark, &'a [u8])>,
    ) -> Result<Self, Vec<MapError>> {
        let widths: Vec<usize> = rows.iter().map(|row| row.as_ref().chars().count()).collect();
        let cols = commonest(&widths);
        if cols == 0 {
            return Err(vec![MapError::Empty]);
        }
        if cols * rows.len() > MAX_CELLS {
            return Err(vec![MapError::TooLarge { cols, rows: rows.len() }]);
        }
        let mut errors = Vec::new();
        let mut marks = Grid::new(cols as i32, rows.len() as i32, Mark::Hard);
        let mut unique: Vec<char> = Vec::new();
        let mut starts: BTreeMap<u8, (Cell, char)> = BTreeMap::new();
        for (row, text) in rows.iter().enumerate() {
            if widths[row] != cols {
                errors.push(MapError::Ragged { row, found: widths[row], expected: cols });
            }
            for (col, found) in text.as_ref().chars().enumerate().take(cols) {
                let cell = Cell::new(col as i32, row as i32);
                let built_in = Mark::from_char(found).map(|mark| (mark, &[][..]));
                let Some((mark, sharing)) = built_in.or_else(|| legend(found)) else {
                    errors.push(MapError::Unknown { row, col, found });
                    continue;
                };
                marks[cell] = mark;
                if unique.contains(&found) {
                    errors.push(MapError::Repeated { row, col, found });
                    continue;
                } else if matches!(mark, Mark::Start(_) | Mark::Exit | Mark::PowerUp) {
                    unique.push(found);
                }
                let Mark::Start(first) = mark else { continue };
                for &number in if sharing.is_empty() { slice::from_ref(&first) } else { sharing } {
                    if let Some((_, other)) = starts.insert(number, (cell, found)) {
                        errors.push(MapError::StartTaken { row, col, found, number, other });
                    }
                }
            }
        }
        let highest = starts.keys().copied().max().unwrap_or(0);
        let missing = (1..highest).filter(|number| !starts.contains_key(number));
        errors.extend(missing.map(|missing| MapError::MissingStart { missing, highest }));
        if !errors.is_empty() {
            return Err(errors);
        }
        let starts = starts.into_values().map(|(cell, _)| cell).collect();
        let mut template = Self { marks, starts };
        template.make_room_at_starts();
        Ok(template)
    }

    /// The marks, with the `?` cells that starts need already turned to `x`.
    pub fn marks(&self) -> &Grid<Mark> {
        &self.marks
    }

    /// The starts, start 1 first.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The cells that carry `mark`, row by row.
    pub fn cells_marked(&self, mark: Mark) -> Vec<Cell> {
        self.marks.cells_where(|&found| found == mark)
    }

    /// Keeps those of `cells` that are `?` or plain floor free of blocks.
    pub fn keep_clear(&mut self, cells: &[Cell]) {
        for &cell in cells {
            if let Some(mark @ (Mark::Maybe | Mark::Floor)) = self.marks.get_mut(cell) {
                *mark = Mark::Clear;
            }
        }
    }

    /// Adds starts on the open cells nearest to start 1 that it `may_use`, until there are `count`
    /// or no cell is left.
    pub(crate) fn add_starts(&mut self, count: u8, may_use: impl Fn(Cell) -> bool) {
        let Some(&first) = self.starts.first().filter(|_| self.starts.len() < count.into()) else {
            return;
        };
        let is_free = |cell| matches!(self.marks[cell], Mark::Floor | Mark::Clear | Mark::Maybe);
        let is_open =
            |cell| is_free(cell) || matches!(self.marks[cell], Mark::Start(_) | Mark::Special);
        let steps = distances(&self.marks, &[first], is_open);
        let mut cells = steps.cells_where(Option::is_some);
        cells.retain(|&cell| is_free(cell) && may_use(cell));
        cells.sort_by_key(|&cell| steps[cell]);
        for (cell, number) in cells.into_iter().zip(self.starts.len() as u8 + 1..=count) {
            self.marks[cell] = Mark::Start(number);
            self.starts.push(cell);
        }
        self.make_room_at_starts();
    }

    /// Decides every `?` cell, row by row.
    pub fn roll(&self, density: Chance, stream: &mut Stream) -> Grid<Tile> {
        self.marks.map(|mark| match mark {
            Mark::Hard => Tile::Hard,
            Mark::Soft | Mark::Exit | Mark::PowerUp => Tile::Soft,
            Mark::Maybe if stream.roll(density) => Tile::Soft,
            _ => Tile::Floor,
        })
    }

    /// Gives each start an L of three, so that its first bomb can be survived.
    fn make_room_at_starts(&mut self) {
        for start in self.starts.clone() {
            let usable = |cell| {
                let solid = [Mark::Hard, Mark::Soft, Mark::Exit, Mark::PowerUp, Mark::Gap];
                self.marks.get(cell).is_some_and(|mark| !solid.contains(mark))
            };
            let ways: Vec<Dir> = Dir::ALL.into_iter().filter(|&d| usable(start.step(d))).collect();
            let mut room: Vec<Cell> = ways.iter().map(|&dir| start.step(dir)).collect();
            if ways.iter().all(|dir| dir.axis() == ways[0].axis()) {
                let mut corners = ways.iter().flat_map(|&way| {
                    let turns = Dir::ALL.into_iter().filter(move |dir| dir.axis() != way.axis());
                    turns.map(move |turn| start.step(way).step(turn))
                });
                room.extend(corners.find(|&cell| usable(cell)));
            }
            self.keep_clear(&room);
        }
    }
}

/// The most frequent width, so that the odd row out gets the blame. Ties go to the first row.
fn commonest(widths: &[usize]) -> usize {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    runs.max_by_key(|run| (run.len(), run[0] == widths[0])).map_or(0, |run| run[0])
}
