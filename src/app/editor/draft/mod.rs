//! A level being edited. It is its file's text: every change is made to that, and all else here is
//! read from it. So what the editor does not touch stays as it was written.

mod board;
mod file;
mod painting;
mod resize;

use std::{collections::HashSet, path::PathBuf, sync::Arc};

pub(in crate::app) use self::{
    board::Board,
    file::{Keep, Outside, SaveError},
    resize::Side,
};
use super::brushes::{Brush, brushes};
use crate::{
    app::session::{stage_theme, stage_tiles},
    grid::Grid,
    level::{
        Level, Report, Styling, Theme,
        catalog::Kind,
        pack::Pack,
        patch::{FieldPath, Fragment, Patch},
        text,
    },
    sim::config::{CampaignConfig, Config, Id, Legend},
};

/// How many steps can be undone, unless their texts come to more than this many bytes.
const HISTORY: usize = 500;
const HISTORY_BYTES: usize = 64 << 20;

/// The text before a change, and the map that was on show for it.
struct Step {
    text: Arc<str>,
    board: Board,
}

pub(crate) struct Draft {
    path: Option<PathBuf>,
    /// The file as it was last read or written.
    saved: Patch,
    /// The file as it is now, if it and the draft have both changed the same part since.
    conflict: Option<Patch>,
    text: Patch,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The draft as the game would load it, or else its errors and as much as can be read.
    level: Result<Level, Report>,
    rough_config: Option<Config>,
    /// Which pack the file is in, if any.
    in_pack: Styling,
    canvas: Canvas,
    revision: u64,
    /// Why the last change could not be made.
    pub(super) refusal: Option<Report>,
}

/// The map that is being painted.
struct Canvas {
    board: Board,
    marks: Grid<char>,
    legend: Legend,
    brushes: Vec<Brush>,
}

impl Canvas {
    /// A board that the text no longer has gives way to its last stage.
    fn of(board: Board, text: &Patch, config: &Config) -> Self {
        let is_gone = text.get(&board.owner()).is_none();
        let last = || Board::all(text).into_iter().rfind(|it| matches!(it, Board::Stage(_)));
        let board = if is_gone { last().unwrap_or(Board::Main) } else { board };
        let (marks, legend) = (board.marks(text, config), board.legend(config));
        let brushes = brushes(&legend, config, taken(board, text, &marks));
        Self { board, marks, legend, brushes }
    }
}

/// The characters on a map and in its legend, even those whose entries have mistakes.
fn taken(board: Board, text: &Patch, marks: &Grid<char>) -> HashSet<char> {
    let entries = text.get(&board.owner().field("legend")).into_iter().flat_map(Fragment::fields);
    entries.flat_map(|(key, _)| key.chars()).chain(marks.values().iter().copied()).collect()
}

fn kind_of(text: &Patch) -> Kind {
    if text.get(&FieldPath::top("stages")).is_some() { Kind::Campaign } else { Kind::Arena }
}

impl Draft {
    fn new(path: Option<PathBuf>, text: Patch) -> Self {
        let board = Board::all(&text)[0];
        let mut draft = Self {
            path,
            saved: text.clone(),
            conflict: None,
            undo: Vec::new(),
            redo: Vec::new(),
            level: Err(Report::default()),
            rough_config: None,
            in_pack: Styling::default(),
            canvas: Canvas::of(board, &text, &text.rough_config()),
            text,
            revision: 0,
            refusal: None,
        };
        draft.read_text();
        draft
    }

    pub fn text(&self) -> &Patch {
        &self.text
    }

    pub fn kind(&self) -> Kind {
        kind_of(&self.text)
    }

    pub fn level(&self) -> &Result<Level, Report> {
        &self.level
    }

    /// The level's config, which is not valid while the level has errors.
    pub fn config(&self) -> &Config {
        let loaded = self.level.as_ref().ok().map(|level| &level.config);
        loaded.or(self.rough_config.as_ref()).expect("there is one or the other")
    }

    /// The level's errors, or else its warnings.
    pub fn problems(&self) -> &Report {
        self.level.as_ref().map_or_else(|errors| errors, |level| &level.warnings)
    }

    pub fn board(&self) -> Board {
        self.canvas.board
    }

    pub fn marks(&self) -> &Grid<char> {
        &self.canvas.marks
    }

    pub fn legend(&self) -> &Legend {
        &self.canvas.legend
    }

    pub(super) fn brushes(&self) -> &[Brush] {
        &self.canvas.brushes
    }

    pub fn name(&self) -> String {
        let written = self.text.get(&FieldPath::top("name")).and_then(Fragment::name);
        let stem = || self.path.as_ref()?.file_stem()?.to_str();
        let unnamed = if self.kind() == Kind::Arena { "New arena" } else { "New campaign" };
        text::printable(written.or_else(stem).unwrap_or(unnamed))
    }

    /// Whether it has neither a file nor a name to call one after.
    pub fn is_nameless(&self) -> bool {
        self.path.is_none() && self.text.get(&FieldPath::top("name")).is_none()
    }

    pub fn theme(&self) -> Theme {
        let name = self.text.get(&FieldPath::top("theme")).and_then(Fragment::name);
        let is_named = |theme: &Theme| name.is_some_and(|it| it.eq_ignore_ascii_case(theme.name()));
        let named = Theme::CHOICES.iter().copied().find(is_named);
        match self.stage() {
            Some((campaign, number)) => stage_theme(campaign, number, named),
            None => named.unwrap_or_default(),
        }
    }

    pub fn pack(&self) -> Option<Arc<Pack>> {
        Some(Pack::around(self.path.as_ref()?).ok()??.0)
    }

    /// The pack's art that the map on show is drawn with.
    pub fn styling(&self) -> Styling {
        let usual = self.text.get(&FieldPath::top("tiles")).and_then(Fragment::name).map(Id::from);
        let tiles = match self.stage() {
            Some((campaign, number)) => stage_tiles(campaign, number, usual.as_ref()).cloned(),
            None => usual,
        };
        Styling { tiles, ..self.in_pack.clone() }
    }

    /// The campaign, and the number of the stage on show.
    fn stage(&self) -> Option<(&CampaignConfig, u32)> {
        let (campaign, index) = self.config().campaign().zip(self.board().stage())?;
        (index < campaign.stages.len()).then_some((campaign, index as u32 + 1))
    }

    pub fn is_unsaved(&self) -> bool {
        self.text.text() != self.saved.text()
    }

    /// Rises whenever the draft, or the file that it rests on, changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Turns to another of the file's maps.
    pub fn show(&mut self, board: Board) {
        self.canvas = Canvas::of(board, &self.text, self.config());
    }

    /// Makes a change, and returns whether it was one. With `same_stroke`, one undo takes it back
    /// together with the last.
    pub fn change(&mut self, changed: Result<Patch, Report>, same_stroke: bool) -> bool {
        let text = match changed {
            Ok(text) if text.text() == self.text.text() => return false,
            Ok(text) => text,
            Err(report) => {
                self.refusal = Some(report);
                return false;
            }
        };
        let before = std::mem::replace(&mut self.text, text).text().clone();
        if !same_stroke || self.undo.is_empty() {
            self.undo.push(Step { text: before, board: self.board() });
        }
        let most = (HISTORY_BYTES / self.text.text().len()).min(HISTORY);
        self.undo.drain(..self.undo.len().saturating_sub(most));
        self.redo.clear();
        self.read_text();
        true
    }

    pub fn undo(&mut self) {
        let way_back = self.undo.pop().map(|step| self.go_to(step));
        self.redo.extend(way_back);
    }

    pub fn redo(&mut self) {
        let way_back = self.redo.pop().map(|step| self.go_to(step));
        self.undo.extend(way_back);
    }

    /// A text of this file as the game would load it.
    pub fn load(&self, text: &Patch) -> Result<Level, Report> {
        // Its path tells which pack it is in.
        let file = self.path.as_ref().map_or(self.name(), |path| path.to_string_lossy().into());
        Level::parse(&file, text.text())
    }

    /// Returns the step that leads back.
    fn go_to(&mut self, step: Step) -> Step {
        let text = self.text.rewritten(&step.text).expect("it has been this text before");
        let left = std::mem::replace(&mut self.text, text).text().clone();
        self.canvas.board = step.board;
        self.read_text();
        Step { text: left, ..step }
    }

    fn read_text(&mut self) {
        self.revision += 1;
        self.level = self.load(&self.text);
        self.rough_config = self.level.is_err().then(|| self.text.rough_config());
        self.in_pack = Styling::in_pack(self.pack().as_deref());
        self.show(self.board());
    }
}
