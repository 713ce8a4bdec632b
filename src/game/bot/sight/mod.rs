//! What a bot is shown (`view.rs`), and how much of that it has taken in yet (`eyes.rs`).

pub(crate) mod eyes;
pub(crate) mod glimpse;
mod news;
pub(crate) mod standing;
pub(crate) mod view;
