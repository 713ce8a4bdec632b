//! The report that a crash leaves, in a folder of its own under `crashes`.

use std::{
    backtrace::Backtrace,
    env, fs, io, panic,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use super::write_atomically;

pub(crate) const FOLDER: &str = "crashes";

/// It names the last report's folder, until the window has told the player of that.
const UNMENTIONED: &str = ".unmentioned";

/// A panic may be caught, or cause another, so this many are kept, the latest first.
const PANICS: usize = 4;

/// What is known so far of a crash.
struct Evidence {
    notes: Vec<String>,
    panics: Vec<String>,
    replay: Option<Vec<u8>>,
}

static EVIDENCE: Mutex<Evidence> =
    Mutex::new(Evidence { notes: Vec::new(), panics: Vec::new(), replay: None });

fn evidence() -> MutexGuard<'static, Evidence> {
    EVIDENCE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, each panic is noted before it is printed.
pub(crate) fn watch() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let account = format!("{panic}\n{}", Backtrace::force_capture());
        let mut evidence = evidence();
        evidence.panics.truncate(PANICS - 1);
        evidence.panics.insert(0, account);
        drop(evidence);
        print(panic);
    }));
}

/// Adds a line to any report.
#[cfg(feature = "gui")]
pub(crate) fn note(line: String) {
    evidence().notes.push(line);
}

/// Adds the file of the game that was being played.
#[cfg(feature = "gui")]
pub(crate) fn attach_replay(bytes: Vec<u8>) {
    evidence().replay = Some(bytes);
}

/// Writes the report under `data`, and returns its folder.
pub(crate) fn write_report(data: &Path) -> io::Result<PathBuf> {
    let Evidence { notes, panics, replay } = &*evidence();
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let name = format!("{seconds}-{}", std::process::id());
    let folder = data.join(FOLDER).join(&name);
    let command = format!("Command: {:?}", Vec::from_iter(env::args_os()));
    let head = [format!("Blastgrid {} crashed.", super::version()), command];
    let text = [&head[..], notes, &[String::new()], panics].concat().join("\n");
    write_atomically(&folder.join("report.txt"), text.as_bytes())?;
    if let Some(replay) = replay {
        write_atomically(&folder.join("replay.bgr"), replay)?;
    }
    fs::write(folder.with_file_name(UNMENTIONED), name)?;
    Ok(folder)
}

/// The folder of the last report, once. A game that was started by a click had nowhere to print it.
#[cfg(feature = "gui")]
pub(crate) fn take_unmentioned(data: &Path) -> Option<PathBuf> {
    let marker = data.join(FOLDER).join(UNMENTIONED);
    let name = fs::read_to_string(&marker).ok()?;
    fs::remove_file(&marker).ok()?;
    Some(marker.with_file_name(name)).filter(|folder| folder.is_dir())
}
