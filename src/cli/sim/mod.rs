//! `blastgrid sim`

mod idleness;
mod outcome;
mod recorder;
mod reversals;
mod stages;
mod summary;
mod survey;

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use self::{
    idleness::Idleness, outcome::Outcome, recorder::Recorder, reversals::Reversals, stages::Stages,
};
use super::{
    Failure,
    batch::Batch,
    check_output,
    options::{Chosen, Play},
    outlet::Outlet,
    tell, write_json,
};
use crate::{
    game::{Game, balance::OVERTIME_MINUTES, script::Script},
    level::{self, text},
    sim::{Event, EventKind, FPS, Phase, config::Config},
    store::OutputKind,
};

/// Without `--frames`: how many rounds in a row may be drawn.
const DRAW_LIMIT: usize = 20;

/// Games that may be begun and not yet printed, for each core. One can outlast many others.
const BACKLOG: usize = 32;
const MAX_INPUT_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    play: Play,
    /// Play seeds S, S+1, ... on all cores [default: 1, or 500 with --summary]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Stop after frames 0 to N-1
    #[arg(long, global = true, value_name = "N")]
    frames: Option<u64>,
    /// Drive the human seats from lines of FRAME SEAT MOVE [bomb] [action]
    #[arg(long, global = true, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Print a line of JSON for each event
    #[arg(long, global = true)]
    events: bool,
    /// Print a line of JSON for each game, instead of the table
    #[arg(long, global = true)]
    json: bool,
    /// Play a round of each game with a bot on every start, and report how fair the arena is
    #[arg(long, global = true)]
    summary: bool,
    /// As --summary, and also save a picture of where bombers die
    #[arg(long, global = true, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
}

impl Args {
    fn games(&self) -> u64 {
        self.games.unwrap_or(1)
    }
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    if args.summary || args.heatmap.is_some() {
        return survey::run(args, out);
    }
    let record = args.play.shared().record.as_ref();
    if args.games() > 1 && record.is_some() {
        return Err(Failure::Usage("--record saves one game, so it cannot go with --games".into()));
    }
    record.iter().try_for_each(|path| check_output("--record", path, &OutputKind::REPLAY))?;
    let script = args.inputs.as_ref().map_or(Ok(Script::default()), |path| {
        let script = text::read(path, MAX_INPUT_BYTES)
            .and_then(|text| Script::parse(&text).map_err(|e| e.to_string()));
        script.map_err(|cause| Failure::about(path, cause))
    })?;
    let highest = script.highest_seat();
    if let Some(humans) = args.play.shared().humans.filter(|&humans| humans < highest) {
        return Err(Failure::Usage(format!(
            "the inputs drive seat {highest}, but --humans is {humans}"
        )));
    }
    if let Some(path) = args.inputs.as_ref().filter(|_| highest == 0) {
        tell(format_args!("warning: {} has no inputs, so it drives no seat", text::shown(path)));
    }
    let chosen = args.play.choose(highest)?;
    if args.games() == 1 {
        return Outlet::run(out, record.is_some(), |out| play(args, &chosen, &script, 0, out));
    }
    let play_one = |nth| {
        let mut output = Vec::new();
        play(args, &chosen, &script, nth, &mut output).map(|()| output)
    };
    let print = |output: Vec<u8>| Ok(out.write_all(&output).and_then(|()| out.flush())?);
    Batch { count: args.games(), jobs: None, backlog: BACKLOG }.run(
        0..args.games(),
        play_one,
        print,
    )
}

#[derive(Serialize)]
struct EventLine<'a> {
    #[serde(flatten)]
    event: &'a Event,
    /// Tells the games of `--games` apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

fn play(
    args: &Args,
    chosen: &Chosen,
    script: &Script,
    nth: u64,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let seed = chosen.config.seed.wrapping_add(nth);
    let mut game = Game::new(Config { seed, ..chosen.config.clone() })
        .map_err(|e| Failure::Run(e.to_string()))?;
    let record = args.play.shared().record.as_ref();
    let recorder = record.map(|path| Recorder::start(path, &chosen.level, &game)).transpose()?;
    let (mut idleness, mut overtime) = (Idleness::new(&game), 0);
    let mut stages = Stages::default();
    let mut reversals = Reversals::new(&game);
    let limit = loop {
        let events = game.drain_events();
        idleness.watch(&game, &events);
        stages.watch(&game, &events);
        reversals.watch(&game);
        if events.iter().any(|event| matches!(event.kind, EventKind::RoundOver { .. })) {
            level::adapt_bots(&mut game);
        }
        for event in events.iter().filter(|_| args.events) {
            write_json(out, &EventLine { event, seed: (args.games() > 1).then_some(seed) })?;
        }
        let (phase, first_banner) =
            (game.phase(), game.phase() == Phase::Intro && game.phase_age() == game.steps());
        overtime = if phase == Phase::Playing && game.time_left().unwrap_or(0) == 0 {
            overtime + 1
        } else {
            0
        };
        match args.frames {
            _ if phase.is_final() => break None,
            Some(frames) if game.frame() >= frames && !first_banner => break None,
            None if phase == Phase::Ending => break None,
            None if overtime > OVERTIME_MINUTES * 60 * FPS => {
                break Some(format!("{OVERTIME_MINUTES} minutes with no clock running"));
            }
            None if game.rounds().iter().rev().take_while(|round| round.is_none()).count()
                >= DRAW_LIMIT =>
            {
                break Some(format!("{DRAW_LIMIT} drawn rounds in a row"));
            }
            _ => {}
        }
        if !first_banner {
            script.drive(&mut game);
        }
        stages.count_frame(&game);
        game.step();
        recorder.iter().for_each(|recorder| recorder.push(&game));
    };
    if let Some(limit) = &limit {
        tell(format_args!("seed {seed}: stopped at the limit of {limit}; --frames sets another"));
    }
    recorder.iter().try_for_each(|recorder| recorder.finish())?;
    let outcome = Outcome::of(&game, &idleness, &reversals, stages, limit.is_some());
    match (args.json, args.events) {
        (true, _) => write_json(out, &outcome),
        // A table would spoil a stream of JSON lines.
        (false, true) => Ok(()),
        (false, false) => Ok(outcome.write_row(nth == 0, out)?),
    }
}
