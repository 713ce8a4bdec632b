//! An arena being edited: its marks, its history, and the file's text that they are written into.

mod file;

use std::path::PathBuf;

use self::file::Version;
pub(super) use self::file::{Keep, Outside, SaveError};
use super::brushes::{Brush, READY_MADE, brushes, with_ready_made};
use crate::{
    grid::{Cell, Grid, MAX_CELLS},
    level::{Level, Report, Theme, patch::Patch, text},
    sim::config::Legend,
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
    /// The file as it was last read or written.
    saved: Version,
    /// The file as it is now, if both it and the draft have changed since.
    conflict: Option<Version>,
    state: State,
    undo: Vec<State>,
    redo: Vec<State>,
    /// The draft as the game would load it.
    level: Result<Level, Report>,
    /// That of the last state that loaded, with the editor's ready-made entries.
    legend: Legend,
    brushes: Vec<Brush>,
    revision: u64,
}

impl Draft {
    pub fn marks(&self) -> &Grid<char> {
        &self.state.marks
    }

    pub fn level(&self) -> &Result<Level, Report> {
        &self.level
    }

    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    pub(super) fn brushes(&self) -> &[Brush] {
        &self.brushes
    }

    fn start_marks(&self) -> Vec<char> {
        let starts = self.brushes.iter().filter(|brush| !brush.meaning.start.is_empty());
        starts.map(|brush| brush.character).collect()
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
        Theme::CHOICES.iter().copied().find(named).unwrap_or_default()
    }

    pub fn is_unsaved(&self) -> bool {
        self.state != self.saved.state
    }

    /// Rises whenever the draft, or the file that it rests on, changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Sets marks, and returns whether any changed. With `same_stroke`, one undo takes them back with the last.
    pub fn paint(&mut self, marks: &[(Cell, char)], same_stroke: bool) -> bool {
        let starts = self.start_marks();
        self.change(same_stroke, |state| {
            for &(cell, mark) in marks {
                // A start is in one place only, so painting it moves it.
                for old in state.marks.cells_where(|&old| old == mark && starts.contains(&mark)) {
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
        let (old, starts) = (self.state.marks.clone(), self.start_marks());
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
                    if (new_column || new_row) && starts.contains(&mark) { '.' } else { mark };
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
        self.revision += 1;
        self.level = self.written().and_then(|patch| Level::parse(&self.name(), patch.text()));
        self.learn_legend();
    }

    fn learn_legend(&mut self) {
        let battle = self.level.as_ref().ok().and_then(|level| level.config.battle());
        self.legend = with_ready_made(battle.map_or(&self.legend, |battle| &battle.legend));
        self.brushes = brushes(&self.legend);
    }

    fn written(&self) -> Result<Patch, Report> {
        let marks = &self.state.marks;
        let mut patch = self.saved.text.with_rows(&marks.rows())?;
        for (character, meaning) in READY_MADE {
            // One that was in the file already is a mistake, and stays one.
            let is_painted = |(cell, &mark)| {
                mark == character && self.saved.state.marks.get(cell) != Some(&mark)
            };
            if !patch.defines(character) && marks.iter().any(is_painted) {
                patch = patch.with_legend_entry(character, meaning)?;
            }
            let is_on = |marks: &Grid<char>| marks.iter().any(|(_, &mark)| mark == character);
            if is_on(&self.saved.state.marks) && !is_on(marks) {
                patch = patch.without_legend_entry(character, meaning)?;
            }
        }
        for (field, now, saved) in [
            ("theme", &self.state.theme, &self.saved.state.theme),
            ("name", &self.state.name, &self.saved.state.name),
        ] {
            if let Some(value) = now.as_ref().filter(|_| now != saved) {
                patch = patch.with_text(field, value)?;
            }
        }
        Ok(patch)
    }
}
