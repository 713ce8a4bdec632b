//! Finding levels: by name, by path, in the user's folders and in their packs.

use std::path::{Path, PathBuf};

use super::{
    Level, Report,
    pack::{Pack, Section},
    presets, shipped_arenas, shipped_campaigns,
};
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

    fn section(self) -> Section {
        match self {
            Self::Arena => Section::Arenas,
            Self::Campaign => Section::Campaigns,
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
    /// `PACK/NAME` or a path, else the name of a level of `kind`.
    pub fn find(kind: Kind, name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        Self::at(kind.section(), name, data)?.map_or_else(|| Self::named(kind, name, data), Ok)
    }

    /// The file that `name` means, if it is `PACK/NAME` or a path.
    pub(super) fn at(
        section: Section,
        name: &Path,
        data: Option<&Path>,
    ) -> Result<Option<Self>, Report> {
        if name.is_file() || name.extension().is_some() {
            return Ok(Some(Self::File(name.into())));
        }
        let parts: Vec<Id> = name.iter().map(|part| Id::from(&*part.to_string_lossy())).collect();
        if let [pack, level] = &parts[..]
            && let Some(pack) = data.and_then(|data| Pack::find(pack, data))
        {
            let levels = Pack::open(&pack)?.levels(section)?.into_iter().map(Self::File).collect();
            let absence = format!("the pack has none of that name among its {}", section.folder());
            return Self::pick(levels, level, name, &absence).map(Some);
        }
        Ok((parts.len() > 1).then(|| Self::File(name.into())))
    }

    /// The shipped level of this name, or the file in the user's folder for `kind` or in a pack.
    pub fn named(kind: Kind, name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        // A level that we ship later must not take a name that a user's file has had all along.
        let first = if kind == Kind::Arena { &FIRST_ARENAS[..] } else { &FIRST_CAMPAIGNS };
        let (first, later): (Vec<_>, Vec<_>) =
            kind.shipped().into_iter().partition(|name| first.contains(name));
        let all = (first.into_iter().map(Self::Shipped))
            .chain(Self::own(kind.section(), data))
            .chain(later.into_iter().map(Self::Shipped))
            .chain(Self::in_packs(kind.section(), data));
        Self::first_named(all.collect(), kind.section(), name)
    }

    pub(super) fn first_named(
        all: Vec<Self>,
        section: Section,
        name: &Path,
    ) -> Result<Self, Report> {
        let absence =
            format!("there is no such file, and none of the {} has that name", section.folder());
        Self::pick(all, &Id::from(&*name.to_string_lossy()), name, &absence)
    }

    fn pick(
        mut all: Vec<Self>,
        wanted: &Id,
        written: &Path,
        absence: &str,
    ) -> Result<Self, Report> {
        let names: Vec<Id> = all.iter().map(Self::short_name).collect();
        let found = names.iter().position(|name| name == wanted);
        found.map(|index| all.swap_remove(index)).ok_or_else(|| {
            let help =
                suggestion(wanted.as_str(), &names.iter().map(Id::as_str).collect::<Vec<_>>());
            Report::whole(&written.to_string_lossy(), format!("{absence}; {help}"))
        })
    }

    /// The shipped levels of a kind, then every `.ron` file under the user's folder for it, then
    /// those of the installed packs.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "menus list the levels"))]
    pub fn all(kind: Kind, data: Option<&Path>) -> Vec<Self> {
        let shipped = kind.shipped().into_iter().map(Self::Shipped);
        let section = kind.section();
        shipped.chain(Self::own(section, data)).chain(Self::in_packs(section, data)).collect()
    }

    pub(super) fn own(section: Section, data: Option<&Path>) -> impl Iterator<Item = Self> {
        let files = data.map(|data| files_under(&data.join(section.folder())));
        files.into_iter().flatten().map(Self::File)
    }

    /// A pack that does not open stands among the arenas itself, so that a menu shows its error.
    pub(super) fn in_packs(section: Section, data: Option<&Path>) -> impl Iterator<Item = Self> {
        let levels = move |path: PathBuf| {
            let levels = Pack::open(&path).and_then(|pack| pack.levels(section));
            levels.unwrap_or_else(|_| Vec::from_iter((section == Section::Arenas).then_some(path)))
        };
        data.map(Pack::installed).into_iter().flatten().flat_map(levels).map(Self::File)
    }

    pub fn load(&self, kind: Kind) -> Result<Level, Report> {
        let (name, level) = match self {
            Self::Shipped(name) => ((*name).into(), presets::shipped_level(kind.folder(), name)),
            Self::File(path) if Pack::is_meant(path) => {
                Pack::open(path)?.files()?;
                let cause = "this is a whole pack: name one of its levels, or install it";
                return Err(Report::whole(&path.to_string_lossy(), cause));
            }
            Self::File(path) => (path.to_string_lossy(), Some(load_file(path)?)),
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

fn load_file(path: &Path) -> Result<Level, Report> {
    Level::load(path).map_err(|report| super::import::advice(path).unwrap_or(report))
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
