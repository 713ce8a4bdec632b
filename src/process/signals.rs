//! Ctrl-C and its kin. Children are stopped and what was earned is saved; then the signal ends this
//! process as it would have.

use std::{
    io, mem,
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use super::system::{
    family,
    interrupts::{self, Interrupt},
};

/// A stuck disk or a full pipe keeps a signal waiting no longer than this.
const GRACE: Duration = Duration::from_secs(10);

type Duty = Box<dyn FnOnce() + Send>;

static DUTIES: Mutex<Vec<Duty>> = Mutex::new(Vec::new());
/// Saves share it. A signal takes it for good.
static SAVING: RwLock<()> = RwLock::new(());
/// Whether Ctrl-C is meant for a child.
static KEYBOARD_IS_LENT: AtomicBool = AtomicBool::new(false);
static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// Has `duty` done, on another thread, before a signal ends this process.
pub(crate) fn on_signal(duty: impl FnOnce() + Send + 'static) -> io::Result<()> {
    DUTIES.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(duty));
    watch()
}

/// Does `save` with no signal cutting it short, once a child or a duty has set the watch. It must
/// not be nested, nor start or stop a child.
pub(crate) fn undisturbed<T>(save: impl FnOnce() -> T) -> T {
    let _saving = SAVING.read();
    save()
}

/// While a child has the keyboard, Ctrl-C is its alone.
pub(crate) fn lend_keyboard(lent: bool) {
    KEYBOARD_IS_LENT.store(lent, Ordering::SeqCst);
}

/// The window answers a signal by closing, and the command then saves and ends by itself. From now
/// on it is given the time for that, unless a child is still playing.
pub(crate) fn leave_to_window() {
    WINDOW_IS_OPEN.store(true, Ordering::SeqCst);
}

/// Whether a signal has come, for which the window is to close.
#[cfg(feature = "gui")]
pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}

pub(crate) fn watch() -> io::Result<()> {
    static IS_WATCHING: Mutex<bool> = Mutex::new(false);
    let mut is_watching = IS_WATCHING.lock().unwrap_or_else(PoisonError::into_inner);
    if !*is_watching {
        interrupts::listen(end)?;
        *is_watching = true;
    }
    Ok(())
}

fn end(signal: Interrupt) {
    if signal.is_ctrl_c() && KEYBOARD_IS_LENT.load(Ordering::SeqCst) {
        return;
    }
    HAS_COME.store(!signal.is_urgent(), Ordering::SeqCst);
    // Held to the end, so that no game is finished, and saved, with its bots killed.
    let (_no_children, was_playing) = family::stop_all();
    if WINDOW_IS_OPEN.load(Ordering::SeqCst) && !was_playing && !signal.is_urgent() {
        thread::sleep(GRACE);
    }
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        signal.obey()
    });
    let _no_saves = SAVING.write();
    let duties = mem::take(&mut *DUTIES.lock().unwrap_or_else(PoisonError::into_inner));
    duties.into_iter().for_each(|duty| duty());
    signal.obey();
}
