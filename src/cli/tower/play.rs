//! `blastgrid tower play` and `blastgrid tower clue`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Options, existing_floor, readme};
use crate::{
    cli::Failure,
    level::text::{printable, shown},
    tower::{Attempt, Ending, Profile, Room, Tower, grade, tower_grade},
};

pub(super) const SCRIPT: &str = "player.rb";

#[derive(clap::Args)]
pub(in crate::cli) struct Place {
    /// The profile's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// A floor that is behind you, for practice: nothing is saved
    #[arg(long, value_name = "N")]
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
    let (mut profile, tower) = Profile::load(dir)?;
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
    let attempts = args.options.climb(&script, rooms, out)?;
    let last = &attempts[attempts.len() - 1];
    let (reached, total) = (last.room().floor, last.score().total);
    match last.ending {
        Ending::Passed if floor.is_none() => {
            finish_epic(dir, &mut profile, &tower, &attempts, out)?
        }
        Ending::Passed if floor == next => advance(dir, &mut profile, &tower, total, out)?,
        Ending::Passed => {
            let grade = grade(&tower, reached, total).filter(|_| next.is_none());
            grade.iter().try_for_each(|grade| writeln!(out, "Grade: {grade}"))?;
            writeln!(out, "That was practice, so nothing is saved.")?;
        }
        Ending::Died | Ending::OutOfTurns if !tower.floor(reached).clue.is_empty() => {
            let level =
                if Some(reached) == next { String::new() } else { format!(" --level {reached}") };
            writeln!(out, "For a clue: {}{level}", command("clue", dir))?;
        }
        _ => {}
    }
    args.options.conclude(attempts, out)
}

fn advance(
    dir: &Path,
    profile: &mut Profile,
    tower: &Tower,
    total: u32,
    out: &mut impl Write,
) -> Result<(), Failure> {
    profile.cleared += 1;
    profile.score = profile.score.saturating_add(total);
    save(profile, dir)?;
    let readme = shown(&readme::write(dir, profile, tower)?);
    writeln!(out, "Score so far: {}", profile.score)?;
    Ok(match profile.floor(tower) {
        Some(floor) => writeln!(out, "Floor {floor} is open. Read {readme} for what waits there."),
        None => writeln!(out, "That was the top floor! Epic mode is open: read {readme}."),
    }?)
}

fn finish_epic(
    dir: &Path,
    profile: &mut Profile,
    tower: &Tower,
    attempts: &[Attempt],
    out: &mut impl Write,
) -> Result<(), Failure> {
    let totals: Vec<u32> = attempts.iter().map(|attempt| attempt.score().total).collect();
    let sum = |totals: &[u32]| totals.iter().copied().map(u64::from).sum::<u64>();
    let (score, best) = (sum(&totals), sum(&profile.best_epic));
    let is_best = profile.best_epic.is_empty() || score > best;
    if is_best {
        profile.best_epic.clone_from(&totals);
        save(profile, dir)?;
    }
    for (floor, &total) in (1..).zip(&totals) {
        let grade = grade(tower, floor, total).map(|grade| format!(", grade {grade}"));
        writeln!(out, "Floor {floor}: {total}{}", grade.unwrap_or_default())?;
    }
    let record = if is_best { "your best".into() } else { format!("your best is {best}") };
    writeln!(out, "Epic score: {score} ({record})")?;
    let grade = tower_grade(tower, totals.into_iter());
    Ok(grade.iter().try_for_each(|grade| writeln!(out, "Tower grade: {grade}"))?)
}

pub(super) fn clue(place: &Place, out: &mut impl Write) -> Result<(), Failure> {
    let (profile, tower) = Profile::load(&place.dir)?;
    let floor = place.floor(&profile, &tower)?;
    let floor = floor.ok_or(Failure::Usage("in epic mode, --level says which floor".into()))?;
    let clue = Some(tower.floor(floor).clue.as_str()).filter(|clue| !clue.is_empty());
    Ok(writeln!(out, "{}", readme::paragraph(clue.unwrap_or("This floor has no clue.")))?)
}

pub(super) fn save(profile: &Profile, dir: &Path) -> Result<(), Failure> {
    profile.save(dir).map_err(|error| Failure::unsaved(&Profile::path(dir), error))
}

/// A command for this profile that is safe to paste into a shell.
pub(super) fn command(name: &str, dir: &Path) -> String {
    let dir = Some(dir.to_string_lossy()).filter(|dir| dir != ".");
    let quoted = dir.and_then(|dir| Some(format!(" {}", shlex::try_quote(&dir).ok()?)));
    printable(&format!("blastgrid tower {name}{}", quoted.unwrap_or_default()))
}
