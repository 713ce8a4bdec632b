//! What a bot is shown.

pub(crate) mod standing;
pub(crate) mod view;
