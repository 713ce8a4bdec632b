//! Whether to press a button: each is tried on a copy of the board first.

pub(crate) mod bombing;
pub(crate) mod caution;
pub(crate) mod gifts;
pub(crate) mod mines;
pub(crate) mod remote;
pub(crate) mod room;
pub(crate) mod second_press;
pub(crate) mod tricks;
