//! Other people's programs, as child processes that exchange lines of text.
//!
//! Nothing here blocks on a child or keeps more than a fixed amount of its output, and whatever a
//! child starts is stopped with it.

#[cfg(unix)]
mod family;
mod launcher;
mod log;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod program;
mod shebang;
#[cfg_attr(not(unix), path = "no_signals.rs")]
pub(crate) mod signals;

pub(crate) use self::{
    launcher::{LaunchError, Launcher},
    program::Program,
};
