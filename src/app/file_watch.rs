//! Noticing that another program has saved a file.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

/// How often to ask. Polling by path sees every way of saving, a rename over the file included.
pub(super) const POLL: Duration = Duration::from_millis(200);

/// A file, with its date and size if it is there.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

#[derive(Default)]
pub(super) struct FileWatch {
    seen: Option<Stamp>,
    reported: Option<Stamp>,
}

impl FileWatch {
    /// True once for each version of the file, the first included. The file must stand still for
    /// one poll, as an editor may write it in several goes.
    pub fn has_changed(&mut self, path: &Path) -> bool {
        let version = path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())));
        let stamp = (path.to_owned(), version);
        self.seen.replace(stamp.clone()).as_ref() == Some(&stamp)
            && self.reported.replace(stamp.clone()) != Some(stamp)
    }
}
