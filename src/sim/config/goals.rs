//! How a round is won, and the figures of the goals and the carts.

use serde::{Deserialize, Serialize};

use super::Checker;
use crate::sim::units::units;

/// The most hits that a seat can be given to survive.
pub(crate) const MOST_HEARTS: u8 = 9;

/// How a round is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// By the last team standing.
    #[default]
    Survival,
    /// By the most kills.
    Deathmatch,
    /// By the most floor painted with flames.
    Paint,
    /// By wearing the crown for longest.
    Crown,
    /// By everyone together, if any outlives the clock against waves of monsters.
    Holdout,
}

impl Goal {
    pub(crate) const ALL: [Self; 5] =
        [Self::Survival, Self::Deathmatch, Self::Paint, Self::Crown, Self::Holdout];

    /// As files and flags write it.
    pub(crate) fn name(self) -> &'static str {
        ["survival", "deathmatch", "paint", "crown", "holdout"][self as usize]
    }

    /// Whether points decide the round. The dead then respawn.
    pub(crate) fn is_for_points(self) -> bool {
        matches!(self, Self::Deathmatch | Self::Paint | Self::Crown)
    }

    /// The points that win at once, unless a file says otherwise.
    pub(crate) fn usual_target(self) -> Option<u32> {
        match self {
            Self::Deathmatch => Some(10),
            Self::Crown => Some(30),
            _ => None,
        }
    }

    /// Whether only the clock can end a round.
    pub(crate) fn needs_a_clock(self) -> bool {
        matches!(self, Self::Paint | Self::Holdout)
    }

    pub(crate) fn fewest_bombers(self) -> usize {
        if self == Self::Holdout { 1 } else { 2 }
    }
}

/// Whether the dead ride carts round the border, in [`Goal::Survival`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Revenge {
    /// They only watch.
    #[default]
    Off,
    /// They lob bombs.
    On,
    /// They lob bombs, and a kill brings the rider back.
    Super,
}

impl Revenge {
    pub(crate) const ALL: [Self; 3] = [Self::Off, Self::On, Self::Super];

    /// As files and flags write it.
    pub(crate) fn name(self) -> &'static str {
        ["off", "on", "super"][self as usize]
    }
}

/// The hits that bombers survive in each life.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number from 0 to 9, or a list of them by seat")]
#[non_exhaustive]
pub enum Hearts {
    /// The same for all.
    Everyone(u8),
    /// Seats past the end of the list have none.
    BySeat(Vec<u8>),
}

impl Default for Hearts {
    fn default() -> Self {
        Self::Everyone(0)
    }
}

impl Hearts {
    pub(crate) fn of(&self, seat: u8) -> u8 {
        match self {
            Self::Everyone(hearts) => *hearts,
            Self::BySeat(list) => list.get(usize::from(seat) - 1).copied().unwrap_or(0),
        }
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        match self {
            Self::Everyone(hearts) => _ = checker.whole("hearts", *hearts, 0, MOST_HEARTS),
            Self::BySeat(list) if list.len() > super::SEAT_LIMIT => {
                checker.fail("hearts", format!("a game has at most {} seats", super::SEAT_LIMIT));
            }
            Self::BySeat(list) => {
                for (index, &hearts) in list.iter().enumerate() {
                    checker.whole(&format!("hearts[{index}]"), hearts, 0, MOST_HEARTS);
                }
            }
        }
    }
}

/// The figures of the goals and the carts. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GoalRules {
    /// From a death to the respawn.
    pub respawn_seconds: f64,
    /// For how long a bomber who has come back cannot be hurt.
    pub safe_seconds: f64,
    /// The longest that a tie at the clock is played on.
    pub overtime: f64,
    /// The share of its speed that the crown's wearer keeps.
    pub crown_speed: f64,
    /// From one wave of monsters to the next.
    pub wave_seconds: f64,
    /// A cart's speed, in tiles a second.
    pub cart_speed: f64,
    /// The range of a cart's bombs.
    pub cart_range: u8,
    /// The farthest that a cart lobs, in tiles.
    pub cart_reach: u8,
}

impl Default for GoalRules {
    fn default() -> Self {
        Self {
            respawn_seconds: 3.0,
            safe_seconds: 2.0,
            overtime: 30.0,
            crown_speed: 0.65,
            wave_seconds: 20.0,
            cart_speed: 7.5,
            cart_range: 2,
            cart_reach: 8,
        }
    }
}

/// [`GoalRules`] in frames and units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalSpec {
    pub respawn: u32,
    pub safe: u32,
    pub overtime: u32,
    /// In [`TILE`](crate::sim::TILE)ths.
    pub crown_speed: i32,
    pub wave: u32,
    pub cart_speed: i32,
    pub cart_range: u8,
    pub cart_reach: u8,
}

impl GoalRules {
    pub(super) fn check(&self, checker: &mut Checker) -> GoalSpec {
        GoalSpec {
            respawn: checker.duration("respawn_seconds", self.respawn_seconds, 60.0),
            safe: checker.pause("safe_seconds", self.safe_seconds, 60.0),
            overtime: checker.pause("overtime", self.overtime, 600.0),
            crown_speed: units(checker.number("crown_speed", self.crown_speed, 0.1, 1.0)),
            wave: checker.duration("wave_seconds", self.wave_seconds, 3600.0),
            cart_speed: checker.speed("cart_speed", self.cart_speed, 0.25),
            cart_range: checker.whole("cart_range", self.cart_range, 1, 32),
            cart_reach: checker.whole("cart_reach", self.cart_reach, 2, 32),
        }
    }
}
