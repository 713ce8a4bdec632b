//! Taking turns at a file that several programs read, change and write.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use super::atomic::{destination, folder_of};

/// A turn takes milliseconds. A program that keeps the lock for this long has been suspended.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(1);

/// Let go when it is dropped, or when the program ends in any way.
pub(crate) struct Lock(File);

impl Lock {
    /// Waits for the turn at `path`, for five seconds at most; then the error is `ResourceBusy`.
    ///
    /// A save replaces the file, so it is the folder that is locked: hold one lock at a time.
    pub fn take(path: &Path) -> io::Result<Self> {
        Self::take_within(path, PATIENCE)
    }

    fn take_within(path: &Path, patience: Duration) -> io::Result<Self> {
        let path = destination(path)?;
        let folder = folder_of(&path);
        fs::create_dir_all(folder)?;
        let file = match cfg!(unix) {
            true => File::open(folder)?,
            false => File::create(folder.join(".blastgrid-lock"))?,
        };
        let deadline = Instant::now() + patience;
        // Any other error is a file system with no locks, where saving is still worth doing.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if Instant::now() >= deadline {
                let cause = "another program keeps its folder locked";
                return Err(io::Error::new(ErrorKind::ResourceBusy, cause));
            }
            thread::sleep(RETRY);
        }
        Ok(Self(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone would leave it locked while a child that is starting shares the handle.
        let _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_kept_gives_an_error_until_it_is_let_go() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves.ron");
        let kept = Lock::take(&path).unwrap();
        let error = Lock::take_within(&path, RETRY).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::ResourceBusy);
        drop(kept);
        assert!(Lock::take_within(&path, Duration::ZERO).is_ok());
    }
}
