//! A pack that is a folder. No link inside it is followed.

use std::{
    fs::{self, File},
    path::{Component, Path, PathBuf},
    time::UNIX_EPOCH,
};

use walkdir::WalkDir;

use super::{
    MANIFEST, Section,
    listing::{self, Listing, MOST_DEPTH, MOST_ENTRIES},
};

/// The manifest's name as `folder` spells it, if it has one.
pub(super) fn manifest_in(folder: &Path) -> Option<String> {
    let names = entries(folder).map(|entry| entry.file_name());
    names.filter_map(|name| name.into_string().ok()).find(|it| it.eq_ignore_ascii_case(MANIFEST))
}

/// The pack's top: `folder`, or the one folder in it, as unpacking a zip often makes.
pub(super) fn root_at(folder: &Path) -> Option<PathBuf> {
    if manifest_in(folder).is_some() {
        return Some(folder.into());
    }
    let mut seen =
        entries(folder).filter(|it| !listing::is_clutter(&it.file_name().to_string_lossy()));
    let only = seen.next().filter(|_| seen.next().is_none())?;
    (only.file_type().ok()?.is_dir() && manifest_in(&only.path()).is_some()).then(|| only.path())
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    folder.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES)
}

/// The name in the pack of a path under `root`.
pub(super) fn name_in(root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The files at the top, and those of the `wanted` sections.
pub(super) fn list(root: &Path, wanted: fn(Section) -> bool) -> Result<Listing, String> {
    let mut found = Listing::default();
    let mut walk = WalkDir::new(root).min_depth(1).into_iter();
    for _ in 0..=MOST_ENTRIES {
        let Some(entry) = walk.next() else {
            found.left_out.sort();
            return Ok(found);
        };
        let entry = entry.map_err(|error| error.to_string())?;
        let (name, kind) = (name_in(root, entry.path()), entry.file_type());
        let section = Section::named(name.split('/').next().unwrap_or_default());
        let is_passed_over = listing::is_clutter(&entry.file_name().to_string_lossy())
            || section.is_some_and(|section| !wanted(section));
        if is_passed_over || section.is_none() && (kind.is_dir() || !listing::belongs(&name)) {
            if kind.is_dir() {
                walk.skip_current_dir();
            }
            found.left_out.extend((!is_passed_over).then_some(name));
        } else if kind.is_symlink() {
            return Err(listing::link_refused(&name));
        } else if !kind.is_dir() {
            let metadata = entry.metadata().map_err(|error| error.to_string())?;
            let saved = metadata.modified().ok().and_then(|it| it.duration_since(UNIX_EPOCH).ok());
            found.admit(&name, metadata.len(), saved.unwrap_or_default().as_nanos())?;
        } else if entry.depth() > MOST_DEPTH {
            return Err(listing::too_deep(&name));
        }
    }
    Err(listing::too_many_entries())
}

pub(super) fn read(root: &Path, name: &str) -> Result<Vec<u8>, String> {
    let unreadable = |error: std::io::Error| format!("cannot read the file: {error}");
    let mut path = root.to_owned();
    for part in Path::new(name).components() {
        path.push(part);
        if !matches!(part, Component::Normal(_)) {
            return Err("this leads out of the pack".into());
        } else if path.is_symlink() {
            return Err(listing::link_refused(&name_in(root, &path)));
        }
    }
    // Opening a named pipe would wait for ever, so look before opening.
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("this is not a regular file".into());
    }
    listing::check_size(name, metadata.len())?;
    listing::read_sized(File::open(path).map_err(unreadable)?, metadata.len())
}
