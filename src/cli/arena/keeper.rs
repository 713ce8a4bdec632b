//! Keeps each game the moment that it ends, and the table however the run ends.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{
    files::Files,
    report::tabulate,
    schedule::{Game, Schedule},
};
use crate::{
    cli::{Failure, counted, tell},
    contest::{
        Verdict,
        runner::Played,
        standings::{Standing, Standings},
    },
    process::signals,
};

pub(super) struct Keeper {
    files: Files,
    schedule: Schedule,
    tally: Mutex<Tally>,
}

struct Tally {
    standings: Standings,
    /// Those that are not in a saved table.
    games: usize,
    /// By bot, whether its program has ever started.
    has_started: Vec<bool>,
}

impl Keeper {
    pub fn new(files: &Files, schedule: Schedule, bots: Vec<String>) -> Result<Arc<Self>, Failure> {
        files.check(&schedule)?;
        let has_started = vec![false; bots.len()];
        let tally = Tally { standings: Standings::new(bots.into_iter()), games: 0, has_started };
        Ok(Arc::new(Self { files: files.clone(), schedule, tally: Mutex::new(tally) }))
    }

    /// From now on, a signal saves and shows the table of the games so far.
    pub fn guard_table(self: &Arc<Self>) -> Result<(), Failure> {
        let keeper = Arc::clone(self);
        Ok(signals::on_signal(move || keeper.rescue())?)
    }

    pub fn keep(&self, game: &Game, played: &Played) -> Result<Verdict, Failure> {
        signals::undisturbed(|| {
            let verdict = Verdict::of(&played.record);
            self.tally().add(game, played, &verdict)?;
            self.files.save_game(&self.schedule, &self.schedule.tag(game), &played.record)?;
            Ok(verdict)
        })
    }

    /// Saves the table of the games so far, if there are any.
    pub fn finish(&self) -> Result<(), Failure> {
        signals::undisturbed(|| self.save_table())
    }

    pub fn table(&self) -> Vec<Standing> {
        self.tally().standings.table()
    }

    fn rescue(&self) {
        let games = self.tally().games;
        self.save_table().unwrap_or_else(tell);
        if games > 0 {
            let table = tabulate(&self.table());
            tell(format_args!("stopped after {}\n{table}", counted(games, "game")));
        }
    }

    fn save_table(&self) -> Result<(), Failure> {
        let games = std::mem::take(&mut self.tally().games);
        if games == 0 { Ok(()) } else { self.files.save_table(&self.table()) }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tally {
    /// A bot that has never started has played no game: that is an error, not a result.
    fn add(&mut self, game: &Game, played: &Played, verdict: &Verdict) -> Result<(), Failure> {
        for (seat, cause) in &played.unstarted {
            if !self.has_started[game.seating[*seat]] {
                return Err(Failure::Run(format!("`{}` {cause}", played.record.bots[*seat])));
            }
        }
        game.seating.iter().for_each(|&bot| self.has_started[bot] = true);
        self.standings.add(&game.seating, verdict);
        self.games += 1;
        Ok(())
    }
}
