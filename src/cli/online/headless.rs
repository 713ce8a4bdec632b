//! One game of a room, with no window.

use std::{io::Write, path::Path, sync::Arc};

use super::{ResultLine, review};
use crate::{
    cli::{
        Failure,
        sim::{recorder::Recorder, watchers::Limits},
        tell, write_json,
    },
    game::{Game, Recording, script::Script},
    net::{Fixture, Follower, Guest, Metronome, News, Room, Start, Statistics},
    sim::{FPS, Intent, Phase},
};

/// The ticks for which a host stays after the end, so that the last rows reach everyone.
const LINGER: u32 = 3 * FPS;

pub(super) struct Headless<'a> {
    guest: Guest,
    script: &'a Script,
    record: Option<&'a Path>,
    metronome: Metronome,
    /// What each of this machine's players holds.
    hands: Vec<Intent>,
    game: Option<Played>,
}

struct Played {
    follower: Follower,
    recording: Recording,
    recorder: Option<Arc<Recorder>>,
    limits: Limits,
    /// The limit at which it was stopped.
    limit: Option<String>,
    statistics: Statistics,
}

/// A campaign that loops has no other end.
fn is_over(game: &Game) -> bool {
    game.phase().is_final() || game.phase() == Phase::Ending
}

impl<'a> Headless<'a> {
    pub fn new(guest: Guest, script: &'a Script, record: Option<&'a Path>) -> Self {
        let hands = vec![Intent::default(); guest.players().len()];
        Self { guest, script, record, metronome: Metronome::default(), hands, game: None }
    }

    /// Waits for so many `guests`, and plays the game with them.
    pub fn host(&mut self, room: &Room, fixture: Fixture, guests: u8) -> Result<(), Failure> {
        while !self.guest.roster().has_gathered(guests) {
            self.tick()?;
        }
        room.host().start(fixture).map_err(|error| Failure::Run(error.to_string()))?;
        self.play()?;
        for _ in 0..LINGER {
            self.metronome.wait(1.0);
            self.guest.listen();
            self.guest.send(|_| Vec::new());
            if self.guest.roster().connected().count() <= 1 {
                break;
            }
        }
        Ok(())
    }

    /// Follows the room until a game is over.
    pub fn play(&mut self) -> Result<(), Failure> {
        let has_ended = |played: &Played| is_over(&played.follower.game) || played.limit.is_some();
        while self.guest.is_astray() || !self.game.as_ref().is_some_and(has_ended) {
            self.guest.trouble().cloned().map_or(Ok(()), Err)?;
            self.tick()?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), Failure> {
        self.metronome.wait(self.guest.speed());
        for news in self.guest.listen() {
            if let News::Start(start) = news {
                self.follow(*start)?;
            }
        }
        let Some(played) = &mut self.game else {
            self.guest.send(|_| Vec::new());
            return Ok(());
        };
        played.follower.play_sealed(&mut self.guest, |game| {
            played.recording.push(game);
            played.recorder.iter().for_each(|recorder| recorder.push(game));
            played.limit = played.limits.reached(game);
            !is_over(game) && played.limit.is_none()
        });
        let first_step = played.follower.game.first_step_of_play();
        played.follower.predict(&mut self.guest, |step| {
            self.hands.iter_mut().for_each(|hand| *hand = hand.held());
            let lines = step.checked_sub(first_step).into_iter().flat_map(|it| self.script.at(it));
            for (seat, intent) in lines {
                let hand = &mut self.hands[usize::from(seat) - 1];
                *hand = intent.after(*hand);
            }
            self.hands.clone()
        });
        played.statistics = Statistics::of(&self.guest, &played.follower.prediction);
        Ok(())
    }

    fn follow(&mut self, start: Start) -> Result<(), Failure> {
        let replay = start.fixture.replay.clone();
        let recording = replay.recording.clone();
        let (follower, recorder) = self.game.take().map(|old| (old.follower, old.recorder)).unzip();
        let recorder = match recorder.flatten() {
            Some(recorder) => Some(recorder).inspect(|recorder| recorder.replace(replay)),
            None => self.record.map(|path| Recorder::start(path, replay)).transpose()?,
        };
        let (follower, (limits, limit, statistics)) =
            (Follower::new(start, follower), Default::default());
        self.game = Some(Played { follower, recording, recorder, limits, limit, statistics });
        Ok(())
    }

    /// Saves and prints the game as far as it has come, however it has `ended`.
    pub fn finish(
        self,
        ended: Result<(), Failure>,
        json: bool,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        drop(self.guest);
        let Some(Played { follower, recording, recorder, limit, statistics, .. }) = self.game
        else {
            return ended;
        };
        limit.iter().for_each(|limit| tell(format_args!("stopped at the limit of {limit}")));
        recorder.iter().try_for_each(|recorder| recorder.finish())?;
        let outcome = review(recording)?.0.outcome(&follower.game, limit.is_some());
        match json {
            true => write_json(out, &ResultLine { outcome, statistics })?,
            false => outcome.write_row(true, out)?,
        }
        ended
    }
}
