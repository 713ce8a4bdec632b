//! `blastgrid tower`

mod new;
mod play;
mod progress;
mod readme;
mod run;
mod transcript;

use std::io::Write;

use self::transcript::Options;
use super::Failure;
use crate::tower::Tower;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make a profile, with a starter player.rb and the first floor's README
    New(new::Args),
    /// Play a profile's next floor; on a pass, save and write the next README
    Play(play::Args),
    /// Print a clue to a profile's floor
    Clue(play::Place),
    /// Play one floor or a whole tower, with no profile
    Run(run::Args),
}

pub(super) fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::New(args) => new::run(args, out),
        Command::Play(args) => play::run(args, out),
        Command::Clue(place) => play::clue(place, out),
        Command::Run(args) => run::run(args, out),
    }
}

fn existing_floor(tower: &Tower, floor: usize) -> Result<usize, Failure> {
    let floors = tower.floors.len();
    let missing =
        || Failure::Usage(format!("--level: the tower has floors 1 to {floors}, not {floor}"));
    (1..=floors).contains(&floor).then_some(floor).ok_or_else(missing)
}
