//! Writing packs: as a zip, among the user's own, and as a folder to start from.

use std::{
    fs,
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{OutputKind, in_folder, unused_name};
use crate::level::{
    Report,
    pack::{self, Entry, MANIFEST, Pack},
};

/// Where a pack goes, among the installed ones, when another takes its name.
const REPLACED: &str = ".replaced";

/// A zip that [`zip`] made, which has the manifest first.
pub(crate) const ZIP: OutputKind = OutputKind {
    noun: "a zip made by `blastgrid pack`",
    recognises: |head| {
        let entry = zip::read::read_zipfile_from_stream(&mut &*head).map(|file| {
            file.is_some_and(|file| file.name_raw().ends_with(format!("/{MANIFEST}").as_bytes()))
        });
        entry.unwrap_or(false)
    },
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error("{0}")]
    Read(#[from] Report),
    #[error("{0}")]
    Write(#[from] io::Error),
}

pub(crate) struct Installed {
    pub folder: PathBuf,
    /// Where the different pack that was there before is now.
    pub replaced: Option<PathBuf>,
}

/// The pack's files under one top folder. The same files always give the same bytes.
pub(crate) fn zip(pack: &Pack) -> Result<Vec<u8>, PackError> {
    let mut entries: Vec<&Entry> = pack.files()?.iter().collect();
    entries.sort_by_key(|entry| !entry.name.eq_ignore_ascii_case(MANIFEST));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in entries {
        let name = format!("{}/{}", pack.id(), tidy_name(entry));
        zip.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from)?;
        zip.write_all(&pack.read(&entry.name)?)?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.into_inner())
}

/// Copies a pack that has passed its review into the user's packs, whole or not at all.
pub(crate) fn install(pack: &Pack, data: &Path) -> Result<Installed, PackError> {
    let packs = data.join(pack::FOLDER);
    let folder = packs.join(pack.id().as_str());
    if Pack::open(&folder).is_ok_and(|old| have_the_same_files(pack, &old)) {
        return Ok(Installed { folder, replaced: None });
    }
    in_folder(&packs, || {
        let unfinished = tempfile::Builder::new().prefix(".unfinished-").tempdir_in(&packs)?;
        // The temporary folder itself is its owner's alone, so the pack is made inside it.
        let copy = unfinished.path().join("pack");
        for entry in pack.files()?.iter() {
            write_new(&copy.join(tidy_name(entry)), &pack.read(&entry.name)?)?;
        }
        // The user may have changed the old one, so it is kept.
        let aside = unused_name(&packs.join(REPLACED).join(pack.id().as_str()), "old");
        let replaced = folder.symlink_metadata().is_ok().then_some(aside);
        if let Some(aside) = &replaced {
            fs::create_dir_all(packs.join(REPLACED))?;
            fs::rename(&folder, aside)?;
        }
        fs::rename(copy, &folder).inspect_err(|_| {
            replaced.iter().for_each(|aside| _ = fs::rename(aside, &folder));
        })?;
        Ok(Installed { folder, replaced })
    })
}

/// Writes the shipped files as a pack, into a folder that is new or empty. Returns their number.
pub(crate) fn export(folder: &Path) -> io::Result<usize> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(io::Error::other("the folder is not empty; name a new one"));
    }
    let files = pack::shipped::as_a_pack();
    files.iter().try_for_each(|(name, bytes)| write_new(&folder.join(name), bytes))?;
    Ok(files.len())
}

/// With the manifest, or the section's folder, spelt as we spell it.
fn tidy_name(entry: &Entry) -> String {
    match entry.section.zip(entry.name.split_once('/')) {
        Some((section, (_, rest))) => format!("{}/{rest}", section.folder()),
        None if entry.name.eq_ignore_ascii_case(MANIFEST) => MANIFEST.into(),
        None => entry.name.clone(),
    }
}

fn have_the_same_files(one: &Pack, other: &Pack) -> bool {
    let (Ok(ours), Ok(theirs)) = (one.files(), other.files()) else { return false };
    ours.iter().map(tidy_name).eq(theirs.iter().map(tidy_name))
        && ours.iter().zip(theirs.iter()).all(|(a, b)| one.read(&a.name) == other.read(&b.name))
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().into_iter().try_for_each(fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(bytes)
}
