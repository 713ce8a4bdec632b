//! Where there are no Unix signals, Ctrl-C ends this process at once.

use std::io;

pub(crate) fn on_signal(_: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub(crate) fn undisturbed<T>(save: impl FnOnce() -> T) -> T {
    save()
}

pub(crate) fn lend_keyboard(_: bool) {}

pub(crate) fn leave_to_window() {}
