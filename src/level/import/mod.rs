//! Other games' arenas, turned into ours.
//!
//! Each game's file reads its format into an [`Arena`](arena::Arena), and `write.rs` makes RON of that.

mod arena;
mod atomic_bomberman;
mod bomberclone;
mod bombermaaan;
mod granatier;
mod letters;
mod read;
mod write;
mod xblast;

use std::path::Path;

use super::{Level, Report, Theme, shipped_arenas, text};

/// The characters of a source's name that the arena's file keeps.
const LONGEST_FILE_NAME: usize = 60;

/// The text files that come along with a folder of levels.
const NOTES: [&str; 5] = ["readme", "license", "licence", "copying", "authors"];

/// A game whose arenas can be imported.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub name: &'static str,
    /// Where its arenas go, under the user's own.
    pub folder: &'static str,
    /// That of its files, in any letter case.
    ending: &'static str,
    theme: Theme,
    read: fn(&Path) -> Result<arena::Arena, String>,
}

const ORIGINS: [Origin; 5] = [
    granatier::ORIGIN,
    xblast::ORIGIN,
    bomberclone::ORIGIN,
    bombermaaan::ORIGIN,
    atomic_bomberman::ORIGIN,
];

impl Origin {
    /// The game that a file belongs to, going by its ending.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        ORIGINS.into_iter().find(|origin| ending.eq_ignore_ascii_case(origin.ending))
    }

    /// `.xml (Granatier), .xal (XBlast TNT), ...`
    pub fn endings() -> String {
        ORIGINS.map(|origin| format!(".{} ({})", origin.ending, origin.name)).join(", ")
    }
}

/// Whether a file that was come across in a folder is meant as an arena.
pub(crate) fn is_arena(path: &Path) -> bool {
    let is_other_xml =
        |origin: Origin| origin.ending == granatier::ORIGIN.ending && granatier::is_other_xml(path);
    let stem = path.file_stem().unwrap_or_default();
    let is_note = NOTES.iter().any(|note| stem.eq_ignore_ascii_case(note));
    !is_note && Origin::of(path).is_some_and(|origin| !is_other_xml(origin))
}

/// The same for a list of files to pick from, which leaves out ordinary text files too.
#[cfg(feature = "gui")]
pub(crate) fn is_worth_listing(path: &Path) -> bool {
    let is_text = Origin::of(path).is_some_and(|it| it.ending == bombermaaan::ORIGIN.ending);
    if is_text { (bombermaaan::ORIGIN.read)(path).is_ok() } else { is_arena(path) }
}

/// What to say of a file that did not load as a level, if that is because it is another game's.
pub(crate) fn advice(path: &Path) -> Option<Report> {
    let game = convert(path).ok()?.origin.name;
    let advice =
        format!("this is an arena of {game}: `blastgrid import` turns it into one of ours");
    Some(Report::whole(&path.to_string_lossy(), advice))
}

/// An arena of ours, ready to be saved.
pub(crate) struct Converted {
    pub origin: Origin,
    /// A name for its file, without the ending.
    pub stem: String,
    /// RON that is known to load.
    pub text: String,
    /// What the source uses and the arena lacks.
    pub dropped: Vec<String>,
}

/// Reads another game's file. The error is the cause, in words.
pub(crate) fn convert(path: &Path) -> Result<Converted, String> {
    let origin = Origin::of(path).ok_or_else(|| {
        format!("this is no arena of a known game, whose files end in {}", Origin::endings())
    })?;
    let mut arena = (origin.read)(path).map_err(|cause| text::printable(&cause))?;
    let source_stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if arena.name.trim().is_empty() {
        arena.name = source_stem.to_string();
    }
    let file_name = text::shown(path.file_name().unwrap_or_default().as_ref());
    let text = write::ron(&arena, origin, &file_name);
    if let Err(report) = Level::parse(&file_name, &text) {
        let cause = report.diagnostics().first().map_or("", |first| &first.message);
        return Err(format!("it cannot be played here: {cause}"));
    }
    let dropped = arena.dropped.into_iter().collect();
    Ok(Converted { origin, stem: file_stem(&source_stem, origin), text, dropped })
}

/// Lower-case words and dashes, which are easy to give to `--arena`.
fn file_stem(source: &str, origin: Origin) -> String {
    let source: String = source.chars().take(LONGEST_FILE_NAME).collect::<String>().to_lowercase();
    let words = source.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    if stem.is_empty() {
        origin.folder.into()
    } else if shipped_arenas().contains(&stem.as_str()) {
        // Otherwise it would take that arena's place in `--arena` and in cups.
        format!("{stem}-{}", origin.folder)
    } else {
        stem
    }
}
