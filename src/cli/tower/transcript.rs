//! Playing floors and telling them turn by turn, for both `play` and `run`.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    thread,
    time::Duration,
};

use serde::Serialize;

use crate::{
    cli::{Failure, number_in, tell, window, write_json},
    level::text::printable_lines,
    tower::{Attempt, Ending, Room, Score, Script},
};

/// Seconds between turns on a terminal, and for how many turns: a warrior that is stuck takes 1,000.
const USUAL_DELAY: f64 = 0.25;
const PACED_TURNS: u32 = 60;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Seconds between turns [default: 0.25 for the first 60 on a terminal, else 0]
    #[arg(long, value_name = "S", value_parser = number_in(0.0..=60.0))]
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
    /// Plays `rooms` in turn with one run of `script`, as far as the first that is not passed.
    pub fn climb(
        &self,
        script: &Path,
        rooms: impl IntoIterator<Item = Room>,
        out: &mut impl Write,
    ) -> Result<Vec<Attempt>, Failure> {
        let mut script =
            Script::start(script, Duration::from_secs_f64(self.timeout)).map_err(Failure::Run)?;
        let mut attempts = Vec::new();
        for room in rooms {
            let attempt = Attempt::play(room, &mut script, |room, printed, deeds| {
                writeln!(out, "Floor {}, turn {}\n{}", room.floor, room.turns + 1, room.map())?;
                printable_lines(printed).try_for_each(|line| writeln!(out, "{line}"))?;
                deeds.iter().try_for_each(|deed| writeln!(out, "{}.", deed.tell(room)))?;
                writeln!(out)?;
                out.flush().map(|()| thread::sleep(self.pause(room)))
            })?;
            write_ending(&attempt, out)?;
            if attempts.push_mut(attempt).ending != Ending::Passed {
                break;
            }
        }
        Ok(attempts)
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

fn write_ending(attempt: &Attempt, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", attempt.summary())?;
    match &attempt.ending {
        Ending::Passed => writeln!(out, "{}\n", attempt.score())?,
        Ending::Fault(fault) => {
            out.flush()?;
            tell(format_args!("error: {}", printable_lines(fault).collect::<Vec<_>>().join("\n")));
        }
        Ending::Died | Ending::OutOfTurns => {}
    }
    Ok(())
}
