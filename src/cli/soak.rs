//! `blastgrid soak`

use std::io::Write;

use rayon::prelude::*;

use super::{Failure, progress_bar, tell};
use crate::{
    game::soak::{play_round, random_battle},
    level::{self, BOT_LEVELS},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    rounds: u32,
    /// The first round's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let (base, bots) = (
        level::battle(),
        BOT_LEVELS.iter().filter_map(|name| level::profile(name)).collect::<Vec<_>>(),
    );
    let bar = progress_bar(args.rounds.into());
    let play = |nth: u32| {
        let seed = args.seed.wrapping_add(nth.into());
        let round =
            std::panic::catch_unwind(|| play_round(random_battle(base.clone(), &bots, seed)));
        bar.inc(1);
        match round.unwrap_or_else(|_| Err("a panic".into())) {
            Ok(frames) => (frames, 0),
            Err(fault) => {
                bar.suspend(|| tell(format_args!("--seed {seed} --rounds 1: {fault}")));
                (0, 1)
            }
        }
    };
    let sum = |a: (u64, u32), b: (u64, u32)| (a.0 + b.0, a.1 + b.1);
    let (frames, faults) = (0..args.rounds).into_par_iter().map(play).reduce(|| (0, 0), sum);
    bar.finish_and_clear();
    writeln!(out, "{} rounds, {frames} frames, {faults} faults", args.rounds)?;
    if faults == 0 { Ok(()) } else { Err(Failure::Run("the soak found faults".into())) }
}
