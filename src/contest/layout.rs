//! From a map and a seed to a board that looks the same from every start.

use std::ops::RangeInclusive;

use super::{Board, PowerUp, Square};
use crate::grid::{
    Cell, Chance, Grid, MapError, Mark, Starts, Stream, Template, classic_rows, distances,
};

const POWER_UP_CHANCE: f64 = 0.3;

/// What boards are made from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The share of `?` cells that become soft walls.
    pub density: f64,
    /// The timer of a new bomb, 1 at least.
    pub fuse: u8,
    map: Template,
}

/// Why there is no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LayoutError {
    #[error("the size must be an odd number from 5 to 127, not {0}")]
    Size(u16),
    #[error("{0}")]
    Map(MapError),
    #[error("a game has 2 to 4 players, not {0}")]
    Seats(usize),
    #[error("the map has {starts} starts, and there are {seats} players")]
    Starts { starts: usize, seats: usize },
    #[error("the fuse must be 1 turn or more")]
    Fuse,
}

impl Layout {
    pub(crate) const SIZE: u16 = 15;
    pub(crate) const FUSE: u8 = 3;
    pub(crate) const SEATS: RangeInclusive<usize> = 2..=4;
    const DENSITY: f64 = 0.4;

    /// The usual square, with pillars and a start in each corner.
    pub fn classic(size: u16) -> Result<Self, LayoutError> {
        if size.is_multiple_of(2) || !(5..=127).contains(&size) {
            return Err(LayoutError::Size(size));
        }
        Self::from_rows(&classic_rows(size, size, true, &Starts::Corners(4)))
    }

    /// A map as an arena's file writes it. Monsters' starts are floor.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, LayoutError> {
        let mut map = Template::parse(rows).map_err(|mut all| LayoutError::Map(all.remove(0)))?;
        for start in map.starts().to_vec() {
            map.keep_clear(&way_out(map.marks(), start));
        }
        Ok(Self { density: Self::DENSITY, fuse: Self::FUSE, map })
    }

    fn squares(&self, seed: u64) -> Grid<Square> {
        let mut stream = Stream::new(seed, "contest");
        let (density, power_up) = (Chance::new(self.density), Chance::new(POWER_UP_CHANCE));
        let marks = self.map.marks().map(|&mark| kind_of(mark));
        let (right, bottom) = (marks.width() - 1, marks.height() - 1);
        let flip = |Cell { x, y }, (across, down): (bool, bool)| {
            Cell::new(if across { right - x } else { x }, if down { bottom - y } else { y })
        };
        let mut symmetries = vec![(true, false), (false, true), (true, true)];
        symmetries.retain(|&way| marks.iter().all(|(cell, &mark)| marks[flip(cell, way)] == mark));
        let mut squares = marks.like(Square::Floor);
        for (cell, &mark) in marks.iter() {
            let mut twins = symmetries.iter().map(|&way| flip(cell, way));
            let decided = twins.find(|twin| (twin.y, twin.x) < (cell.y, cell.x));
            squares[cell] = match decided {
                Some(twin) => squares[twin],
                None if mark == Mark::Hard => Square::Hard,
                None if mark == Mark::Soft || (mark == Mark::Maybe && stream.roll(density)) => {
                    let kind = stream.pick(&[PowerUp::Bomb, PowerUp::Fire]);
                    Square::Soft(kind.filter(|_| stream.roll(power_up)))
                }
                None => Square::Floor,
            };
        }
        squares
    }
}

impl Board {
    /// The board of this `seed`, before its first turn.
    pub fn new(layout: &Layout, seats: usize, seed: u64) -> Result<Self, LayoutError> {
        let starts = layout.map.starts();
        if !Layout::SEATS.contains(&seats) {
            Err(LayoutError::Seats(seats))
        } else if starts.len() < seats {
            Err(LayoutError::Starts { starts: starts.len(), seats })
        } else if layout.fuse == 0 {
            Err(LayoutError::Fuse)
        } else {
            Ok(Self::with_starts(layout.squares(seed), &starts[..seats], layout.fuse))
        }
    }
}

/// The one of `#`, `%`, `?` and `.` that a mark stands for here.
fn kind_of(mark: Mark) -> Mark {
    match mark {
        Mark::Hard | Mark::Maybe => mark,
        Mark::Soft | Mark::Exit | Mark::PowerUp => Mark::Soft,
        _ => Mark::Floor,
    }
}

/// The cells that take a player out of the blast of a bomb on its start: two steps, and round a corner.
fn way_out(marks: &Grid<Mark>, start: Cell) -> Vec<Cell> {
    let open = |cell| matches!(kind_of(marks[cell]), Mark::Floor | Mark::Maybe);
    let steps = distances(marks, &[start], open);
    let needed = |cell: &Cell| match steps[*cell] {
        Some(0..=2) => true,
        Some(3) => cell.x != start.x && cell.y != start.y,
        _ => false,
    };
    marks.cells().filter(needed).collect()
}
