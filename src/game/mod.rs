//! A whole game: the simulation, and the bots, scripts and replays that drive its seats.

pub mod bot;
mod read;
mod recording;
pub(crate) mod script;
mod snapshot;
#[doc(hidden)]
pub mod soak;

use std::{sync::Arc, time::Duration};

use bevy_ecs::prelude::*;

pub use self::{
    read::StageView,
    recording::{Divergence, Playback, RULES_VERSION, Recording},
    snapshot::Snapshot,
};
use crate::sim::{
    Event, FPS, Intent, Phase,
    bomber::Control,
    config::{Config, ConfigError, Progress, Rules},
    event::Events,
    field::Field,
    schedule::{Stage, frame_schedule},
    state::digest,
    world::{Cast, new_world},
};

/// The most frames that one call of [`Game::advance`] plays.
const MAX_CATCH_UP: u32 = 8;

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
    /// Time given to `advance` and not yet played, in nanoseconds times [`FPS`].
    owed: u128,
}

impl Game {
    /// Validates `config` and stands at its first banner.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        let mut game = Self::without_bots(config)?;
        if bot::seat_all(&mut game.world, game.config.seed) {
            game.schedule.add_systems(bot::drive.in_set(Stage::Drive));
        }
        Ok(game)
    }

    /// The same game with every seat left to [`Game::control`], as a replay needs it.
    pub fn without_bots(config: Config) -> Result<Self, ConfigError> {
        let rules = config.compile()?;
        Ok(Self {
            fingerprint: digest(&serde_json::to_vec(&config).expect("a config is plain data")),
            world: new_world(&rules, config.seed),
            schedule: frame_schedule(&rules),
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

    /// Sets a seat's intent. Directions stay held until changed; a press waits for the next frame.
    ///
    /// False if there is no such seat.
    pub fn control(&mut self, seat: u8, intent: Intent) -> bool {
        let entity = self.world.resource::<Cast>().seat(seat);
        let Some(mut control) = entity.and_then(|entity| self.world.get_mut::<Control>(entity))
        else {
            return false;
        };
        let (bomb, action) = (control.next.bomb | intent.bomb, control.next.action | intent.action);
        control.next = Intent { bomb, action, ..intent };
        true
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        self.schedule.run(&mut self.world);
        // Nothing else empties a bare world's lists of removed components.
        self.world.clear_trackers();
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
    pub fn field_mut(&mut self) -> Field<&mut World> {
        Field::of(&mut self.world)
    }

    fn rules(&self) -> &Rules {
        self.world.resource()
    }
}
