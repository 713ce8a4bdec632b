//! `blastgrid check`

use std::{collections::HashSet, io::Write, path::PathBuf};

use super::{Failure, counted, pack, tell};
use crate::{
    level::{self, Document, Level, Report, cup::Cup, pack::Pack, text::shown},
    sim::config::{CampaignConfig, Config, Id, Legend, Meaning, Mode, Stage},
    store,
    tower::{Room, Tower},
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The files to check. A pack is its folder or its zip
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Draw each map, with what its legend's characters mean
    #[arg(long)]
    show: bool,
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    let mut broken = 0;
    for path in &args.files {
        if Pack::is_at(path) {
            match pack::review(path, out) {
                Ok(_) => out.flush()?,
                Err(failure @ Failure::Output(_)) => return Err(failure),
                Err(failure) => {
                    tell(format_args!("{failure}\n"));
                    broken += 1;
                }
            }
            continue;
        }
        match Document::read(path).and_then(identify) {
            Ok(File::Level(level)) => {
                if !level.warnings.diagnostics().is_empty() {
                    tell(format_args!("{}\n", level.warnings));
                }
                writeln!(out, "{}: ok: {}", shown(path), summary(&level))?;
                if args.show {
                    draw(&level, out)?;
                }
            }
            Ok(File::Profile) => writeln!(out, "{}: ok: a bot profile", shown(path))?,
            Ok(File::Cup(Cup { file, .. })) => {
                let size = counted(file.matches.len(), "match");
                writeln!(out, "{}: ok: cup \"{}\", {size}", shown(path), file.name)?;
            }
            Ok(File::Tower(tower)) => {
                let floors = tower.floors.len();
                let size = counted(floors, "floor");
                writeln!(out, "{}: ok: tower \"{}\", {size}", shown(path), tower.name)?;
                for number in (1..=floors).filter(|_| args.show) {
                    writeln!(
                        out,
                        "\nfloor {number}\n{}",
                        Room::new(&tower, number, false, "").map()
                    )?;
                }
            }
            Err(report) => {
                tell(format_args!("{}\n", level::import::advice(path).unwrap_or(report)));
                if path.is_dir() {
                    tell(format_args!(
                        "help: name its .ron files, or give it a pack.ron if it is a pack\n"
                    ));
                }
                broken += 1;
            }
        }
        out.flush()?;
    }
    match broken {
        0 => Ok(()),
        _ => Err(Failure::Run(format!("{broken} of {} files cannot be played", args.files.len()))),
    }
}

enum File {
    Level(Box<Level>),
    Profile,
    Tower(Tower),
    Cup(Cup),
}

fn identify(document: Document) -> Result<File, Report> {
    if document.has("floors") {
        return Tower::decode(&document).map(File::Tower);
    }
    if document.has("matches") {
        return Cup::decode(&document, store::data_folder().as_deref()).map(File::Cup);
    }
    Ok(level::check(document)?.map_or(File::Profile, |level| File::Level(Box::new(level))))
}

fn summary(level: &Level) -> String {
    match &level.config.mode {
        Mode::Campaign(campaign) => {
            format!("campaign \"{}\", {}", level.name, contents(campaign, &level.config))
        }
        Mode::Battle(battle) => {
            let starts = battle.legend.parse(&battle.map).map_or(0, |map| map.starts().len());
            format!(
                "arena \"{}\", {}x{}, {starts} starts",
                level.name,
                battle.map[0].chars().count(),
                battle.map.len()
            )
        }
    }
}

/// `20 stages, 5 worlds, 4 boss stages`, leaving out what the campaign has none of.
fn contents(campaign: &CampaignConfig, config: &Config) -> String {
    let is_boss = |id: &Id| config.monster_kinds.iter().any(|kind| kind.boss && kind.id == *id);
    let has_boss = |stage: &Stage| {
        let legend = campaign.legend.under(&stage.legend);
        let rows = stage.map.iter().chain(&campaign.map).take(1).flatten();
        let is_drawn = |character| rows.clone().any(|row| row.contains(character));
        let places_one = |(character, meaning): (char, &Meaning)| {
            meaning.monster.as_ref().is_some_and(is_boss) && is_drawn(character)
        };
        stage.monsters.iter().any(|(id, count)| count > 0 && is_boss(id))
            || legend.iter().any(places_one)
    };
    let stages = || campaign.stages.iter();
    let counts = [
        (stages().count(), "stage"),
        (stages().filter(|stage| stage.world.is_some()).count(), "world"),
        (stages().filter(|stage| has_boss(stage)).count(), "boss stage"),
        (stages().filter(|stage| stage.rival.is_some()).count(), "rival stage"),
    ];
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

fn draw(level: &Level, out: &mut impl Write) -> Result<(), Failure> {
    let maps: Vec<(String, &Vec<String>, Legend)> = match &level.config.mode {
        Mode::Battle(battle) => vec![(String::new(), &battle.map, battle.legend.clone())],
        Mode::Campaign(campaign) => {
            let stages = campaign.stages.iter().zip(1..);
            let own = stages.flat_map(|(stage, number)| {
                let maps = [("", &stage.map), ("the bonus stage after ", &stage.bonus_map)];
                maps.into_iter().filter_map(move |(which, map)| {
                    let legend = campaign.legend.under(&stage.legend);
                    Some((format!("{which}stage {number}\n"), map.as_ref()?, legend))
                })
            });
            campaign
                .map
                .iter()
                .map(|rows| ("every other stage\n".into(), rows, campaign.legend.clone()))
                .chain(own)
                .collect()
        }
    };
    for (heading, rows, legend) in maps {
        write!(out, "\n{heading}")?;
        for row in rows {
            // Two columns a cell, so that the map is about as tall as it is in the game.
            let wide = row.chars().map(|mark| match mark {
                '#' => "##".into(),
                '%' => "%%".into(),
                ' ' => ". ".into(),
                mark => format!("{mark} "),
            });
            writeln!(out, "{}", wide.collect::<String>().trim_end())?;
        }
        let used: HashSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
        for character in legend.characters().filter(|character| used.contains(character)) {
            writeln!(out, "  {character}  {}", legend.meaning(character).unwrap_or_default())?;
        }
    }
    Ok(())
}
