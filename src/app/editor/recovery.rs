//! Copies of unsaved work, which outlast the window however it ends.
//!
//! An editor with unsaved work takes a number in `recovery/`: it keeps `N.json` up to date and
//! `N.lock` locked. A copy whose lock is free was left behind. Lock files stay, to be used again.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use super::Draft;
use crate::{
    level::text::{self, printable, shown},
    store,
};

const FOLDER: &str = "recovery";
const VERSION: u32 = 1;
/// Two level files' texts, were every character of them escaped.
const MAX_BYTES: u64 = 16 * text::MAX_BYTES;

/// A file format: a field may be added with a default, but not renamed or removed.
#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    path: Option<StoredPath>,
    /// The level's text before the changes, to tell whether its file has changed since.
    saved: String,
    changed: String,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Bytes(OsString),
}

/// A number in the folder, which no other editor can take while this lasts.
struct Slot {
    copy: PathBuf,
    lock: File,
}

impl Slot {
    /// `None` if another editor has it.
    fn take(copy: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::create(copy.with_extension("lock"))?;
        // Any other error is a file system with no locks, where a copy is still worth having.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { copy, lock }))
    }

    fn first_free(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let mut number = 0;
        loop {
            number += 1;
            let slot = Self::take(folder.join(format!("{number}.json")))?;
            if let Some(slot) = slot.filter(|slot| !slot.copy.exists()) {
                return Ok(slot);
            }
        }
    }

    fn read(&self) -> Result<Draft, String> {
        let text = text::read(&self.copy, MAX_BYTES)?;
        let contents: Contents = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        if contents.version > VERSION {
            return Err("it is from a newer Blastgrid".into());
        }
        let path = contents.path.map(|path| match path {
            StoredPath::Text(text) => text.into(),
            StoredPath::Bytes(bytes) => bytes.into(),
        });
        Draft::from_texts(path, &contents.saved, &contents.changed)
            .map_err(|report| report.brief().next().unwrap_or_default())
    }

    fn write(&self, draft: &Draft) -> io::Result<()> {
        let (saved, changed) = draft.texts();
        // The next start may be from another folder.
        let path = draft.path().map(path::absolute).transpose()?.map(|path| {
            path.into_os_string().into_string().map_or_else(StoredPath::Bytes, StoredPath::Text)
        });
        let contents = Contents { version: VERSION, path, saved, changed };
        store::write_atomically(&self.copy, &serde_json::to_vec_pretty(&contents)?)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a child that is starting shares the handle.
        let _ = self.lock.unlock();
    }
}

/// One draft's copy.
pub(super) struct Recovery {
    /// `None` if no copy is to be kept.
    folder: Option<PathBuf>,
    slot: Option<Slot>,
    /// The draft's revision when its copy was last brought up to date.
    revision: Option<u64>,
}

impl Recovery {
    pub fn under(data: Option<&Path>) -> Self {
        Self { folder: data.map(|data| data.join(FOLDER)), slot: None, revision: None }
    }

    /// Copies a draft that has unsaved changes, and removes the copy of one that has none.
    pub fn keep(&mut self, draft: &Draft) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        if !draft.is_unsaved() {
            self.remove();
        } else if self.revision != Some(draft.revision()) {
            let slot = self.slot.take().map_or_else(|| Slot::first_free(folder), Ok)?;
            self.slot.insert(slot).write(draft)?;
            self.revision = Some(draft.revision());
        }
        Ok(())
    }

    /// Removes the copy, and makes no other.
    pub fn give_up(&mut self) {
        self.remove();
        self.folder = None;
    }

    fn remove(&mut self) {
        if let Some(slot) = self.slot.take() {
            let _ = fs::remove_file(&slot.copy);
        }
    }
}

/// Unsaved work that an editor left behind. Dropped, it stays on disk for another time.
pub(super) struct LeftBehind {
    pub draft: Draft,
    pub recovery: Recovery,
    pub written: SystemTime,
}

/// The copies that no open editor has, oldest first, and a notice for each that cannot be read.
pub(super) fn left_behind(data: &Path) -> (Vec<LeftBehind>, Vec<String>) {
    let (mut found, mut notices) = (Vec::new(), Vec::new());
    let files = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
    let copies =
        files.map(|file| file.path()).filter(|path| path.extension() == Some("json".as_ref()));
    for slot in copies.filter_map(|copy| Slot::take(copy).ok().flatten()) {
        let Ok(written) = slot.copy.metadata().and_then(|data| data.modified()) else { continue };
        match slot.read() {
            Ok(mut draft) => {
                let mut recovery = Recovery::under(Some(data));
                recovery.slot = Some(slot);
                // The end may have come between a save and the removal of its copy.
                draft.follow();
                if draft.is_unsaved() {
                    found.push(LeftBehind { draft, recovery, written });
                } else {
                    recovery.give_up();
                }
            }
            Err(cause) => {
                let aside = store::unused_name(&slot.copy, "unreadable");
                let kept = if fs::rename(&slot.copy, &aside).is_ok() { &aside } else { &slot.copy };
                notices.push(format!(
                    "A copy of unsaved work could not be read ({}). It is kept as {}.",
                    printable(&cause),
                    shown(kept)
                ));
            }
        }
    }
    found.sort_by_key(|work| work.written);
    (found, notices)
}
