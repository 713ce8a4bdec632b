//! What the lobby's menus have chosen. It is saved with the settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    level::{self, Level},
    sim::config::{Config, Id, MAX_SEATS, Seat, SuddenDeath},
};

/// The `arena` that stands for a new one each round.
pub(super) const RANDOM: &str = "*random";

pub(super) const FREE_FOR_ALL: [u8; MAX_SEATS] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
pub(super) const PAIRS: [u8; MAX_SEATS] = [1, 2, 1, 2, 1, 2, 1, 2, 1];

/// `None`, and a kind that is not listed, leave a rule as the arena has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct MatchOptions {
    /// A catalog key, or [`RANDOM`].
    pub arena: String,
    pub players: u32,
    /// By seat, for those that no human takes.
    pub bots: [String; MAX_SEATS],
    pub teams: [u8; MAX_SEATS],
    pub wins: Option<u32>,
    /// Seconds; 0 for no clock.
    pub time: Option<u32>,
    /// Seconds left; 0 for none.
    pub sudden_death: Option<u32>,
    /// Per cent.
    pub density: Option<u32>,
    /// Milliseconds.
    pub chain_delay: Option<u32>,
    pub start_kick: bool,
    pub start_remote: bool,
    pub team_harm: bool,
    pub items: BTreeMap<Id, u32>,
    pub monsters: BTreeMap<Id, u32>,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            arena: "classic".into(),
            players: 4,
            bots: std::array::from_fn(|_| "normal".into()),
            teams: FREE_FOR_ALL,
            wins: None,
            time: None,
            sudden_death: None,
            density: None,
            chain_delay: None,
            start_kick: false,
            start_remote: false,
            team_harm: false,
            items: BTreeMap::new(),
            monsters: BTreeMap::new(),
        }
    }
}

impl MatchOptions {
    /// An arena's config under these options, not yet validated.
    pub(super) fn configure(
        &self,
        arena: &Level,
        humans: usize,
        players: usize,
    ) -> Result<Config, String> {
        let mut config = arena.config.clone();
        let seat = |index: usize| {
            let bot = level::profile(&self.bots[index])
                .ok_or_else(|| format!("there is no bot level `{}`", self.bots[index]));
            let seat = if index < humans { Seat::human() } else { Seat::bot(bot?) };
            Ok(Seat { team: Some(self.teams[index]), ..seat })
        };
        config.seats = (0..players.min(MAX_SEATS)).map(seat).collect::<Result<_, String>>()?;
        config.rules.start.kick |= self.start_kick;
        config.rules.start.remote |= self.start_remote;
        config.rules.team_harm |= self.team_harm;
        config.bombs.chain_delay =
            self.chain_delay.map_or(config.bombs.chain_delay, |delay| f64::from(delay) / 1000.0);
        let battle = config.battle_mut().ok_or("this is not an arena")?;
        battle.wins = self.wins.unwrap_or(battle.wins);
        battle.time = self.time.map_or(battle.time, f64::from);
        battle.density = self.density.map_or(battle.density, |density| f64::from(density) / 100.0);
        if let Some(at) = self.sudden_death {
            battle.sudden_death =
                (at > 0).then(|| SuddenDeath { at: Some(at.into()), interval: None });
        }
        self.items.iter().for_each(|(id, &count)| battle.items.set(id.clone(), count));
        self.monsters.iter().for_each(|(id, &count)| battle.monsters.set(id.clone(), count));
        Ok(config)
    }
}
