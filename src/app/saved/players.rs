//! The people who have played under a name, and their totals.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::store::document::Merge;

/// The most names that the lobby takes.
pub(in crate::app) const MOST_PLAYERS: usize = 200;

/// The most letters in a name that is entered in the window.
pub(in crate::app) const LONGEST_NAME: usize = 10;

/// By name.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(in crate::app) struct Players(pub BTreeMap<String, Player>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct Player {
    /// The one last chosen, from 1.
    pub character: Option<u8>,
    pub matches: u32,
    pub wins: u32,
    pub cups: u32,
    pub kills: u32,
    pub deaths: u32,
    pub own_goals: u32,
    /// How often each opponent has killed them, by name.
    pub killed_by: BTreeMap<String, u32>,
}

impl Players {
    /// The name as it is stored, if it differs by letter case at most.
    pub fn known_as(&self, name: &str) -> Option<&String> {
        self.0.keys().find(|known| known.to_lowercase() == name.to_lowercase())
    }
}

impl Player {
    /// Who has killed them most, and how often.
    pub fn nemesis(&self) -> Option<(&str, u32)> {
        self.killed_by
            .iter()
            .map(|(name, &times)| (name.as_str(), times))
            .max_by_key(|&(_, times)| times)
    }

    /// Adds what `now` has more than `before`.
    pub fn add_gains(&mut self, before: &Self, now: &Self) {
        let add = |total: &mut u32, before: u32, now: u32| {
            *total = total.saturating_add(now.saturating_sub(before));
        };
        add(&mut self.matches, before.matches, now.matches);
        add(&mut self.wins, before.wins, now.wins);
        add(&mut self.cups, before.cups, now.cups);
        add(&mut self.kills, before.kills, now.kills);
        add(&mut self.deaths, before.deaths, now.deaths);
        add(&mut self.own_goals, before.own_goals, now.own_goals);
        for (name, &times) in &now.killed_by {
            let earlier = before.killed_by.get(name).copied().unwrap_or(0);
            add(self.killed_by.entry(name.clone()).or_default(), earlier, times);
        }
        if now.character != before.character {
            self.character = now.character;
        }
    }
}

/// What was played in both games adds up.
impl Merge for Players {
    fn merge(base: &Self, ours: &Self, mut theirs: Self) -> Self {
        theirs.0.retain(|name, _| ours.0.contains_key(name) || !base.0.contains_key(name));
        for (name, player) in ours.0.iter().filter(|&(name, it)| base.0.get(name) != Some(it)) {
            let before = base.0.get(name).cloned().unwrap_or_default();
            theirs.0.entry(name.clone()).or_default().add_gains(&before, player);
        }
        theirs
    }
}
