//! The best that has been done in each stage of each campaign.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::store::document::Merge;

/// By campaign, as the saves are, and then by stage.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::app) struct Records(BTreeMap<String, BTreeMap<u32, Record>>);

/// The score and the time may be those of different runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct Record {
    pub score: Option<u64>,
    pub frames: Option<u32>,
    /// Of the bonus stage that follows it.
    pub bonus_score: Option<u64>,
    /// Whether its secret has been found.
    pub secret: bool,
}

impl Records {
    pub fn of(&self, campaign: &str, stage: u32) -> Record {
        self.0.get(campaign).and_then(|stages| stages.get(&stage)).copied().unwrap_or_default()
    }

    /// Keeps whatever is better in `new`.
    pub fn add(&mut self, campaign: &str, stage: u32, new: Record) {
        let best = self.0.entry(campaign.into()).or_default().entry(stage).or_default();
        best.score = best.score.max(new.score);
        best.frames = best.frames.into_iter().chain(new.frames).min();
        best.bonus_score = best.bonus_score.max(new.bonus_score);
        best.secret |= new.secret;
    }
}

/// The better of each figure stands.
impl Merge for Records {
    fn merge(_base: &Self, ours: &Self, mut theirs: Self) -> Self {
        for (campaign, stages) in &ours.0 {
            stages.iter().for_each(|(&stage, &record)| theirs.add(campaign, stage, record));
        }
        theirs
    }
}
