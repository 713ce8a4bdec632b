//! `blastgrid password`

use std::io::Write;

use super::Failure;
use crate::sim::Password;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The 20 letters; case, spaces and dashes are ignored
    #[arg(required = true)]
    code: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let password =
        args.code.concat().parse::<Password>().map_err(|error| Failure::Run(error.to_string()))?;
    if args.json {
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string(&password).expect("a password is plain data")
        )?);
    }
    let Password { stage, score, bombs, range, .. } = password;
    writeln!(
        out,
        "stage        {stage}\nscore        {score}\nbombs        {bombs}\nrange        {range}"
    )?;
    for (name, held) in [
        ("speed", password.speed),
        ("wallpass", password.wallpass),
        ("remote", password.remote),
        ("flamepass", password.flamepass),
        ("mark hidden", password.mark_hidden),
    ] {
        writeln!(out, "{name:<12} {}", if held { "yes" } else { "no" })?;
    }
    Ok(())
}
