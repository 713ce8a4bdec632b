//! `blastgrid sim`

mod idleness;
pub(super) mod outcome;
pub(super) mod recorder;
mod reversals;
mod stages;
mod summary;
mod survey;
pub(super) mod watchers;

use std::{io::Write, path::PathBuf};

use serde::Serialize;

use self::{
    idleness::Idleness,
    recorder::Recorder,
    reversals::Reversals,
    watchers::{Limits, Watchers},
};
use super::{
    Failure,
    batch::Batch,
    check_output, inputs,
    options::{Chosen, Play},
    outlet::Outlet,
    tell, write_json,
};
use crate::{
    game::{Game, Recording, script::Script},
    level,
    sim::{Event, EventKind, Phase, config::Config},
    store::{OutputKind, Replay},
};

/// Games that may be begun and not yet printed, for each core. One can outlast many others.
const BACKLOG: usize = 32;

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
    let script = inputs::read(args.inputs.as_deref(), args.play.shared().humans)?;
    let chosen = args.play.choose(script.highest_seat())?;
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
    let start = |path: &PathBuf| {
        Recorder::start(path, Replay::of_level(&chosen.level, Recording::new(&game)))
    };
    let recorder = record.map(start).transpose()?;
    let (mut watchers, mut limits) = (Watchers::new(&game), Limits::default());
    let limit = loop {
        let events = game.drain_events();
        watchers.watch(&game, &events);
        if events.iter().any(|event| matches!(event.kind, EventKind::RoundOver { .. })) {
            level::adapt_bots(&mut game);
        }
        for event in events.iter().filter(|_| args.events) {
            write_json(out, &EventLine { event, seed: (args.games() > 1).then_some(seed) })?;
        }
        let (phase, first_banner) =
            (game.phase(), game.phase() == Phase::Intro && game.phase_age() == game.steps());
        let limit = limits.reached(&game);
        match args.frames {
            _ if phase.is_final() => break None,
            Some(frames) if game.frame() >= frames && !first_banner => break None,
            None if phase == Phase::Ending => break None,
            None if limit.is_some() => break limit,
            _ => {}
        }
        if !first_banner {
            script.drive(&mut game);
        }
        watchers.count_frame(&game);
        game.step();
        recorder.iter().for_each(|recorder| recorder.push(&game));
    };
    if let Some(limit) = &limit {
        tell(format_args!("seed {seed}: stopped at the limit of {limit}; --frames sets another"));
    }
    recorder.iter().try_for_each(|recorder| recorder.finish())?;
    let outcome = watchers.outcome(&game, limit.is_some());
    match (args.json, args.events) {
        (true, _) => write_json(out, &outcome),
        // A table would spoil a stream of JSON lines.
        (false, true) => Ok(()),
        (false, false) => Ok(outcome.write_row(nth == 0, out)?),
    }
}
