//! Importing another game's arena that is dropped on the window, or picked from the list of files.

use std::path::{Path, PathBuf};

use crate::{
    app::{notices::Notices, saved::Folders},
    level::{import::Origin, text::shown},
    store::imported::Importer,
};

/// The most things left out that a notice names. The arena's own file lists them all.
const MOST_NAMED: usize = 3;

/// The file of ours to open for `path`: itself, or the arena that it has just been imported as.
pub(super) fn as_ours(path: &Path, folders: &Folders, notices: &mut Notices) -> Option<PathBuf> {
    if Origin::of(path).is_none() {
        return Some(path.into());
    }
    let name = shown(path.file_name().unwrap_or_default().as_ref());
    let data = folders.data.as_deref().ok_or_else(|| "there is no folder to keep it in".to_owned());
    let imported = data
        .and_then(|data| Importer::for_user(data).import(path))
        .map_err(|cause| notices.warn(format!("{name} cannot be imported: {cause}")))
        .ok()?;
    let (named, others) = imported.dropped.split_at(imported.dropped.len().min(MOST_NAMED));
    if !named.is_empty() {
        let more =
            if others.is_empty() { String::new() } else { format!("; {} more", others.len()) };
        notices.warn(format!("Left out of {name}: {}{more}.", named.join("; ")));
    }
    Some(imported.arena)
}
