//! The folder of replays, in which the last games are kept.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use super::Replay;

const KEPT: usize = 20;

/// Only files whose names begin with this are ever deleted.
const AUTOMATIC: &str = "auto-";

pub(crate) struct Shelf(PathBuf);

impl Shelf {
    pub fn under(data: &Path) -> Self {
        Self(data.join("replays"))
    }

    /// Adds a game, and removes the oldest beyond the last 20.
    pub fn add(&self, replay: &Replay) -> io::Result<()> {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        replay.save(self.0.join(format!("{AUTOMATIC}{time}.bgr")))?;
        let is_automatic = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(AUTOMATIC))
        };
        self.list()
            .into_iter()
            .map(|(_, path)| path)
            .filter(is_automatic)
            .skip(KEPT)
            .try_for_each(fs::remove_file)
    }

    /// Every replay in the folder with the time it was written, newest first.
    pub fn list(&self) -> Vec<(SystemTime, PathBuf)> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let replays = paths.filter(|path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bgr"))
        });
        let mut dated: Vec<_> = replays
            .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
            .collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated
    }
}
