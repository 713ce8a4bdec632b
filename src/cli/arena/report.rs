//! Results, warnings, logs and the table, as text and as JSON.

use std::{
    collections::HashSet,
    io::{self, Write},
    mem::{Discriminant, discriminant},
};

use super::setting::{self, Setting};
use crate::{
    cli::{Failure, counted, tell, write_json},
    contest::{
        Record, Verdict,
        runner::{Hint, Played},
        standings::{Standing, Standings},
    },
    level::text::{printable, printable_lines},
    store,
};

pub(super) struct Report<'a> {
    args: &'a setting::Args,
    games: u64,
    standings: Standings,
    /// Each bot gets each hint once, and `None` stands for its first crash.
    told: HashSet<(usize, Option<Discriminant<Hint>>)>,
}

impl<'a> Report<'a> {
    pub fn new(setting: &Setting<'a>, games: u64) -> Self {
        let standings = Standings::new(setting.entrants.iter().map(|entrant| entrant.name.clone()));
        Self { args: setting.args, games, standings, told: HashSet::new() }
    }

    /// With `narrate`, a game gets a sentence where it gets no JSON.
    pub fn game(
        &mut self,
        seating: &[usize],
        played: &Played,
        narrate: bool,
        mut out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let verdict = Verdict::of(&played.record);
        self.standings.add(seating, &verdict);
        if self.args.json {
            write_json(&mut out, &verdict)?;
        } else if narrate {
            writeln!(out, "{}", sentence(&verdict))?;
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
                printable_lines(&crash.log_tail).for_each(|line| tell(format_args!("  | {line}")));
            }
        }
        for (seat, hint) in &played.hints {
            if self.told.insert((seating[*seat], Some(discriminant(hint)))) {
                tell(format_args!("hint: {}: {hint}", printable(&played.record.bots[*seat])));
            }
        }
        Ok(())
    }

    pub fn finish(self, out: &mut impl Write) -> Result<(), Failure> {
        let table = self.standings.table();
        match (self.games > 1, self.args.json) {
            (true, false) => writeln!(out, "\n{}", tabulate(&table))?,
            (true, true) => tell(tabulate(&table)),
            (false, _) => {}
        }
        let Some(path) = &self.args.standings else { return Ok(()) };
        let json = serde_json::to_string_pretty(&table).map_err(io::Error::from)? + "\n";
        let written = store::write_atomically(path, json.as_bytes());
        written.map_err(|error| Failure::unsaved(path, error))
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

fn tabulate(table: &[Standing]) -> String {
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

/// A seat's stderr, under a heading for each tick that has any.
pub(super) fn log(record: &Record, seat: usize) -> String {
    let turns =
        record.replies(seat).enumerate().map(|(tick, reply)| (format!("tick {tick}"), &reply.log));
    let parts = turns.chain([("after the game".into(), &record.last_words[seat])]);
    let part = |(heading, log): (String, &String)| {
        format!("--- {heading}\n{}\n", log.strip_suffix('\n').unwrap_or(log))
    };
    parts.filter(|(_, log)| !log.is_empty()).map(part).collect()
}
