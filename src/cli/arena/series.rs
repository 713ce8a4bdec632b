//! A run of `arena` or `tournament`: its games are played, kept and reported.

use std::io::Write;

use super::{
    keeper::Keeper, picture::Projector, report::Report, schedule::Schedule, setting::Setting,
};
use crate::{
    cli::{Failure, batch::Batch, outlet::Outlet, tell, window},
    process::signals,
};

/// Games that may be begun and not yet reported, for each job. Their logs take memory.
const BACKLOG: usize = 4;

/// Where the games are played.
pub(super) enum Venue {
    Window,
    Terminal,
    /// This many at once.
    Unseen(usize),
}

pub(super) fn run(
    setting: &Setting,
    schedule: Schedule,
    venue: Venue,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let files = &setting.args.files;
    let bots = setting.entrants.iter().map(|entrant| entrant.name.clone()).collect();
    let keeper = Keeper::new(files, schedule, bots)?;
    match venue {
        Venue::Window => signals::leave_to_window(),
        _ => keeper.guard_table()?,
    }
    let mut report = Report::new(setting.args.json, !schedule.in_pairs);
    Outlet::run(out, files.any(), |out| {
        let played = play(setting, &schedule, venue, &keeper, &mut report, out);
        // The games before a failure still count.
        let saved = keeper.finish();
        played?;
        if schedule.count() > 1 {
            report.table(&keeper.table(), out)?;
        }
        saved
    })
}

fn play(
    setting: &Setting,
    schedule: &Schedule,
    venue: Venue,
    keeper: &Keeper,
    report: &mut Report,
    out: &mut Outlet,
) -> Result<(), Failure> {
    if let Venue::Unseen(jobs) = venue {
        let play = |game| {
            let played = setting.fixture(&game)?.play(&mut ());
            played.map(|played| Ok((keeper.keep(&game, &played)?, game, played))).transpose()
        };
        let batch = Batch { count: schedule.count(), jobs: Some(jobs), backlog: BACKLOG };
        return batch.run(schedule.games(), play, |kept| {
            let Some((verdict, game, played)) = kept else { return Ok(()) };
            report.game(&game, &played, &verdict, out)
        });
    }
    for game in schedule.games() {
        let fixture = setting.fixture(&game)?;
        let played = if matches!(venue, Venue::Window) {
            window::contest(&fixture)?
        } else {
            let mut projector = Projector::new(&fixture.blank_record(), out);
            let played = fixture.play(&mut projector);
            projector.finish().map(|()| played)?
        };
        match played {
            Some(played) => report.game(&game, &played, &keeper.keep(&game, &played)?, out)?,
            None => tell("the window was closed before the end, so there is no result"),
        }
    }
    Ok(())
}
