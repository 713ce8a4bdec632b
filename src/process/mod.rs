//! Other people's programs, as child processes that exchange lines of text.
//!
//! Sending and reading never wait for a child. What does wait, for a line or for an exit, has a
//! deadline. Only a fixed amount of a child's output is kept, and whatever it starts is stopped
//! with it.
//!
//! `unix` and `windows` each give the same three things: a `family` of processes, `pipes` that do
//! not block, and the `interrupts` that end this process.

mod launcher;
mod log;
mod program;
mod shebang;
pub(crate) mod signals;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
pub(crate) use self::{
    launcher::{LaunchError, Launcher},
    program::Program,
};
