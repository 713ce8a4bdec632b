//! The command line. Each command parses, calls a layer below, and prints.

mod arena;
mod batch;
mod check;
mod cup;
mod desktop;
mod import;
mod inputs;
#[cfg(feature = "online")]
mod online;
mod options;
mod outlet;
mod pack;
mod password;
mod printed;
mod replay;
mod sim;
mod soak;
mod tower;
mod window;

use std::{
    io::{self, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
};

use crate::level::text::counted;
use clap::{CommandFactory, Parser, Subcommand};

use self::options::Play;
use crate::{
    level::{
        Report,
        text::{printable, shown},
    },
    store::{self, OutputKind},
};

/// The status of any Rust program that panics.
const CRASHED: u8 = 101;

/// A bomb-maze game. With no command it opens the title menu.
#[derive(Parser)]
#[command(name = "blastgrid", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Play(Play),
    /// Play a cup: several battles, for points
    Cup(cup::Args),
    /// Open a room for friends to join over a network
    #[cfg(feature = "online")]
    Host(online::HostArgs),
    /// Join a friend's room
    #[cfg(feature = "online")]
    Join(online::JoinArgs),
    /// Play a campaign or a battle with no window
    Sim(sim::Args),
    /// Check arenas, campaigns, cups, packs, bot profiles and towers
    Check(check::Args),
    #[command(flatten)]
    Pack(pack::Command),
    /// Open the editor
    Edit {
        /// The arena or campaign to edit; an arena is created if there is none
        file: Option<PathBuf>,
    },
    /// Open a replay, a pack or a level in the window, as a double click does
    Open {
        /// The file; with none, the title menu opens
        file: Option<PathBuf>,
    },
    /// Turn other games' arenas into ours
    Import(import::Args),
    /// Watch a replay, or verify it with no window
    Replay(replay::Args),
    /// Play turn-based games between programs
    Arena(arena::Args),
    /// Play a round robin between programs, and rate them
    Tournament(arena::tournament::Args),
    /// Climb a tower by writing a warrior's program
    #[command(subcommand)]
    Tower(tower::Command),
    /// Show what a campaign password holds
    Password(password::Args),
    /// Play random arenas and rules with the invariants on, looking for faults
    Soak(soak::Args),
    #[command(flatten)]
    Desktop(desktop::Command),
}

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    File(#[from] Report),
    #[error("error: {}", printable(.0))]
    Run(String),
    #[error("{}", .0.lines().map(|line| format!("error: {}", printable(line))).collect::<Vec<_>>().join("\n"))]
    Usage(String),
    /// The output has said why.
    #[error("")]
    Told,
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    fn unsaved(path: &Path, error: io::Error) -> Self {
        Self::about(path, format_args!("cannot save it: {error}"))
    }

    fn about(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Run(format!("{}: {cause}", shown(path)))
    }
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    store::crash::watch();
    std::panic::catch_unwind(run_command).unwrap_or_else(|_| {
        let report = |data: PathBuf| store::crash::write_report(&data);
        let kept = store::data_folder().ok_or(io::ErrorKind::NotFound.into()).and_then(report);
        match kept.or_else(|_| report(tempfile::tempdir()?.keep())) {
            Ok(folder) => tell(format_args!(
                "Sorry, Blastgrid has crashed. The report is in {}",
                shown(&folder)
            )),
            Err(error) => tell(format_args!(
                "Sorry, Blastgrid has crashed. The report could not be saved: {error}"
            )),
        }
        ExitCode::from(CRASHED)
    })
}

fn run_command() -> ExitCode {
    let out = &mut io::BufWriter::new(io::stdout());
    let result = match Cli::parse().command {
        None => window::title(),
        Some(Command::Play(play)) => window::play(&play),
        Some(Command::Edit { file }) => window::edit(file),
        Some(Command::Open { file }) => file.map_or_else(window::title, window::open_file),
        Some(Command::Desktop(command)) => desktop::run(&command, Cli::command(), out),
        Some(Command::Sim(args)) => sim::run(&args, out),
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Import(args)) => import::run(&args, out),
        Some(Command::Pack(command)) => pack::run(&command, out),
        Some(Command::Cup(args)) => cup::run(args),
        #[cfg(feature = "online")]
        Some(Command::Host(args)) => online::host(&args, out),
        #[cfg(feature = "online")]
        Some(Command::Join(args)) => online::join(&args, out),
        Some(Command::Replay(args)) => replay::run(&args, out),
        Some(Command::Arena(args)) => arena::run(&args, out),
        Some(Command::Tournament(args)) => arena::tournament::run(&args, out),
        Some(Command::Tower(command)) => tower::run(&command, out),
        Some(Command::Password(args)) => password::run(&args, out),
        Some(Command::Soak(args)) => soak::run(&args, out),
    };
    let flushed = out.flush();
    match result.and(flushed.map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Told) => ExitCode::FAILURE,
        Err(failure) => {
            tell(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

/// Refuses, before any work, an output that would replace another kind of file or cannot be written.
fn check_output(flag: &str, path: &Path, kind: &OutputKind) -> Result<(), Failure> {
    kind.check(path).map_err(|cause| Failure::Run(format!("{flag} {}: {cause}", shown(path))))
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on stderr, which shows only on a terminal.
fn progress_bar(length: u64) -> indicatif::ProgressBar {
    let bar = if length > 1 {
        indicatif::ProgressBar::new(length)
    } else {
        indicatif::ProgressBar::hidden()
    };
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<(), Failure> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Parses an option that is a number within `range`.
fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}
