//! A value in a RON file that says which version of its format it is.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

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
