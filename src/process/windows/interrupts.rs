//! Ctrl-C and Ctrl-Break at the console.

use std::{io, process};

/// The status of a process that Ctrl-C has ended: `STATUS_CONTROL_C_EXIT`.
const INTERRUPTED: i32 = 0xC000_013A_u32.cast_signed();

#[derive(Clone, Copy)]
pub struct Interrupt;

impl Interrupt {
    pub fn is_ctrl_c(self) -> bool {
        true
    }

    /// Whether it is not to wait for the window to close.
    pub fn is_urgent(self) -> bool {
        false
    }

    /// Ends this process as Windows would have.
    pub fn obey(self) {
        process::exit(INTERRUPTED);
    }
}

/// From now on, each interrupt goes to `answer`, on another thread.
pub fn listen(answer: fn(Interrupt)) -> io::Result<()> {
    ctrlc::set_handler(move || answer(Interrupt)).map_err(io::Error::other)
}
