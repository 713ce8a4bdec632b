//! `sim battle --summary` and `--heatmap`: plays the rounds, and hands out what they came to.

use std::{io::Write, path::PathBuf};

use super::{Args, BACKLOG, summary::Summary};
use crate::{
    cli::{
        Failure,
        batch::Batch,
        check_output,
        options::{Chosen, Play},
        tell, write_json,
    },
    game::balance::{Balance, USUAL_ROUNDS, heat_map, play_round, survey_config},
    level,
    store::OutputKind,
};

const MOST_ROUNDS: u64 = 1_000_000;

const HEAT_MAP: OutputKind = OutputKind {
    noun: "a heat map",
    recognises: |head| {
        let title = heat_map::TITLE.as_bytes();
        head.starts_with(b"\x89PNG") && head.windows(title.len()).any(|bytes| bytes == title)
    },
};

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<(), Failure> {
    check_flags(args)?;
    args.heatmap.iter().try_for_each(|path| check_output("--heatmap", path, &HEAT_MAP))?;
    // `--players` and `--bots` are laid over the survey's seats.
    let Chosen { level, config, .. } = args.play.choose_after(0, |arena| {
        *arena = survey_config(arena, level::profile("normal").expect("it is shipped"));
    })?;
    let rounds = args.games.unwrap_or(USUAL_ROUNDS.into());
    let play = |nth| {
        play_round(&config, config.seed.wrapping_add(nth)).map_err(|e| Failure::Run(e.to_string()))
    };
    let mut balance = Balance::default();
    Batch { count: rounds, jobs: None, backlog: BACKLOG }.run(0..rounds, play, |record| {
        balance.add(record);
        Ok(())
    })?;

    // Neither the picture nor the report is lost because the other cannot be written.
    let saved = args.heatmap.iter().try_for_each(|path| {
        let saved = heat_map::png(&config, &balance).and_then(|png| HEAT_MAP.write(path, &png));
        saved.map_err(|error| Failure::unsaved(path, error))
    });
    let summary = Summary::of(&level.name, config.seed, &balance);
    let printed = match args.json {
        true => write_json(out, &summary),
        false => summary.write_report(out).map_err(Failure::from),
    };
    saved.and(printed)
}

fn check_flags(args: &Args) -> Result<(), Failure> {
    let flag = if args.summary { "--summary" } else { "--heatmap" };
    let refuse = |why: &str| Err(Failure::Usage(format!("{flag} {why}")));
    let Play::Battle(battle) = &args.play else {
        return refuse("is for `sim battle`; a campaign's --json tells how each stage goes");
    };
    let shared = args.play.shared();
    let clashes = [
        ("--events", args.events),
        ("--frames", args.frames.is_some()),
        ("--inputs", args.inputs.is_some()),
        ("--record", shared.record.is_some()),
        ("--humans", shared.humans.is_some_and(|humans| humans > 0)),
    ];
    if let Some((other, _)) = clashes.iter().find(|&&(_, is_given)| is_given) {
        return refuse(&format!("sums up whole rounds between bots, so it cannot go with {other}"));
    }
    let is_png = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    if args.heatmap.as_ref().is_some_and(|path| path.extension().is_some() && !is_png(path)) {
        return Err(Failure::Usage("--heatmap writes a PNG, so its name must end in .png".into()));
    }
    if args.games.is_some_and(|rounds| rounds > MOST_ROUNDS) {
        return refuse(&format!("plays at most {MOST_ROUNDS} rounds"));
    }
    if battle.wins.is_some_and(|wins| wins > 1) {
        tell(format_args!("warning: {flag} plays one round of each game, so --wins does nothing"));
    }
    Ok(())
}
