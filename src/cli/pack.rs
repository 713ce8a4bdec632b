//! `blastgrid pack`, `install` and `export`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, check_output, counted, progress_bar, tell};
use crate::{
    level::{
        pack::{Pack, Section, review::Review},
        text::{printable, shown},
    },
    store::{
        self,
        pack::{Installed, PackError, ZIP},
    },
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Check a pack's folder, and zip it for sharing
    Pack {
        /// The folder, which has a pack.ron
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The zip to write [default: the pack's name, here]
        #[arg(long, short, value_name = "FILE.zip")]
        output: Option<PathBuf>,
    },
    /// Check a pack, and put its levels in the menus
    Install {
        /// A zip or a folder
        pack: PathBuf,
    },
    /// Write the shipped levels, pictures and music out, as a pack to start from
    Export {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub(super) fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Pack { folder, output } => zip(folder, output.as_deref(), out),
        Command::Install { pack } => install(pack, out),
        Command::Export { folder } => {
            let count = store::pack::export(folder).map_err(|it| Failure::unsaved(folder, it))?;
            Ok(writeln!(out, "{}: wrote {}", shown(folder), counted(count, "file"))?)
        }
    }
}

/// Checks every file of a pack, and prints all that is found.
pub(super) fn review(path: &Path, out: &mut impl Write) -> Result<Review, Failure> {
    let bar = progress_bar(2);
    let review = Review::of(path, |done, count| {
        bar.set_length(count as u64);
        bar.set_position(done as u64);
    });
    drop(bar);
    let review = review?;
    review.warnings.iter().chain(&review.errors).for_each(|it| tell(format_args!("{it}\n")));
    if !review.errors.is_empty() {
        let count = counted(review.errors.len(), "file");
        return Err(Failure::about(path, format_args!("the pack has mistakes in {count}")));
    }
    let manifest = &review.pack.manifest;
    let author = if manifest.author.is_empty() { "" } else { " by " };
    let about = format!("\"{}\"{author}{}", manifest.name, manifest.author);
    writeln!(out, "{}: ok: pack {}, {}", shown(path), printable(&about), review.contents)?;
    Ok(review)
}

fn zip(folder: &Path, output: Option<&Path>, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(output) = output {
        if !output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return Err(Failure::Usage("--output: a pack's name must end in .zip".into()));
        }
        check_output("--output", output, &ZIP)?;
    }
    let pack = review(folder, out)?.pack;
    let output = output.map_or_else(|| format!("{}.zip", pack.id()).into(), Path::to_owned);
    let bytes = store::pack::zip(&pack).map_err(|error| failure(&output, error))?;
    ZIP.write(&output, &bytes).map_err(|error| Failure::unsaved(&output, error))?;
    Ok(writeln!(out, "{}: wrote {} KiB", shown(&output), bytes.len().div_ceil(1024))?)
}

fn install(path: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let data = store::data_folder()
        .ok_or_else(|| Failure::Run("there is no folder for packs: set BLASTGRID_HOME".into()))?;
    if path.is_file() && !Pack::is_at(path) {
        let advice = format_args!(
            "a pack is a folder or a .zip. One level goes in arenas or campaigns, under {}",
            shown(&data)
        );
        return Err(Failure::about(path, advice));
    }
    let pack = review(path, out)?.pack;
    let Installed { folder, replaced } =
        store::pack::install(&pack, &data).map_err(|error| failure(&data, error))?;
    if !pack.manifest.description.is_empty() {
        writeln!(out, "{}", printable(&pack.manifest.description))?;
    }
    writeln!(out, "It is installed in {}", shown(&folder))?;
    if let Some(replaced) = replaced {
        writeln!(out, "The pack that was there is kept in {}", shown(&replaced))?;
    }
    writeln!(out, "Its levels are in the menus. Or try:")?;
    let commands = [
        (Section::Arenas, "battle --arena"),
        (Section::Campaigns, "campaign"),
        (Section::Cups, "cup"),
    ];
    for (section, command) in commands {
        if let Some(first) = pack.files()?.of(section).next() {
            let name = format!("{}/{}", pack.id(), first.id());
            writeln!(
                out,
                "    blastgrid {command} {}",
                shlex::try_quote(&name).unwrap_or_default()
            )?;
        }
    }
    Ok(())
}

fn failure(target: &Path, error: PackError) -> Failure {
    match error {
        PackError::Read(report) => report.into(),
        PackError::Write(error) => Failure::unsaved(target, error),
    }
}
