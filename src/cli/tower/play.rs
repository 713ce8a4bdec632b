//! `blastgrid tower play` and `blastgrid tower clue`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Options, existing_floor, progress, readme, transcript};
use crate::{
    cli::{Failure, outlet::Outlet},
    level::text::printable,
    tower::{Attempt, Ending, Profile, Room, Tower, grade},
};

pub(super) const SCRIPT: &str = "player.rb";

#[derive(clap::Args)]
pub(in crate::cli) struct Place {
    /// The profile's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// A floor that is behind you, for practice: nothing is saved
    #[arg(short, long, value_name = "N")]
    level: Option<usize>,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    place: Place,
    /// Play this script or program instead of player.rb
    #[arg(long)]
    script: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Place {
    /// The one floor that is meant; `None` for the whole tower, in epic mode.
    fn floor(&self, profile: &Profile, tower: &Tower) -> Result<Option<usize>, Failure> {
        match (
            self.level.map(|floor| existing_floor(tower, floor)).transpose()?,
            profile.floor(tower),
        ) {
            (Some(asked), Some(next)) if asked > next => Err(Failure::Run(format!(
                "floor {asked} is not open yet: floor {next} comes first"
            ))),
            (asked, next) => Ok(asked.or(next)),
        }
    }
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let dir = &args.place.dir;
    let (profile, tower) = Profile::load(dir)?;
    let (floor, next) = (args.place.floor(&profile, &tower)?, profile.floor(&tower));
    let floors = floor.map_or(1..=tower.floors.len(), |floor| floor..=floor);
    let rooms = floors.map(|floor| Room::new(&tower, floor, next.is_none(), &profile.name));
    let script = args.script.clone().unwrap_or_else(|| dir.join(SCRIPT));
    if args.script.is_none() && !script.is_file() {
        return Err(Failure::about(
            &script,
            "there is no such file; --script names another program",
        ));
    }
    let counts = floor == next;
    let save = |attempts: &[Attempt]| {
        counts.then(|| progress::save(dir, &profile, &tower, attempts)).transpose()
    };
    Outlet::run(out, counts, |out| {
        let (attempts, saved) = args.options.climb(&script, rooms, next.is_none(), save, out)?;
        let last = &attempts[attempts.len() - 1];
        let (reached, total) = (last.room().floor, last.score().total);
        match (&last.ending, saved.flatten()) {
            (_, Some(score)) if floor.is_none() => {
                transcript::write_tower(Some(&tower), &attempts, &score, out)?
            }
            (_, Some(score)) => writeln!(out, "{score}")?,
            (Ending::Passed, None) => {
                let grade = grade(&tower, reached, total).filter(|_| next.is_none());
                grade.iter().try_for_each(|grade| writeln!(out, "Grade: {grade}"))?;
                writeln!(out, "That was practice, so nothing is saved.")?;
            }
            (Ending::Died | Ending::OutOfTurns, _) if !tower.floor(reached).clue.is_empty() => {
                let level = if Some(reached) == next {
                    String::new()
                } else {
                    format!(" --level {reached}")
                };
                writeln!(out, "For a clue: {}{level}", command("clue", dir))?;
            }
            _ => {}
        }
        args.options.conclude(attempts, out)
    })
}

pub(super) fn clue(place: &Place, out: &mut impl Write) -> Result<(), Failure> {
    let (profile, tower) = Profile::load(&place.dir)?;
    let floor = place.floor(&profile, &tower)?;
    let floor = floor.ok_or(Failure::Usage("in epic mode, --level says which floor".into()))?;
    let clue = Some(tower.floor(floor).clue.as_str()).filter(|clue| !clue.is_empty());
    Ok(writeln!(out, "{}", readme::paragraph(clue.unwrap_or("This floor has no clue.")))?)
}

/// A command for this profile that is safe to paste into a shell.
pub(super) fn command(name: &str, dir: &Path) -> String {
    let dir = Some(dir.to_string_lossy()).filter(|dir| dir != ".");
    let quoted = dir.and_then(|dir| Some(format!(" {}", shlex::try_quote(&dir).ok()?)));
    printable(&format!("blastgrid tower {name}{}", quoted.unwrap_or_default()))
}
