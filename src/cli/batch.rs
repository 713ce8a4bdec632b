//! Many games side by side, each reported as soon as those before it have been.

use std::{
    collections::VecDeque,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, channel},
    },
};

use super::{Failure, progress_bar};

pub(super) struct Batch {
    /// How many games there are, for the progress bar.
    pub count: u64,
    /// How many are played at once; `None` for one on each core.
    pub jobs: Option<usize>,
    /// How many, for each job, may be begun and not yet reported. More keep the cores busy behind
    /// a long game, and take more memory.
    pub backlog: usize,
}

impl Batch {
    /// After a failure of `play` or `report`, no further game is begun.
    pub fn run<Game: Send, Played: Send>(
        self,
        mut games: impl Iterator<Item = Game>,
        play: impl Fn(Game) -> Result<Played, Failure> + Sync,
        mut report: impl FnMut(Played) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0)).build();
        let pool = pool.map_err(|error| Failure::Run(format!("cannot start the jobs: {error}")))?;
        let most_begun = pool.current_num_threads() * self.backlog;
        let bar = progress_bar(self.count);
        let (play, has_failed) = (&play, &AtomicBool::new(false));
        pool.in_place_scope_fifo(|scope| {
            let mut begun: VecDeque<Receiver<Result<Played, Failure>>> = VecDeque::new();
            loop {
                for game in games.by_ref().take(most_begun - begun.len()) {
                    let (result, awaited) = channel();
                    scope.spawn_fifo(move |_| {
                        if !has_failed.load(Ordering::Relaxed) {
                            let _ = result.send(play(game));
                        }
                    });
                    begun.push_back(awaited);
                }
                // A game that sends nothing has panicked, and the scope passes that on.
                let Some(Ok(played)) = begun.pop_front().map(|game| game.recv()) else {
                    return Ok(());
                };
                bar.inc(1);
                let reported = played.and_then(|played| bar.suspend(|| report(played)));
                reported.inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::{Mutex, atomic::AtomicU64},
        time::Duration,
    };

    use super::*;

    #[test]
    fn a_game_is_reported_while_later_ones_wait_and_few_are_begun_ahead() {
        let (reported, awaited) = channel();
        let (awaited, latest) = (Mutex::new(awaited), AtomicU64::new(0));
        let play = |game: u64| {
            latest.fetch_max(game, Ordering::SeqCst);
            if game == 1 {
                let first = awaited.lock().unwrap().recv_timeout(Duration::from_secs(60));
                assert_eq!(first, Ok(0));
            }
            Ok(game)
        };
        let mut order = Vec::new();
        let report = |game| {
            assert!(latest.load(Ordering::SeqCst) < game + 6);
            order.push(game);
            reported.send(game).unwrap();
            if game == 20 { Err(Failure::Told) } else { Ok(()) }
        };
        let result = Batch { count: 1, jobs: Some(2), backlog: 3 }.run(0.., play, report);
        assert!(matches!(result, Err(Failure::Told)) && order.into_iter().eq(0..=20));
    }
}
