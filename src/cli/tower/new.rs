//! `blastgrid tower new`

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{play, readme};
use crate::{
    cli::{Failure, tell},
    level::{Document, text::shown},
    store::{self, Lock},
    tower::{Profile, Tower},
};

/// The profile's own copy of a tower that is not a shipped one.
const TOWER_FILE: &str = "tower.ron";
const STARTER: &str = "\
class Player
  def play_turn(warrior)
    # Choose this turn's action here. The README says what the warrior can do.
  end
end
";

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The folder to make; a player.rb that is already there is kept
    dir: PathBuf,
    /// beginner, intermediate, or a tower's file
    #[arg(long, value_name = "NAME|FILE", default_value = "beginner")]
    tower: PathBuf,
    /// The warrior's name
    #[arg(long, default_value = "Warrior")]
    name: String,
}

pub(super) fn run(
    Args { dir, tower: source, name }: &Args,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let document = Tower::document(source)?;
    let (tower, shipped) = (Tower::decode(&document)?, Tower::shipped(source));
    let profile = Profile {
        name: name.clone(),
        tower: shipped.unwrap_or(TOWER_FILE).into(),
        cleared: 0,
        score: 0,
        best_epic: Vec::new(),
    };
    let script = dir.join(play::SCRIPT);
    let verb = if is_free(&script) { "Write your program in" } else { "Your program is still" };
    let hides_gem_profile = Profile::is_in(dir);
    let copy = shipped.is_none().then_some(&*document.text);
    store::in_folder(dir, || fill(dir, &profile, &tower, copy)).map_err(
        |failure| match failure {
            Failure::Output(error) => {
                Failure::about(dir, format_args!("cannot make the folder: {error}"))
            }
            failure => failure,
        },
    )?;
    if hides_gem_profile {
        tell("note: this starts afresh; to go on from Ruby Warrior's .profile, remove profile.ron");
    }
    let readme = shown(&readme::path(dir));
    writeln!(out, "Read {readme} for the first floor.\n{verb} {}.", shown(&script))?;
    Ok(writeln!(out, "Then: {}", play::command("play", dir))?)
}

/// Writes all of the files, or none. The profile is last, so that a killed run can be run again.
fn fill(dir: &Path, profile: &Profile, tower: &Tower, copy: Option<&str>) -> Result<(), Failure> {
    let path = Profile::path(dir);
    let _turn = Lock::take(&path).map_err(|error| Failure::unsaved(&path, error))?;
    if path.exists() {
        return Err(Failure::about(dir, "there is a profile here already; choose another folder"));
    }
    let (mut made, tower_path) = (Made::default(), dir.join(TOWER_FILE));
    if let Some(text) = copy
        && !made.create(&tower_path, text)?
        && !Document::read(&tower_path).is_ok_and(|there| *there.text == *text)
    {
        let cause = "another tower is here already; choose another folder";
        return Err(Failure::about(&tower_path, cause));
    }
    made.create(&dir.join(play::SCRIPT), STARTER)?;
    let had_readme = readme::path(dir).exists();
    let aside = readme::write(dir, profile, tower)?;
    if !had_readme {
        made.0.extend(fs::canonicalize(readme::path(dir)));
    }
    if let Err(error) = profile.save(dir) {
        aside.iter().for_each(|aside| _ = fs::rename(aside, readme::path(dir)));
        return Err(Failure::unsaved(&path, error));
    }
    made.0.clear();
    aside.iter().for_each(|aside| readme::tell_of(aside));
    Ok(())
}

/// The files that were not there before. Those still listed when it is dropped are removed.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    /// False if the user has a file there, in which case it is left alone.
    fn create(&mut self, path: &Path, text: &str) -> Result<bool, Failure> {
        if !is_free(path) {
            return Ok(false);
        }
        let is_new = !path.exists();
        let written = store::write_atomically(path, text.as_bytes());
        written.map_err(|error| Failure::unsaved(path, error))?;
        // Through a link, it is the target that was made.
        self.0.extend(fs::canonicalize(path).ok().filter(|_| is_new));
        Ok(true)
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        self.0.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

/// An empty file holds nothing to lose.
fn is_free(path: &Path) -> bool {
    path.metadata().ok().is_none_or(|there| there.is_file() && there.len() == 0)
}
