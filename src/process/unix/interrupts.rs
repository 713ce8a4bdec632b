//! The signals that end this process.

use std::{fs, io, thread};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

#[derive(Clone, Copy)]
pub struct Interrupt(i32);

impl Interrupt {
    pub fn is_ctrl_c(self) -> bool {
        self.0 == SIGINT
    }

    /// Whether it is not to wait for the window to close.
    pub fn is_urgent(self) -> bool {
        self.0 == SIGQUIT
    }

    /// Ends this process as the signal would have.
    pub fn obey(self) {
        let _ = emulate_default_handler(self.0);
    }
}

/// From now on, each interrupt goes to `answer`, on another thread.
pub fn listen(answer: fn(Interrupt)) -> io::Result<()> {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    let listen = move || signals.forever().map(Interrupt).for_each(answer);
    thread::Builder::new().name("signals".into()).spawn(listen).map(drop)
}

/// As `nohup` leaves a hang-up.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
