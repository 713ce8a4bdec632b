//! `pack.ron`, the file that makes a folder a pack.

use serde::Deserialize;

use super::listing::check_portable;
use crate::{
    level::{Document, Report, shown_name},
    sim::config::Id,
};

pub(crate) const MANIFEST: &str = "pack.ron";

/// Its `version` is that of the levels' format, and is checked as theirs is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Manifest {
    version: u32,
    pub name: String,
    pub author: String,
    pub description: String,
}

impl Manifest {
    pub(super) fn decode(document: &Document) -> Result<Self, Report> {
        document.decode(|manifest: &Self, checker| {
            let id = manifest.id();
            if id.as_str().is_empty() {
                checker.fail("name", "a pack needs a name, with a letter or a digit in it");
            } else if shown_name(&manifest.name) != manifest.name {
                checker.fail("name", "a pack's name is one line of at most 60 characters");
            } else if let Err(cause) = check_portable(id.as_str()) {
                checker.fail("name", cause);
            }
        })
    }

    /// The name's words, joined by `-`: fit for a folder, and for typing.
    pub(super) fn id(&self) -> Id {
        let words = self.name.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").into()
    }
}

pub(super) fn missing() -> String {
    format!("a pack needs a file {MANIFEST} at its top, such as: (version: 1, name: \"My pack\")")
}
