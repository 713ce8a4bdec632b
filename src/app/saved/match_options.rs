//! What the lobby's menus have chosen. It is saved with the settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    level::{self, Level},
    sim::config::{Config, Id, Seat, SuddenDeath},
};

/// The `arena` that stands for a new one each round.
pub(in crate::app) const RANDOM: &str = "*random";

const USUAL_BOT: &str = "normal";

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
    /// By seat. Read it with [`Self::team`].
    #[serde(with = "any_length")]
    pub teams: Vec<u8>,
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
            teams: Vec::new(),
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

    /// An arena's config under these options, not yet validated.
    pub fn configure(
        &self,
        arena: &Level,
        humans: usize,
        players: usize,
    ) -> Result<Config, String> {
        let mut config = arena.config.clone();
        let seat = |index: usize| {
            let bot = level::profile(self.bot(index))
                .ok_or_else(|| format!("there is no bot level `{}`", self.bot(index)));
            let seat = if index < humans { Seat::human() } else { Seat::bot(bot?) };
            Ok(Seat { team: Some(self.team(index)), ..seat })
        };
        config.seats = (0..players).map(seat).collect::<Result<_, String>>()?;
        self.apply_to(config)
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
        battle.time = self.time.map_or(battle.time, f64::from);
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

/// The file has these lists in round brackets, which RON reads only as a tuple, of any length.
mod any_length {
    use std::{fmt, marker::PhantomData};

    use serde::{
        Deserialize, Deserializer, Serialize, Serializer,
        de::{SeqAccess, Visitor, value::SeqAccessDeserializer},
        ser::SerializeTuple,
    };

    pub fn serialize<S: Serializer>(list: &[impl Serialize], out: S) -> Result<S::Ok, S::Error> {
        let mut tuple = out.serialize_tuple(list.len())?;
        list.iter().try_for_each(|value| tuple.serialize_element(value))?;
        tuple.end()
    }

    pub fn deserialize<'de, D, T>(file: D) -> Result<Vec<T>, D::Error>
    where
        D: Deserializer<'de>,
        T: Deserialize<'de>,
    {
        file.deserialize_tuple(usize::MAX, List(PhantomData))
    }

    struct List<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a value for each seat")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(values))
        }
    }
}
