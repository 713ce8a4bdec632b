//! A bot's character, as data.

use serde::{Deserialize, Serialize};

use super::{Checker, ConfigError};
use crate::grid::Chance;

/// How a bot plays. The shipped levels come from [`crate::level::profile`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    /// Seconds between full plans.
    pub think: f64,
    /// Seconds of safety margin when it judges a tile.
    pub margin: f64,
    /// Chance of bombing an opponent who stands in the blast.
    pub aggression: f64,
    /// Looks for bombs that leave an opponent no way out, and for such traps laid against it.
    pub trap: bool,
    /// Walks toward opponents when it has nothing better to do.
    pub hunt: bool,
    /// Collects power-ups.
    pub items: bool,
    /// Chance per plan of misjudging danger.
    pub mistakes: f64,
    /// Tiles kept from monsters.
    pub enemy_clearance: f64,
    /// Weight on breaking soft blocks.
    pub dig: f64,
    /// Seconds a target is kept, against dithering.
    pub commit: f64,
    /// Safe tiles that must stay reachable after it lays a bomb.
    pub refuges: u8,
    /// Seconds until it learns of what others do. The longer, the rougher its timing too.
    #[serde(default)]
    pub reaction: f64,
    /// Steps that each search ahead against opponents may take. At 0 it does not search.
    #[serde(default)]
    pub search: u32,
    /// Seconds from the start of a round in which it leaves opponents alone. Afterwards it still
    /// does, but for the plans on which its `aggression` comes up.
    #[serde(default)]
    pub truce: f64,
    /// Chance per plan of strolling off for no reason.
    #[serde(default)]
    pub wander: f64,
    /// What it likes to do.
    #[serde(default)]
    pub style: Style,
    /// Whether [`crate::level::adapt_bots`] changes its level between rounds.
    #[serde(default)]
    pub adapts: bool,
}

/// What a bot likes to do, at any level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Style {
    /// A bit of everything.
    #[default]
    Plain,
    /// Digs straight to the nearest opponent, and attacks.
    Hunter,
    /// Digs and collects, and keeps out of fights while there are blocks left.
    Hoarder,
    /// Goes for the items that move bombs, sends bombs at opponents, and burns their items.
    Trickster,
}

impl Style {
    pub(crate) const ALL: [Self; 4] = [Self::Plain, Self::Hunter, Self::Hoarder, Self::Trickster];

    /// As files and the command line spell it.
    pub(crate) fn name(self) -> &'static str {
        ["plain", "hunter", "hoarder", "trickster"][self as usize]
    }
}

/// The most steps of one search. So many can take longer than a frame.
const MOST_STEPS: u32 = 5_000;

/// A [`Profile`] after validation, in frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub(crate) think: u32,
    pub(crate) margin: u32,
    pub(crate) aggression: Chance,
    pub(crate) trap: bool,
    pub(crate) hunt: bool,
    pub(crate) items: bool,
    pub(crate) mistakes: Chance,
    pub(crate) enemy_clearance: f32,
    pub(crate) dig: f32,
    pub(crate) commit: u32,
    pub(crate) refuges: usize,
    pub(crate) reaction: u32,
    pub(crate) search: u32,
    pub(crate) truce: u32,
    pub(crate) wander: Chance,
    pub(crate) style: Style,
    adapts: bool,
    /// The profile's numbers before rounding, in the order of its fields.
    exact: [f64; 10],
}

impl Skill {
    /// The profile that it was made from.
    pub fn profile(&self) -> Profile {
        let [think, margin, aggression, mistakes, enemy_clearance, dig, commit, ..] = self.exact;
        let [.., reaction, truce, wander] = self.exact;
        let Self { trap, hunt, items, search, style, adapts, .. } = *self;
        let refuges = self.refuges as u8;
        Profile {
            think,
            margin,
            aggression,
            trap,
            hunt,
            items,
            mistakes,
            enemy_clearance,
            dig,
            commit,
            refuges,
            reaction,
            search,
            truce,
            wander,
            style,
            adapts,
        }
    }
}

impl Profile {
    /// Converts to frames, or lists the fields that are out of range.
    pub fn validate(&self) -> Result<Skill, ConfigError> {
        let mut c = Checker::default();
        let skill = self.check(&mut c);
        c.finish(skill)
    }

    pub(super) fn check(&self, c: &mut Checker) -> Skill {
        Skill {
            think: c.duration("think", self.think, 10.0),
            margin: c.pause("margin", self.margin, 2.0),
            aggression: c.chance("aggression", self.aggression),
            trap: self.trap,
            hunt: self.hunt,
            items: self.items,
            mistakes: c.chance("mistakes", self.mistakes),
            enemy_clearance: c.number("enemy_clearance", self.enemy_clearance, 0.0, 10.0) as f32,
            dig: c.number("dig", self.dig, 0.0, 10.0) as f32,
            commit: c.pause("commit", self.commit, 30.0),
            refuges: c.whole("refuges", self.refuges, 1, 16).into(),
            reaction: c.pause("reaction", self.reaction, 2.0),
            search: c.whole("search", self.search, 0, MOST_STEPS),
            truce: c.pause("truce", self.truce, 3600.0),
            wander: c.chance("wander", self.wander),
            style: self.style,
            adapts: self.adapts,
            exact: [
                self.think,
                self.margin,
                self.aggression,
                self.mistakes,
                self.enemy_clearance,
                self.dig,
                self.commit,
                self.reaction,
                self.truce,
                self.wander,
            ],
        }
    }
}
