//! What the game keeps on disk.

mod atomic;
#[cfg(feature = "gui")]
pub(crate) mod document;
pub(crate) mod imported;
mod lock;
mod output;
pub(crate) mod pack;
mod replay;
#[cfg(feature = "gui")]
pub(crate) mod shelf;
pub(crate) mod versioned;

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use self::replay::{Replay, ReplayError};
pub(crate) use self::{
    atomic::{in_folder, write_atomically},
    lock::Lock,
    output::{CONTEST_MAGIC, OutputKind},
};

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

/// The first of `PATH.label-1`, `PATH.label-2`, ... that is free, for setting a file aside.
pub(crate) fn unused_name(path: &Path, label: &str) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{label}-{number}")));
    names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default()
}
