//! What the lobby's menus have chosen. It is saved with the settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::any_length;
use crate::{
    level::Level,
    sim::config::{Config, Goal, Id, Revenge, Seat, Style, SuddenDeath},
};

/// The `arena` that stands for a new one each round.
pub(in crate::app) const RANDOM: &str = "*random";

const USUAL_BOT: &str = "normal";

/// In seconds: the longest clock that an arena brings to a goal that is not its own.
const SHORT_CLOCK: f64 = 120.0;

/// `None`, and a kind that is not listed, leave a rule as the arena has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::app) struct MatchOptions {
    /// A catalog key, or [`RANDOM`].
    pub arena: String,
    pub players: u32,
    /// By seat, for those that no human takes. Read it with [`Self::bot`].
    #[serde(with = "any_length")]
    pub bots: Vec<String>,
    /// The styles that are dealt out to the bots in turn. Read it with [`Self::style`].
    #[serde(default)]
    pub styles: Vec<Style>,
    /// By seat. Read it with [`Self::team`].
    #[serde(with = "any_length")]
    pub teams: Vec<u8>,
    pub goal: Option<Goal>,
    pub target: Option<u32>,
    pub revenge: Option<Revenge>,
    /// Whether an arena with no carts gets them. It does for a new player alone.
    #[serde(default)]
    pub likes_carts: bool,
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
            bots: Vec::new(),
            styles: Vec::new(),
            teams: Vec::new(),
            goal: None,
            target: None,
            revenge: None,
            likes_carts: true,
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
    /// The level of the bot in a seat, counted from 0.
    pub fn bot(&self, index: usize) -> &str {
        self.bots.get(index).map_or(USUAL_BOT, String::as_str)
    }

    /// The style of the bot in a seat, counted from 0.
    pub fn style(&self, index: usize) -> Style {
        index.checked_rem(self.styles.len()).map_or(Style::Plain, |turn| self.styles[turn])
    }

    /// The team of a seat, counted from 0. One that has not been chosen is a team of its own.
    pub fn team(&self, index: usize) -> u8 {
        self.teams.get(index).copied().unwrap_or(index as u8 + 1)
    }

    pub fn bot_mut(&mut self, index: usize) -> &mut String {
        self.bots.resize(self.bots.len().max(index + 1), USUAL_BOT.into());
        &mut self.bots[index]
    }

    pub fn team_mut(&mut self, index: usize) -> &mut u8 {
        self.teams.extend(self.teams.len() as u8 + 1..=index as u8 + 1);
        &mut self.teams[index]
    }

    /// These options without those that a cup decides.
    pub fn in_a_cup(&self) -> Self {
        Self {
            goal: None,
            target: None,
            wins: None,
            time: None,
            sudden_death: None,
            ..self.clone()
        }
    }

    /// An arena's config for the chosen goal, before any other option.
    ///
    /// A round in which the dead come back is long, so one of them makes a match.
    pub fn for_the_goal(&self, arena: &Level) -> Config {
        let mut config = arena.config.clone();
        if let Some((battle, goal)) =
            config.battle_mut().zip(self.goal).filter(|(it, goal)| it.goal != *goal)
        {
            arena.set_goal(battle, goal);
            if goal != Goal::Survival {
                battle.wins = 1;
                battle.time =
                    if battle.time > 0.0 { battle.time.min(SHORT_CLOCK) } else { SHORT_CLOCK };
            }
        }
        config
    }

    /// An arena's config under these options, not yet validated.
    pub fn configure(&self, arena: &Level, seats: Vec<Seat>) -> Result<Config, String> {
        self.apply_to(Config { seats, ..self.for_the_goal(arena) })
    }

    /// The same for the rules alone, with the seats left as they are.
    pub fn apply_to(&self, mut config: Config) -> Result<Config, String> {
        config.rules.start.kick |= self.start_kick;
        config.rules.start.remote |= self.start_remote;
        config.rules.team_harm |= self.team_harm;
        config.bombs.chain_delay =
            self.chain_delay.map_or(config.bombs.chain_delay, |delay| f64::from(delay) / 1000.0);
        let battle = config.battle_mut().ok_or("this is not an arena")?;
        battle.wins = self.wins.unwrap_or(battle.wins);
        let time = self.time.filter(|&time| time > 0 || !battle.goal.needs_a_clock());
        battle.time = time.map_or(battle.time, f64::from);
        battle.target = self.target.or(battle.target);
        if self.likes_carts && battle.revenge == Revenge::Off {
            battle.revenge = Revenge::On;
        }
        battle.revenge = self.revenge.unwrap_or(battle.revenge);
        battle.density = self.density.map_or(battle.density, |density| f64::from(density) / 100.0);
        if let Some(at) = self.sudden_death {
            // The arena's pattern stays.
            let own = battle.sudden_death.unwrap_or_default();
            battle.sudden_death =
                (at > 0).then_some(SuddenDeath { at: Some(at.into()), interval: None, ..own });
        }
        self.items.iter().for_each(|(id, &count)| battle.items.set(id.clone(), count));
        self.monsters.iter().for_each(|(id, &count)| battle.monsters.set(id.clone(), count));
        Ok(config)
    }
}
