//! A game being played, and what it was made from.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU32},
};

use super::{
    Chronicle, StageTally, fresh_seed,
    highlight::{Highlight, RecentPast},
    interludes::Interludes,
    progress::{Checkpoint, Claim},
    record::Recorder,
    remote::Remote,
    standings::CupRun,
};
use crate::{
    app::{
        input::Device,
        saved::{Score, Settings},
    },
    game::Game,
    level::{self, Level, Theme, catalog::Source},
    sim::{
        Event, EventKind, FPS, Phase,
        config::{Config, Progress},
    },
};

/// Frames to a tick, when fast-forwarding.
const FAST_FORWARD: u32 = 8;

/// Ticks for which a kill holds a battle still.
const FREEZE: u32 = 7;

/// Frames into the pause after a round, from which the scoreboard is up.
pub(in crate::app) const SCOREBOARD_FROM: u64 = 45;

/// Lays the player's options over a level. It is kept, to be laid over the file again when that changes.
pub(crate) type Recipe = Arc<dyn Fn(&Level) -> Result<Config, String> + Send + Sync>;

/// All that it takes to start a game, and to start it again.
#[derive(Clone)]
pub(crate) struct Setup {
    pub source: Source,
    pub level: Level,
    pub recipe: Recipe,
    /// Default: a fresh one each time.
    pub seed: Option<u64>,
    /// Where to save a replay, besides the replays folder.
    pub record: Option<PathBuf>,
    /// How many games have been saved there, by this setup and its clones.
    pub(in crate::app) recorded: Arc<AtomicU32>,
    /// The themes of the config's `other_maps`.
    pub other_themes: Vec<Theme>,
    /// The devices that joined, by seat.
    pub(in crate::app) joined: Vec<Device>,
    /// How many of the config's people are at this machine, if not all.
    pub(in crate::app) own_players: Option<usize>,
    /// What a campaign's game takes over from an earlier game of the same run.
    pub(in crate::app) run: Run,
    pub(in crate::app) cup: Option<CupRun>,
    /// Whether it is the editor's draft that is played.
    pub(in crate::app) is_playtest: bool,
}

/// A run outlasts its game when a stage is retried or the file reloaded. The default is a new run.
#[derive(Clone, Default)]
pub(in crate::app) struct Run {
    /// Where to go on from, if not from the start.
    checkpoint: Option<Checkpoint>,
    claim: Claim,
    listed: Option<Score>,
    has_heard_the_story: bool,
}

impl Setup {
    pub fn new(source: Source, level: Level, recipe: Recipe) -> Self {
        Self {
            source,
            level,
            recipe,
            seed: None,
            record: None,
            recorded: Arc::default(),
            other_themes: Vec::new(),
            joined: Vec::new(),
            own_players: None,
            run: Run::default(),
            cup: None,
            is_playtest: false,
        }
    }

    pub(super) fn themes(&self) -> Vec<Theme> {
        let first = self.level.theme.or(self.level.config.battle().map(|_| Theme::default()));
        first.into_iter().chain(self.other_themes.iter().copied()).collect()
    }

    /// The same options, with `change` made to the config that they give.
    pub(in crate::app) fn amended(
        &self,
        change: impl Fn(&mut Config) + Send + Sync + 'static,
    ) -> Self {
        let recipe = self.recipe.clone();
        let amended = move |level: &Level| {
            let mut config = recipe(level)?;
            change(&mut config);
            Ok(config)
        };
        Self { recipe: Arc::new(amended), ..self.clone() }
    }
}

pub(in crate::app) struct Live {
    pub game: Game,
    /// Starts a new run or match like this one.
    pub setup: Setup,
    /// In an online game.
    pub remote: Option<Box<Remote>>,
    pub fast_forward: bool,
    /// Where a campaign's run began.
    pub start: Option<Checkpoint>,
    /// The last that the run has come to.
    pub checkpoint: Option<Checkpoint>,
    pub claim: Claim,
    pub chronicle: Chronicle,
    pub interludes: Interludes,
    /// Of the stage that is being played.
    pub(super) tally: StageTally,
    pub(super) highlight: Option<Box<Highlight>>,
    pub(super) recent_past: RecentPast,
    /// Ticks for which it still stands after a kill.
    pub(super) frozen_for: u32,
    /// Whether the rest of the pause after a round or a stage is to be left out.
    pub(super) is_skipping: bool,
    pub(super) recorder: Recorder,
    /// Whether the checkpoint has yet to be offered to the saves.
    pub(super) has_new_checkpoint: bool,
    /// Whether a stage or a round has ended, and is not on record yet.
    pub(super) has_new_result: bool,
    /// Whether the finished match is in the evening's tally and the players' totals.
    pub(super) is_counted: bool,
}

impl Live {
    /// Its replay and score will be kept under `data`.
    pub(super) fn new(mut setup: Setup, data: Option<&Path>) -> Result<Self, String> {
        let run = std::mem::take(&mut setup.run);
        let mut config = (setup.recipe)(&setup.level)?;
        config.seed = setup.seed.unwrap_or_else(fresh_seed);
        let start = Checkpoint::of(&config);
        let mut interludes = Interludes::default();
        if let Some(checkpoint) = run.checkpoint {
            checkpoint.apply(&mut config);
            interludes.told = run.has_heard_the_story.then_some(checkpoint.progress.stage);
        }
        let game = Game::new(config).map_err(|error| error.problems[0].to_string())?;
        let mut recorder = Recorder::new(&game, setup.themes(), data);
        recorder.listed = run.listed;
        Ok(Self {
            checkpoint: Checkpoint::of(game.config()),
            game,
            setup,
            remote: None,
            fast_forward: false,
            start,
            claim: run.claim,
            chronicle: Chronicle::default(),
            interludes,
            tally: StageTally::default(),
            highlight: None,
            recent_past: RecentPast::default(),
            frozen_for: 0,
            is_skipping: false,
            recorder,
            has_new_checkpoint: false,
            has_new_result: false,
            is_counted: false,
        })
    }

    /// Plays a tick, and returns what happened.
    pub(super) fn step(&mut self, settings: &Settings) -> Vec<Event> {
        let mut events = Vec::new();
        if self.interlude().is_some() {
            self.age_interlude();
        }
        for frames in 1.. {
            if self.interlude().is_some() {
                break;
            }
            let phase = self.game.phase();
            self.game.step();
            let happened = self.note_frame(phase);
            if settings.shake && happened.iter().any(|event| self.is_worth_a_freeze(&event.kind)) {
                self.frozen_for = FREEZE;
            }
            events.extend(happened);
            self.recent_past.remember(&self.game);
            if settings.kill_replays {
                self.begin_highlight();
            }
            self.fast_forward &= self.may_fast_forward();
            self.is_skipping &= self.game.phase() == phase;
            if !self.is_skipping && (!self.fast_forward || frames >= FAST_FORWARD) {
                break;
            }
        }
        events
    }

    /// Takes in the frame that has just been played in `phase`, and returns its events.
    pub(super) fn note_frame(&mut self, phase: Phase) -> Vec<Event> {
        self.tally.frames = self.tally.frames.saturating_add((phase == Phase::Playing).into());
        if !self.recorder.is_closed {
            self.recorder.recording.push(&self.game);
        }
        let events = self.game.drain_events();
        for event in &events {
            self.take_note(&event.kind);
            self.chronicle.note(event, &self.game);
        }
        events
    }

    /// Only a person's kill or death is. Among many bots the game would never stop stuttering.
    fn is_worth_a_freeze(&self, event: &EventKind) -> bool {
        let &EventKind::BomberDied { seat, by, .. } = event else { return false };
        let is_human = |seat: u8| usize::from(seat) <= self.humans();
        self.game.stage().is_none()
            && !self.fast_forward
            && (is_human(seat) || by.is_some_and(is_human))
    }

    /// Ends the freeze or the slow replay, or else the scoreboard.
    pub fn skip(&mut self) {
        let is_scoreboard_up =
            self.game.phase() == Phase::RoundOver && self.game.phase_age() > SCOREBOARD_FROM;
        self.is_skipping |= self.highlight.take().is_none() && is_scoreboard_up;
        self.frozen_for = 0;
    }

    fn take_note(&mut self, event: &EventKind) {
        self.tally.note(event, &self.game);
        self.queue_interludes(event);
        if let Some(checkpoint) = Checkpoint::after(event, &self.game) {
            self.checkpoint = Some(checkpoint);
            self.has_new_checkpoint = true;
        }
        if matches!(event, EventKind::RoundOver { .. }) {
            level::adapt_bots(&mut self.game);
        }
        self.has_new_result |=
            matches!(event, EventKind::StageClear { .. } | EventKind::RoundOver { .. });
    }

    pub fn is_over(&self) -> bool {
        self.game.phase().is_final() && self.remote.as_ref().is_none_or(|it| !it.is_astray)
    }

    /// Whether another machine hosts it, and so decides what is played.
    pub fn is_a_guests(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| !remote.is_host)
    }

    /// Whether someone is in the middle of it, so that leaving abandons it.
    pub fn is_under_way(&self) -> bool {
        self.humans() > 0 && self.game.steps() > 0 && !self.game.phase().is_final()
    }

    /// The same run from `checkpoint`, or from its start.
    pub(super) fn resumed(&self, checkpoint: Option<Checkpoint>) -> Setup {
        // Closing this game will list its score, if that is the run's best.
        let scores = self.score().into_iter().chain(self.recorder.listed.clone());
        let listed = scores.max_by_key(|score| score.points);
        Setup {
            run: Run { checkpoint, claim: self.claim.clone(), listed, has_heard_the_story: true },
            ..self.setup.clone()
        }
    }

    /// Whether a campaign's stage is being played, and is not cleared yet.
    pub fn can_retry(&self) -> bool {
        self.game.stage().is_some_and(|stage| !stage.bonus)
            && matches!(self.game.phase(), Phase::Intro | Phase::Playing | Phase::Dying)
    }

    /// This stage again, with the score, items and lives that it began with.
    pub fn retry(&self) -> Setup {
        self.resumed(self.checkpoint.clone())
    }

    /// With fresh lives and no score: after game over the same stage and items, and after the
    /// ending a new run from stage 1.
    pub fn play_again(&self) -> Setup {
        let lost_at = self.game.progress().filter(|_| self.game.phase() == Phase::GameOver);
        let claim = if lost_at.is_some() { self.claim.clone() } else { Claim::None };
        let progress = Progress { score: 0, ..lost_at.unwrap_or_default() };
        let usual_lives = self.setup.level.config.campaign().map_or(1, |campaign| campaign.lives);
        let lives = self.start.as_ref().map_or(1, |start| start.lives).max(usual_lives);
        let run = Run { checkpoint: Some(Checkpoint { progress, lives }), claim, ..Run::default() };
        Setup { run, ..self.setup.clone() }
    }

    /// Whether a campaign's saves, scores and records are kept: a person plays, and in earnest.
    pub(super) fn counts(&self) -> bool {
        self.humans() > 0 && !self.setup.is_playtest && !self.is_a_guests()
    }

    pub fn humans(&self) -> usize {
        self.game.config().seats.iter().filter(|seat| seat.is_human()).count()
    }

    /// Whether only bots are left. It waits a moment, so that a last jab at the button is not taken for this.
    pub fn may_fast_forward(&self) -> bool {
        let mut humans = self.game.bombers().take(self.humans());
        let respawns =
            self.game.config().battle().is_some_and(|battle| battle.goal.is_for_points());
        self.game.phase() == Phase::Playing
            && self.remote.is_none()
            && humans.all(|bomber| bomber.dead_for > Some(FPS) && !respawns)
    }

    /// Whether a person rides a cart, and so needs the bomb button.
    pub fn has_a_rider(&self) -> bool {
        (1..=self.humans() as u8).any(|seat| self.game.cart(seat).is_some())
    }
}
