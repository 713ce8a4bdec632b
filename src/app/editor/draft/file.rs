//! A draft and its file: opening, saving, and following what other programs do to it.

use std::path::{Path, PathBuf};

use super::{Board, Draft, kind_of};
use crate::{
    grid::{Grid, Starts, classic_rows},
    level::{
        Level, Report,
        catalog::{Kind, Source},
        pack::Pack,
        patch::{FieldPath, Overlap, Patch, quoted},
        text::{self, shown},
    },
    store::{Lock, OutputKind},
};

const NEW_ARENA: &str = "(\n    version: 1,\n    theme: meadow,\n    map: [],\n)\n";
const NEW_CAMPAIGN: &str = "(\n    version: 1,\n    loop: false,\n    stages: [],\n)\n";

/// A save has just read the file as a level, so its bytes need no second look.
const LEVEL: OutputKind = OutputKind { noun: "a level", recognises: |_| true };

/// What a look at the file found.
#[derive(Debug, PartialEq)]
pub(crate) enum Outside {
    Unchanged,
    /// It had changed, and the draft has taken that in.
    Followed,
    /// It and the draft have both changed one part. Nothing is saved until that is settled.
    Conflict,
    Unreadable(String),
}

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    Conflict,
    Failed(String),
}

/// A way to settle a conflict.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    /// The changes of both, and the draft's where they clash.
    Draft,
    File,
}

/// A level with mistakes is taken too, so that they can be mended.
fn parse(file: &str, text: &str) -> Result<Patch, Report> {
    let (mut text, map) = (Patch::new(file, text)?, Board::Main.map());
    if kind_of(&text) == Kind::Arena && text.rows(&map).iter().all(|row| row.is_empty()) {
        let had_map = text.get(&map).is_some();
        text = text.with_rows(&map, &classic_rows(15, 13, true, &Starts::Corners(4)))?;
        // A tower, a bot profile or the settings must not have a map saved into them.
        if !had_map && Level::parse(file, text.text()).is_err() {
            return Err(Report::whole(file, "this has no map, and does not load as an arena"));
        }
    }
    if Board::all(&text).into_iter().any(|board| board.is_too_large(&text)) {
        return Err(Report::whole(file, "a map is over the limit of 16,384 cells (128x128)"));
    }
    Ok(text)
}

impl Draft {
    /// What a stage is when it is added.
    pub(in crate::app::editor) const NEW_STAGE: &str =
        r#"(monsters: {"ballom": 3}, power_up: "fire")"#;

    /// What `blastgrid edit NAME` opens: that file, else the level of that name, else a new file.
    pub fn find(name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        let find = |kind| Some((kind, Source::find(kind, name, data).ok()?));
        let found = find(Kind::Arena).or_else(|| find(Kind::Campaign));
        let (kind, source) = found.unwrap_or((Kind::Arena, Source::File(name.into())));
        Self::of(kind, &source)
    }

    /// The user's own file, or a copy of a shipped level.
    pub fn of(kind: Kind, source: &Source) -> Result<Self, Report> {
        if let Source::File(path) = source {
            return Self::open(Some(path.clone()));
        }
        let level = source.load(kind)?;
        let copy = Patch::new(source.short_name().as_str(), level.source())?
            .with(&FieldPath::top("name"), &quoted(&format!("My {}", level.name)))?;
        Ok(Self::new(None, copy))
    }

    /// Opens a file, or a new arena if there is no path or nothing at it.
    pub fn open(path: Option<PathBuf>) -> Result<Self, Report> {
        let pack = path.as_deref().map(Pack::around).transpose()?.flatten();
        if let Some((zip, _)) = pack.filter(|(pack, _)| pack.root.is_file()) {
            let cause = "a level in a zip cannot be changed: unpack the zip, and edit it there";
            return Err(Report::whole(&shown(&zip.root), cause));
        }
        let Some(existing) = path.as_ref().filter(|path| path.exists()) else {
            return Self::from_text(path, NEW_ARENA);
        };
        let text = text::read(existing, text::MAX_BYTES)
            .map_err(|cause| Report::whole(&shown(existing), cause))?;
        Self::from_text(path, &text)
    }

    pub fn new_campaign() -> Result<Self, Report> {
        let empty = Patch::new("New campaign", NEW_CAMPAIGN)?;
        Ok(Self::new(None, empty.inserting(&FieldPath::top("stages"), 0, Self::NEW_STAGE)?))
    }

    pub fn from_text(path: Option<PathBuf>, text: &str) -> Result<Self, Report> {
        let file = path.as_deref().map_or("New level".into(), shown);
        Ok(Self::new(path, parse(&file, text)?))
    }

    /// The file's text as it was last seen, and as a save would write it.
    pub fn texts(&self) -> (String, String) {
        (self.saved.text().to_string(), self.text.text().to_string())
    }

    /// The draft that [`Draft::texts`] came from, with its changes as one step to undo.
    pub fn from_texts(path: Option<PathBuf>, saved: &str, changed: &str) -> Result<Self, Report> {
        let mut draft = Self::from_text(path, saved)?;
        draft.change(Ok(parse(&draft.name(), changed)?), false);
        Ok(draft)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Reads the file again, and takes in its changes unless they are near the draft's own.
    pub fn follow(&mut self) -> Outside {
        self.conflict = None;
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else {
            return Outside::Unchanged;
        };
        let first_error = |report: Report| report.brief().next().unwrap_or_default();
        let read = text::read(path, text::MAX_BYTES)
            .and_then(|text| parse(&shown(path), &text).map_err(first_error));
        match read {
            Err(cause) => Outside::Unreadable(cause),
            Ok(file) if file.text() == self.saved.text() => Outside::Unchanged,
            Ok(file) if kind_of(&file) != self.kind() => {
                Outside::Unreadable("it has become another kind of level".into())
            }
            Ok(file) => match self.text.joined(&self.saved, &file) {
                Ok((joined, Overlap::Apart)) => {
                    self.rest_on(file, joined);
                    Outside::Followed
                }
                _ => {
                    self.conflict = Some(file);
                    Outside::Conflict
                }
            },
        }
    }

    /// The file's version of the map on show, while there is a conflict.
    pub fn conflicting_marks(&self) -> Option<Grid<char>> {
        self.conflict.as_ref().map(|file| self.board().marks(file, self.config()))
    }

    /// Whether the two sides of the conflict changed different things.
    pub fn can_keep_both(&self) -> bool {
        let joined = self.conflict.as_ref().map(|file| self.text.joined(&self.saved, file));
        matches!(joined, Some(Ok((_, Overlap::Apart | Overlap::Close))))
    }

    /// Ends the conflict. It writes nothing, and Undo brings the draft back as it was.
    pub fn settle(&mut self, keep: Keep) {
        let Some(file) = self.conflict.take() else { return };
        let text = match keep {
            Keep::File => file.clone(),
            Keep::Draft => {
                self.text.joined(&self.saved, &file).map_or(self.text.clone(), |(text, _)| text)
            }
        };
        self.rest_on(file, text);
    }

    /// Writes the file. A draft with no path gets a free one in the user's folder for its kind.
    pub fn save(&mut self, data: Option<&Path>) -> Result<&Path, SaveError> {
        self.save_in(data.map(|data| data.join(self.kind().folder())).as_deref())
    }

    /// Leaves the file as it is, and goes on under `name` in a new one: in `folder`, or else in
    /// the user's folder for its kind.
    pub fn save_as(
        &mut self,
        name: &str,
        folder: Option<&Path>,
        data: Option<&Path>,
    ) -> Result<&Path, SaveError> {
        let path = self.path.take();
        let is_renamed = self.change(self.text.with(&FieldPath::top("name"), &quoted(name)), false);
        let saved = if folder.is_some() { self.save_in(folder) } else { self.save(data) };
        if let Err(error) = saved {
            self.path = path;
            if is_renamed {
                self.undo();
            }
            return Err(error);
        }
        Ok(self.path().expect("a saved draft has a path"))
    }

    /// `folder` is for a draft that has no path yet.
    fn save_in(&mut self, folder: Option<&Path>) -> Result<&Path, SaveError> {
        let chosen = self.path.clone().or_else(|| Some(free_path(folder?, &self.name())));
        let mut path = chosen.ok_or(SaveError::Failed("there is no folder for levels".into()))?;
        let failed = |path: &Path, error| SaveError::Failed(format!("{}: {error}", shown(path)));
        let _turn = Lock::take(&path).map_err(|error| failed(&path, error))?;
        // Another editor may have taken the name before the lock.
        if let (None, Some(folder)) = (&self.path, folder) {
            path = free_path(folder, &self.name());
        }
        match self.follow() {
            Outside::Conflict => return Err(SaveError::Conflict),
            Outside::Unreadable(cause) => {
                return Err(SaveError::Failed(format!("The file no longer loads: {cause}")));
            }
            Outside::Unchanged | Outside::Followed => {}
        }
        LEVEL.write(&path, self.text.text().as_bytes()).map_err(|error| failed(&path, error))?;
        (self.saved, self.path) = (self.text.clone(), Some(path));
        self.read_text();
        Ok(self.path().expect("it has just been set"))
    }

    /// Makes `file` the version that the draft's changes are counted from.
    fn rest_on(&mut self, file: Patch, text: Patch) {
        self.saved = file;
        if !self.change(Ok(text), false) {
            self.read_text();
        }
    }
}

/// A path in `folder` that is not taken, made of the letters and digits of `name` alone.
fn free_path(folder: &Path, name: &str) -> PathBuf {
    let words = name.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.take(6));
    let stem = if words.is_empty() { "level".into() } else { words.join("-").to_lowercase() };
    let numbered = (2..).map(|number| format!("{stem}-{number}.ron"));
    let names = [format!("{stem}.ron")].into_iter().chain(numbered);
    names
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
