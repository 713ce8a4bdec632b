//! `blastgrid tower`

mod new;
mod play;
mod readme;
mod transcript;

use std::{io::Write, path::PathBuf};

use self::transcript::Options;
use super::Failure;
use crate::tower::{Room, Tower, grade};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Make a profile, with a starter player.rb and the first floor's README
    New(new::Args),
    /// Play a profile's next floor; on a pass, save and write the next README
    Play(play::Args),
    /// Print a clue to a profile's floor
    Clue(play::Place),
    /// Play one floor, with no profile
    Run(RunArgs),
}

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// A Ruby script, or any program or quoted command that speaks the line protocol
    script: PathBuf,
    /// beginner, intermediate, or a tower's file
    #[arg(long, value_name = "NAME|FILE", default_value = "beginner")]
    tower: PathBuf,
    /// The floor, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// Give the warrior all of the tower's abilities
    #[arg(long)]
    epic: bool,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::New(args) => new::run(args, out),
        Command::Play(args) => play::run(args, out),
        Command::Clue(place) => play::clue(place, out),
        Command::Run(args) => run_floor(args, out),
    }
}

fn run_floor(args: &RunArgs, out: &mut impl Write) -> Result<(), Failure> {
    let tower = Tower::find(&args.tower)?;
    let room = Room::new(&tower, existing_floor(&tower, args.level)?, args.epic, "");
    let attempts = args.options.climb(&args.script, [room], out)?;
    let score = attempts[0].score();
    if let Some(grade) =
        grade(&tower, args.level, score.total).filter(|_| args.epic && score.passed)
    {
        writeln!(out, "Grade: {grade}")?;
    }
    args.options.conclude(attempts, out)
}

fn existing_floor(tower: &Tower, floor: usize) -> Result<usize, Failure> {
    let floors = tower.floors.len();
    let missing =
        || Failure::Usage(format!("--level: the tower has floors 1 to {floors}, not {floor}"));
    (1..=floors).contains(&floor).then_some(floor).ok_or_else(missing)
}
