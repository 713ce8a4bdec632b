//! Putting a game on record: its replay, and a campaign's score.
//!
//! That is done at each pause and result as well as at the end, each time over the last, so that
//! even a game that is killed has left something.

use std::{
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::atomic::Ordering,
};

use bevy::prelude::*;

use super::Live;
use crate::{
    app::saved::{Score, Scores},
    game::{Game, Recording},
    level::{Theme, text::shown},
    sim::{FPS, config::Difficulty},
    store::{
        OutputKind, Replay, crash,
        document::Document,
        shelf::{Place, Shelf},
    },
};

/// A game that is left sooner, with nothing won, does not push an older replay off the shelf.
const WORTH_KEEPING: u64 = 10 * FPS as u64;

pub(super) struct Recorder {
    pub recording: Recording,
    /// The run's entry in the high scores, which a higher score of the same run replaces.
    pub listed: Option<Score>,
    /// Whether the game has been put on record for the last time.
    pub is_closed: bool,
    themes: Vec<Theme>,
    data: Option<PathBuf>,
    place: Option<Place>,
}

impl Recorder {
    pub fn new(game: &Game, themes: Vec<Theme>, data: Option<&Path>) -> Self {
        Self {
            recording: Recording::new(game),
            listed: None,
            is_closed: false,
            themes,
            data: data.map(PathBuf::from),
            place: data.map(|data| Shelf::under(data).new_place()),
        }
    }

    fn has_a_game(&self) -> bool {
        !self.is_closed && self.recording.steps() > 0
    }
}

impl Live {
    /// Saves the replay and lists the score, as they stand. Returns what could not be saved.
    pub(super) fn put_on_record(&mut self, scores: &mut Scores) -> Vec<String> {
        let recorder = &self.recorder;
        let mut failures = Vec::new();
        if !recorder.has_a_game() {
            return failures;
        }
        let replay = self.replay();
        let place = recorder.place.as_ref().filter(|_| self.is_worth_keeping());
        if let Some(Err(error)) = place.map(|place| place.save(&replay)) {
            failures.push(format!("The replay could not be saved: {}", error.kind()));
        }
        if let Some(path) = &self.record_path()
            && let Err(error) = OutputKind::REPLAY.write(path, &replay.to_bytes())
        {
            failures.push(format!("{} could not be saved: {error}", shown(path)));
        }
        let points_listed = recorder.listed.as_ref().map_or(0, |listed| listed.points);
        if let Some(score) = self.score().filter(|score| score.points > points_listed) {
            if let Some(earlier) = self.recorder.listed.replace(score.clone()) {
                scores.remove(&earlier);
            }
            scores.add(score);
        }
        failures
    }

    fn replay(&self) -> Replay {
        let mut replay = Replay::new(&self.setup.level.name, self.recorder.recording.clone());
        replay.themes.clone_from(&self.recorder.themes);
        replay.styling.clone_from(&self.setup.level.styling);
        replay
    }

    /// Keeps the replay of a game that is over for good.
    pub fn keep_replay(&mut self) -> std::io::Result<()> {
        self.recorder.place.as_mut().ok_or(std::io::ErrorKind::NotFound)?.keep()
    }

    /// Where `--record` goes. A rematch or a retry must not replace the game before it, so it is
    /// numbered: `cup.bgr`, `cup-2.bgr`.
    fn record_path(&self) -> Option<PathBuf> {
        let path = self.setup.record.as_ref()?;
        let earlier = self.setup.recorded.load(Ordering::Relaxed);
        if earlier == 0 {
            return Some(path.clone());
        }
        let mut name = path.file_stem()?.to_owned();
        name.push(format!("-{}", earlier + 1));
        let numbered =
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        self.is_worth_keeping().then_some(numbered)
    }

    fn is_worth_keeping(&self) -> bool {
        let game = &self.game;
        let has_result = !game.rounds().is_empty() || game.stage().is_some_and(|it| it.cleared > 0);
        // An online game may be ended by others.
        let enough = if self.remote.is_some() { 1 } else { WORTH_KEEPING };
        game.frame() >= enough || has_result || game.phase().is_final()
    }

    /// Puts the game on record for the last time. Failures go to the terminal too, as the window
    /// may be closing.
    pub(super) fn close(&mut self, scores: &mut Scores) -> Vec<String> {
        let failures = self.put_on_record(scores);
        failures.iter().for_each(|failure| error!("{failure}"));
        if self.recorder.has_a_game() && self.is_worth_keeping() {
            self.setup.recorded.fetch_add(1, Ordering::Relaxed);
        }
        if let Some(remote) = self.remote.as_ref().filter(|_| self.recorder.has_a_game()) {
            remote.report(&self.recorder.recording);
        }
        self.recorder.is_closed = true;
        failures
    }

    /// A human's campaign, if it has scored anything.
    pub(super) fn score(&self) -> Option<Score> {
        let (stage, campaign) = self.game.stage().zip(self.game.config().campaign())?;
        let points = self.game.score();
        (self.counts() && points > campaign.progress.score).then(|| Score {
            points,
            name: String::new(),
            stage: stage.number,
            campaign: self.setup.level.name.clone(),
            difficulty: match campaign.difficulty {
                Difficulty::Level(level) => format!("{level:?}"),
                Difficulty::Custom(_) => "Custom".into(),
            },
        })
    }

    /// The window is ending in mid-game. Its resources may be gone, so the scores are opened afresh.
    fn close_alone(&mut self) {
        if self.recorder.has_a_game() {
            let mut file = Document::<Scores>::open(self.recorder.data.as_deref(), Scores::FILE);
            let mut scores = file.value().clone();
            self.close(&mut scores);
            if let Err(failure) = file.save(&scores) {
                error!("{failure}");
            }
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return self.close_alone();
        }
        // The game may have stopped in mid-frame. A second panic that got out would leave no report.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| {
            crash::attach_replay(self.replay().to_bytes());
            let (steps, intents) = (self.recorder.recording.steps(), self.game.intents());
            crash::note(format!("Steps in the replay: {steps}"));
            crash::note(format!("Last intents: {:?}", Vec::from_iter(intents)));
            self.close_alone();
        }));
    }
}
