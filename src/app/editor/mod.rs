//! The arena editor.

mod brushes;
mod canvas;
mod draft;
mod files;
mod menu;
mod paint;
mod questions;
mod recovery;
mod toolbar;
mod workshop;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use self::draft::Draft;
use self::{brushes::Brush, paint::Mirror, recovery::Recovery};
use super::{
    file_watch::FileWatch,
    notices::Notices,
    saved::Folders,
    session::{Sessions, Setup, show_demo},
    state::{Route, Screen},
    widgets::cycle,
};
use crate::{
    grid::Cell,
    level::{Level, catalog::Source},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        paint::plugin,
        canvas::plugin,
        toolbar::plugin,
        menu::plugin,
        workshop::plugin,
        questions::plugin,
        files::plugin,
    ))
    .add_systems(OnEnter(Screen::Editor), show_demo)
    .add_systems(OnEnter(Screen::Title), |mut commands: Commands| {
        commands.remove_resource::<Editor>()
    });
}

/// Exists while something is being edited, playtests included.
#[derive(Resource)]
pub(super) struct Editor {
    pub draft: Draft,
    cursor: Cell,
    /// An index into the brushes.
    brush: usize,
    mirror: Mirror,
    /// Whether the question about unsaved work came from closing the window.
    pub quitting: bool,
    /// Whether the question about a conflict came from a save, which then goes on.
    wants_to_save: bool,
    /// Why the last save failed.
    save_failure: String,
    /// The name that is being typed in the menu.
    new_name: Option<String>,
    watch: FileWatch,
    recovery: Recovery,
}

impl Editor {
    pub fn new(draft: Draft, folders: &Folders) -> Self {
        Self::with_recovery(draft, Recovery::under(folders.data.as_deref()))
    }

    fn with_recovery(draft: Draft, recovery: Recovery) -> Self {
        let mut editor = Self {
            draft,
            cursor: Cell::new(1, 1),
            brush: 0,
            mirror: Mirror::Off,
            quitting: false,
            wants_to_save: false,
            save_failure: String::new(),
            new_name: None,
            watch: default(),
            recovery,
        };
        editor.move_cursor(editor.cursor);
        editor
    }

    pub(super) fn brush(&self) -> &Brush {
        // The file may have lost the entry that it was from.
        self.draft.brushes().get(self.brush).unwrap_or(&self.draft.brushes()[0])
    }

    fn next_brush_set(&mut self) {
        let next = self.draft.brushes().iter().position(|brush| brush.set > self.brush().set);
        self.brush = next.unwrap_or(0);
    }

    fn step_mirror(&mut self, by: i32) {
        self.mirror = Mirror::ALL[cycle(self.mirror as usize, by, Mirror::ALL.len())];
    }

    fn move_cursor(&mut self, to: Cell) {
        let marks = self.draft.marks();
        self.cursor =
            Cell::new(to.x.clamp(0, marks.width() - 1), to.y.clamp(0, marks.height() - 1));
    }

    /// Plays one round against bots, if the map is valid.
    fn test(&self, sessions: &mut Sessions, on_pad: bool, route: &mut Route) {
        let level = match self.draft.level() {
            Ok(level) => level.clone(),
            Err(report) => {
                return sessions.notices.warn(Notices::summary("Cannot test yet:", report));
            }
        };
        let recipe = Arc::new(|level: &Level| Ok(level.config.clone()));
        let setup = Setup::new(Source::Shipped("draft"), level, recipe).amended(|config| {
            config
                .battle_mut()
                .into_iter()
                .for_each(|battle| (battle.wins, battle.intro_seconds) = (1, 1.0));
        });
        if sessions.play(setup) {
            sessions.notices.tell(if on_pad {
                "X goes back to the editor"
            } else {
                "T goes back to the editor"
            });
            route.jump(Screen::Playing);
        }
    }
}
