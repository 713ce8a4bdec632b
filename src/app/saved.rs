//! Settings, campaign saves and high scores, as resources that are written when they change.
//!
//! These types are file formats: a field may be added with a default, but not renamed or removed.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{input::Bindings, screens::MatchOptions, ui::Notices};
use crate::{
    sim::config::{Difficulty, DifficultyLevel, Progress},
    store::document::Document,
};

pub(super) const TOP_SCORES: usize = 10;

pub(super) fn plugin(app: &mut App) {
    let Folders { data, config } = app.world().resource::<Folders>().clone();
    keep::<Settings>(app, config, "settings.ron");
    keep::<Saves>(app, data.clone(), "saves.ron");
    keep::<Scores>(app, data, "scores.ron");
}

/// Writes what has changed, at the end of each frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Write;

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
    /// In per cent.
    pub speed: u32,
    pub bindings: Bindings,
    pub battle: MatchOptions,
    pub difficulty: DifficultyLevel,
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
            speed: 100,
            bindings: default(),
            battle: default(),
            difficulty: DifficultyLevel::Arcade,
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
}

impl Scores {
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

fn keep<T>(app: &mut App, folder: Option<PathBuf>, name: &str)
where
    T: Resource<Mutability = Mutable> + Serialize + DeserializeOwned + Default + Clone + PartialEq,
{
    let (mut document, notice) = Document::<T>::open(folder.as_deref(), name);
    notice.into_iter().for_each(|notice| app.world_mut().resource_mut::<Notices>().warn(notice));
    let (mut tried, mut told) = (document.value().clone(), false);
    app.insert_resource(tried.clone());
    let write = move |value: Res<T>, mut notices: ResMut<Notices>| {
        if value.is_changed() && *value != tried {
            tried = T::clone(&value);
            // A read-only folder is worth one notice, not one for each change.
            if let Err(notice) = document.save(&value)
                && !std::mem::replace(&mut told, true)
            {
                notices.warn(notice);
            }
        }
    };
    app.add_systems(Last, write.in_set(Write));
}
