//! Writing a file so that a kill or a full disk leaves the old one or the new, and nothing else.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use tempfile::NamedTempFile;

/// A new file has such a name until it takes its place. Its writer keeps it locked meanwhile.
const UNFINISHED_PREFIX: &str = ".blastgrid-";
const UNFINISHED_SUFFIX: &str = ".unfinished";
/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes the file, and makes its folder. Through a link, it is the target that changes.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = &destination(path)?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let fill = |mut file: &File| {
        file.write_all(bytes)?;
        old.iter().try_for_each(|old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    };
    let folder = folder_of(path);
    in_folder(folder, || Ok(write_aside(folder, fill)?.persist(path).map(drop)?))
}

/// The same for a new file. If there is one already, that stays, and the error is `AlreadyExists`.
pub(super) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let fill = |mut file: &File| file.write_all(bytes).and_then(|()| file.sync_all());
    let folder = folder_of(path);
    in_folder(folder, || Ok(write_aside(folder, fill)?.persist_noclobber(path).map(drop)?))
}

/// Fills a file in `folder` that has yet to take its place.
fn write_aside(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    sweep(folder);
    write_unseen(folder, &fill)?.map_or_else(|| write_named(folder, &fill), Ok)
}

/// Makes `folder` for `work`. If that fails, the folders that were made for it go again.
pub(crate) fn in_folder<T, E: From<io::Error>>(
    folder: &Path,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    let missing: Vec<&Path> =
        folder.ancestors().take_while(|folder| folder.symlink_metadata().is_err()).collect();
    let result = fs::create_dir_all(folder).map_err(E::from).and_then(|()| work());
    if result.is_err() {
        missing.into_iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
    result
}

/// Where the links that start at `path` lead, whether or not a file is there yet.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unfinished_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(UNFINISHED_PREFIX).suffix(UNFINISHED_SUFFIX);
    builder
}

/// Fills a file that gets a name only once it is whole, so a kill meanwhile leaves nothing.
/// `None` if the file system has no such files.
#[cfg(target_os = "linux")]
fn write_unseen(
    folder: &Path,
    fill: impl Fn(&File) -> io::Result<()>,
) -> io::Result<Option<NamedTempFile>> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(file) = open(folder, flags, Mode::from(0o666)).map(File::from) else { return Ok(None) };
    fill(&file)?;
    let _ = file.try_lock();
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &source, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    let named = unfinished_name().make_in(folder, link).ok();
    Ok(named.map(|named| NamedTempFile::from_parts(file, named.into_temp_path())))
}

#[cfg(not(target_os = "linux"))]
fn write_unseen(
    _: &Path,
    _: impl Fn(&File) -> io::Result<()>,
) -> io::Result<Option<NamedTempFile>> {
    Ok(None)
}

fn write_named(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let create = |name: &Path| {
        let file = File::create_new(name)?;
        // Another program's sweep may have come before the lock. This error asks for a new name.
        let swept = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !name.exists();
        if swept { Err(ErrorKind::AlreadyExists.into()) } else { Ok(file) }
    };
    let file = unfinished_name().make_in(folder, create)?;
    fill(file.as_file()).map(|()| file)
}

/// Removes what killed writers left: the unfinished files that no one has locked.
fn sweep(folder: &Path) {
    // Once a run, or saving many files in one folder would take quadratic time.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(UNFINISHED_PREFIX)
            && name.ends_with(UNFINISHED_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
        let names: BTreeSet<_> = entries.map(|name| name.into_string().unwrap()).collect();
        names.into_iter().collect()
    }

    #[test]
    fn a_dangling_link_is_kept_and_a_circle_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (link, target) in [("first", "second"), ("second", "new/file"), ("circle", "circle")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        write_atomically(&path("first"), b"saved").unwrap();
        assert_eq!(fs::read(path("new/file")).unwrap(), b"saved");
        assert!(write_atomically(&path("circle"), b"saved").is_err());
        assert!(["first", "second", "circle"].iter().all(|link| path(link).is_symlink()));
    }

    #[test]
    fn a_failed_write_takes_its_folders_away() {
        let folder = tempfile::tempdir().unwrap();
        let too_long = folder.path().join("a/b").join("n".repeat(300));
        assert!(write_atomically(&too_long, b"saved").is_err());
        assert_eq!(names(folder.path()), [""; 0]);
    }

    #[test]
    fn a_killed_writers_file_is_swept_and_a_living_writers_is_not() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(".blastgrid-killed.unfinished"), "half").unwrap();
        fs::write(folder.path().join(".blastgrid-notes"), "mine").unwrap();
        let living = write_named(folder.path(), |mut file| file.write_all(b"slow")).unwrap();
        write_atomically(&folder.path().join("quick"), b"").unwrap();
        living.persist(folder.path().join("slow")).unwrap();
        assert_eq!(names(folder.path()), [".blastgrid-notes", "quick", "slow"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_has_no_name_while_it_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let look = |_: &File| {
            assert_eq!(names(folder.path()), [""; 0]);
            Ok(())
        };
        assert!(write_unseen(folder.path(), look).unwrap().is_some());
    }
}
