//! A game being played, and what it was made from.

use std::{path::PathBuf, sync::Arc};

use super::fresh_seed;
use crate::{
    app::input::Device,
    game::{Game, Recording},
    level::{Level, Theme, catalog::Source},
    sim::{FPS, Phase, config::Config},
};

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
    /// The themes of the config's `other_maps`.
    pub other_themes: Vec<Theme>,
    /// The devices that joined, by seat.
    pub(in crate::app) joined: Vec<Device>,
}

impl Setup {
    pub fn new(source: Source, level: Level, recipe: Recipe) -> Self {
        Self {
            source,
            level,
            recipe,
            seed: None,
            record: None,
            other_themes: Vec::new(),
            joined: Vec::new(),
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
    pub setup: Setup,
    /// Taken when the game is over and has been put on record.
    pub(super) recording: Option<Recording>,
    pub fast_forward: bool,
}

impl Live {
    pub(super) fn new(setup: Setup) -> Result<Self, String> {
        let config =
            Config { seed: setup.seed.unwrap_or_else(fresh_seed), ..(setup.recipe)(&setup.level)? };
        let game = Game::new(config).map_err(|error| error.problems[0].to_string())?;
        Ok(Self { recording: Some(Recording::new(&game)), game, setup, fast_forward: false })
    }

    pub fn humans(&self) -> usize {
        self.game.config().seats.iter().filter(|seat| seat.is_human()).count()
    }

    /// Whether only bots are left. It waits a moment, so that a last jab at the button is not taken for this.
    pub fn may_fast_forward(&self) -> bool {
        let mut humans = self.game.bombers().take(self.humans());
        self.game.phase() == Phase::Playing && humans.all(|bomber| bomber.dead_for > Some(FPS))
    }
}
