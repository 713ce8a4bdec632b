//! A whole game: the simulation, and the bots, scripts and replays that drive its seats.

pub(crate) mod balance;
pub mod bot;
mod drivers;
mod foes;
pub(crate) mod history;
mod playback;
mod read;
mod recording;
pub(crate) mod script;
mod snapshot;
#[doc(hidden)]
pub mod soak;
mod standing;

use std::{sync::Arc, time::Duration};

use bevy_ecs::prelude::*;

use self::{bot::Bots, history::History};
pub use self::{
    playback::{Divergence, Playback},
    read::StageView,
    recording::{RULES_VERSION, Recording},
    snapshot::Snapshot,
};
use crate::sim::{
    Event, FPS, Intent, Phase,
    config::{Config, ConfigError, GameRules, Progress, Rules},
    digest::fnv,
    event::Events,
    field::{Field, FieldMut},
    schedule::frame_schedule,
    scope::Scope,
    world::new_world,
};

/// The most frames that are made up for after a stall, as by one call of [`Game::advance`].
pub(crate) const MAX_CATCH_UP: u32 = 8;

/// The steps for which a game keeps its own intents, so that a recording can begin late.
const OPENING: u64 = 10 * 60 * FPS as u64;

/// One game, in a world of its own. Intents go in and events come out.
///
/// ```
/// use blastgrid::{game::Game, grid::Dir, level, sim::Intent};
///
/// let mut game = Game::new(level::campaign())?;
/// game.skip_intro();
/// game.control(1, Intent::walk(Dir::Right).with_bomb());
/// game.step();
/// assert_eq!(game.field().bombs().count(), 1);
/// # Ok::<(), blastgrid::sim::config::ConfigError>(())
/// ```
pub struct Game {
    config: Arc<Config>,
    /// Tells this config's snapshots from another's.
    fingerprint: u64,
    world: World,
    schedule: Schedule,
    /// Whether the field has been changed by hand, after which the config does not tell what is on it.
    is_edited: bool,
    bots: Bots,
    /// The intents of its first steps, for as long as they are known without a gap.
    opening: History,
    /// Time given to `advance` and not yet played, in nanoseconds times [`FPS`].
    owed: u128,
}

impl Game {
    /// Validates `config` and stands at its first banner. A campaign's rival gets a seat of its own.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        let mut game = Self::without_bots(config)?;
        game.bots = Bots::seated(game.rules(), game.config.seed);
        Ok(game)
    }

    /// The same game with every seat left to [`Game::control`], as a replay needs it.
    pub fn without_bots(mut config: Config) -> Result<Self, ConfigError> {
        config.seat_the_rival();
        let rules = config.compile()?;
        Ok(Self {
            fingerprint: fnv(&serde_json::to_vec(&config).expect("a config is plain data")),
            world: new_world(&rules, config.seed),
            schedule: frame_schedule(&rules, &Scope::of(&rules)),
            is_edited: false,
            bots: Bots::none(config.seats.len()),
            opening: History::new(config.seats.len()),
            config: Arc::new(config),
            owed: 0,
        })
    }

    /// Starts a campaign afresh at `stage`, counted from 1. Starts a battle afresh.
    pub fn reset_to_stage(&mut self, stage: u32) -> Result<(), ConfigError> {
        let mut config = Config::clone(&self.config);
        if let Some(campaign) = config.campaign_mut() {
            campaign.progress = Progress { stage, ..Progress::default() };
        }
        *self = Self::new(config)?;
        Ok(())
    }

    /// Plays one frame, with what the bots decide and what [`Game::control`] has been told.
    pub fn step(&mut self) {
        if !self.bots.is_empty() && self.phase() == Phase::Playing {
            self.ask_bots();
        }
        self.play_frame();
    }

    /// Plays one frame with exactly these intents, one for each seat, as a rollback needs it.
    ///
    /// No bot is asked, and any press that was waiting is dropped. False, and nothing is played, if
    /// the number of intents is not that of the seats.
    pub fn step_with(&mut self, intents: &[Intent]) -> bool {
        if intents.len() != self.config.seats.len() {
            return false;
        }
        for (&intent, seat) in intents.iter().zip(1..) {
            self.change_intent(seat, |_| intent);
        }
        self.play_frame();
        true
    }

    fn play_frame(&mut self) {
        let step = self.steps();
        self.schedule.run(&mut self.world);
        // Nothing else empties a bare world's lists of removed components.
        self.world.clear_trackers();
        if step < OPENING && step == self.opening.steps() {
            self.opening.push(read::intents(&self.world));
        }
    }

    /// Plays the frames that fit in `elapsed`, at most 8, and returns how many.
    ///
    /// Part of a frame carries over to the next call. Time beyond the 8 is dropped.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let second = Duration::from_secs(1).as_nanos();
        self.owed += elapsed.as_nanos() * u128::from(FPS);
        let frames = (self.owed / second).min(MAX_CATCH_UP.into()) as u32;
        self.owed %= second;
        (0..frames).for_each(|_| self.step());
        frames
    }

    /// Steps until the banner that is up, if any, is gone.
    pub fn skip_intro(&mut self) {
        while self.phase() == Phase::Intro {
            self.step();
        }
    }

    /// Takes the events since the last call, in order. They pile up until it is called.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.world.resource_mut::<Events>().drain()
    }

    /// The bomb field, to change it between frames.
    pub fn field_mut(&mut self) -> FieldMut<'_> {
        self.set_edited(true);
        Field::of(&mut self.world)
    }

    fn set_edited(&mut self, is_edited: bool) {
        if std::mem::replace(&mut self.is_edited, is_edited) != is_edited {
            let rules = &self.world.resource::<GameRules>().0;
            let scope = if is_edited { Scope::Anything } else { Scope::of(rules) };
            self.schedule = frame_schedule(rules, &scope);
        }
    }

    fn rules(&self) -> &Rules {
        self.world.resource()
    }
}
