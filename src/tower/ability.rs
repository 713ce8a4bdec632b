//! What a warrior can do and sense.

use serde::{Deserialize, Serialize};

use super::direction::Side;

/// Files spell the senses with dashes or underscores; scripts use [`Ability::name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ability {
    #[serde(rename = "walk!")]
    Walk,
    #[serde(rename = "attack!")]
    Attack,
    #[serde(rename = "rest!")]
    Rest,
    #[serde(rename = "rescue!")]
    Rescue,
    #[serde(rename = "bind!")]
    Bind,
    #[serde(rename = "shoot!")]
    Shoot,
    #[serde(rename = "pivot!")]
    Pivot,
    #[serde(rename = "detonate!")]
    Detonate,
    Feel,
    Look,
    Health,
    Listen,
    DirectionOf,
    DirectionOfStairs,
    DistanceOf,
}

/// A unit's choice for a turn. Its ability is one of those that end in `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    pub ability: Ability,
    pub side: Side,
}

/// In the order of the enum: each with its name, its arguments, and what it does.
const MANUAL: [(Ability, &str, &str, &str); 15] = [
    (
        Ability::Walk,
        "walk!",
        FORWARD,
        "Step one space that way, if it is empty. You keep facing as you did.",
    ),
    (
        Ability::Attack,
        "attack!",
        FORWARD,
        "Strike the unit there for 5, or for 3 if it is behind you.",
    ),
    (Ability::Rest, "rest!", "", "Get back a tenth of your full health."),
    (
        Ability::Rescue,
        "rescue!",
        FORWARD,
        "Untie the bound unit there. A captive leaves, and earns you 20 points.",
    ),
    (Ability::Bind, "bind!", FORWARD, "Tie up the unit there until it is hurt or rescued."),
    (Ability::Shoot, "shoot!", FORWARD, "Hit the first unit within three spaces for 3."),
    (Ability::Pivot, "pivot!", "(direction = :backward)", "Turn to face that way."),
    (
        Ability::Detonate,
        "detonate!",
        FORWARD,
        "Deal 8 to the space there, and 4 to each space next to it, yours included.",
    ),
    (Ability::Feel, "feel", FORWARD, "The next space that way."),
    (Ability::Look, "look", FORWARD, "The next three spaces that way, nearest first."),
    (Ability::Health, "health", "", "Your health, out of 20."),
    (Ability::Listen, "listen", "", "The space of every other unit on the floor."),
    (Ability::DirectionOf, "direction_of", "(space)", "Which way a space lies from you."),
    (Ability::DirectionOfStairs, "direction_of_stairs", "", "Which way the stairs lie from you."),
    (
        Ability::DistanceOf,
        "distance_of",
        "(space)",
        "How many steps off a space is, with nothing in the way.",
    ),
];
const FORWARD: &str = "(direction = :forward)";

impl Ability {
    pub fn all() -> impl Iterator<Item = Self> {
        MANUAL.iter().map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        MANUAL[self as usize].1
    }

    /// How Ruby calls it, and what it does.
    pub fn manual(self) -> (String, &'static str) {
        let (_, name, arguments, effect) = MANUAL[self as usize];
        (format!("warrior.{name}{arguments}"), effect)
    }

    pub fn is_action(self) -> bool {
        self.name().ends_with('!')
    }

    pub fn usual_side(self) -> Side {
        if self == Self::Pivot { Side::Backward } else { Side::Forward }
    }
}

impl Serialize for Ability {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
