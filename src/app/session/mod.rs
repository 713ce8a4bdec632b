//! The game on show: the title's demo, a game being played, or a replay.

mod control;
mod live;
mod progress;
mod record;
mod reload;
mod step;

use bevy::{platform::collections::HashMap, prelude::*};

pub(crate) use self::live::Setup;
pub(super) use self::{
    control::{Sessions, fresh_seed, show_demo},
    live::Live,
    progress::Claim,
};
use crate::{
    game::{Game, Playback},
    level::Theme,
    sim::Event,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Session::demo()).add_message::<GameEvent>().add_plugins((
        control::plugin,
        step::plugin,
        reload::plugin,
        progress::plugin,
    ));
}

/// An event of the game on show.
#[derive(Message)]
pub(super) struct GameEvent(pub Event);

#[derive(Resource)]
pub(super) struct Session {
    pub show: Show,
    /// By arena. A campaign with none changes theme every five stages.
    themes: Vec<Theme>,
    /// Where moving things were a frame ago, in tiles, by stable id.
    pub previous: HashMap<u32, Vec2>,
}

pub(super) enum Show {
    Demo(Box<Game>),
    Live(Box<Live>),
    Replay(Box<Viewer>),
}

pub(super) struct Viewer {
    pub playback: Playback,
    pub title: String,
    /// False if the file was cut off.
    pub whole: bool,
}

impl Session {
    fn new(show: Show, themes: Vec<Theme>) -> Self {
        Self { show, themes, previous: default() }
    }

    pub fn game(&self) -> &Game {
        match &self.show {
            Show::Demo(game) => game,
            Show::Live(live) => &live.game,
            Show::Replay(viewer) => viewer.playback.game(),
        }
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.show, Show::Demo(_))
    }

    pub fn live(&self) -> Option<&Live> {
        if let Show::Live(live) = &self.show { Some(live) } else { None }
    }

    pub fn live_mut(&mut self) -> Option<&mut Live> {
        if let Show::Live(live) = &mut self.show { Some(live) } else { None }
    }

    /// Takes a replay to `step`, or as near as it reaches.
    pub fn seek(&mut self, step: u64) {
        if let Show::Replay(viewer) = &mut self.show {
            viewer.playback.seek(step);
            self.previous.clear();
        }
    }

    pub fn theme(&self) -> Theme {
        let by_stage = self
            .game()
            .stage()
            .map(|stage| Theme::ALL[(stage.number as usize - 1) / 5 % Theme::ALL.len()]);
        self.themes.get(self.game().arena_index()).copied().or(by_stage).unwrap_or_default()
    }
}
