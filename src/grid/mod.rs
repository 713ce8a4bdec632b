//! Cells, maps and the geometry that every game here shares. Nothing in this layer knows Bevy.

mod array;
mod cell;
mod generate;
mod random;
mod ray;
mod search;
mod spiral;
mod template;

pub use array::Grid;
pub use cell::{Axis, Cell, Dir};
pub use generate::{Starts, classic_rows};
pub use random::{Chance, Stream};
pub use ray::{Ray, RayTile, cast_blast};
pub use search::{distances, first_step};
pub use spiral::spiral;
pub use template::{MAX_CELLS, MapError, Mark, Template, Tile};
