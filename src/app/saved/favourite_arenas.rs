//! The arenas that the player has marked with a star.
//!
//! They have a file of their own, as an earlier release refuses settings with a field it lacks.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::store::document::Merge;

/// By catalog key.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::app) struct FavouriteArenas(pub BTreeSet<String>);

impl FavouriteArenas {
    pub const LIMIT: usize = 1000;
}

/// Both games' marks are made, and both games' removals.
impl Merge for FavouriteArenas {
    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        theirs.0.retain(|key| ours.0.contains(key) || !base.0.contains(key));
        theirs.0.extend(ours.0.difference(&base.0).cloned());
        theirs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_open_games_keep_each_others_changes() {
        let marks = |keys: &str| FavouriteArenas(keys.chars().map(String::from).collect());
        assert_eq!(
            FavouriteArenas::merge(&marks("abc"), &marks("bcd"), marks("ace")),
            marks("cde")
        );
    }
}
