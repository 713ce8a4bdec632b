//! `blastgrid replay`

use std::{io::Write, path::PathBuf};

use super::{Failure, arena::review, tell, window};
use crate::{
    contest::Record,
    game::{Playback, RULES_VERSION},
    level::text::shown,
    store::Replay,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The replay
    file: PathBuf,
    /// Re-run it with no window, and name the first frame that differs
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    contest: review::Args,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let fail = |cause: &dyn std::fmt::Display| Failure::about(&args.file, cause);
    if let Some(record) = Record::load(&args.file).map_err(|error| fail(&error))? {
        return review::run(record, &args.file, args.verify, &args.contest, out);
    }
    let replay = Replay::load(&args.file).map_err(|error| fail(&error))?;
    if args.contest.is_used() {
        return Err(Failure::Usage("--turn and --show are for games of `blastgrid arena`".into()));
    }
    if !args.verify {
        return window::watch(replay);
    }
    let rules = replay.recording.rules_version();
    let mut playback = Playback::new(replay.recording).map_err(|error| fail(&error))?;
    if let Err(divergence) = playback.verify() {
        if rules != RULES_VERSION {
            tell(format_args!(
                "warning: it was played under rules {rules}, and this game has rules {RULES_VERSION}"
            ));
        }
        return Err(fail(&divergence));
    }
    let (frames, hash) = (playback.game().frame(), playback.game().hash());
    if !replay.whole {
        return Err(fail(&format_args!(
            "the file is cut off or damaged after {frames} good frames"
        )));
    }
    Ok(writeln!(out, "{}: verified: {frames} frames, hash {hash:016x}", shown(&args.file))?)
}
