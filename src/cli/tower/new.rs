//! `blastgrid tower new`

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{play, readme};
use crate::{
    cli::Failure,
    level::{Document, text::shown},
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
    if Profile::path(dir).symlink_metadata().is_ok() {
        return Err(Failure::about(dir, "there is a profile here already; choose another folder"));
    }
    fs::create_dir_all(dir)
        .map_err(|error| Failure::about(dir, format_args!("cannot make the folder: {error}")))?;
    let copy = dir.join(TOWER_FILE);
    if shipped.is_none()
        && !create(&copy, &document.text)?
        && !Document::read(&copy).is_ok_and(|there| there.text == document.text)
    {
        return Err(Failure::about(&copy, "another tower is here already; choose another folder"));
    }
    let script = dir.join(play::SCRIPT);
    let verb =
        if create(&script, STARTER)? { "Write your program in" } else { "Your program is still" };
    let tower_name = shipped.unwrap_or(TOWER_FILE).into();
    let profile = Profile {
        name: name.clone(),
        tower: tower_name,
        cleared: 0,
        score: 0,
        best_epic: Vec::new(),
    };
    let readme = readme::write(dir, &profile, &tower)?;
    play::save(&profile, dir)?;
    writeln!(out, "Read {} for the first floor.\n{verb} {}.", shown(&readme), shown(&script))?;
    Ok(writeln!(out, "Then: {}", play::command("play", dir))?)
}

/// False if the file is there already, in which case it is left alone.
fn create(path: &Path, text: &str) -> Result<bool, Failure> {
    match fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        written => written.map(|()| true).map_err(|error| Failure::unsaved(path, error)),
    }
}
