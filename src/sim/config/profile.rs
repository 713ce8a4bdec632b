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
}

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
    /// The profile's numbers before rounding, in the order of its fields.
    exact: [f64; 7],
}

impl Skill {
    /// The profile that it was made from.
    pub fn profile(&self) -> Profile {
        let [think, margin, aggression, mistakes, enemy_clearance, dig, commit] = self.exact;
        let Self { trap, hunt, items, .. } = *self;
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
            exact: [
                self.think,
                self.margin,
                self.aggression,
                self.mistakes,
                self.enemy_clearance,
                self.dig,
                self.commit,
            ],
        }
    }
}
