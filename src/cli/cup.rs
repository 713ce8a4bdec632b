//! `blastgrid cup`

use std::path::PathBuf;

use super::{
    Failure,
    options::{BattleArgs, Play},
    window,
};
use crate::{level::cup::Cup, store};

#[derive(clap::Args)]
#[command(mut_arg("arena", |arena| arena.hide(true).conflicts_with("cup")))]
pub(super) struct Args {
    /// A cup's name or file. The options are laid over each of its matches
    #[arg(value_name = "NAME|FILE.ron")]
    cup: PathBuf,
    #[command(flatten)]
    battle: BattleArgs,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let data = store::data_folder();
    let cup = Cup::load(&Cup::find(&args.cup, data.as_deref())?, data.as_deref())?;
    let play = Play::Battle(args.battle.for_cup(&cup));
    // A match that cannot be played must not come to light half-way through the evening.
    for (_, level) in &cup.arenas {
        let refuse = |error| Failure::Usage(format!("{}: {error}", level.name));
        play.configure(level, 1)?
            .validate()
            .map_err(|error| refuse(error.problems[0].to_string()))?;
    }
    window::cup(cup, &play)
}
