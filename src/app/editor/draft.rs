//! An arena being edited: its marks, its history, and the file's text that they are written into.

use std::path::{Path, PathBuf};

use crate::{
    grid::{Cell, Grid, MAX_CELLS, Starts, classic_rows},
    level::{
        Level, Report, Theme,
        patch::Patch,
        text::{self, shown},
    },
    store,
};

/// How many steps can be undone.
const HISTORY: usize = 500;

/// All that the editor changes.
#[derive(Clone, PartialEq)]
struct State {
    marks: Grid<char>,
    name: Option<String>,
    theme: Option<String>,
}

pub(crate) struct Draft {
    path: Option<PathBuf>,
    /// The file as it was last read or written, and what that held.
    base: Patch,
    saved: State,
    state: State,
    undo: Vec<State>,
    redo: Vec<State>,
    /// The draft as the game would load it.
    level: Result<Level, Report>,
}

impl Draft {
    /// Opens a file, or a new arena if there is no path or nothing at it.
    pub fn open(path: Option<PathBuf>) -> Result<Self, Report> {
        let Some(existing) = path.as_ref().filter(|path| path.exists()) else {
            return Self::from_text(
                path,
                "(\n    version: 1,\n    theme: meadow,\n    map: [],\n)\n",
            );
        };
        let text = text::read(existing, text::MAX_BYTES)
            .map_err(|cause| Report::whole(&shown(existing), cause))?;
        Self::from_text(path, &text)
    }

    /// A map with mistakes opens too, so that they can be painted over.
    pub fn from_text(path: Option<PathBuf>, text: &str) -> Result<Self, Report> {
        let file = path.as_deref().map_or("New arena".into(), shown);
        let mut base = Patch::new(&file, text)?;
        if base.has("stages") {
            return Err(Report::whole(&file, "this is a campaign, and the editor is for arenas"));
        }
        if base.rows().iter().all(|row| row.is_empty()) {
            base = base.with_rows(&classic_rows(15, 13, true, &Starts::Corners(4)))?;
        }
        let rows = base.rows();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if width * rows.len() > MAX_CELLS {
            return Err(Report::whole(
                &file,
                "the map is over the limit of 16,384 cells (128x128)",
            ));
        }
        let mut marks = Grid::new(width as i32, rows.len() as i32, '.');
        for (row, y) in rows.iter().zip(0..) {
            row.chars().zip(0..).for_each(|(mark, x)| marks[Cell::new(x, y)] = mark);
        }
        let state = State {
            marks,
            name: base.name("name").map(String::from),
            theme: base.name("theme").map(String::from),
        };
        let level = Level::parse(&file, base.text());
        Ok(Self {
            path,
            base,
            saved: state.clone(),
            state,
            undo: Vec::new(),
            redo: Vec::new(),
            level,
        })
    }

    pub fn marks(&self) -> &Grid<char> {
        &self.state.marks
    }

    pub fn level(&self) -> &Result<Level, Report> {
        &self.level
    }

    pub fn name(&self) -> String {
        let stem = || Some(self.path.as_ref()?.file_stem()?.to_string_lossy().into_owned());
        text::printable(&self.state.name.clone().or_else(stem).unwrap_or("New arena".into()))
    }

    pub fn theme(&self) -> Theme {
        let named = |theme: &Theme| {
            self.state
                .theme
                .as_ref()
                .is_some_and(|name| name.eq_ignore_ascii_case(&format!("{theme:?}")))
        };
        Theme::ALL.into_iter().find(named).unwrap_or_default()
    }

    pub fn is_unsaved(&self) -> bool {
        self.state != self.saved
    }

    /// Sets marks, and returns whether any changed. With `same_stroke`, one undo takes them back with the last.
    pub fn paint(&mut self, marks: &[(Cell, char)], same_stroke: bool) -> bool {
        self.change(same_stroke, |state| {
            for &(cell, mark) in marks {
                // A start is in one place only, so painting it moves it.
                for old in state.marks.cells_where(|&old| old == mark && mark.is_ascii_digit()) {
                    state.marks[old] = '.';
                }
                state.marks.get_mut(cell).into_iter().for_each(|old| *old = mark);
            }
        })
    }

    /// Grows or shrinks in the middle, so that the border, the corners and their starts stay.
    pub fn resize(&mut self, width: i32, height: i32) {
        if width < 3 || height < 3 || (width * height) as usize > MAX_CELLS {
            return;
        }
        let old = self.state.marks.clone();
        // New lines repeat the two before the middle, which keeps the pillars in step.
        let source = |at: i32, old: i32, new: i32| match at - (old.min(new) + 1) / 2 {
            ..0 => (at, false),
            past if past < new - old => ((at - past - 2 + past % 2).max(0), true),
            _ => (at + old - new, false),
        };
        self.change(false, |state| {
            state.marks = Grid::new(width, height, '.');
            for cell in state.marks.cells() {
                let ((x, new_column), (y, new_row)) =
                    (source(cell.x, old.width(), width), source(cell.y, old.height(), height));
                let mark = old[Cell::new(x, y)];
                state.marks[cell] =
                    if (new_column || new_row) && mark.is_ascii_digit() { '.' } else { mark };
            }
        });
    }

    pub fn rename(&mut self, name: String, same_stroke: bool) {
        self.change(same_stroke, |state| state.name = Some(name));
    }

    pub fn set_theme(&mut self, theme: Theme) {
        self.change(false, |state| state.theme = Some(format!("{theme:?}").to_lowercase()));
    }

    pub fn undo(&mut self) {
        if let Some(state) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.state, state));
            self.check();
        }
    }

    pub fn redo(&mut self) {
        if let Some(state) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.state, state));
            self.check();
        }
    }

    /// Writes the file. A draft with no path gets a free one in the user's arenas.
    pub fn save(&mut self, data: Option<&Path>) -> Result<&Path, String> {
        let path = self
            .path
            .clone()
            .or_else(|| Some(free_path(&data?.join("arenas"), &self.name())))
            .ok_or("there is no folder for arenas")?;
        // The file may have been changed in a text editor meanwhile, and those changes stay too.
        if path.exists() {
            let on_disk = Patch::new(&shown(&path), &text::read(&path, text::MAX_BYTES)?);
            self.base = on_disk
                .map_err(|_| "the file on disk is no longer valid RON; mend or move it first")?;
        }
        let written = self.written().map_err(|report| report.brief().collect::<String>())?;
        store::write_atomically(&path, written.text().as_bytes())
            .map_err(|error| format!("{}: {}", shown(&path), error.kind()))?;
        (self.base, self.saved) = (written, self.state.clone());
        self.check();
        Ok(self.path.insert(path))
    }

    fn change(&mut self, same_stroke: bool, change: impl FnOnce(&mut State)) -> bool {
        let before = self.state.clone();
        change(&mut self.state);
        if self.state == before {
            return false;
        }
        self.undo.extend((!same_stroke).then_some(before));
        self.undo.drain(..self.undo.len().saturating_sub(HISTORY));
        self.redo.clear();
        self.check();
        true
    }

    fn check(&mut self) {
        self.level = self.written().and_then(|patch| Level::parse(&self.name(), patch.text()));
    }

    fn written(&self) -> Result<Patch, Report> {
        let marks = &self.state.marks;
        let mut patch = self.base.with_rows(&marks.rows())?;
        for (field, now, saved) in [
            ("theme", &self.state.theme, &self.saved.theme),
            ("name", &self.state.name, &self.saved.name),
        ] {
            if let Some(value) = now.as_ref().filter(|_| now != saved) {
                patch = patch.with_text(field, value)?;
            }
        }
        Ok(patch)
    }
}

/// A file name made of the letters and digits of `name` alone, that nothing in `folder` has.
fn free_path(folder: &Path, name: &str) -> PathBuf {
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
