//! The `blastgrid` command.

fn main() -> std::process::ExitCode {
    blastgrid::cli::run()
}
