//! The replay of `--record` with no window. It is saved as far as it has got, however the run ends.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    cli::{Failure, tell},
    game::Game,
    level::text::shown,
    process::signals,
    store::{OutputKind, Replay},
};

pub(in crate::cli) struct Recorder {
    path: PathBuf,
    /// `None` once it is saved.
    replay: Mutex<Option<Replay>>,
}

impl Recorder {
    pub fn start(path: &Path, replay: Replay) -> Result<Arc<Self>, Failure> {
        let recorder = Arc::new(Self { path: path.into(), replay: Mutex::new(Some(replay)) });
        let rescuer = Arc::clone(&recorder);
        signals::on_signal(move || rescuer.rescue())?;
        Ok(recorder)
    }

    pub fn push(&self, game: &Game) {
        self.replay().iter_mut().for_each(|replay| replay.recording.push(game));
    }

    /// Goes on from this one instead.
    #[cfg(feature = "online")]
    pub fn replace(&self, replay: Replay) {
        *self.replay() = Some(replay);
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
