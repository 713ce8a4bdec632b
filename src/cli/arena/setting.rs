//! The options that `arena` and `tournament` share, and the games that they describe.

use std::{path::PathBuf, time::Duration};

use clap::value_parser;

use super::{
    files::Files,
    schedule::{Game, Schedule},
};
use crate::{
    cli::{Failure, number_in},
    contest::{
        Board, Layout,
        runner::{Entrant, Fixture, Kind},
    },
    level::catalog::{self, Source},
    store,
};

#[derive(clap::Args)]
#[group(id = "setting")]
pub(super) struct Args {
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The board's width and height, an odd number
    #[arg(long, value_name = "N", default_value_t = Layout::SIZE, conflicts_with = "map")]
    size: u16,
    /// Play on an arena's map: a file, or a shipped name
    #[arg(long, value_name = "FILE.ron")]
    map: Option<PathBuf>,
    /// Turns from laying a bomb to its blast
    #[arg(long, value_name = "N", default_value_t = Layout::FUSE, value_parser = value_parser!(u8).range(1..=99))]
    fuse: u8,
    /// The share of free cells that get a soft wall [default: 0.4, or the map's]
    #[arg(long, value_name = "D", value_parser = number_in(0.0..=1.0))]
    density: Option<f64>,
    /// Seconds that a bot has to answer
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = number_in(0.001..=86_400.0))]
    timeout: f64,
    /// The game is drawn after this many turns
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(1..=100_000))]
    max_turns: u32,
    /// How many games to play at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print a line of JSON for each game; the table goes to stderr
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub files: Files,
}

impl Args {
    pub fn jobs(&self) -> Option<usize> {
        self.jobs.map(usize::from)
    }

    fn layout(&self) -> Result<Layout, Failure> {
        let mut layout = Layout::classic(self.size)
            .map_err(|error| Failure::Usage(format!("--size: {error}")))?;
        if let Some(name) = &self.map {
            let kind = catalog::Kind::Arena;
            let level = Source::find(kind, name, store::data_folder().as_deref())?.load(kind)?;
            if let Some(arena) = level.config.battle() {
                layout =
                    Layout::from_rows(&arena.map).map_err(|error| Failure::about(name, error))?;
                layout.density = arena.density;
            }
        }
        (layout.fuse, layout.density) = (self.fuse, self.density.unwrap_or(layout.density));
        Ok(layout)
    }
}

pub(super) struct Setting<'a> {
    pub args: &'a Args,
    pub entrants: Vec<Entrant>,
    layout: Layout,
}

impl<'a> Setting<'a> {
    pub fn new(args: &'a Args, bots: &[PathBuf], in_window: bool) -> Result<Self, Failure> {
        let layout = args.layout()?;
        let entrants: Result<Vec<_>, _> = bots.iter().map(|bot| Entrant::find(bot)).collect();
        let entrants = entrants.map_err(|error| Failure::Run(error.to_string()))?;
        let humans = entrants.iter().filter(|entrant| matches!(entrant.kind, Kind::Human)).count();
        if humans > usize::from(in_window) {
            return Err(Failure::Usage(
                "`human` takes one seat, and only with `arena --watch`".into(),
            ));
        }
        Ok(Self { args, entrants, layout })
    }

    pub fn programs(&self) -> usize {
        self.entrants.iter().filter(|entrant| matches!(entrant.kind, Kind::Program(_))).count()
    }

    /// As many as leave each thinking program a core, so that none times out for want of one.
    pub fn usual_jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (cores / self.programs().clamp(1, 2)).max(1)
    }

    /// All the bots together, on each of `seeds`.
    pub fn schedule(&self, seeds: u32) -> Schedule {
        Schedule { first_seed: self.args.seed, seeds, bots: self.entrants.len(), in_pairs: false }
    }

    pub fn fixture(&self, &Game { seed, ref seating }: &Game) -> Result<Fixture<'_>, Failure> {
        let start = Board::new(&self.layout, seating.len(), seed);
        Ok(Fixture {
            seed,
            start: start.map_err(|error| Failure::Run(error.to_string()))?,
            entrants: seating.iter().map(|&entrant| &self.entrants[entrant]).collect(),
            timeout: Duration::from_secs_f64(self.args.timeout),
            max_turns: self.args.max_turns,
        })
    }
}
