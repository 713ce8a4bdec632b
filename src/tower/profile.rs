//! A player's place in a tower, kept in a folder beside the script.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Tower, gem_profile};
use crate::{
    level::{Report, text::shown},
    store::versioned::{self, UpdateError},
};

/// Where Ruby Warrior keeps its profiles' folders, from where it is run.
const GEM_FOLDERS: [&str; 3] = ["", "rubywarrior", "ruby-warrior"];
/// How many of the profiles that are nearby a message names.
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    pub name: String,
    /// A shipped tower's name, or a file in the profile's folder.
    pub tower: String,
    /// How many floors are behind it. With all of them, it is in epic mode.
    pub cleared: usize,
    pub score: u32,
    /// The totals of its best epic climb, by floor. Ruby Warrior kept only their sum.
    pub best_epic: Vec<u32>,
}

impl Profile {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("profile.ron")
    }

    pub fn is_in(folder: &Path) -> bool {
        Self::path(folder).exists() || gem_profile::read(folder).is_ok()
    }

    /// Reads `profile.ron` or, until there is one, Ruby Warrior's `.profile`. A file that cannot be
    /// read is left as it is.
    pub fn load(folder: &Path) -> Result<(Self, Tower), Report> {
        let fail = |path: &Path, cause: String| Report::whole(&path.to_string_lossy(), cause);
        let (path, gem_path) = (Self::path(folder), gem_profile::path(folder));
        let profile: Self = if path.exists() {
            versioned::read(&path).map_err(|cause| fail(&path, cause))?
        } else if gem_path.exists() {
            // In a home folder, the file of that name is the shell's.
            gem_profile::read(folder).map_err(|cause| {
                fail(&gem_path, format!("{cause}. Otherwise {}", none_here(folder)))
            })?
        } else if folder.is_file() {
            let cause =
                "this is a file, not a profile's folder; `blastgrid tower run` plays a script";
            return Err(fail(folder, cause.into()));
        } else {
            return Err(fail(&path, none_here(folder)));
        };
        let name = Path::new(&profile.tower);
        let tower = Tower::find(&Tower::shipped(name).map_or(folder.join(name), PathBuf::from))?;
        Ok((profile, tower))
    }

    pub fn save(&self, folder: &Path) -> std::io::Result<()> {
        versioned::write(&Self::path(folder), self)
    }

    /// Changes the profile as it is on disk by now, or this one if there is none, and returns it.
    pub fn update(
        &self,
        folder: &Path,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, UpdateError> {
        versioned::update(&Self::path(folder), |now: Option<Self>| {
            let mut now = now.unwrap_or_else(|| self.clone());
            change(&mut now);
            now
        })
    }

    /// Whether it could have come from `earlier` by playing.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.tower == earlier.tower && self.cleared >= earlier.cleared
    }

    /// The floor to play next; `None` in epic mode.
    pub fn floor(&self, tower: &Tower) -> Option<usize> {
        (self.cleared < tower.floors.len()).then(|| self.cleared + 1)
    }
}

/// It names the profiles in the folders below, if there are any.
fn none_here(folder: &Path) -> String {
    let entries = GEM_FOLDERS.iter().flat_map(|name| fs::read_dir(folder.join(name))).flatten();
    let below = entries.flatten().map(|entry| entry.path()).filter(|path| Profile::is_in(path));
    let mut below: Vec<String> = below.take(MOST_NAMED).map(|path| shown(&path)).collect();
    below.sort();
    match below.is_empty() {
        true => "there is no profile here; `blastgrid tower new DIR` makes one".into(),
        false => format!("there is no profile here; name the folder of one: {}", below.join(", ")),
    }
}
