//! Painting tiles, and keeping the legend in step with them.

use std::collections::HashSet;

use super::{Board, Draft, taken};
use crate::{
    app::editor::brushes::{Brush, spare_character},
    grid::{Cell, Grid},
    level::{
        Report,
        patch::{Patch, written},
    },
};

impl Draft {
    /// The brush that paints `character`. A space, or a mistake, counts as floor.
    pub(in crate::app) fn brush_for(&self, character: char) -> &Brush {
        let find = |wanted| self.brushes().iter().find(|brush| brush.character == wanted);
        let known = find(character).filter(|_| self.legend().meaning(character).is_some());
        known.or_else(|| find('.')).expect("there is always a brush for floor")
    }

    /// Paints, and returns whether that changed anything. The brushes may be from another map.
    pub(in crate::app) fn paint(&mut self, dabs: &[(Cell, Brush)], same_stroke: bool) -> bool {
        let changed = self.painted(dabs).transpose();
        changed.is_some_and(|changed| self.change(changed, same_stroke))
    }

    /// The text with an entry of the board's own for `brush`, so that it can be changed.
    pub(in crate::app::editor) fn with_entry(&self, brush: &Brush) -> Result<Patch, Report> {
        let entry = self.board().owner().field("legend").key(brush.character);
        match self.text.get(&entry) {
            Some(_) => Ok(self.text.clone()),
            None => self.text.with(&entry, &written(&brush.meaning)),
        }
    }

    /// A character that neither the map nor any brush has.
    pub(in crate::app::editor) fn spare_character(&self) -> char {
        spare_character(&self.characters_in_use())
    }

    fn characters_in_use(&self) -> HashSet<char> {
        let mut used = taken(self.board(), &self.text, self.marks());
        used.extend(self.brushes().iter().map(|brush| brush.character));
        used
    }

    fn painted(&self, dabs: &[(Cell, Brush)]) -> Result<Option<Patch>, Report> {
        let (mut text, mut marks) = (self.text.clone(), self.marks().clone());
        let (mut chosen, mut used) = (Vec::<(&Brush, char)>::new(), self.characters_in_use());
        // The last dab comes first, as it is the one that places a start.
        let mut is_done = marks.like(false);
        for (cell, brush) in dabs.iter().rev().filter(|(cell, _)| self.marks().contains(*cell)) {
            let known = chosen.iter().find(|(other, _)| *other == brush).map(|(_, mark)| *mark);
            if (brush.is_unique() && known.is_some()) || is_done[*cell] {
                continue;
            }
            let mark = known.unwrap_or_else(|| self.character_for(brush, &mut used));
            if known.is_none() {
                chosen.push((brush, mark));
                if self.legend().meaning(mark).is_none() {
                    let entry = self.board().owner().field("legend").key(mark);
                    text = text.with(&entry, &written(&brush.meaning))?;
                }
            }
            if brush.is_unique() {
                marks.cells_where(|&old| old == mark).into_iter().for_each(|old| marks[old] = '.');
            }
            (marks[*cell], is_done[*cell]) = (mark, true);
        }
        (marks != *self.marks()).then(|| self.with_marks(&text, &marks)).transpose()
    }

    /// The character of this map's brush of the same meaning, or else a spare one.
    fn character_for(&self, brush: &Brush, used: &mut HashSet<char>) -> char {
        let alike = || self.brushes().iter().filter(|own| own.meaning == brush.meaning);
        let own = alike().find(|own| own.character == brush.character).or_else(|| alike().next());
        let character = own.map_or_else(|| spare_character(used), |own| own.character);
        used.insert(character);
        character
    }

    /// `text` with these as the board's tiles. A ready-made entry goes with its last tile.
    pub(super) fn with_marks(&self, text: &Patch, marks: &Grid<char>) -> Result<Patch, Report> {
        let (board, legend) = (self.board(), self.board().owner().field("legend"));
        let mut text = text.with_rows(&board.map(), &marks.rows())?;
        let shares_legend = |other: &Board| board == Board::Main || other.stage() == board.stage();
        let boards = Board::all(&text).into_iter().chain([board]).filter(shares_legend);
        let rows = boards.flat_map(|board| text.rows(&board.map()));
        let in_use: HashSet<char> = rows.flat_map(str::chars).collect();
        let before: HashSet<char> = self.marks().values().iter().copied().collect();
        for &gone in before.difference(&in_use) {
            let (entry, brush) = (legend.key(gone), self.brush_for(gone));
            let is_ours = brush.character == gone && brush.is_ready_made();
            if is_ours && text.get(&entry).is_some() && !text.has_comment(&entry) {
                text = text.without(&entry)?;
                if text.source(&legend) == Some("{}") {
                    text = text.without(&legend)?;
                }
            }
        }
        Ok(text)
    }
}
