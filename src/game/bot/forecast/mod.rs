//! What will burn, fall or bite on each tile, and when.

pub(crate) mod doom;
pub(crate) mod getaway;
pub(crate) mod halt;
pub(crate) mod itinerary;
pub(crate) mod outlook;
pub(crate) mod pockets;
pub(crate) mod prowl;
pub(crate) mod reach;
pub(crate) mod walks;
