//! The names and authors of all the levels, for searching. They are read in the background.

use super::Entry;
use crate::{
    app::background::{Background, Lazy},
    level::{
        Document,
        catalog::{Kind, Source},
        shipped_document,
    },
};

/// Files are read this many at a time, so that a preview need not wait behind them all.
const BATCH: usize = 200;

/// In lower case.
#[derive(Default)]
pub(super) struct Title {
    pub name: String,
    pub author: String,
}

/// A title for each entry, in batches.
#[derive(Default)]
pub(super) struct Titles(Vec<Lazy<Vec<Title>>>);

impl Titles {
    pub fn unread(entries: usize) -> Self {
        Self((0..entries.div_ceil(BATCH)).map(|_| Lazy::default()).collect())
    }

    /// The titles of the first `entries`, as far as they are read. The next batch is being read now.
    pub fn so_far(&self, entries: &[Entry], background: &Background) -> Vec<&[Title]> {
        let batches = self.0.iter().zip(entries.chunks(BATCH));
        let read = batches.map_while(|(titles, entries)| {
            titles.get().or_else(|| {
                let files = Vec::from_iter(entries.iter().map(|it| (it.kind, it.source.clone())));
                titles.soon(background, move || files.into_iter().map(read).collect())
            })
        });
        read.map(Vec::as_slice).collect()
    }
}

/// Far quicker than loading the level. A file that cannot be read is still found by its own name.
fn read((kind, source): (Kind, Source)) -> Title {
    let document = match source {
        Source::Shipped(name) => shipped_document(&format!("{}/{name}", kind.folder())),
        Source::File(path) => Document::read(&path).ok(),
    };
    document.map_or_else(Title::default, |document| {
        let text = |field| document.text_of(field).unwrap_or_default().to_lowercase();
        Title { name: text("name"), author: text("author") }
    })
}
