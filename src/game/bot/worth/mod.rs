//! What each tile is worth going to, or bombing.

pub(crate) mod bearing;
pub(crate) mod catches;
pub(crate) mod comfort;
pub(crate) mod cover;
pub(crate) mod openings;
pub(crate) mod painting;
pub(crate) mod strays;
pub(crate) mod targets;
