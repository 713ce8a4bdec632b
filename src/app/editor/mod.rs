//! The editor of arenas and campaigns.
//!
//! `draft` is the level and its file. `tools`, `brushes` and `mirror` say what is painted where,
//! `paint` and `orders` take the input, and `canvas` and `bars` show it. `form` sets every other
//! field.

mod balance;
mod bars;
mod brushes;
mod canvas;
mod draft;
mod files;
mod form;
mod looks;
mod menu;
mod mirror;
mod orders;
mod paint;
mod problems;
mod prompt;
mod questions;
mod recovery;
mod size;
mod tools;
mod workshop;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use self::draft::Draft;
#[cfg(test)]
pub(super) use self::{balance::Survey, draft::Side};
use self::{brushes::Brush, draft::Board, mirror::Mirror, recovery::Recovery, tools::Tool};
use super::{
    file_watch::FileWatch,
    saved::Folders,
    session::{Sessions, Setup, show_demo},
    state::{Route, Screen},
    widgets::{cycle, show_values},
};
use crate::{
    grid::Cell,
    level::{Level, catalog::Source},
    sim::config::Config,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((paint::plugin, orders::plugin, canvas::plugin, bars::plugin, balance::plugin))
        .add_plugins((menu::plugin, form::plugin, prompt::plugin, size::plugin, problems::plugin))
        .add_plugins((workshop::plugin, questions::plugin, files::plugin, show_values::<Editor>))
        .add_systems(OnEnter(Screen::Editor), show_demo);
    for outside in [Screen::Title, Screen::Workshop] {
        app.add_systems(OnEnter(outside), |mut commands: Commands| {
            commands.remove_resource::<Editor>()
        });
    }
}

/// Exists while something is being edited, playtests included.
#[derive(Resource)]
pub(super) struct Editor {
    pub draft: Draft,
    pub cursor: Cell,
    /// The character of the brush in hand.
    brush: char,
    tool: Tool,
    anchor: Option<Anchor>,
    /// Two opposite corners.
    selection: Option<(Cell, Cell)>,
    mirror: Mirror,
    zoom: Zoom,
    /// Whether the question about unsaved work came from closing the window.
    pub quitting: bool,
    /// Whether the question about a conflict came from a save, which then goes on.
    wants_to_save: bool,
    /// Why the last save failed.
    save_failure: String,
    watch: FileWatch,
    recovery: Recovery,
}

/// Where a line, a box or a selection was begun.
#[derive(Clone, Copy)]
struct Anchor {
    cell: Cell,
    erases: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Zoom {
    /// The whole map is in view.
    Fit,
    Far,
    /// A tile is as large as in the toolbar.
    Near,
    Close,
}

impl Zoom {
    const ALL: [Self; 4] = [Self::Fit, Self::Far, Self::Near, Self::Close];
}

impl Editor {
    pub fn new(draft: Draft, folders: &Folders) -> Self {
        Self::with_recovery(draft, Recovery::under(folders.data.as_deref()))
    }

    fn with_recovery(draft: Draft, recovery: Recovery) -> Self {
        Self {
            cursor: draft.nearest(Cell::new(1, 1)),
            draft,
            brush: '#',
            tool: Tool::Pencil,
            anchor: None,
            selection: None,
            mirror: Mirror::Off,
            zoom: Zoom::Fit,
            quitting: false,
            wants_to_save: false,
            save_failure: String::new(),
            watch: default(),
            recovery,
        }
    }

    pub(super) fn brush(&self) -> &Brush {
        &self.draft.brushes()[self.brush_index()]
    }

    /// That of the first brush, if the file has lost the entry that the one in hand was from.
    fn brush_index(&self) -> usize {
        self.draft.brushes().iter().position(|brush| brush.character == self.brush).unwrap_or(0)
    }

    /// Takes up the brush of `character`, if there is one, with a tool that paints.
    fn take_brush(&mut self, character: char) {
        if self.draft.brushes().iter().any(|brush| brush.character == character) {
            self.brush = character;
            if matches!(self.tool, Tool::Pick | Tool::Select | Tool::Paste) {
                self.take_tool(Tool::Pencil);
            }
        }
    }

    fn step_brush(&mut self, by: i32) {
        let brushes = self.draft.brushes();
        self.take_brush(brushes[cycle(self.brush_index(), by, brushes.len())].character);
    }

    fn next_brush_set(&mut self) {
        let next = self.draft.brushes().iter().find(|brush| brush.set > self.brush().set);
        self.take_brush(next.map_or('#', |brush| brush.character));
    }

    fn step_mirror(&mut self, by: i32) {
        self.mirror = Mirror::ALL[cycle(self.mirror as usize, by, Mirror::ALL.len())];
    }

    /// Turns to the campaign's next map, or the one before.
    fn step_board(&mut self, by: i32) {
        let boards = Board::all(self.draft.text());
        let index = boards.iter().position(|&board| board == self.draft.board());
        self.draft.show(boards[index.map_or(0, |index| cycle(index, by, boards.len()))]);
        self.take_tool(self.tool);
    }

    /// Plays one round against bots, or a campaign from the stage on show, if the level is valid.
    fn test(&self, sessions: &mut Sessions, on_pad: bool, route: &mut Route) {
        let level = match self.draft.level() {
            Ok(level) => level.clone(),
            Err(report) => {
                let first = report.diagnostics().first().map(|it| problems::in_full(it).0);
                let cause = first.unwrap_or_default();
                return sessions.notices.warn(format!("Cannot test yet. {cause}"));
            }
        };
        let stage = self.draft.board().stage().map_or(1, |index| index as u32 + 1);
        let shorten = move |config: &mut Config| {
            if let Some(battle) = config.battle_mut() {
                (battle.wins, battle.intro_seconds) = (1, 1.0);
            }
            if let Some(campaign) = config.campaign_mut() {
                (campaign.progress.stage, campaign.intro_seconds) = (stage, 1.0);
            }
        };
        let recipe = Arc::new(|level: &Level| Ok(level.config.clone()));
        let mut setup = Setup::new(Source::Shipped("draft"), level, recipe).amended(shorten);
        setup.is_playtest = true;
        if sessions.play(setup) {
            let key = if on_pad { "X" } else { "F5 or Escape" };
            sessions.notices.tell(format!("{key} goes back to the editor"));
            route.jump(Screen::Playing);
        }
    }
}
