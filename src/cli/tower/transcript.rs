//! Playing floors and telling them turn by turn, for both `play` and `run`.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    thread,
    time::Duration,
};

use serde::Serialize;

use crate::{
    cli::{Failure, number_in, outlet::Outlet, printed, tell, window, write_json},
    process::signals,
    tower::{Attempt, Ending, Room, Score, Script, Tower, grade, tower_grade},
};

/// Seconds between turns on a terminal, and for how many turns: a warrior that is stuck takes 1,000.
const USUAL_DELAY: f64 = 0.25;
const PACED_TURNS: u32 = 60;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Seconds between turns [default: 0.25 for the first 60 on a terminal, else 0]
    #[arg(short = 't', long, alias = "time", value_name = "S", value_parser = number_in(0.0..=60.0))]
    delay: Option<f64>,
    /// Seconds that the program has for a turn
    #[arg(long, value_name = "S", default_value_t = 5.0, value_parser = number_in(0.01..=86_400.0))]
    timeout: f64,
    /// Show the climb in the window
    #[arg(long)]
    watch: bool,
    /// End with the score as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl Options {
    /// Plays `rooms` in turn, as far as the first that is not passed. In `epic` mode one run of
    /// `script` plays them all; otherwise each has its own. If all are passed they go to `save`,
    /// before the pass is told.
    pub fn climb<Saved>(
        &self,
        script: &Path,
        rooms: impl Iterator<Item = Room>,
        epic: bool,
        save: impl Fn(&[Attempt]) -> Result<Saved, Failure>,
        out: &mut Outlet,
    ) -> Result<(Vec<Attempt>, Option<Saved>), Failure> {
        let timeout = Duration::from_secs_f64(self.timeout);
        let (mut rooms, mut attempts, mut running) = (rooms.peekable(), Vec::new(), None);
        while let Some(room) = rooms.next() {
            let script = match running.take().filter(|_| epic) {
                Some(script) => running.insert(script),
                None => running.insert(Script::start(script, timeout).map_err(Failure::Run)?),
            };
            let is_first = attempts.is_empty();
            let attempt = Attempt::play(room, script, |room, output, deeds| {
                // Before the turn, not after it: a pass that has been seen must not wait to be saved.
                if out.is_read() && !(is_first && room.turns == 0) {
                    thread::sleep(self.pause(room));
                }
                writeln!(out, "Floor {}, turn {}\n{}", room.floor, room.turns + 1, room.map())?;
                printed::for_stdout(output).iter().try_for_each(|line| writeln!(out, "{line}"))?;
                deeds.iter().try_for_each(|deed| writeln!(out, "{}.", deed.tell(room)))?;
                writeln!(out)?;
                out.flush()
            })?;
            let is_passed = attempts.push_mut(attempt).ending == Ending::Passed;
            let saved = (is_passed && rooms.peek().is_none()).then(|| save(&attempts));
            write_ending(&attempts[attempts.len() - 1], out)?;
            if !is_passed || saved.is_some() {
                return Ok((attempts, saved.transpose()?));
            }
        }
        Ok((attempts, None))
    }

    /// The last line, the window, and the exit status.
    pub fn conclude(&self, attempts: Vec<Attempt>, out: &mut impl Write) -> Result<(), Failure> {
        let (Some(score), Some(last)) =
            (attempts.iter().map(Attempt::score).reduce(Score::then), attempts.last())
        else {
            return Ok(());
        };
        if self.json {
            let error =
                if let Ending::Fault(fault) = &last.ending { Some(fault.as_str()) } else { None };
            write_json(out, &Line { score, error })?;
        }
        if self.watch {
            out.flush()?;
            signals::leave_to_window();
            window::watch_tower(attempts)?;
        }
        if score.passed { Ok(()) } else { Err(Failure::Told) }
    }

    fn pause(&self, room: &Room) -> Duration {
        let paced =
            !self.watch && !self.json && room.turns < PACED_TURNS && io::stdout().is_terminal();
        Duration::from_secs_f64(self.delay.unwrap_or(if paced { USUAL_DELAY } else { 0.0 }))
    }
}

/// Each floor's total, then `score`. With a `grader`, the grades too.
pub(super) fn write_tower(
    grader: Option<&Tower>,
    attempts: &[Attempt],
    score: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let totals = || attempts.iter().map(|attempt| attempt.score().total);
    for (floor, total) in (1..).zip(totals()) {
        let grade = grader.and_then(|tower| grade(tower, floor, total));
        let grade = grade.map(|grade| format!(", grade {grade}"));
        writeln!(out, "Floor {floor}: {total}{}", grade.unwrap_or_default())?;
    }
    writeln!(out, "{score}")?;
    let grade = grader.and_then(|tower| tower_grade(tower, totals()));
    grade.iter().try_for_each(|grade| writeln!(out, "Tower grade: {grade}"))
}

fn write_ending(attempt: &Attempt, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", attempt.summary())?;
    match &attempt.ending {
        Ending::Passed => writeln!(out, "{}\n", attempt.score())?,
        Ending::Fault(fault) => {
            out.flush()?;
            tell(format_args!("error: {}", printed::for_stderr(fault).join("\n")));
        }
        Ending::Died | Ending::OutOfTurns => {}
    }
    Ok(())
}
