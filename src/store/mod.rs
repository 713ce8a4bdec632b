//! What the game keeps on disk.

#[cfg(feature = "gui")]
pub(crate) mod document;
mod replay;
#[cfg(feature = "gui")]
pub(crate) mod shelf;
pub(crate) mod versioned;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use self::replay::{Replay, ReplayError};

/// The folder for saves, scores, replays and the user's levels; `None` if the system has none.
pub(crate) fn data_folder() -> Option<PathBuf> {
    home().or_else(|| Some(platform()?.data_dir().into()))
}

/// The folder for settings.
#[cfg(feature = "gui")]
pub(crate) fn config_folder() -> Option<PathBuf> {
    home().or_else(|| Some(platform()?.config_dir().into()))
}

fn home() -> Option<PathBuf> {
    std::env::var_os("BLASTGRID_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

fn platform() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "Blastgrid")
}

/// Writes beside `path` and renames, so that a kill leaves the old file or the new, never a part.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the target that must change.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The first of `PATH.label-1`, `PATH.label-2`, ... that is free, for setting a file aside.
pub(crate) fn unused_name(path: &Path, label: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{label}-{number}")));
    names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default()
}
