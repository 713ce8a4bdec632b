//! The commands that open the window.

use std::path::PathBuf;

use super::{Failure, options::Play};
use crate::{
    contest::{
        Record,
        runner::{Fixture, Played},
    },
    level::cup::Cup,
    store::Replay,
    tower::Attempt,
};

#[cfg(feature = "online")]
use {
    super::options::Chosen,
    crate::net::{Guest, Invitation, Report, Room, Ticket},
};

#[cfg(feature = "gui")]
mod with_window {
    use std::sync::Arc;

    use super::*;
    use crate::{
        app::{self, Launch, Recipe, Setup},
        contest::Broadcast,
        store::{self, OutputKind},
    };

    const HUMANS: u8 = 1;

    pub fn title() -> Result<(), Failure> {
        open(Launch::Title)
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        let chosen = play.choose(HUMANS)?;
        start(play, |recipe| Setup::new(chosen.source, chosen.level, recipe))
    }

    pub fn cup(cup: Cup, play: &Play) -> Result<(), Failure> {
        start(play, |recipe| Setup::of_cup(Arc::new(cup), recipe))
    }

    fn start(play: &Play, setup: impl FnOnce(Recipe) -> Setup) -> Result<(), Failure> {
        if let Some(path) = &play.shared().record {
            OutputKind::REPLAY.check(path).map_err(|error| Failure::unsaved(path, error))?;
        }
        open(Launch::Play(Box::new(set_up(play, setup))))
    }

    fn set_up(play: &Play, setup: impl FnOnce(Recipe) -> Setup) -> Setup {
        let options = play.clone();
        let recipe =
            Arc::new(move |level: &_| options.configure(level, HUMANS).map_err(|e| e.to_string()));
        let mut setup = setup(recipe);
        (setup.seed, setup.record) = (play.shared().seed, play.shared().record.clone());
        setup
    }

    #[cfg(feature = "online")]
    pub fn host(
        play: &Play,
        chosen: Chosen,
        (room, guest): (Room, Guest),
        guests: Option<u8>,
        report: Option<Report>,
    ) -> Result<(), Failure> {
        let setup = set_up(play, |recipe| Setup::new(chosen.source, chosen.level, recipe));
        let mut online = app::Online::hosting(room, guest);
        online.plan = Some(app::Plan { setup, guests });
        open(Launch::Online(Box::new((online, app::Visitor { report, ..Default::default() }))))
    }

    #[cfg(feature = "online")]
    pub fn join(
        invitation: Invitation,
        ticket: Ticket,
        guest: Guest,
        record: Option<PathBuf>,
        report: Option<Report>,
    ) -> Result<(), Failure> {
        let visitor = app::Visitor { ticket: Some(ticket), record, report, ..Default::default() };
        open(Launch::Online(Box::new((app::Online::visiting(invitation, guest), visitor))))
    }

    pub fn edit(file: Option<PathBuf>) -> Result<(), Failure> {
        let draft = match file {
            Some(name) => app::Draft::find(&name, store::data_folder().as_deref())?,
            None => app::Draft::open(None)?,
        };
        open(Launch::Edit(Box::new(draft)))
    }

    /// What is wrong with the file is said in the window, as there may be no terminal.
    pub fn open_file(file: PathBuf) -> Result<(), Failure> {
        open(Launch::Open(std::path::absolute(&file).unwrap_or(file)))
    }

    pub fn watch(replay: Replay) -> Result<(), Failure> {
        open(Launch::Watch(Box::new(replay)))
    }

    /// `None` if the window was closed before the end.
    pub fn contest(fixture: &Fixture) -> Result<Option<Played>, Failure> {
        let (broadcast, mut relay) = Broadcast::live(fixture);
        std::thread::scope(|scope| {
            let game = scope.spawn(move || fixture.play(&mut relay));
            open(Launch::Contest(Box::new(broadcast)))?;
            Ok(game.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    pub fn watch_contest(record: Record) -> Result<(), Failure> {
        open(Launch::Contest(Box::new(Broadcast::recorded(record))))
    }

    pub fn watch_tower(attempts: Vec<Attempt>) -> Result<(), Failure> {
        open(Launch::Tower(attempts))
    }

    fn open(launch: Launch) -> Result<(), Failure> {
        app::run(launch).map_err(|error| Failure::Run(error.to_string()))
    }
}

#[cfg(not(feature = "gui"))]
mod with_window {
    use super::*;

    fn no_window(instead: &str) -> Failure {
        Failure::Run(format!("this build has no window (the `gui` feature); {instead}"))
    }

    pub fn title() -> Result<(), Failure> {
        Err(no_window("`blastgrid sim` plays without one"))
    }

    pub fn play(play: &Play) -> Result<(), Failure> {
        play.choose(1).and_then(|_| title())
    }

    pub fn cup(_: Cup, _: &Play) -> Result<(), Failure> {
        title()
    }

    #[cfg(feature = "online")]
    pub fn host(
        _: &Play,
        _: Chosen,
        _: (Room, Guest),
        _: Option<u8>,
        _: Option<Report>,
    ) -> Result<(), Failure> {
        Err(no_window("--headless plays without one"))
    }

    #[cfg(feature = "online")]
    pub fn join(
        _: Invitation,
        _: Ticket,
        _: Guest,
        _: Option<PathBuf>,
        _: Option<Report>,
    ) -> Result<(), Failure> {
        Err(no_window("--headless plays without one"))
    }

    pub fn edit(_: Option<PathBuf>) -> Result<(), Failure> {
        title()
    }

    pub fn open_file(_: PathBuf) -> Result<(), Failure> {
        title()
    }

    pub fn watch(_: Replay) -> Result<(), Failure> {
        title()
    }

    pub fn contest(_: &Fixture) -> Result<Option<Played>, Failure> {
        Err(no_window("--show draws the game in the terminal"))
    }

    pub fn watch_tower(_: Vec<Attempt>) -> Result<(), Failure> {
        Err(no_window("the transcript shows every turn"))
    }

    pub fn watch_contest(_: Record) -> Result<(), Failure> {
        Err(no_window("--show draws the game in the terminal"))
    }
}

pub(super) use with_window::{
    contest, cup, edit, open_file, play, title, watch, watch_contest, watch_tower,
};
#[cfg(feature = "online")]
pub(super) use with_window::{host, join};
