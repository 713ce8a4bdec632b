//! `blastgrid arena`

mod files;
mod keeper;
mod picture;
mod report;
pub(super) mod review;
mod schedule;
mod series;
mod setting;
pub(super) mod tournament;

use std::{io::Write, path::PathBuf};

use self::{series::Venue, setting::Setting};
use super::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A path, a quoted command, builtin:idle|random|easy|hard, or `human` with --watch
    #[arg(required = true, num_args = 2..=4, value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Play seeds S, S+1, ...
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    #[command(flatten)]
    setting: setting::Args,
    /// Draw each turn in the terminal
    #[arg(long, conflicts_with = "watch")]
    show: bool,
    /// Show the game in the window
    #[arg(long)]
    watch: bool,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    if args.watch && args.games > 1 {
        return Err(Failure::Usage("--watch shows one game, so it cannot go with --games".into()));
    }
    let setting = Setting::new(&args.setting, &args.bots, args.watch)?;
    let venue = if args.watch {
        Venue::Window
    } else if args.show {
        Venue::Terminal
    } else {
        // A bot that is being written may not expect a second copy of itself to be running.
        Venue::Unseen(args.setting.jobs().unwrap_or(if setting.programs() > 0 {
            1
        } else {
            setting.usual_jobs()
        }))
    };
    series::run(&setting, setting.schedule(args.games), venue, out)
}
