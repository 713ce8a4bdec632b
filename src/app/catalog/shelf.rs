//! The folders that levels are browsed by.

use std::{collections::BTreeMap, path::Path};

use super::{Entries, Entry};
use crate::{
    app::saved::FavouriteArenas,
    level::{
        catalog::{Kind, Source},
        text::printable,
    },
};

/// A part of the catalog: all of it, the favourites, or a folder with its subfolders.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::app) struct Shelf {
    root: Root,
    /// The folders below the root.
    path: Vec<String>,
}

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Root {
    #[default]
    All,
    Favourites,
    Shipped,
    Own,
    Packs,
    /// Files that were opened, or dropped on the window.
    Elsewhere,
}

impl Shelf {
    pub const FAVOURITES: Self = Self { root: Root::Favourites, path: Vec::new() };

    /// The folder that a level is in, given the user's data folder.
    pub(super) fn of(kind: Kind, source: &Source, data: Option<&Path>) -> Self {
        let Source::File(file) = source else { return Self { root: Root::Shipped, path: vec![] } };
        let below = |folder: &str| {
            let names = file.parent()?.strip_prefix(data?.join(folder)).ok()?.iter();
            Some(Vec::from_iter(names.map(|name| printable(&name.to_string_lossy()))))
        };
        if let Some(path) = below(kind.folder()) {
            Self { root: Root::Own, path }
        } else if let Some(mut path) = below("packs") {
            // A pack's own `arenas/` would be a folder with the same contents as the pack.
            if path.get(1).is_some_and(|name| name.eq_ignore_ascii_case(kind.folder())) {
                path.remove(1);
            }
            Self { root: Root::Packs, path }
        } else {
            Self { root: Root::Elsewhere, path: Vec::new() }
        }
    }

    /// Its own name, without those of the folders above it.
    pub fn name(&self) -> &str {
        let root = match self.root {
            Root::All => "Everything",
            Root::Favourites => "Favourites",
            Root::Shipped => "Shipped",
            Root::Own => "Your own",
            Root::Packs => "Packs",
            Root::Elsewhere => "Opened files",
        };
        self.path.last().map_or(root, String::as_str)
    }

    /// The names of the folders that lead to it. A list indents it by as many.
    pub fn path(&self) -> &[String] {
        &self.path
    }

    pub(super) fn holds(&self, entry: &Entry, favourites: &FavouriteArenas) -> bool {
        match self.root {
            Root::All => true,
            Root::Favourites => favourites.0.contains(&entry.key),
            root => root == entry.folder.root && entry.folder.path.starts_with(&self.path),
        }
    }
}

impl Entries {
    /// Every shelf with how many it holds. Subfolders follow their folder.
    pub fn shelves(&self, favourites: &FavouriteArenas) -> Vec<(Shelf, usize)> {
        let mut counts = BTreeMap::from([
            (Shelf::default(), self.len()),
            (Shelf::FAVOURITES, self.count_favourites(favourites)),
        ]);
        for neighbours in self.chunk_by(|one, next| one.folder == next.folder) {
            let Shelf { root, path } = &neighbours[0].folder;
            for depth in 0..=path.len() {
                let above = Shelf { root: *root, path: path[..depth].to_vec() };
                *counts.entry(above).or_default() += neighbours.len();
            }
        }
        counts.into_iter().collect()
    }

    /// Those whose files are gone are kept in case they come back, but do not count.
    pub fn count_favourites(&self, favourites: &FavouriteArenas) -> usize {
        favourites.0.iter().filter(|key| self.has(key)).count()
    }
}
