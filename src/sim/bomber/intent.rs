//! What a seat asks of its bomber.

use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::grid::Dir;

/// What a seat asks of its bomber for one frame. People, bots and replays all send this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intent {
    /// The held direction; the newer, if two are held.
    pub dir: Option<Dir>,
    /// The older held direction, taken when `dir` is blocked.
    pub older: Option<Dir>,
    /// A press of the bomb button.
    pub bomb: bool,
    /// A press of the action button.
    pub action: bool,
    /// Whether the bomb button is down. Like a direction, it stays so until changed.
    #[serde(default)]
    pub bomb_held: bool,
    /// Whether the action button is down.
    #[serde(default)]
    pub action_held: bool,
}

impl Intent {
    /// Holds `dir`, or nothing.
    pub fn walk(dir: impl Into<Option<Dir>>) -> Self {
        Self { dir: dir.into(), ..Self::default() }
    }

    /// The same, with the bomb button pressed.
    pub fn with_bomb(self) -> Self {
        Self { bomb: true, ..self }
    }

    /// The same, with the action button pressed.
    pub fn with_action(self) -> Self {
        Self { action: true, ..self }
    }

    /// The same, with the presses of an `earlier` one that have not been used yet.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self { bomb: self.bomb | earlier.bomb, action: self.action | earlier.action, ..self }
    }

    /// What is held, without the presses: the best guess at the next frame's intent.
    pub fn held(self) -> Self {
        Self { bomb: false, action: false, ..self }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Control {
    /// For the coming frame. What is held stays held; a press is used once.
    pub next: Intent,
    /// What the present or last frame was played with.
    pub used: Intent,
}
