//! Ctrl-C and its kin. Children are stopped and what was earned is saved; then the signal ends this
//! process as it would have.

use std::{
    fs, io, mem,
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::family;

/// A stuck disk or a full pipe keeps a signal waiting no longer than this.
const GRACE: Duration = Duration::from_secs(10);

type Duty = Box<dyn FnOnce() + Send>;

static DUTIES: Mutex<Vec<Duty>> = Mutex::new(Vec::new());
/// Saves share it. A signal takes it for good.
static SAVING: RwLock<()> = RwLock::new(());
/// Whether Ctrl-C is meant for a child.
static KEYBOARD_IS_LENT: AtomicBool = AtomicBool::new(false);
static WINDOW_IS_OPEN: AtomicBool = AtomicBool::new(false);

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

pub(super) fn watch() -> io::Result<()> {
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::SeqCst) {
        return Ok(());
    }
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    let is_ours = |&signal: &i32| signal != SIGINT || !KEYBOARD_IS_LENT.load(Ordering::SeqCst);
    let watch = move || signals.forever().filter(is_ours).for_each(end);
    thread::Builder::new().name("signals".into()).spawn(watch).map(drop)
}

fn end(signal: i32) {
    // Held to the end, so that no game is finished, and saved, with its bots killed.
    let (_no_children, was_playing) = family::stop_all();
    if WINDOW_IS_OPEN.load(Ordering::SeqCst) && !was_playing && signal != SIGQUIT {
        thread::sleep(GRACE);
    }
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        emulate_default_handler(signal)
    });
    let _no_saves = SAVING.write();
    let duties = mem::take(&mut *DUTIES.lock().unwrap_or_else(PoisonError::into_inner));
    duties.into_iter().for_each(|duty| duty());
    let _ = emulate_default_handler(signal);
}

/// As `nohup` leaves a hang-up.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
