//! The files of `--record`, `--logs` and `--standings`: their names, their kinds, and their writing.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use serde::Deserialize;

use super::schedule::Schedule;
use crate::{
    cli::{Failure, check_output},
    contest::{Record, protocol, standings::Standing},
    level::text::shown,
    store::OutputKind,
};

const LOG: OutputKind = OutputKind {
    noun: "a bot's log",
    recognises: |head| head.starts_with(b"--- tick ") || head.starts_with(b"--- after the game\n"),
};

const TABLE: OutputKind = OutputKind {
    noun: "a table of standings",
    recognises: |head| {
        #[derive(Deserialize)]
        #[expect(dead_code, reason = "that the fields are there is all that matters")]
        struct Line {
            bot: String,
            rating_low: i32,
        }
        serde_json::from_slice::<Vec<Line>>(head).is_ok_and(|lines| !lines.is_empty())
    },
};

#[derive(clap::Args, Clone)]
pub(super) struct Files {
    /// Save each game for `blastgrid replay`; with several, the seed is added to each name
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Save each bot's stderr in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Save the table as JSON
    #[arg(long, value_name = "FILE")]
    standings: Option<PathBuf>,
}

impl Files {
    pub fn any(&self) -> bool {
        self.record.is_some() || self.logs.is_some() || self.standings.is_some()
    }

    /// Refuses before any game what could not be saved after it.
    pub fn check(&self, schedule: &Schedule) -> Result<(), Failure> {
        self.standings.iter().try_for_each(|path| check_output("--standings", path, &TABLE))?;
        // There may be millions of names, so only the first and those already taken are checked.
        let first =
            schedule.games().next().map(|game| self.of_game(schedule, &schedule.tag(&game)));
        let first = first.unwrap_or_default();
        let folders = first.iter().filter_map(|(_, path, _)| path.parent());
        let mut folders: Vec<PathBuf> = folders.map(|folder| Path::new(".").join(folder)).collect();
        folders.dedup();
        let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
        let taken = entries.filter_map(|entry| self.planned(schedule, &entry.path()));
        for (flag, path, kind) in first.iter().cloned().chain(taken) {
            check_output(flag, &path, kind)?;
        }
        let clashes = [
            self.standings.as_ref().filter(|path| self.planned(schedule, path).is_some()),
            self.logs.as_ref().filter(|path| self.planned(schedule, path).is_some()),
            self.standings.as_ref().filter(|path| self.logs.iter().any(|logs| same(logs, path))),
        ];
        match clashes.into_iter().flatten().next() {
            Some(path) => Err(Failure::Usage(format!("{} is named for two outputs", shown(path)))),
            None => Ok(()),
        }
    }

    pub fn save_game(
        &self,
        schedule: &Schedule,
        tag: &str,
        record: &Record,
    ) -> Result<(), Failure> {
        if let Some(path) = self.record_path(schedule, tag) {
            record.save(&path).map_err(|error| Failure::unsaved(&path, error))?;
        }
        for (seat, path) in self.log_paths(schedule, tag).enumerate() {
            let written = LOG.write(&path, log(record, seat).as_bytes());
            written.map_err(|error| Failure::unsaved(&path, error))?;
        }
        Ok(())
    }

    pub fn save_table(&self, table: &[Standing]) -> Result<(), Failure> {
        let Some(path) = &self.standings else { return Ok(()) };
        let json = serde_json::to_string_pretty(table).map_err(io::Error::from)? + "\n";
        TABLE.write(path, json.as_bytes()).map_err(|error| Failure::unsaved(path, error))
    }

    /// With several games, `game.bgr` becomes `game-7.bgr`.
    fn record_path(&self, schedule: &Schedule, tag: &str) -> Option<PathBuf> {
        let path = self.record.as_ref()?;
        if schedule.count() == 1 {
            return Some(path.clone());
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{tag}"));
        Some(path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default()))
    }

    /// By seat.
    fn log_paths(&self, schedule: &Schedule, tag: &str) -> impl Iterator<Item = PathBuf> {
        let name = move |seat| format!("seed-{tag}-{}.log", protocol::name(seat));
        (0..schedule.seats()).filter_map(move |seat| Some(self.logs.as_ref()?.join(name(seat))))
    }

    fn of_game(&self, schedule: &Schedule, tag: &str) -> Vec<Planned> {
        let record = self.record_path(schedule, tag);
        let record = record.map(|path| ("--record", path, &OutputKind::REPLAY));
        let logs = self.log_paths(schedule, tag).map(|path| ("--logs", path, &LOG));
        record.into_iter().chain(logs).collect()
    }

    /// The file of some game that `path` names, if it names one.
    fn planned(&self, schedule: &Schedule, path: &Path) -> Option<Planned> {
        let name = path.file_name()?.to_string_lossy();
        let first = schedule.games().next().map(|game| schedule.tag(&game));
        let tags = schedule.tags_in(&name).into_iter().chain(first);
        tags.flat_map(|tag| self.of_game(schedule, &tag)).find(|(_, file, _)| same(file, path))
    }
}

/// A file that will be written: its flag, its path and its kind.
type Planned = (&'static str, PathBuf, &'static OutputKind);

fn same(one: &Path, other: &Path) -> bool {
    one.file_name() == other.file_name() && path::absolute(one).ok() == path::absolute(other).ok()
}

/// A seat's stderr, under a heading for each tick that has any.
fn log(record: &Record, seat: usize) -> String {
    let turns =
        record.replies(seat).enumerate().map(|(tick, reply)| (format!("tick {tick}"), &reply.log));
    let parts = turns.chain([("after the game".into(), &record.last_words[seat])]);
    let part = |(heading, log): (String, &String)| {
        format!("--- {heading}\n{}\n", log.strip_suffix('\n').unwrap_or(log))
    };
    parts.filter(|(_, log)| !log.is_empty()).map(part).collect()
}
