//! `blastgrid tournament`

use std::{io::Write, path::PathBuf};

use super::{
    schedule::Schedule,
    series::{self, Venue},
    setting::{self, Setting},
};
use crate::cli::Failure;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A path, a quoted command, or builtin:idle|random|easy|hard
    #[arg(required = true, num_args = 2.., value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// How many seeds each pair plays, each from both seats
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    setting: setting::Args,
}

pub(in crate::cli) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let setting = Setting::new(&args.setting, &args.bots, false)?;
    let schedule = Schedule { in_pairs: true, ..setting.schedule(args.games) };
    let jobs = args.setting.jobs().unwrap_or_else(|| setting.usual_jobs());
    series::run(&setting, schedule, Venue::Unseen(jobs), out)
}
