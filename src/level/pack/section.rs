//! The folders of a pack, and what each holds.

use crate::level::text;

const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Section {
    Arenas,
    Campaigns,
    Cups,
    Monsters,
    Items,
    Tiles,
    Floors,
    /// Whole sheets, in place of shipped ones.
    Images,
    Music,
    Sounds,
}

impl Section {
    pub const ALL: [Self; 10] = [
        Self::Arenas,
        Self::Campaigns,
        Self::Cups,
        Self::Monsters,
        Self::Items,
        Self::Tiles,
        Self::Floors,
        Self::Images,
        Self::Music,
        Self::Sounds,
    ];

    pub fn named(folder: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.folder().eq_ignore_ascii_case(folder))
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Arenas => "arenas",
            Self::Campaigns => "campaigns",
            Self::Cups => "cups",
            Self::Monsters => "monsters",
            Self::Items => "items",
            Self::Tiles => "tiles",
            Self::Floors => "floors",
            Self::Images => "images",
            Self::Music => "music",
            Self::Sounds => "sounds",
        }
    }

    pub fn holds_levels(self) -> bool {
        matches!(self, Self::Arenas | Self::Campaigns | Self::Cups)
    }

    pub fn holds_sounds(self) -> bool {
        matches!(self, Self::Music | Self::Sounds)
    }

    pub fn holds_pictures(self) -> bool {
        !self.holds_levels() && !self.holds_sounds()
    }

    /// How its files' names end.
    pub fn ending(self) -> &'static str {
        match self {
            _ if self.holds_levels() => "ron",
            _ if self.holds_sounds() => "ogg",
            _ => "png",
        }
    }

    /// The most bytes in a file of `section`, or in one at the pack's top.
    pub(super) fn largest_file(section: Option<Self>) -> u64 {
        match section {
            Some(Self::Music) => 32 * MIB,
            Some(section) if !section.holds_levels() => 4 * MIB,
            _ => text::MAX_BYTES,
        }
    }
}
