//! The arena editor.

mod canvas;
mod draft;
mod menus;
mod paint;

use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use self::draft::Draft;
use self::paint::{BRUSHES, Mirror};
use super::{
    Setup,
    saved::Folders,
    screens::Screen,
    session::Sessions,
    ui::{Notices, Ui},
};
use crate::{
    grid::Cell,
    level::{Level, catalog::Source, text::shown},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((paint::plugin, canvas::plugin, menus::plugin))
        .add_systems(OnEnter(Screen::Editor), |mut sessions: Sessions| sessions.demo())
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
}

impl Editor {
    pub fn new(draft: Draft) -> Self {
        let mut editor =
            Self { draft, cursor: Cell::new(1, 1), brush: 0, mirror: Mirror::Off, quitting: false };
        editor.move_cursor(editor.cursor);
        editor
    }

    fn brush(&self) -> char {
        BRUSHES[self.brush].0
    }

    fn move_cursor(&mut self, to: Cell) {
        let marks = self.draft.marks();
        self.cursor =
            Cell::new(to.x.clamp(0, marks.width() - 1), to.y.clamp(0, marks.height() - 1));
    }

    /// Plays one round against bots, if the map is valid.
    fn test(&self, sessions: &mut Sessions, ui: &mut Ui) {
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
            sessions.notices.tell(if ui.nav.on_pad {
                "X goes back to the editor"
            } else {
                "T goes back to the editor"
            });
            ui.route.jump(Screen::Playing);
        }
    }

    fn save(&mut self, folders: &Folders, notices: &mut Notices) -> bool {
        match self.draft.save(folders.data.as_deref()) {
            Ok(path) => notices.tell(format!("Saved {}", shown(path))),
            Err(cause) => notices.warn(format!("Not saved: {cause}")),
        }
        !self.draft.is_unsaved()
    }
}
