//! Which of a folder's or a zip's files belong to the pack, and the limits on them.

use std::{collections::BTreeMap, io::Read, path::Path};

use super::{MANIFEST, Section};
use crate::sim::config::Id;

const MOST_FILES: usize = 5_000;
const MOST_PICTURES: usize = 500;
/// Each loads up to 50 arenas.
const MOST_CUPS: usize = 200;
pub(super) const MOST_BYTES: u64 = 256 << 20;
/// Folders and clutter included. A zip from macOS has two entries for each file.
pub(super) const MOST_ENTRIES: usize = 4 * MOST_FILES;
/// Of folders in folders.
pub(super) const MOST_DEPTH: usize = 8;

/// A file of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// From the pack's top, with `/` between folders.
    pub name: String,
    /// `None` for the manifest, and the notes beside it.
    pub section: Option<Section>,
    pub size: u64,
    /// Differs from one saved version of the file to the next.
    pub(super) stamp: u128,
}

impl Entry {
    /// What levels call it: its name without the folders and the ending.
    pub fn id(&self) -> Id {
        Id::from(&*Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// By name in lower case.
    entries: BTreeMap<String, Entry>,
    /// The files and folders that are there too, but are no part of the pack.
    pub left_out: Vec<String>,
    bytes: u64,
    pictures: usize,
    cups: usize,
}

impl Listing {
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub fn of(&self, section: Section) -> impl Iterator<Item = &Entry> {
        let folder = format!("{}/", section.folder());
        let from_there = self.entries.range(folder..).map(|(_, entry)| entry);
        from_there.take_while(move |entry| entry.section == Some(section))
    }

    /// Letter case does not matter, as it does not on its author's machine.
    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.entries.get(&name.to_lowercase())
    }

    /// Takes a file in, or notes that it is left out. The error is the limit that it passes.
    pub(super) fn admit(&mut self, name: &str, size: u64, stamp: u128) -> Result<(), String> {
        if !belongs(name) {
            self.left_out.push(name.into());
            return Ok(());
        }
        let section = section_of(name);
        check_size(name, size).map_err(|cause| format!("{name}: {cause}"))?;
        self.bytes += size;
        self.pictures += usize::from(section.is_some_and(Section::holds_pictures));
        self.cups += usize::from(section == Some(Section::Cups));
        let entry = Entry { name: name.into(), section, size, stamp };
        if let Some(other) = self.entries.insert(name.to_lowercase(), entry) {
            return Err(format!("{} and {name} are one name on most systems", other.name));
        }
        for (count, most, noun) in [
            (self.entries.len(), MOST_FILES, "files"),
            (self.pictures, MOST_PICTURES, "pictures"),
            (self.cups, MOST_CUPS, "cups"),
            (self.bytes.div_ceil(1 << 20) as usize, MOST_BYTES as usize >> 20, "MiB"),
        ] {
            if count > most {
                return Err(format!("a pack holds at most {most} {noun}, and this has more"));
            }
        }
        Ok(())
    }
}

/// What systems and editors leave lying about, and hidden files.
pub(super) fn is_clutter(name: &str) -> bool {
    let known = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    name.starts_with('.')
        || name.ends_with('~')
        || known.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn section_of(name: &str) -> Option<Section> {
    Section::named(name.split_once('/')?.0)
}

/// Whether a file of this name is part of a pack: of its folder's kind, the manifest, or a note.
pub(super) fn belongs(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    match section_of(&name) {
        Some(section) => ending == Some(section.ending()),
        None if name.contains('/') => false,
        None => {
            let is_licence =
                ["license", "licence", "copying"].iter().any(|it| name.starts_with(it));
            name == MANIFEST
                || name == "readme"
                || is_licence
                || matches!(ending, Some("txt" | "md"))
        }
    }
}

/// Where `path` leads from `folder`, both with `/` or `\` between their parts. `None` if it is
/// absolute, or climbs above the top.
pub(super) fn follow(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.chars().nth(1) == Some(':') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Whether every system can make a file of this name, and takes it for nothing else.
pub(super) fn check_portable(name: &str) -> Result<(), String> {
    for part in name.split('/') {
        let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
        let is_device = matches!(
            stem.as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'0'..=b'9']
                | [b'l', b'p', b't', b'0'..=b'9']
        );
        if let Some(sign) = part.chars().find(|&it| it.is_control() || "<>:\"\\|?*".contains(it)) {
            return Err(format!("not every system allows `{sign}` in a name: rename it"));
        } else if is_device || part.ends_with(['.', ' ']) || part.len() > 250 {
            return Err(format!("not every system allows the name `{part}`: rename it"));
        }
    }
    Ok(())
}

pub(super) fn check_size(name: &str, size: u64) -> Result<(), String> {
    let most = Section::largest_file(section_of(name));
    match size > most {
        true => Err(format!("the file is {size} bytes, and the limit is {} MiB", most >> 20)),
        false => Ok(()),
    }
}

/// Reads a file that is said to have `size` bytes, and stops at once if it has more.
pub(super) fn read_sized(file: impl Read, size: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = file.take(size + 1).read_to_end(&mut bytes);
    match read.map_err(|error| format!("cannot read the file: {error}"))? as u64 > size {
        true => Err(format!("the file is longer than the {size} bytes that it is listed with")),
        false => Ok(bytes),
    }
}

pub(super) fn too_many_entries() -> String {
    format!("a pack holds at most {MOST_FILES} files, and this has more")
}

pub(super) fn too_deep(name: &str) -> String {
    format!("{name}: a pack's folders go at most {MOST_DEPTH} deep")
}

pub(super) fn link_refused(name: &str) -> String {
    format!("{name} is a link, and a pack reads nothing outside itself: copy the file in")
}
