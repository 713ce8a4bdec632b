//! `blastgrid tournament`

use std::{io::Write, path::PathBuf};

use super::{Report, Setting, series, setting};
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
    let bots = args.bots.len();
    let pairs =
        || (0..bots).flat_map(|a| (a + 1..bots).flat_map(move |b| [vec![a, b], vec![b, a]]));
    let games = (0..args.games).flat_map(|nth| pairs().map(move |seating| (nth, seating)));
    let count = u64::from(args.games) * pairs().count() as u64;
    let mut report = Report::new(&setting, count);
    series::play(&setting, games, count, args.setting.jobs(), |seating, played| {
        report.game(seating, &played, false, out)
    })?;
    report.finish(out)
}
