//! A game that a host seals. [`Live::game`] then plays sealed frames only, and so results, saves and
//! the replay come from those. What is drawn is a prediction that runs ahead of it.

use std::sync::Arc;

use super::{Chronicle, Claim, Live, Online, Session, Setup, Show, Visitor, standings::CupRun};
use crate::{
    app::background::{Background, Listing},
    game::{Game, Recording},
    level::{Level, catalog::Source},
    net::{Fixture, Guest, Player, Prediction, Report, Roster, Start, Statistics},
    sim::{Event, EventKind, Intent, Phase, config::Config},
};

/// The host's window holds a pause for so many ticks at a time, so that one that hangs holds nobody.
const HOLD: u32 = 20;

pub(in crate::app) struct Remote {
    pub(super) number: u32,
    pub(super) prediction: Prediction,
    pub roster: Roster,
    /// As this machine knows them. The room may have put a number after a name.
    pub(super) own_players: Vec<Player>,
    pub is_host: bool,
    /// Whether the sealed game is known to be wrong, and waits for its repair.
    pub(super) is_astray: bool,
    /// Ticks since a frame was sealed.
    pub still_for: u64,
    /// What happened before this machine came, once the replay has been read in the background.
    backstory: Listing<Chronicle>,
    statistics: Statistics,
    report: Option<Report>,
}

impl Remote {
    pub(super) fn report(&self, recording: &Recording) {
        self.report.iter().for_each(|report| report(recording, self.statistics));
    }
}

impl Setup {
    /// A guest's, for a game that the host has set up.
    pub(super) fn received(Fixture { replay, cup, .. }: &Fixture) -> Self {
        let config = replay.recording.config();
        let mut level = Level::received(&replay.title, replay.styling.clone(), config.clone());
        level.theme = replay.themes.first().copied();
        let recipe = Arc::new(|level: &Level| Ok(level.config.clone()));
        Self {
            seed: Some(config.seed),
            other_themes: replay.themes.iter().skip(1).copied().collect(),
            cup: cup.clone().map(|standing| CupRun { standing, cup: None }),
            ..Self::new(Source::Shipped("online"), level, recipe)
        }
    }

    /// What a game of it would be, to show to the guests.
    pub(in crate::app) fn bill(&self) -> Option<Fixture> {
        Some(self.fixture_of((self.recipe)(&self.level).ok()?))
    }

    pub(super) fn fixture_of(&self, config: Config) -> Fixture {
        let mut fixture = Fixture::new(&self.level, config);
        fixture.replay.themes = self.themes();
        Fixture { cup: self.cup.as_ref().map(|run| run.standing.clone()), ..fixture }
    }
}

impl Live {
    /// Makes it the host's game: for the first time, or again to repair it.
    pub(super) fn follow(
        &mut self,
        Start { number, fixture, game }: Start,
        (online, visitor, background): (&Online, &Visitor, &Background),
    ) {
        (self.game, self.recorder.recording) = (game, fixture.replay.recording);
        let prediction = match self.remote.take() {
            Some(old) => old.prediction.restarted(&self.game),
            None => Prediction::new(&self.game),
        };
        let mut backstory = Listing::new(Chronicle::default());
        if self.game.steps() > 0 {
            self.take_up_the_thread();
        }
        if self.game.steps() > 0 && Arc::strong_count(&visitor.reading) == 1 {
            let (recording, share) = (self.recorder.recording.clone(), visitor.reading.clone());
            backstory.refresh(background, move || {
                let _held_to_the_end = share;
                Chronicle::of(recording)
            });
        }
        self.remote = Some(Box::new(Remote {
            number,
            prediction,
            roster: online.guest.roster().clone(),
            own_players: online.guest.players().into(),
            is_host: online.room.is_some(),
            is_astray: false,
            still_for: 0,
            statistics: Statistics::default(),
            backstory,
            report: visitor.report,
        }));
        // Nobody can wait for the answer to a question, so the better save stays.
        self.claim = Claim::Yields;
    }

    /// Tells the chronicle and the tally of the round or the stage, whose beginning was missed.
    fn take_up_the_thread(&mut self) {
        let (stage, frame) = (self.game.stage(), self.game.frame());
        let is_scored = self.game.phase() == Phase::RoundOver || self.is_over();
        let round = self.game.rounds().len() as u32 + u32::from(!is_scored);
        let kind = EventKind::Begin {
            stage: stage.map(|stage| stage.number),
            bonus: stage.is_some_and(|stage| stage.bonus),
            round: stage.is_none().then_some(round),
            label: None,
        };
        if stage.is_some_and(|it| (it.number, it.bonus) != (self.tally.stage, self.tally.is_bonus))
        {
            self.tally.note(&kind, &self.game);
        }
        self.chronicle = Chronicle::default();
        self.chronicle.note(&Event { frame, kind, cell: None }, &self.game);
    }

    /// Plays the rows that have come.
    fn play_sealed(&mut self, guest: &mut Guest) {
        if let Some(remote) = &mut self.remote
            && remote.backstory.catch_up()
        {
            self.chronicle.put_after(&remote.backstory);
        }
        let mut phase = self.game.phase();
        while guest.play_sealed(&mut self.game) {
            let events = self.note_frame(std::mem::replace(&mut phase, self.game.phase()));
            if let Some(remote) = &mut self.remote {
                remote.still_for = 0;
                remote.prediction.confirm(&self.game, events);
            }
        }
    }

    /// A page goes by its own clock. While the host's is up, the game waits for it.
    fn turn_pages(&mut self, online: &Online) {
        if self.interlude().is_some() {
            self.age_interlude();
            online.room.iter().for_each(|room| room.host().hold(HOLD));
        }
    }
}

impl Session {
    pub fn remote(&self) -> Option<&Remote> {
        self.live()?.remote.as_deref()
    }

    fn online_parts(&mut self) -> Option<(&Game, &mut Remote)> {
        let Show::Live(live) = &mut self.show else { return None };
        Some((&live.game, live.remote.as_deref_mut()?))
    }

    /// Plays a tick of an online game, and returns what is to be shown and sounded.
    pub(super) fn step_online(
        &mut self,
        online: &mut Online,
        mut intents: impl FnMut() -> Vec<Intent>,
    ) -> Option<Vec<Event>> {
        let live = self.live_mut()?;
        live.turn_pages(online);
        let guest = &mut online.guest;
        live.play_sealed(guest);
        guest.send(|_| intents());
        let guesses = guest.guesses();
        let (sealed, remote) = self.online_parts()?;
        if remote.prediction.correct(sealed, &guesses) {
            self.smooth_corrections();
        }
        let (sealed, remote) = self.online_parts()?;
        remote.prediction.advance(sealed, &guesses);
        remote.still_for += 1;
        remote.is_astray = guest.is_astray();
        // The next game's roster and figures may come before that game does.
        if guest.roster().game == Some(remote.number) {
            remote.statistics = Statistics::of(guest, &remote.prediction);
            remote.roster.clone_from(guest.roster());
        }
        Some(remote.prediction.drain_events())
    }
}
