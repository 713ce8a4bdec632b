//! The commands that open the window.

use std::path::PathBuf;

use super::{Failure, options::Play};
use crate::store::Replay;

#[cfg(feature = "gui")]
mod with_window {
    use std::sync::Arc;

    use super::*;
    use crate::app::{self, Launch, Setup};

    const HUMANS: u8 = 1;

    pub fn title() -> Result<(), Failure> {
        open(Launch::Title)
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        let chosen = play.choose(HUMANS)?;
        let options = play.clone();
        let recipe =
            Arc::new(move |level: &_| options.configure(level, HUMANS).map_err(|e| e.to_string()));
        let mut setup = Setup::new(chosen.source, chosen.level, recipe);
        (setup.seed, setup.record) = (play.shared().seed, play.shared().record.clone());
        open(Launch::Play(Box::new(setup)))
    }

    pub fn edit(file: Option<PathBuf>) -> Result<(), Failure> {
        open(Launch::Edit(Box::new(app::Draft::open(file)?)))
    }

    pub fn watch(replay: Replay) -> Result<(), Failure> {
        open(Launch::Watch(Box::new(replay)))
    }

    fn open(launch: Launch) -> Result<(), Failure> {
        app::run(launch).map_err(|error| Failure::Run(error.to_string()))
    }
}

#[cfg(not(feature = "gui"))]
mod with_window {
    use super::*;

    pub fn title() -> Result<(), Failure> {
        Err(Failure::Run(
            "this build has no window (the `gui` feature); `blastgrid sim` plays without one"
                .into(),
        ))
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        play.choose(1).and_then(|_| title())
    }

    pub fn edit(_: Option<PathBuf>) -> Result<(), Failure> {
        title()
    }

    pub fn watch(_: Replay) -> Result<(), Failure> {
        title()
    }
}

pub(super) use with_window::{edit, play, title, watch};
