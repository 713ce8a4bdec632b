//! A rectangle of values, one per cell.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Cell;

/// One `T` per cell. Indexing panics outside the grid; [`Grid::get`] does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// A grid filled with `value`.
    pub fn new(width: i32, height: i32, value: T) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self { width, height, values: vec![value; width as usize * height as usize] }
    }
}

impl<T> Grid<T> {
    /// Columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// The value at `cell`, or `None` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.offset(cell)?)
    }

    /// The value at `cell`, to change it.
    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        let offset = self.offset(cell)?;
        self.values.get_mut(offset)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Every cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> {
        self.cells().zip(&self.values)
    }

    /// The cells whose value passes `test`, row by row.
    pub fn cells_where(&self, test: impl Fn(&T) -> bool) -> Vec<Cell> {
        self.iter().filter(|(_, value)| test(value)).map(|(cell, _)| cell).collect()
    }

    /// A grid of the same size filled with `value`.
    pub fn like<U: Clone>(&self, value: U) -> Grid<U> {
        Grid::new(self.width, self.height, value)
    }

    /// A grid of the same size with every value converted, row by row.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(convert).collect();
        Grid { width: self.width, height: self.height, values }
    }

    /// Every value, row by row.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    /// False only for a deserialised grid whose size and values disagree.
    pub(crate) fn is_whole(&self) -> bool {
        self.width > 0 && i64::from(self.width) * i64::from(self.height) == self.values.len() as i64
    }

    #[inline]
    fn offset(&self, cell: Cell) -> Option<usize> {
        self.contains(cell).then(|| (cell.y * self.width + cell.x) as usize)
    }
}

impl Grid<char> {
    /// Each row as a string.
    pub fn rows(&self) -> Vec<String> {
        self.values.chunks(self.width.max(1) as usize).map(String::from_iter).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        self.get(cell).expect("the cell is on the grid")
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        self.get_mut(cell).expect("the cell is on the grid")
    }
}
