//! A versioned RON file that is never lost: settings, saves and scores.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::level::text::{self, shown};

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

/// Where a value is kept, and what was last written there.
pub(crate) struct Document<T> {
    /// `None` if writing would destroy a file that could not be set aside, or there is no folder.
    path: Option<PathBuf>,
    saved: T,
}

impl<T: Serialize + DeserializeOwned + Default + Clone + PartialEq> Document<T> {
    /// Opens `name` in `folder`. A file that cannot be read is set aside; the notice says so.
    pub fn open(folder: Option<&Path>, name: &str) -> (Self, Option<String>) {
        let fresh = |path| Self { path, saved: T::default() };
        let Some(path) = folder.map(|folder| folder.join(name)) else {
            return (
                fresh(None),
                Some(format!("There is no folder for {name}, so it will not be saved.")),
            );
        };
        if fs::symlink_metadata(&path).is_err() {
            return (fresh(Some(path)), None);
        }
        let cause = match read(&path) {
            Ok(saved) => return (Self { path: Some(path), saved }, None),
            Err(cause) => text::printable(&cause),
        };
        let mut names =
            (1..).map(|number| path.with_file_name(format!("{name}.unreadable-{number}")));
        let aside = names.find(|aside| fs::symlink_metadata(aside).is_err()).unwrap_or_default();
        match fs::rename(&path, &aside) {
            Ok(()) => (
                fresh(Some(path)),
                Some(format!(
                    "{name} could not be read ({cause}). It is kept as {}.",
                    shown(&aside)
                )),
            ),
            Err(_) => (
                fresh(None),
                Some(format!(
                    "{name} could not be read ({cause}). It is left alone, and changes will not be saved."
                )),
            ),
        }
    }

    pub fn value(&self) -> &T {
        &self.saved
    }

    /// Writes `value` if it differs from what is there. The error is a notice for the player.
    pub fn save(&mut self, value: &T) -> Result<(), String> {
        let Some(path) = self.path.as_ref().filter(|_| *value != self.saved) else { return Ok(()) };
        let style = ron::ser::PrettyConfig::new().compact_arrays(true);
        let text = ron::ser::to_string_pretty(&Envelope { version: VERSION, data: value }, style);
        let written = text
            .map_err(std::io::Error::other)
            .and_then(|text| super::write_atomically(path, format!("{text}\n").as_bytes()));
        written.map_err(|error| format!("{} could not be saved: {}", shown(path), error.kind()))?;
        self.saved = value.clone();
        Ok(())
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = text::read(path, text::MAX_BYTES)?;
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let VersionOnly { version } = options.from_str(&text).map_err(|error| error.to_string())?;
    if version > VERSION {
        return Err("it is from a newer Blastgrid".into());
    }
    options.from_str(&text).map(|Envelope { data, .. }| data).map_err(|error| error.to_string())
}
