//! The folder of replays, in which the last games are kept.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use super::Replay;

const KEPT: usize = 20;

/// Only files whose names begin with this are ever deleted.
const AUTOMATIC: &str = "auto-";

/// What a kept replay's name begins with instead.
const KEPT_FOR_GOOD: &str = "kept-";

/// Whether it is one of the last games, which later ones push off the shelf.
pub(crate) fn is_passing(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(AUTOMATIC))
}

/// Renames a replay so that it is never deleted, and returns where it is now.
pub(crate) fn keep(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(rest) = name.strip_prefix(AUTOMATIC) else { return Ok(path.into()) };
    let kept = path.with_file_name(format!("{KEPT_FOR_GOOD}{rest}"));
    fs::rename(path, &kept).map(|()| kept)
}

pub(crate) struct Shelf(PathBuf);

/// One game's file on the shelf.
pub(crate) struct Place {
    shelf: Shelf,
    path: PathBuf,
}

impl Shelf {
    pub fn under(data: &Path) -> Self {
        Self(data.join("replays"))
    }

    /// A place for a new game. Nothing is written yet.
    pub fn new_place(self) -> Place {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Place { path: self.0.join(format!("{AUTOMATIC}{time}.bgr")), shelf: self }
    }

    /// Every replay in the folder with the time it was written, newest first.
    pub fn list(&self) -> Vec<(SystemTime, PathBuf)> {
        self.list_from("")
    }

    fn list_from(&self, prefix: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut dated: Vec<_> = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("bgr")))
            .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
            .collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated
    }
}

impl Place {
    /// Keeps the game that has been saved here for good.
    pub fn keep(&mut self) -> io::Result<()> {
        self.path = keep(&self.path)?;
        Ok(())
    }

    /// Saves the game as far as it has come, and removes the oldest beyond the last 20.
    pub fn save(&self, replay: &Replay) -> io::Result<()> {
        replay.save(&self.path)?;
        // This one always stays: after the clock is put back, it would seem the oldest.
        let others = self.shelf.list_from(AUTOMATIC).into_iter().map(|(_, path)| path);
        others.filter(|path| *path != self.path).skip(KEPT - 1).try_for_each(|old| {
            match fs::remove_file(old) {
                // Another open game was quicker.
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
                removed => removed,
            }
        })
    }
}
