//! Results, warnings and the table, as they are printed.

use std::{
    collections::HashSet,
    io::Write,
    mem::{Discriminant, discriminant},
};

use super::schedule::Game;
use crate::{
    cli::{Failure, counted, printed, tell, write_json},
    contest::{
        Verdict,
        runner::{Hint, Played},
        standings::Standing,
    },
    level::text::printable,
};

pub(super) struct Report {
    json: bool,
    /// Whether a game gets a sentence where it gets no JSON.
    narrate: bool,
    /// Each bot gets each hint once, and `None` stands for its first crash.
    told: HashSet<(usize, Option<Discriminant<Hint>>)>,
}

impl Report {
    pub fn new(json: bool, narrate: bool) -> Self {
        Self { json, narrate, told: HashSet::new() }
    }

    pub fn game(
        &mut self,
        Game { seating, .. }: &Game,
        played: &Played,
        verdict: &Verdict,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        if self.json {
            write_json(out, verdict)?;
        } else if self.narrate {
            writeln!(out, "{}", sentence(verdict))?;
        }
        out.flush()?;
        for (showing, &bot) in verdict.players.values().zip(seating) {
            if let Some(crash) = showing.crash.as_ref().filter(|_| self.told.insert((bot, None))) {
                let (name, exit) = (printable(&showing.bot), printable(&crash.exit));
                let lead = if crash.log_tail.is_empty() { "" } else { "; its log ends:" };
                tell(format_args!(
                    "warning: at tick {} of seed {}, {name} {exit}{lead}",
                    crash.crashed_at, verdict.seed
                ));
                printed::for_stderr(&crash.log_tail)
                    .iter()
                    .for_each(|line| tell(format_args!("  | {line}")));
            }
        }
        for (seat, hint) in &played.hints {
            if self.told.insert((seating[*seat], Some(discriminant(hint)))) {
                tell(format_args!("hint: {}: {hint}", printable(&played.record.bots[*seat])));
            }
        }
        Ok(())
    }

    pub fn table(&self, table: &[Standing], out: &mut impl Write) -> Result<(), Failure> {
        match self.json {
            true => tell(tabulate(table)),
            false => writeln!(out, "\n{}", tabulate(table))?,
        }
        Ok(())
    }
}

/// Who won, and what became of the others.
pub(super) fn sentence(verdict: &Verdict) -> String {
    let result = verdict.winner.map_or("a draw".into(), |winner| {
        format!("{winner} ({}) wins", printable(&verdict.players[winner].bot))
    });
    let mut parts = vec![format!(
        "seed {}: {result} after {}",
        verdict.seed,
        counted(verdict.turns as usize, "turn")
    )];
    for (name, showing) in &verdict.players {
        let faults = [(showing.timeouts, "timeout"), (showing.invalid, "invalid answer")];
        let faults = faults.into_iter().filter(|&(count, _)| count > 0);
        let news: Vec<String> = faults
            .map(|(count, noun)| format!("had {}", counted(count, noun)))
            .chain(
                showing.crash.iter().map(|crash| format!("crashed at tick {}", crash.crashed_at)),
            )
            .chain(
                showing
                    .fall
                    .iter()
                    .map(|fall| format!("{} at tick {}", fall.cause(name), fall.fell_at)),
            )
            .collect();
        parts.extend((!news.is_empty()).then(|| format!("{name} {}", news.join(", "))));
    }
    parts.join("; ")
}

pub(super) fn tabulate(table: &[Standing]) -> String {
    let head = [
        "bot",
        "points",
        "wins",
        "draws",
        "losses",
        "rating",
        "95% interval",
        "timeouts",
        "invalid",
        "crashes",
    ];
    let cells = |line: &Standing| {
        [
            printable(&line.bot),
            line.points.to_string(),
            line.wins.to_string(),
            line.draws.to_string(),
            line.losses.to_string(),
            line.rating.to_string(),
            format!("{} to {}", line.rating_low, line.rating_high),
            line.timeouts.to_string(),
            line.invalid.to_string(),
            line.crashes.to_string(),
        ]
    };
    let rows: Vec<_> =
        [head.map(String::from)].into_iter().chain(table.iter().map(cells)).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &[String; 10]| {
        let figures = (1..row.len()).map(|column| format!("  {:>1$}", row[column], width(column)));
        format!("{:1$}", row[0], width(0)) + &figures.collect::<String>()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
