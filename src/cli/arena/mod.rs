//! `blastgrid arena`

mod picture;
mod report;
pub(super) mod review;
mod series;
mod setting;
pub(super) mod tournament;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use self::{picture::Projector, report::Report, setting::Setting};
use super::{Failure, tell, window};
use crate::{
    contest::{
        Record, protocol,
        runner::{Kind, Played},
    },
    store,
};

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
    /// Save the game for `blastgrid replay`; with --games, the seed is added to each name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save each bot's stderr in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    if args.watch && args.games > 1 {
        return Err(Failure::Usage("--watch shows one game, so it cannot go with --games".into()));
    }
    let setting = Setting::new(&args.setting, &args.bots, args.watch)?;
    let seating: Vec<usize> = (0..args.bots.len()).collect();
    let mut report = Report::new(&setting, args.games.into());
    let mut take = |seating: &[usize], played: Played, out: &mut dyn Write| {
        report.game(seating, &played, true, out)?;
        save(args, &played.record)
    };
    if args.watch {
        match window::contest(&setting.fixture(0, &seating)?)? {
            Some(played) => take(&seating, played, out)?,
            None => tell("the window was closed before the end, so there is no result"),
        }
    } else if args.show {
        for nth in 0..args.games {
            let fixture = setting.fixture(nth, &seating)?;
            let mut projector = Projector::new(&fixture.blank_record(), out);
            let played = fixture.play(&mut projector);
            projector.finish()?;
            played.map_or(Ok(()), |played| take(&seating, played, out))?;
        }
    } else {
        // A bot that is being written may not expect a second copy of itself to be running.
        let has_programs = setting.entrants.iter().any(|e| matches!(e.kind, Kind::Program(_)));
        let jobs = args.setting.jobs().or(has_programs.then_some(1));
        let games = (0..args.games).map(|nth| (nth, seating.clone()));
        series::play(&setting, games, args.games.into(), jobs, |seating, played| {
            take(seating, played, out)
        })?;
    }
    report.finish(out)
}

fn save(args: &Args, record: &Record) -> Result<(), Failure> {
    if let Some(path) = &args.record {
        let path = if args.games > 1 { with_seed(path, record.seed) } else { path.clone() };
        record.save(&path).map_err(|error| Failure::unsaved(&path, error))?;
    }
    let Some(folder) = &args.logs else { return Ok(()) };
    for seat in 0..record.bots.len() {
        let path = folder.join(format!("seed-{}-{}.log", record.seed, protocol::name(seat)));
        let written = store::write_atomically(&path, report::log(record, seat).as_bytes());
        written.map_err(|error| Failure::unsaved(&path, error))?;
    }
    Ok(())
}

/// `game.bgr` becomes `game-7.bgr`.
fn with_seed(path: &Path, seed: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{seed}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
