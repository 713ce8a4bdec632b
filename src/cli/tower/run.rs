//! `blastgrid tower run`

use std::{io::Write, path::PathBuf};

use super::{Options, existing_floor, play::SCRIPT, transcript};
use crate::{
    cli::{Failure, outlet::Outlet},
    tower::{Attempt, Ending, Room, Tower, grade},
};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A Ruby script or its folder, or any program or quoted command that speaks the line protocol
    script: PathBuf,
    /// beginner, intermediate, or a tower's file
    #[arg(long, value_name = "NAME|FILE", default_value = "beginner")]
    tower: PathBuf,
    /// The floor, from 1
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// Climb the whole tower, as far as the first floor that is not passed
    #[arg(long, conflicts_with = "level")]
    all: bool,
    /// Give the warrior all of the tower's abilities
    #[arg(long)]
    epic: bool,
    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let tower = Tower::find(&args.tower)?;
    let first = existing_floor(&tower, args.level)?;
    let last = if args.all { tower.floors.len() } else { first };
    let rooms = (first..=last).map(|floor| Room::new(&tower, floor, args.epic, ""));
    let script = Some(args.script.join(SCRIPT)).filter(|inside| inside.is_file());
    let script = script.as_ref().unwrap_or(&args.script);
    Outlet::run(out, false, |out| {
        let (attempts, _) = args.options.climb(script, rooms, args.epic, |_| Ok(()), out)?;
        if attempts.iter().all(|attempt| attempt.ending == Ending::Passed) {
            write_result(args, &tower, &attempts, out)?;
        }
        args.options.conclude(attempts, out)
    })
}

fn write_result(
    args: &Args,
    tower: &Tower,
    attempts: &[Attempt],
    out: &mut impl Write,
) -> Result<(), Failure> {
    let total: u64 = attempts.iter().map(|attempt| u64::from(attempt.score().total)).sum();
    if args.all {
        let score = format!("{}: {total}", if args.epic { "Epic score" } else { "Score" });
        transcript::write_tower(args.epic.then_some(tower), attempts, &score, out)?;
    } else if args.epic
        && let Some(grade) = grade(tower, args.level, attempts[0].score().total)
    {
        writeln!(out, "Grade: {grade}")?;
    }
    Ok(())
}
