//! `sim battle --summary`: a survey of an arena, as a report or as JSON.

use std::{
    cmp::Reverse,
    io::{self, Write},
};

use serde::Serialize;

use crate::{
    game::balance::{Balance, Killer, Lengths, OVERTIME_MINUTES, Share},
    grid::Cell,
    level::text::{counted, printable},
};

/// How many of the deadliest tiles the report names.
const DEADLIEST: usize = 3;

#[derive(Serialize)]
pub(super) struct Summary<'a> {
    arena: &'a str,
    /// The first round's.
    seed: u64,
    rounds: u32,
    decided: u32,
    draws: u32,
    unfinished: u32,
    sudden_deaths: u32,
    fair_share: f64,
    starts: Vec<StartRow>,
    teams: Vec<TeamRow>,
    seconds: Option<Lengths>,
    causes: Vec<CauseRow>,
    /// The deadliest first.
    tiles: Vec<TileRow>,
    verdict: &'static str,
    sentence: String,
    rounds_wanted: Option<u32>,
}

#[derive(Serialize)]
struct StartRow {
    start: u8,
    #[serde(flatten)]
    cell: Cell,
    team: Option<u8>,
    #[serde(flatten)]
    wins: Wins,
}

#[derive(Serialize)]
struct TeamRow {
    team: u8,
    #[serde(flatten)]
    wins: Wins,
}

#[derive(Serialize)]
struct Wins {
    wins: u32,
    share: f64,
    low: f64,
    high: f64,
}

#[derive(Serialize)]
struct CauseRow {
    cause: Killer,
    deaths: u32,
}

#[derive(Serialize)]
struct TileRow {
    #[serde(flatten)]
    cell: Cell,
    deaths: u32,
}

impl From<Share> for Wins {
    fn from(share: Share) -> Self {
        let (low, high) = share.interval();
        Self { wins: share.wins, share: share.fraction(), low, high }
    }
}

impl Wins {
    const HEADING: &str = "  wins   share   95% interval";

    fn columns(&self) -> String {
        let [share, low, high] = [self.share, self.low, self.high].map(|share| share * 100.0);
        format!("{:>6}  {share:>5.1}%  {low:>4.1} to {high:>4.1}%", self.wins)
    }
}

impl<'a> Summary<'a> {
    pub fn of(arena: &'a str, seed: u64, balance: &Balance) -> Self {
        let teams: Vec<_> =
            balance.teams().map(|(team, share)| TeamRow { team, wins: share.into() }).collect();
        let starts = balance.starts().map(|start| StartRow {
            start: start.number,
            cell: start.cell,
            team: start.team.filter(|_| !teams.is_empty()),
            wins: start.share.into(),
        });
        let causes = balance.causes().into_iter().map(|(cause, deaths)| CauseRow { cause, deaths });
        let mut tiles: Vec<_> =
            balance.deaths().iter().map(|(&cell, &deaths)| TileRow { cell, deaths }).collect();
        tiles.sort_by_key(|tile| Reverse(tile.deaths));
        let verdict = balance.verdict();
        Self {
            arena,
            seed,
            rounds: balance.rounds(),
            decided: balance.decided(),
            draws: balance.draws(),
            unfinished: balance.unfinished(),
            sudden_deaths: balance.sudden_deaths(),
            fair_share: balance.fair_share(),
            starts: starts.collect(),
            teams,
            seconds: balance.lengths(),
            causes: causes.collect(),
            tiles,
            verdict: verdict.name(),
            sentence: verdict.to_string(),
            rounds_wanted: verdict.rounds_wanted(),
        }
    }

    pub fn write_report(&self, out: &mut impl Write) -> io::Result<()> {
        let rounds = counted(self.rounds as usize, "round");
        let bots = counted(self.starts.len(), "bot");
        writeln!(out, "{}: {rounds} of {bots}, from seed {}", printable(self.arena), self.seed)?;
        // With one side, every start wins whenever any does.
        if self.decided > 0 && self.fair_share < 1.0 {
            self.write_wins(out)?;
        }
        self.write_rounds(out)?;
        if !self.causes.is_empty() {
            self.write_deaths(out)?;
        }
        writeln!(out, "\n{}", self.sentence)
    }

    fn write_wins(&self, out: &mut impl Write) -> io::Result<()> {
        let team_heading = if self.teams.is_empty() { "" } else { "  team" };
        writeln!(out, "\nstart  {:<7}{team_heading}{}", "tile", Wins::HEADING)?;
        for row in &self.starts {
            let team = row.team.map(|team| team.to_string()).unwrap_or_default();
            let (tile, width) = (tile(row.cell), team_heading.len());
            writeln!(out, "{:>5}  {tile:<7}{team:>width$}{}", row.start, row.wins.columns())?;
        }
        if !self.teams.is_empty() {
            writeln!(out, "\n team{}", Wins::HEADING)?;
        }
        self.teams.iter().try_for_each(|row| writeln!(out, "{:>5}{}", row.team, row.wins.columns()))
    }

    fn write_rounds(&self, out: &mut impl Write) -> io::Result<()> {
        let part = |count| format!("{count} ({:.0}%)", percent(count, self.rounds));
        let heading = if self.fair_share < 1.0 { "Draws" } else { "Lost" };
        writeln!(out, "\n{heading:<14}{}", part(self.draws))?;
        if self.unfinished > 0 {
            let why = format!("given up after {OVERTIME_MINUTES} minutes with no clock running");
            writeln!(out, "Unfinished    {}, {why}", part(self.unfinished))?;
        }
        writeln!(out, "Sudden death  {}", part(self.sudden_deaths))?;
        let Some(Lengths { shortest, p10, median, p90, longest }) = self.seconds else {
            return Ok(());
        };
        write!(out, "Length        median {median:.0} s; most {p10:.0} to {p90:.0} s; ")?;
        writeln!(out, "all {shortest:.0} to {longest:.0} s")
    }

    fn write_deaths(&self, out: &mut impl Write) -> io::Result<()> {
        let total = self.causes.iter().map(|row| row.deaths).sum();
        writeln!(out, "\ndeaths   share  killed by")?;
        for &CauseRow { cause, deaths } in &self.causes {
            writeln!(out, "{deaths:>6}  {:>5.1}%  {}", percent(deaths, total), cause.phrase())?;
        }
        let named = |row: &TileRow| format!("{} on {}", row.deaths, tile(row.cell));
        let deadliest: Vec<_> = self.tiles.iter().take(DEADLIEST).map(named).collect();
        writeln!(out, "Most on one tile: {}", deadliest.join("; "))
    }
}

fn tile(cell: Cell) -> String {
    format!("{},{}", cell.x, cell.y)
}

fn percent(count: u32, total: u32) -> f64 {
    100.0 * f64::from(count) / f64::from(total.max(1))
}
