//! A player's place in a tower, kept in a folder beside the script.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Tower;
use crate::{level::Report, store::versioned};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    pub name: String,
    /// A shipped tower's name, or a file in the profile's folder.
    pub tower: String,
    /// How many floors are behind it. With all of them, it is in epic mode.
    pub cleared: usize,
    pub score: u32,
    /// The totals of its best epic climb, by floor.
    pub best_epic: Vec<u32>,
}

impl Profile {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("profile.ron")
    }

    /// A file that cannot be read is left as it is.
    pub fn load(folder: &Path) -> Result<(Self, Tower), Report> {
        let path = Self::path(folder);
        let fail = |cause: String| Report::whole(&path.to_string_lossy(), cause);
        if !path.exists() {
            return Err(fail(
                "there is no profile here; `blastgrid tower new DIR` makes one".into(),
            ));
        }
        let profile: Self = versioned::read(&path).map_err(fail)?;
        let name = Path::new(&profile.tower);
        let tower = Tower::find(&Tower::shipped(name).map_or(folder.join(name), PathBuf::from))?;
        Ok((profile, tower))
    }

    pub fn save(&self, folder: &Path) -> std::io::Result<()> {
        versioned::write(&Self::path(folder), self)
    }

    /// The floor to play next; `None` in epic mode.
    pub fn floor(&self, tower: &Tower) -> Option<usize> {
        (self.cleared < tower.floors.len()).then(|| self.cleared + 1)
    }
}
