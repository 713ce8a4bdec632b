//! A file that the user names for the game to write. It never replaces a file of another kind.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{self, Path},
};

use super::{
    Replay, ReplayError,
    atomic::{destination, folder_of, write_atomically},
};

/// How the replay of a turn-based game begins.
pub(crate) const CONTEST_MAGIC: &[u8] = b"BLASTGRID CONTEST\n";
/// How much of a file is looked at. A table of thousands of bots fits.
const HEAD_BYTES: u64 = 1 << 20;

/// A kind of file that the game writes.
pub(crate) struct OutputKind {
    /// As in "it is not a replay".
    pub noun: &'static str,
    /// Whether a file that begins with these bytes is of the kind.
    pub recognises: fn(&[u8]) -> bool,
}

impl OutputKind {
    /// Whatever `blastgrid replay` opens, of any version, whole or not.
    pub const REPLAY: Self = Self {
        noun: "a replay",
        recognises: |head| {
            let start = &head[..head.len().min(64)];
            start.starts_with(CONTEST_MAGIC)
                || !matches!(Replay::from_bytes(start), Err(ReplayError::NotAReplay))
        },
    };

    /// For refusing before any work: whether `path` may be replaced, and can be written. Nothing
    /// on disk changes. The error is the cause, in words.
    pub fn check(&self, path: &Path) -> io::Result<()> {
        self.check_replaceable(path)?;
        let path = destination(path)?;
        let is_there = |folder: &&Path| folder.symlink_metadata().is_ok();
        let folder = folder_of(&path).ancestors().find(is_there).unwrap_or(Path::new("."));
        let probe = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(b"\n"));
        probe.map_err(|error| {
            io::Error::new(error.kind(), format!("its folder takes no new file: {}", error.kind()))
        })
    }

    /// Writes the file, unless one of another kind has come since the check.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.check_replaceable(path)?;
        write_atomically(path, bytes)
    }

    /// An empty file, such as `mktemp` makes, holds nothing to lose.
    fn check_replaceable(&self, path: &Path) -> io::Result<()> {
        let refuse = |cause: &str| Err(io::Error::other(cause));
        if path.file_name().is_none() || path.to_string_lossy().ends_with(path::is_separator) {
            return refuse("that names a folder, not a file");
        }
        let old = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            old => old?,
        };
        if old.is_dir() {
            return refuse("it is a folder, not a file");
        } else if !old.is_file() {
            return refuse("it is not a regular file");
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        if !head.is_empty() && !(self.recognises)(&head) {
            let noun = self.noun;
            refuse(&format!("a file that is not {noun} is there already; choose another name"))
        } else if old.permissions().readonly() {
            refuse("the file that is there is read-only")
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_replaces_only_a_replay_or_an_empty_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old");
        let olds = [
            ("BLASTGRID REPLAY\n\x01cut off", true),
            ("BLASTGRID CONTEST\n\x09", true),
            ("", true),
            ("(map: [\"1.2\"])", false),
        ];
        for (old, replaced) in olds {
            fs::write(&path, old).unwrap();
            assert_eq!(OutputKind::REPLAY.check(&path).is_ok(), replaced, "{old}");
            assert_eq!(OutputKind::REPLAY.write(&path, b"new").is_ok(), replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if replaced { "new" } else { old });
        }
        for name in ["", "new/", "old/under-a-file"] {
            assert!(OutputKind::REPLAY.check(&folder.path().join(name)).is_err(), "{name}");
        }
        OutputKind::REPLAY.check(&folder.path().join("new/game.bgr")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
