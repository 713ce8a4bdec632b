//! Other people's programs, as child processes that exchange lines of text.
//!
//! Sending and reading never wait for a child. What does wait, for a line or for an exit, has a
//! deadline. Only a fixed amount of a child's output is kept, and whatever it starts is stopped
//! with it.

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
