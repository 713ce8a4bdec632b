//! A value in a RON file that says which version of its format it is.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Lock;
use crate::level::text;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

#[derive(Deserialize)]
#[serde(rename = "Envelope")]
struct VersionOnly {
    version: u32,
}

/// The error is the cause, in words.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = text::read(path, text::MAX_BYTES)?;
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let VersionOnly { version } = options.from_str(&text).map_err(|error| error.to_string())?;
    if version > VERSION {
        return Err("it is from a newer Blastgrid".into());
    }
    options.from_str(&text).map(|Envelope { data, .. }| data).map_err(|error| error.to_string())
}

pub(crate) fn write(path: &Path, data: &impl Serialize) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().compact_arrays(true);
    let text = ron::ser::to_string_pretty(&Envelope { version: VERSION, data }, style);
    super::write_atomically(path, format!("{}\n", text.map_err(io::Error::other)?).as_bytes())
}

/// Why [`update`] left the file as it was.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UpdateError {
    #[error("it can no longer be read: {0}")]
    Unreadable(String),
    #[error(transparent)]
    Unwritten(#[from] io::Error),
}

/// Locks, reads again, changes and writes, so that what another program saved meanwhile is not
/// undone. `change` gets `None` if there is no file. Returns what the file now holds.
pub(crate) fn update<T: Serialize + DeserializeOwned + Clone + PartialEq>(
    path: &Path,
    change: impl FnOnce(Option<T>) -> T,
) -> Result<T, UpdateError> {
    let _turn = Lock::take(path)?;
    let old =
        path.try_exists()?.then(|| read(path)).transpose().map_err(UpdateError::Unreadable)?;
    let new = change(old.clone());
    if old.as_ref() != Some(&new) {
        write(path, &new)?;
    }
    Ok(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_at_once_lose_no_change_and_leave_an_unreadable_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count.ron");
        let add_one = || update(&path, |count: Option<u32>| count.unwrap_or(0) + 1);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..5).for_each(|_| _ = add_one().unwrap()));
            }
        });
        assert_eq!(read(&path), Ok(20));
        std::fs::write(&path, "(version: 2, data: 7)").unwrap();
        assert!(matches!(add_one(), Err(UpdateError::Unreadable(_))));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "(version: 2, data: 7)");
    }
}
