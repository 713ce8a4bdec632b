//! Finding levels: by name, by path, and in the user's folders.

use std::path::{Path, PathBuf};

use super::{Level, Report, presets, shipped_arenas, shipped_campaigns};
use crate::sim::config::{Id, suggestion};

/// How deep subfolders are followed, which also ends a loop of links.
const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Arena,
    Campaign,
}

impl Kind {
    pub fn of(level: &Level) -> Self {
        if level.config.battle().is_some() { Self::Arena } else { Self::Campaign }
    }

    /// The folder of such files, both under `levels/` and in the user's data.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Arena => "arenas",
            Self::Campaign => "campaigns",
        }
    }

    pub fn shipped(self) -> Vec<&'static str> {
        match self {
            Self::Arena => shipped_arenas(),
            Self::Campaign => shipped_campaigns(),
        }
    }
}

/// The shipped arenas whose names come before those of the user's files.
const FIRST_ARENAS: [&str; 11] = [
    "classic",
    "crossroads",
    "duel",
    "kick-pitch",
    "minefield",
    "monster-pit",
    "open-field",
    "powder-keg",
    "royale",
    "six-pack",
    "volley",
];

/// The same for campaigns.
const FIRST_CAMPAIGNS: [&str; 2] = ["nes", "ember-vault"];

/// Where a level comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Shipped(&'static str),
    File(PathBuf),
}

impl Source {
    /// A path, else the name of a shipped level or of a file in the user's folder for `kind`.
    pub fn find(kind: Kind, name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        if name.is_file() || name.extension().is_some() || name.components().count() > 1 {
            return Ok(Self::File(name.into()));
        }
        Self::named(kind, name, data)
    }

    /// The shipped level of this name, or the file in the user's folder for `kind`.
    pub fn named(kind: Kind, name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        let all = Self::all(kind, data);
        let (wanted, names) = (
            Id::from(&*name.to_string_lossy()),
            all.iter().map(Self::short_name).collect::<Vec<_>>(),
        );
        let named = all.iter().zip(&names).filter(|(_, name)| **name == wanted);
        // A level that we ship later must not take a name that a user's file has had all along.
        let first = if kind == Kind::Arena { &FIRST_ARENAS[..] } else { &FIRST_CAMPAIGNS };
        let is_later =
            |source: &&Self| matches!(source, Self::Shipped(name) if !first.contains(name));
        named.map(|(source, _)| source).min_by_key(is_later).cloned().ok_or_else(|| {
            let help =
                suggestion(wanted.as_str(), &names.iter().map(Id::as_str).collect::<Vec<_>>());
            Report::whole(
                &name.to_string_lossy(),
                format!(
                    "there is no such file, and none of the {} has that name; {help}",
                    kind.folder()
                ),
            )
        })
    }

    /// The shipped levels of a kind, then every `.ron` file under the user's folder for it.
    pub fn all(kind: Kind, data: Option<&Path>) -> Vec<Self> {
        let files = data.into_iter().flat_map(|data| files_under(&data.join(kind.folder())));
        kind.shipped().into_iter().map(Self::Shipped).chain(files.map(Self::File)).collect()
    }

    pub fn load(&self, kind: Kind) -> Result<Level, Report> {
        let (name, level) = match self {
            Self::Shipped(name) => ((*name).into(), presets::shipped_level(kind.folder(), name)),
            Self::File(path) => (path.to_string_lossy(), Some(Level::load(path)?)),
        };
        level.filter(|level| Kind::of(level) == kind).ok_or_else(|| {
            Report::whole(
                &name,
                match kind {
                    Kind::Arena => {
                        "this is a campaign, not an arena: play it with `blastgrid campaign`"
                    }
                    Kind::Campaign => {
                        "this is an arena, not a campaign: play it with `blastgrid battle --arena`"
                    }
                },
            )
        })
    }

    /// The shipped name, or the file's without its ending.
    pub fn short_name(&self) -> Id {
        match self {
            Self::Shipped(name) => (*name).into(),
            Self::File(path) => Id::from(&*path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }
}

/// Every `.ron` file in `folder` and its subfolders, in order.
pub(crate) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    collect(folder, MAX_DEPTH, &mut files);
    files.sort();
    files
}

fn collect(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for path in std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    {
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if hidden {
            continue;
        } else if path.is_dir() && depth > 0 {
            collect(&path, depth - 1, files);
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron")) {
            files.push(path);
        }
    }
}
