//! Saving imported arenas, without ever replacing a file.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use super::atomic::write_new;
use crate::level::{
    catalog::Kind,
    import::{Converted, convert},
    text::shown,
};

/// Imports files, one after another.
pub(crate) struct Importer {
    folder: PathBuf,
    /// Whether each game has a subfolder.
    by_game: bool,
    /// The last number that each name has had, so that many files of one name try each only once.
    numbers: HashMap<PathBuf, u32>,
}

/// What became of a file.
pub(crate) struct Imported {
    pub arena: PathBuf,
    /// False if an earlier import had left the very same arena there.
    pub is_new: bool,
    pub dropped: Vec<String>,
}

impl Importer {
    /// Saves among the arenas in the user's `data`, in a subfolder for each game.
    pub fn for_user(data: &Path) -> Self {
        Self { by_game: true, ..Self::into_folder(&data.join(Kind::Arena.folder())) }
    }

    pub fn into_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), by_game: false, numbers: HashMap::new() }
    }

    /// Saves it as `NAME.ron`, or else as `NAME-2.ron` and so on. The error is the cause, in words.
    pub fn import(&mut self, source: &Path) -> Result<Imported, String> {
        let Converted { origin, stem, text, dropped } = convert(source)?;
        let folder =
            if self.by_game { self.folder.join(origin.folder) } else { self.folder.clone() };
        let number = self.numbers.entry(folder.join(&stem)).or_default();
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("-{number}") };
            let arena = folder.join(format!("{stem}{suffix}.ron"));
            if holds(&arena, &text) {
                return Ok(Imported { arena, is_new: false, dropped });
            } else if arena.symlink_metadata().is_ok() {
                continue;
            }
            match write_new(&arena, text.as_bytes()) {
                Ok(()) => return Ok(Imported { arena, is_new: true, dropped }),
                // Another program has just taken the name.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists && arena.exists() => {}
                Err(error) => return Err(format!("cannot save {}: {error}", shown(&arena))),
            }
        }
    }
}

fn holds(path: &Path, text: &str) -> bool {
    let is_as_long = |file: fs::Metadata| file.is_file() && file.len() == text.len() as u64;
    fs::metadata(path).is_ok_and(is_as_long) && fs::read(path).is_ok_and(|it| it == text.as_bytes())
}
