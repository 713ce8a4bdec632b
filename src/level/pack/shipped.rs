//! The game's own pictures and sounds, and all that it ships laid out as a pack.

use include_dir::{Dir, File, include_dir};

use super::{
    MANIFEST, Section,
    picture::{Pixels, TILE},
};
use crate::{
    level::{BOSS_SPRITES, ITEM_SPRITES, MONSTER_SPRITES, Theme, presets},
    sim::config::Id,
};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The sheets that a pack may replace whole.
pub(crate) const SHEETS: [&str; 9] =
    ["attacks", "badges", "bombers", "effects", "faces", "icons", "mounts", "props", "trophy"];

const STARTING_MANIFEST: &str = "\
// Name your pack, change what you like, and delete the rest: what it lacks, the game supplies.
(
    version: 1,
    name: \"My pack\",
    author: \"\",
    description: \"\",
)
";

/// Every file under `assets/`.
pub(crate) fn assets() -> impl Iterator<Item = &'static File<'static>> {
    ASSETS.dirs().flat_map(Dir::files)
}

/// The files of `assets/music` or `assets/sounds`, each with its name.
pub(crate) fn sounds(section: Section) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = assets().filter(move |file| file.path().starts_with(section.folder()));
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
}

/// One of the [`SHEETS`].
pub(super) fn sheet(id: &Id) -> Option<&'static [u8]> {
    SHEETS.contains(&id.as_str()).then(|| image(id.as_str()))
}

/// The names by which a file of `section` replaces one of ours.
pub(super) fn names(section: Section) -> Vec<&'static str> {
    match section {
        Section::Arenas => presets::shipped_arenas(),
        Section::Campaigns => presets::shipped_campaigns(),
        Section::Cups => presets::shipped_cups(),
        Section::Monsters => [&MONSTER_SPRITES[..], &BOSS_SPRITES].concat(),
        Section::Items => ITEM_SPRITES.into(),
        Section::Tiles | Section::Floors => Theme::CHOICES.iter().map(|it| it.name()).collect(),
        Section::Images => SHEETS.into(),
        Section::Music | Section::Sounds => sounds(section).map(|(name, _)| name).collect(),
    }
}

/// The files of a pack that holds the shipped levels, pictures and music, by name.
pub(crate) fn as_a_pack() -> Vec<(String, Vec<u8>)> {
    let mut files = vec![(MANIFEST.to_owned(), STARTING_MANIFEST.into())];
    for section in Section::ALL {
        let name = |name| format!("{}/{name}.{}", section.folder(), section.ending());
        files.extend(names(section).into_iter().map(name).zip(contents(section)));
    }
    files
}

/// In the order of [`names`].
fn contents(section: Section) -> Vec<Vec<u8>> {
    let level = |name: &str| presets::shipped_document(&format!("{}/{name}", section.folder()));
    match section {
        Section::Arenas | Section::Campaigns | Section::Cups => names(section)
            .into_iter()
            .filter_map(level)
            .map(|it| it.text.as_bytes().into())
            .collect(),
        Section::Monsters => [rows("monsters", TILE), rows("bosses", 3 * TILE)].concat(),
        Section::Items => {
            // An item is a column of its sheet, and a row in a pack.
            let sheet = pixels("items");
            let item = |left| move |x, y| (left + x % TILE, y + x / TILE * TILE);
            let lefts = (0..sheet.width).step_by(TILE as usize);
            lefts.map(|left| cut(&sheet, 2 * TILE, TILE, item(left))).collect()
        }
        Section::Tiles | Section::Floors => rows(section.folder(), TILE),
        Section::Images => SHEETS.map(|name| image(name).into()).into(),
        Section::Music => sounds(section).map(|(_, bytes)| bytes.into()).collect(),
        // Ours are WAV, which a pack does not take.
        Section::Sounds => Vec::new(),
    }
}

fn rows(sheet: &str, height: u32) -> Vec<Vec<u8>> {
    let sheet = pixels(sheet);
    let tops = (0..sheet.height).step_by(height as usize);
    tops.map(|top| cut(&sheet, sheet.width, height, |x, y| (x, top + y))).collect()
}

/// A PNG in which each pixel comes from its `place` on the sheet.
fn cut(sheet: &Pixels, width: u32, height: u32, place: impl Fn(u32, u32) -> (u32, u32)) -> Vec<u8> {
    let colour = |x, y| {
        let (x, y) = place(x, y);
        sheet.at(x, y)
    };
    Pixels::paint(width, height, colour).encode()
}

fn pixels(sheet: &str) -> Pixels {
    Pixels::decode(image(sheet)).expect("the shipped sheets are whole")
}

fn image(name: &str) -> &'static [u8] {
    ASSETS.get_file(format!("images/{name}.png")).expect("the sheet is shipped").contents()
}
