//! A versioned RON file that is never lost: settings, saves and scores.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::versioned::{read, write};
use crate::level::text::{self, shown};

/// Where a value is kept, and what was last written there.
pub(crate) struct Document<T> {
    /// `None` if writing would destroy a file that could not be set aside, or there is no folder.
    path: Option<PathBuf>,
    saved: T,
}

impl<T: Serialize + DeserializeOwned + Default + Clone + PartialEq> Document<T> {
    /// Opens `name` in `folder`. A file that cannot be read is set aside; the notice says so.
    pub fn open(folder: Option<&Path>, name: &str) -> (Self, Option<String>) {
        let fresh = |path| Self { path, saved: T::default() };
        let Some(path) = folder.map(|folder| folder.join(name)) else {
            return (
                fresh(None),
                Some(format!("There is no folder for {name}, so it will not be saved.")),
            );
        };
        if fs::symlink_metadata(&path).is_err() {
            return (fresh(Some(path)), None);
        }
        let cause = match read(&path) {
            Ok(saved) => return (Self { path: Some(path), saved }, None),
            Err(cause) => text::printable(&cause),
        };
        let aside = super::unused_name(&path, "unreadable");
        match fs::rename(&path, &aside) {
            Ok(()) => (
                fresh(Some(path)),
                Some(format!(
                    "{name} could not be read ({cause}). It is kept as {}.",
                    shown(&aside)
                )),
            ),
            Err(_) => (
                fresh(None),
                Some(format!(
                    "{name} could not be read ({cause}). It is left alone, and changes will not be saved."
                )),
            ),
        }
    }

    pub fn value(&self) -> &T {
        &self.saved
    }

    /// Writes `value` if it differs from what is there. The error is a notice for the player.
    pub fn save(&mut self, value: &T) -> Result<(), String> {
        let Some(path) = self.path.as_ref().filter(|_| *value != self.saved) else { return Ok(()) };
        write(path, value)
            .map_err(|error| format!("{} could not be saved: {}", shown(path), error.kind()))?;
        self.saved = value.clone();
        Ok(())
    }
}
