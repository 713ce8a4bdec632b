//! A draft and its file: opening, saving, and following what other programs do to it.

use std::path::{Path, PathBuf};

use super::{Draft, State};
use crate::{
    grid::{Cell, Grid, MAX_CELLS, Starts, classic_rows},
    level::{
        Level, Report,
        catalog::{Kind, Source},
        patch::Patch,
        text::{self, shown},
    },
    store::{Lock, OutputKind},
};

const NEW_ARENA: &str = "(\n    version: 1,\n    theme: meadow,\n    map: [],\n)\n";

/// A save has just read the file as an arena, so its bytes need no second look.
const ARENA: OutputKind = OutputKind { noun: "an arena", recognises: |_| true };

/// An arena's file at one time: its text, and what that holds.
pub(super) struct Version {
    pub text: Patch,
    pub state: State,
}

/// What a look at the file found.
#[derive(Debug, PartialEq)]
pub(crate) enum Outside {
    Unchanged,
    /// It had changed, and the draft has taken that in.
    Followed,
    /// It and the draft have both changed. Nothing is saved until that is settled.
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
    Both,
    Draft,
    File,
}

impl Version {
    /// A map with mistakes is taken too, so that they can be painted over.
    fn parse(file: &str, text: &str) -> Result<Self, Report> {
        let mut text = Patch::new(file, text)?;
        if text.has("stages") {
            return Err(Report::whole(file, "this is a campaign, and the editor is for arenas"));
        }
        let had_map = text.has("map");
        if text.rows().iter().all(|row| row.is_empty()) {
            text = text.with_rows(&classic_rows(15, 13, true, &Starts::Corners(4)))?;
        }
        // A tower, a bot profile or the settings must not have a map saved into them.
        if !had_map && Level::parse(file, text.text()).is_err() {
            return Err(Report::whole(file, "this has no map, and does not load as an arena"));
        }
        let rows = text.rows();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if width * rows.len() > MAX_CELLS {
            return Err(Report::whole(file, "the map is over the limit of 16,384 cells (128x128)"));
        }
        let mut marks = Grid::new(width as i32, rows.len() as i32, '.');
        for (row, y) in rows.iter().zip(0..) {
            row.chars().zip(0..).for_each(|(mark, x)| marks[Cell::new(x, y)] = mark);
        }
        let name = text.name("name").map(String::from);
        let theme = text.name("theme").map(String::from);
        Ok(Self { text, state: State { marks, name, theme } })
    }
}

impl Draft {
    /// What `blastgrid edit NAME` opens: that file, else the arena of that name, else a new file.
    pub fn find(name: &Path, data: Option<&Path>) -> Result<Self, Report> {
        let found = Source::find(Kind::Arena, name, data)
            .or_else(|_| Source::find(Kind::Campaign, name, data));
        Self::of(&found.unwrap_or_else(|_| Source::File(name.into())))
    }

    /// The user's own file, or a copy of a shipped arena.
    pub fn of(source: &Source) -> Result<Self, Report> {
        if let Source::File(path) = source {
            return Self::open(Some(path.clone()));
        }
        let name = source.short_name();
        let level = source.load(Kind::Arena).map_err(|_| {
            Report::whole(name.as_str(), "this is a campaign, and the editor is for arenas")
        })?;
        let copy = Patch::new(name.as_str(), level.source())?
            .with_text("name", &format!("My {}", level.name))?;
        Self::from_text(None, copy.text())
    }

    /// Opens a file, or a new arena if there is no path or nothing at it.
    pub fn open(path: Option<PathBuf>) -> Result<Self, Report> {
        let Some(existing) = path.as_ref().filter(|path| path.exists()) else {
            return Self::from_text(path, NEW_ARENA);
        };
        let text = text::read(existing, text::MAX_BYTES)
            .map_err(|cause| Report::whole(&shown(existing), cause))?;
        Self::from_text(path, &text)
    }

    pub fn from_text(path: Option<PathBuf>, text: &str) -> Result<Self, Report> {
        let file = path.as_deref().map_or("New arena".into(), shown);
        let saved = Version::parse(&file, text)?;
        let mut draft = Self {
            path,
            legend: Default::default(),
            brushes: Vec::new(),
            level: Level::parse(&file, saved.text.text()),
            state: saved.state.clone(),
            saved,
            conflict: None,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        draft.learn_legend();
        Ok(draft)
    }

    /// The file's text as it was last seen, and as a save would write it.
    pub fn texts(&self) -> Result<(String, String), Report> {
        Ok((self.saved.text.text().into(), self.written()?.text().into()))
    }

    /// The draft that [`Draft::texts`] came from, with its changes as one step to undo.
    pub fn from_texts(path: Option<PathBuf>, saved: &str, changed: &str) -> Result<Self, Report> {
        let mut draft = Self::from_text(path, saved)?;
        let changed = Version::parse(&draft.name(), changed)?;
        draft.change(false, |state| *state = changed.state);
        Ok(draft)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Reads the file again, and takes in its changes unless the draft has its own.
    pub fn follow(&mut self) -> Outside {
        self.conflict = None;
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else {
            return Outside::Unchanged;
        };
        let first_error = |report: Report| report.brief().next().unwrap_or_default();
        let read = text::read(path, text::MAX_BYTES)
            .and_then(|text| Version::parse(&shown(path), &text).map_err(first_error));
        match read {
            Err(cause) => Outside::Unreadable(cause),
            Ok(file) if file.text.text() == self.saved.text.text() => Outside::Unchanged,
            // Fields that the editor leaves alone are no conflict.
            Ok(file) if file.state == self.saved.state || file.state == self.state => {
                self.rest_on(file, self.state.clone());
                Outside::Followed
            }
            Ok(file) if !self.is_unsaved() => {
                let state = file.state.clone();
                self.rest_on(file, state);
                Outside::Followed
            }
            Ok(file) => {
                self.conflict = Some(file);
                Outside::Conflict
            }
        }
    }

    /// The file's map, while there is a conflict.
    pub fn conflicting_marks(&self) -> Option<&Grid<char>> {
        self.conflict.as_ref().map(|file| &file.state.marks)
    }

    /// Whether the two sides of the conflict changed different things.
    pub fn can_keep_both(&self) -> bool {
        self.conflict.as_ref().is_some_and(|file| self.joined_with(&file.state).is_some())
    }

    /// Ends the conflict. It writes nothing, and Undo brings the draft back as it was.
    pub fn settle(&mut self, keep: Keep) {
        let Some(file) = self.conflict.take() else { return };
        let state = match keep {
            Keep::Both => self.joined_with(&file.state),
            Keep::File => Some(file.state.clone()),
            Keep::Draft => None,
        };
        let (saved, mut own) = (&self.saved.state, self.state.clone());
        own.name = either(&saved.name, &own.name, &file.state.name).unwrap_or(own.name);
        own.theme = either(&saved.theme, &own.theme, &file.state.theme).unwrap_or(own.theme);
        self.rest_on(file, state.unwrap_or(own));
    }

    /// Writes the file. A draft with no path gets a free one in the user's arenas.
    pub fn save(&mut self, data: Option<&Path>) -> Result<&Path, SaveError> {
        let chosen = self.path.clone().or_else(|| Some(free_path(data?, &self.name())));
        let mut path = chosen.ok_or(SaveError::Failed("there is no folder for arenas".into()))?;
        let failed = |path: &Path, error| SaveError::Failed(format!("{}: {error}", shown(path)));
        let _turn = Lock::take(&path).map_err(|error| failed(&path, error))?;
        // Another editor may have taken the name before the lock.
        if let (None, Some(data)) = (&self.path, data) {
            path = free_path(data, &self.name());
        }
        match self.follow() {
            Outside::Conflict => return Err(SaveError::Conflict),
            Outside::Unreadable(cause) => {
                return Err(SaveError::Failed(format!("The file no longer loads: {cause}")));
            }
            Outside::Unchanged | Outside::Followed => {}
        }
        let text = self.written().map_err(|report| SaveError::Failed(report.brief().collect()))?;
        ARENA.write(&path, text.text().as_bytes()).map_err(|error| failed(&path, error))?;
        self.saved = Version { text, state: self.state.clone() };
        self.check();
        Ok(self.path.insert(path))
    }

    /// Leaves the file as it is, and goes on in a new one in the user's arenas.
    pub fn save_as_copy(&mut self, data: Option<&Path>) -> Result<&Path, SaveError> {
        let name = self.state.name.replace(format!("{} copy", self.name()));
        let path = self.path.take();
        if let Err(error) = self.save(data) {
            (self.path, self.state.name) = (path, name);
            return Err(error);
        }
        Ok(self.path().expect("a saved draft has a path"))
    }

    /// Makes `file` the version that the draft's changes are counted from.
    fn rest_on(&mut self, file: Version, state: State) {
        self.saved = file;
        if !self.change(false, |old| *old = state) {
            self.check();
        }
    }

    /// The draft's changes and the file's together, unless both changed the same thing.
    fn joined_with(&self, file: &State) -> Option<State> {
        let (saved, own) = (&self.saved.state, &self.state);
        let tile_by_tile = || {
            let size = |state: &State| (state.marks.width(), state.marks.height());
            let same_size = size(own) == size(saved) && size(file) == size(saved);
            let mut marks = same_size.then(|| own.marks.clone())?;
            for cell in marks.cells() {
                marks[cell] = either(&saved.marks[cell], &own.marks[cell], &file.marks[cell])?;
            }
            Some(marks)
        };
        Some(State {
            marks: either(&saved.marks, &own.marks, &file.marks).or_else(tile_by_tile)?,
            name: either(&saved.name, &own.name, &file.name)?,
            theme: either(&saved.theme, &own.theme, &file.theme)?,
        })
    }
}

/// Whichever side changed `base`; `None` if both did, in different ways.
fn either<T: Clone + PartialEq>(base: &T, one: &T, other: &T) -> Option<T> {
    if one == base || one == other {
        Some(other.clone())
    } else {
        (other == base).then(|| one.clone())
    }
}

/// A path in the user's arenas that is not taken, made of the letters and digits of `name` alone.
fn free_path(data: &Path, name: &str) -> PathBuf {
    let folder = data.join(Kind::Arena.folder());
    let words: Vec<&str> = name
        .split(|ch: char| !ch.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    let stem = if words.is_empty() { "arena".into() } else { words.join("-").to_lowercase() };
    let names =
        (1..).map(
            |number| {
                if number == 1 { format!("{stem}.ron") } else { format!("{stem}-{number}.ron") }
            },
        );
    names
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
