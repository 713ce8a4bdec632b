//! Settings, campaign saves, records, high scores and players, as resources that are written
//! when they change.
//!
//! These types are file formats: a field may be added with a default, but not renamed or removed.

mod any_length;
mod bindings;
mod favourite_arenas;
mod keep;
mod match_options;
mod merge;
mod players;
mod records;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use self::{
    bindings::{Bindings, LAYOUTS},
    favourite_arenas::FavouriteArenas,
    match_options::{MatchOptions, RANDOM},
    players::{LONGEST_NAME, MOST_PLAYERS, Player, Players},
    records::{Record, Records},
};
use crate::sim::config::{Difficulty, DifficultyLevel, Progress};

pub(super) const TOP_SCORES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    let Folders { data, config } = app.world().resource::<Folders>().clone();
    keep::keep::<Settings>(app, config.as_deref(), "settings.ron");
    keep::keep::<Saves>(app, data.as_deref(), "saves.ron");
    keep::keep::<Scores>(app, data.as_deref(), Scores::FILE);
    keep::keep::<Players>(app, data.as_deref(), "players.ron");
    keep::keep::<Records>(app, data.as_deref(), "records.ron");
    keep::keep::<FavouriteArenas>(app, data.as_deref(), "favourite-arenas.ron");
    // Not the settings: one window must not go fullscreen because another did.
    keep::follow::<Saves>(app);
    keep::follow::<Scores>(app);
    keep::follow::<Players>(app);
    keep::follow::<Records>(app);
    keep::follow::<FavouriteArenas>(app);
    app.init_resource::<LastScore>();
}

#[derive(Resource, Clone)]
pub(super) struct Folders {
    pub data: Option<PathBuf>,
    pub config: Option<PathBuf>,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    /// 0 to 10.
    pub music: u32,
    /// 0 to 10.
    pub effects: u32,
    pub fullscreen: bool,
    pub vsync: bool,
    pub shake: bool,
    pub flashing: bool,
    /// Whether the kill that decides a round is shown again.
    pub kill_replays: bool,
    pub rumble: bool,
    /// In per cent.
    pub speed: u32,
    pub bindings: Bindings,
    pub battle: MatchOptions,
    /// By name.
    pub favourites: BTreeMap<String, MatchOptions>,
    pub campaign: CampaignOptions,
    pub difficulty: DifficultyLevel,
}

/// What the campaign's menu has chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CampaignOptions {
    /// A catalog key.
    pub file: String,
    pub humans: u8,
    pub bots: u8,
    pub bot_level: String,
}

impl Default for CampaignOptions {
    fn default() -> Self {
        Self { file: "nes".into(), humans: 1, bots: 0, bot_level: "arcade".into() }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 8,
            effects: 10,
            fullscreen: false,
            vsync: true,
            shake: true,
            flashing: true,
            kill_replays: true,
            rumble: true,
            speed: 100,
            bindings: default(),
            battle: default(),
            favourites: default(),
            campaign: default(),
            difficulty: DifficultyLevel::Normal,
        }
    }
}

/// By campaign: a shipped name or a path.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Saves(pub BTreeMap<String, Save>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Save {
    /// The furthest stage ever begun.
    pub reached: u32,
    pub progress: Progress,
    pub lives: u32,
    #[serde(with = "as_json")]
    pub difficulty: Difficulty,
}

impl Save {
    /// Whether a stage or points would be lost if `progress` took its place.
    pub fn beats(&self, progress: &Progress) -> bool {
        self.progress.stage > progress.stage || self.progress.score > progress.score
    }
}

/// Best first.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Scores(pub Vec<Score>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub points: u64,
    pub stage: u32,
    pub campaign: String,
    pub difficulty: String,
    /// Empty until it is signed.
    #[serde(default)]
    pub name: String,
}

/// The last score that this window has listed, which its player may sign.
#[derive(Resource, Default)]
pub(super) struct LastScore(pub Option<Score>);

impl Scores {
    pub const FILE: &str = "scores.ron";

    /// Takes one such entry out. False if there is none.
    pub fn remove(&mut self, score: &Score) -> bool {
        self.0.iter().position(|other| other == score).map(|rank| self.0.remove(rank)).is_some()
    }

    pub fn add(&mut self, score: Score) {
        self.0.insert(self.0.partition_point(|other| other.points >= score.points), score);
        self.0.truncate(TOP_SCORES);
    }
}

/// RON cannot read back a bare name inside an untagged enum, so it goes through JSON's model.
mod as_json {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::Difficulty;

    pub fn serialize<S: Serializer>(value: &Difficulty, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_value(value).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Difficulty, D::Error> {
        serde_json::from_value(serde_json::Value::deserialize(deserializer)?)
            .map_err(de::Error::custom)
    }
}
