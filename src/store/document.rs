//! A versioned RON file that is never lost: settings, saves and scores. Several games may have
//! it open, so each writes only its own changes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Lock,
    versioned::{self, UpdateError},
};
use crate::level::text::{printable, shown};

/// A value that two programs may change at once.
pub(crate) trait Merge: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    /// `theirs`, with the changes that led from `base` to `ours`.
    fn merge(base: &Self, ours: &Self, theirs: Self) -> Self;
}

/// Where a value is kept, and what this program last read or saved.
pub(crate) struct Document<T> {
    /// `None` if the system has no folder for it.
    path: Option<PathBuf>,
    base: T,
    /// What the player should be told.
    pub notices: Vec<String>,
}

impl<T: Merge> Document<T> {
    /// Opens `name` in `folder`. A file that cannot be read is set aside, with a notice.
    pub fn open(folder: Option<&Path>, name: &str) -> Self {
        let path = folder.map(|folder| folder.join(name));
        let mut document = Self { path: path.clone(), base: T::default(), notices: Vec::new() };
        match path {
            Some(path) if !document.read_again() => document.set_aside(&path),
            Some(_) => {}
            None => document
                .notices
                .push(format!("There is no folder for {name}, so it will not be saved.")),
        }
        document
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn value(&self) -> &T {
        &self.base
    }

    /// Takes in what other programs have saved. False if the file cannot be read.
    pub fn read_again(&mut self) -> bool {
        let read = self.path.as_deref().and_then(|path| versioned::read(path).ok());
        read.map(|value| self.base = value).is_some()
    }

    /// Makes in the file the changes that led to `ours`. The error is a notice for the player.
    pub fn save(&mut self, ours: &T) -> Result<(), String> {
        let Some(path) = self.path.clone().filter(|_| *ours != self.base) else { return Ok(()) };
        let update = |base: &T| {
            versioned::update(&path, |theirs| match theirs {
                Some(theirs) => T::merge(base, ours, theirs),
                None => ours.clone(),
            })
        };
        let mut updated = update(&self.base);
        if matches!(updated, Err(UpdateError::Unreadable(_))) {
            self.set_aside(&path);
            updated = update(&self.base);
        }
        updated.map_err(|error| {
            format!("{} could not be saved: {}", shown(&path), printable(&error.to_string()))
        })?;
        self.base = ours.clone();
        Ok(())
    }

    /// Renames the file, if it is there and still cannot be read.
    fn set_aside(&mut self, path: &Path) {
        if !path.exists() {
            return;
        }
        // Another game may have done this and saved a good file since.
        let turn = Lock::take(path);
        let Some(cause) = versioned::read::<T>(path).err().filter(|_| path.exists()) else {
            return;
        };
        let aside = super::unused_name(path, "unreadable");
        let outcome = match turn.and_then(|_turn| fs::rename(path, &aside)) {
            Ok(()) => format!("It is kept as {}.", shown(&aside)),
            Err(_) => "It is left alone, and changes will not be saved.".into(),
        };
        let name = shown(Path::new(path.file_name().unwrap_or_default()));
        self.notices.push(format!("{name} could not be read ({}). {outcome}", printable(&cause)));
    }
}
