//! Starting a session, and putting the one before it on record.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{TryRng, rngs::SysRng};

use super::{Chronicle, Live, Online, Session, Setup, Show, Viewer, Visitor};
use crate::{
    app::{
        background::{Background, Listing},
        input::Seating,
        notices::Notices,
        saved::{Folders, LastScore, Saves, Scores},
        state::{AppSystems, Play},
    },
    game::{Game, Playback},
    grid::{Cell, Starts, classic_rows},
    level::{self, Theme},
    net::Start,
    sim::config::Seat,
    store::Replay,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, note_results.in_set(AppSystems::Watch))
        .add_systems(OnEnter(Play::Paused), |mut sessions: Sessions| sessions.put_on_record());
}

/// Short enough to read off the pause screen and type after `--seed`.
pub(in crate::app) fn fresh_seed() -> u64 {
    let clock = || std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros().into();
    SysRng.try_next_u64().unwrap_or_else(|_| clock()) % 1_000_000
}

impl Session {
    /// Bots on a field wide enough to fill the window behind the menus.
    pub(super) fn demo() -> Self {
        let mut config = level::battle();
        config.seed = fresh_seed();
        config.seats =
            level::profile("normal").map(Seat::bot).into_iter().cycle().take(6).collect();
        if let Some(battle) = config.battle_mut() {
            let starts =
                [(1, 1), (25, 13), (25, 1), (1, 13), (3, 7), (23, 7)].map(|(x, y)| Cell::new(x, y));
            battle.map = classic_rows(27, 15, true, &Starts::At(starts.into()));
            (battle.density, battle.wins, battle.time) = (0.5, 1, 120.0);
            (battle.intro_seconds, battle.sudden_death) = (0.0, None);
        }
        let theme = Theme::CHOICES[config.seed as usize % Theme::CHOICES.len()];
        Self::new(
            Show::Demo(Box::new(Game::new(config).expect("the demo's config is valid"))),
            vec![theme],
        )
    }
}

#[derive(SystemParam)]
pub(in crate::app) struct Sessions<'w> {
    pub current: ResMut<'w, Session>,
    pub notices: ResMut<'w, Notices>,
    pub seating: ResMut<'w, Seating>,
    pub online: Option<ResMut<'w, Online>>,
    visitor: Res<'w, Visitor>,
    scores: ResMut<'w, Scores>,
    last_score: ResMut<'w, LastScore>,
    saves: ResMut<'w, Saves>,
    folders: Res<'w, Folders>,
    background: Res<'w, Background>,
}

impl Sessions<'_> {
    pub fn is_live(&self) -> bool {
        self.current.live().is_some()
    }

    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    /// Starts a game. If it cannot, it says why and leaves the session as it is.
    pub fn play(&mut self, setup: Setup) -> bool {
        self.try_play(setup).map_err(|cause| self.notices.warn(cause)).is_ok()
    }

    pub(super) fn try_play(&mut self, setup: Setup) -> Result<(), String> {
        let mut live = Live::new(setup, self.folders.data.as_deref())?;
        if let Some(online) = &mut self.online {
            let start = online.start(&live)?;
            live.follow(start, (online, &self.visitor, &self.background));
        }
        // Every game starts here, so there is no way round the question about a better save.
        live.offer_checkpoint(&mut self.saves);
        self.show_live(live);
        Ok(())
    }

    /// Follows a game that the host has sent. False if it is the one on show, and is only repaired.
    pub(super) fn follow(&mut self, start: Start) -> bool {
        let Some(online) = &self.online else { return false };
        let context = (&**online, &*self.visitor, &*self.background);
        let Visitor { record, recorded, .. } = &*self.visitor;
        let is_the_same = |live: &&mut Live| {
            live.remote.as_ref().is_some_and(|remote| remote.number == start.number)
                && live.game.config() == start.game.config()
        };
        if let Some(live) = self.current.live_mut().filter(is_the_same) {
            live.follow(start, context);
            return false;
        }
        let mut setup = Setup::received(&start.fixture);
        (setup.record, setup.recorded) = (record.clone(), recorded.clone());
        if online.devices.len() == online.guest.players().len() {
            setup.joined.clone_from(&online.devices);
        }
        let Ok(mut live) = Live::new(setup, self.folders.data.as_deref()) else { return false };
        live.follow(start, context);
        self.show_live(live);
        true
    }

    fn show_live(&mut self, live: Live) {
        let humans = self.online.as_ref().map_or(live.humans(), |it| it.guest.players().len());
        // A rematch keeps the pads where they have settled.
        let is_rematch = self.current.live().is_some_and(|it| it.setup.joined == live.setup.joined);
        if !is_rematch || self.seating.humans() != humans {
            *self.seating = Seating::new(humans, &live.setup.joined);
        }
        let themes = live.setup.themes();
        self.replace(Session::new(Show::Live(Box::new(live)), themes));
    }

    /// Starts a replay. If it cannot, it says why.
    pub fn watch(&mut self, replay: Replay, path: Option<PathBuf>) -> bool {
        let Replay { title, themes, styling, recording, whole } = replay;
        let started = Playback::new(recording).map(|playback| {
            let (mut chronicle, recording) =
                (Listing::new(Chronicle::default()), playback.recording().clone());
            chronicle.refresh(&self.background, || Chronicle::of(recording));
            let viewer = Viewer { playback, title, styling, whole, path, chronicle };
            self.replace(Session::new(Show::Replay(Box::new(viewer)), themes));
        });
        started.map_err(|error| self.notices.warn(error.to_string())).is_ok()
    }

    fn replace(&mut self, session: Session) {
        self.close();
        self.notices.standing = None;
        *self.current = Session { number: self.current.number.wrapping_add(1), ..session };
    }

    /// Saves a live game's replay and score, for the last time.
    fn close(&mut self) {
        if let Some(live) = self.current.live_mut().filter(|live| !live.recorder.is_closed) {
            live.close(&mut self.scores).into_iter().for_each(|cause| self.notices.warn(cause));
            if live.game.stage().is_some() {
                self.last_score.0.clone_from(&live.recorder.listed);
            }
        }
    }

    /// Saves them as they stand, if someone is playing. A failure is told of when the game closes.
    fn put_on_record(&mut self) {
        if let Some(live) = self.current.live_mut().filter(|live| live.is_under_way()) {
            live.has_new_result = false;
            live.put_on_record(&mut self.scores);
        }
    }
}

/// Goes back to the demo, if it is not on already.
pub(in crate::app) fn show_demo(mut sessions: Sessions) {
    if !sessions.current.is_demo() {
        sessions.replace(Session::demo());
    }
}

/// Puts a game on record when it has a result, and starts another demo when one is over.
fn note_results(mut sessions: Sessions) {
    let is_over = sessions.current.is_over();
    if is_over && sessions.current.is_demo() {
        sessions.replace(Session::demo());
    } else if is_over {
        sessions.close();
    } else if sessions.current.live().is_some_and(|live| live.has_new_result) {
        sessions.put_on_record();
    }
}
