//! Narrowing the catalog down, by folder and by search.

use super::{Entries, Entry, Shelf, titles::Title};
use crate::app::{background::Background, saved::FavouriteArenas};

/// In characters.
pub(in crate::app) const LONGEST_SEARCH: usize = 24;

/// A list keeps one of these, sets its shelf and search, and calls [`Filter::update`] each frame.
#[derive(Default)]
pub(in crate::app) struct Filter {
    pub shelf: Shelf,
    /// Each of its words must be in a level's name, file name, author or folders.
    pub search: String,
    found: Vec<usize>,
    is_reading: bool,
    /// All that `found` was worked out from.
    basis: Option<Basis>,
}

#[derive(PartialEq)]
struct Basis {
    shelf: Shelf,
    search: String,
    edition: u64,
    titles_read: usize,
}

impl Filter {
    /// Adds what was typed to the search. A backspace is `'\u{8}'`.
    pub fn type_in(&mut self, typed: &str) {
        for character in typed.chars() {
            let is_full = self.search.chars().count() >= LONGEST_SEARCH;
            match character {
                '\u{8}' => _ = self.search.pop(),
                ' ' if self.search.is_empty() => {}
                _ if is_full || character.is_control() => {}
                _ => self.search.push(character),
            }
        }
    }

    /// Brings [`Self::found`] up to date, which costs little unless something has changed.
    ///
    /// A favourite that is unmarked stays until something else changes, so a slip can be undone.
    pub fn update(
        &mut self,
        entries: &Entries,
        favourites: &FavouriteArenas,
        background: &Background,
    ) {
        let batches = entries.titles.so_far(entries, background);
        let read = batches.iter().map(|batch| batch.len()).sum();
        let titles_read = if self.search.is_empty() { 0 } else { read };
        self.is_reading = !self.search.is_empty() && read < entries.len();
        let (shelf, search) = (self.shelf.clone(), self.search.clone());
        let basis = Some(Basis { shelf, search, edition: entries.edition, titles_read });
        if self.basis == basis {
            return;
        }
        self.basis = basis;

        let search = self.search.to_lowercase();
        let words = Vec::from_iter(search.split([' ', '-', '_', '/']).filter(|it| !it.is_empty()));
        let unread = Title::default();
        let titles = batches.into_iter().flatten().chain(std::iter::repeat(&unread));
        let mut matches: Vec<(Match, usize)> = (entries.iter().zip(titles).enumerate())
            .filter(|(_, (entry, _))| self.shelf.holds(entry, favourites))
            .filter_map(|(place, (entry, title))| Some((Match::of(&words, entry, title)?, place)))
            .collect();
        matches.sort_unstable();
        self.found = matches.into_iter().map(|(_, place)| place).collect();
    }

    /// Has the next update look again, as when a list is opened afresh.
    pub fn forget(&mut self) {
        self.basis = None;
    }

    /// The places among the entries of those that pass, the best matches first.
    pub fn found(&self) -> &[usize] {
        &self.found
    }

    /// Whether the search may yet find more, in files that are still being read.
    pub fn is_reading(&self) -> bool {
        self.is_reading
    }
}

/// How well a level answers a search, from the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    /// Where a word of the name begins.
    WordOfName,
    Name,
    FileName,
    AuthorOrFolder,
}

impl Match {
    /// That of the word which matches least well.
    fn of(words: &[&str], entry: &Entry, title: &Title) -> Option<Self> {
        let of_word = |word: &str| {
            if title.name.split([' ', '-']).any(|own| own.starts_with(word)) {
                Some(Self::WordOfName)
            } else if title.name.contains(word) {
                Some(Self::Name)
            } else if entry.short_name.as_str().contains(word) {
                Some(Self::FileName)
            } else {
                let is_in = |folder: &String| folder.to_lowercase().contains(word);
                (title.author.contains(word) || entry.folder.path().iter().any(is_in))
                    .then_some(Self::AuthorOrFolder)
            }
        };
        words.iter().try_fold(Self::WordOfName, |worst, word| Some(worst.max(of_word(word)?)))
    }
}
