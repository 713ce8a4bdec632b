//! The replay of `sim --record`. It is saved as far as it has got, however the run ends.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    cli::{Failure, tell},
    game::{Game, Recording},
    level::{Level, text::shown},
    process::signals,
    store::{OutputKind, Replay},
};

pub(super) struct Recorder {
    path: PathBuf,
    /// `None` once it is saved.
    replay: Mutex<Option<Replay>>,
}

impl Recorder {
    pub fn start(path: &Path, level: &Level, game: &Game) -> Result<Arc<Self>, Failure> {
        let replay = Replay {
            themes: level.theme.into_iter().collect(),
            styling: level.styling.clone(),
            ..Replay::new(&level.name, Recording::new(game))
        };
        let recorder = Arc::new(Self { path: path.into(), replay: Mutex::new(Some(replay)) });
        let rescuer = Arc::clone(&recorder);
        signals::on_signal(move || rescuer.rescue())?;
        Ok(recorder)
    }

    pub fn push(&self, game: &Game) {
        self.replay().iter_mut().for_each(|replay| replay.recording.push(game));
    }

    pub fn finish(&self) -> Result<(), Failure> {
        signals::undisturbed(|| self.replay().take().map_or(Ok(()), |replay| self.save(&replay)))
    }

    fn rescue(&self) {
        let Some(replay) = self.replay().take_if(|replay| replay.recording.steps() > 0) else {
            return;
        };
        match self.save(&replay) {
            Ok(()) => tell(format_args!("stopped: {} has the game so far", shown(&self.path))),
            Err(failure) => tell(failure),
        }
    }

    fn save(&self, replay: &Replay) -> Result<(), Failure> {
        OutputKind::REPLAY.write(&self.path, &replay.to_bytes()).map_err(|error| {
            Failure::about(&self.path, format_args!("cannot save the replay: {error}"))
        })
    }

    fn replay(&self) -> MutexGuard<'_, Option<Replay>> {
        self.replay.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
