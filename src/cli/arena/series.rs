//! Many games side by side, reported in order.

use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, channel},
};

use super::setting::Setting;
use crate::{
    cli::{Failure, progress_bar},
    contest::runner::{Kind, Played},
};

/// Games that may be finished and waiting, for each one being played. Their logs take memory.
const BACKLOG: usize = 4;

/// Plays `count` games, each a seed's number and a seating, and gives each to `take`.
pub(super) fn play(
    setting: &Setting,
    mut games: impl Iterator<Item = (u32, Vec<usize>)>,
    count: u64,
    jobs: Option<usize>,
    mut take: impl FnMut(&[usize], Played) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let jobs = jobs.unwrap_or_else(|| usual_jobs(setting));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|error| Failure::Run(format!("cannot start {jobs} jobs: {error}")))?;
    let bar = progress_bar(count);
    pool.in_place_scope_fifo(|scope| {
        let mut begun: VecDeque<(Vec<usize>, Receiver<Played>)> = VecDeque::new();
        loop {
            for (nth, seating) in games.by_ref().take(jobs * BACKLOG - begun.len()) {
                let (fixture, (result, awaited)) = (setting.fixture(nth, &seating)?, channel());
                scope.spawn_fifo(move |_| {
                    fixture.play(&mut ()).into_iter().for_each(|played| _ = result.send(played))
                });
                begun.push_back((seating, awaited));
            }
            // A game that sends nothing has panicked, and the scope passes that on.
            let Some((seating, Ok(played))) = begun.pop_front().map(|(s, game)| (s, game.recv()))
            else {
                return Ok(());
            };
            bar.inc(1);
            bar.suspend(|| take(&seating, played))?;
        }
    })
}

/// As many as leave each thinking program a core, so that none times out for want of one.
fn usual_jobs(setting: &Setting) -> usize {
    let programs = setting.entrants.iter().filter(|e| matches!(e.kind, Kind::Program(_))).count();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (cores / programs.clamp(1, 2)).max(1)
}
