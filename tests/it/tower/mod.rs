//! The tower, through the real binary and real Ruby.

mod files;
mod games;
#[cfg(unix)]
mod newcomers;
mod profiles;
#[cfg(unix)]
mod saving;
mod scripts;

use serde_json::Value;

use crate::cli::{Home, Ran};

const OLD_TOWER: &str = include_str!("../../../examples/towers/old-intermediate.ron");

/// A script whose `play_turn(w)` has `body` on line 3.
fn player(body: &str) -> String {
    format!("class Player\n  def play_turn(w)\n    {body}\n  end\nend\n")
}

fn run(script: &str, options: &str) -> Ran {
    let home = Home::with(&[("player.rb", script), ("old.ron", OLD_TOWER)]);
    home.run(&format!("tower run player.rb --json --timeout 60 {options}"))
}

fn score(ran: &Ran) -> Value {
    serde_json::from_str(ran.out.lines().last().expect(&ran.err)).expect(&ran.out)
}

/// The lines that a script printed with `say`.
fn said(ran: &Ran) -> Vec<&str> {
    ran.out.lines().filter_map(|line| line.strip_prefix("> ")).collect()
}

const SAY: &str = "def say(*values) puts \"> #{values.map(&:inspect).join(' ')}\" end\n";
