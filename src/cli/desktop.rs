//! `blastgrid doctor`, `completions` and `manual`

use std::{io::Write, path::PathBuf};

use super::Failure;
use crate::{
    level::text::{printable, shown},
    process::Launcher,
    store,
};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Show the version, graphics adapter, sound device, pads and folders
    Doctor,
    /// Print a shell's completions for this command
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the manual pages, for `man`
    Manual {
        /// The folder to write them in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

/// `grammar` is that of the whole command line.
pub(super) fn run(
    command: &Command,
    mut grammar: clap::Command,
    out: &mut impl Write,
) -> Result<(), Failure> {
    match command {
        Command::Doctor => doctor(out),
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut grammar, "blastgrid", &mut script);
            Ok(out.write_all(&script)?)
        }
        Command::Manual { folder } => {
            store::in_folder(folder, || clap_mangen::generate_to(grammar, folder))
                .map_err(|error| Failure::unsaved(folder, error))?;
            Ok(writeln!(out, "Read them with `man -l {}`", shown(&folder.join("blastgrid.1")))?)
        }
    }
}

fn doctor(out: &mut impl Write) -> Result<(), Failure> {
    let place = |folder: Option<PathBuf>| {
        folder.map_or("none: set BLASTGRID_HOME".into(), |folder| shown(&folder))
    };
    let data = store::data_folder();
    let mut lines = vec![("Version", store::version())];
    #[cfg(feature = "gui")]
    lines.extend(crate::app::survey());
    #[cfg(not(feature = "gui"))]
    lines.push(("Window", "none in this build (the `gui` feature)".into()));
    lines.extend(Launcher::interpreters().map(|(language, program)| {
        (language, program.map_or("not found; only scripts need it".into(), |it| shown(&it)))
    }));
    lines.push(("Settings", place(store::config_folder())));
    lines.push(("Data", place(data.clone())));
    lines.push(("Crashes", place(data.map(|data| data.join(store::crash::FOLDER)))));
    for (heading, text) in lines {
        writeln!(out, "{heading:<9} {}", printable(&text))?;
    }
    Ok(())
}
