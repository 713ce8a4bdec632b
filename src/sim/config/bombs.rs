//! The rules of the bomb field.

use serde::{Deserialize, Serialize};

use super::{Checker, Collision, ConfigError};
use crate::sim::mechanics::{collision::CollisionRules, kick::KickRules, punch::PunchRules};

/// How bombs and blasts behave. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BombRules {
    /// From laying to blast.
    pub fuse: f64,
    /// How long a flame is lethal.
    pub flame_seconds: f64,
    /// How long a burning block stays solid. Default: `flame_seconds`.
    pub burn_seconds: Option<f64>,
    /// From a flame reaching a bomb to its blast.
    pub chain_delay: f64,
    /// Whether burnable items stop arms, unless their kind says otherwise.
    pub flame_stops_at_items: bool,
    /// A kicked bomb's speed, in tiles a second.
    pub slide_speed: f64,
    /// Whether items stop kicked bombs.
    pub items_stop_slides: bool,
    /// How many tiles a punch throws a bomb.
    pub punch_distance: u8,
    /// How long that throw takes.
    pub punch_seconds: f64,
    /// Whether a bomb thrown past the edge re-enters opposite, or bounces back.
    pub wrap_punch: bool,
    /// What a sliding bomb does on meeting a block, the void, or an item that stops it.
    #[serde(default)]
    pub on_wall: Collision,
    /// What it does on meeting another bomb.
    #[serde(default)]
    pub on_bomb: Collision,
    /// What it does on meeting a bomber or a monster.
    #[serde(default)]
    pub on_bomber: Collision,
    /// How long a bomber hit by a flying bomb cannot act. At 0 it loses no item either.
    #[serde(default)]
    pub stun: f64,
    /// How long after laying a remote bomb can first go off by its button.
    #[serde(default)]
    pub remote_arming: f64,
    /// Whether a bomber can lay no bomb on an item, such as the exit.
    #[serde(default)]
    pub items_bar_bombs: bool,
}

/// [`BombRules`] after validation, in frames and units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldRules {
    pub(crate) fuse: u32,
    pub(crate) flame: u32,
    pub(crate) burn: u32,
    pub(crate) chain_delay: u32,
    pub(crate) flame_stops_at_items: bool,
    pub(crate) kick: KickRules,
    pub(crate) punch: PunchRules,
    #[serde(default)]
    pub(crate) collisions: CollisionRules,
    #[serde(default)]
    pub(crate) stun: u32,
    #[serde(default)]
    pub(crate) remote_arming: u32,
    #[serde(default)]
    pub(crate) items_bar_bombs: bool,
}

impl FieldRules {
    /// Frames from laying to blast.
    pub fn fuse(&self) -> u32 {
        self.fuse
    }

    /// Frames for which a flame is lethal.
    pub fn flame(&self) -> u32 {
        self.flame
    }

    /// Frames for which a burning block stays solid.
    pub fn burn(&self) -> u32 {
        self.burn
    }

    /// Frames from a flame reaching a bomb to its blast.
    pub fn chain_delay(&self) -> u32 {
        self.chain_delay
    }

    /// Whether burnable items stop arms, unless their kind says otherwise.
    pub fn flame_stops_at_items(&self) -> bool {
        self.flame_stops_at_items
    }

    /// A kicked bomb's speed, in units a frame.
    pub fn slide_speed(&self) -> i32 {
        self.kick.speed
    }

    /// Whether items stop kicked bombs.
    pub fn items_stop_slides(&self) -> bool {
        self.kick.items_stop
    }

    /// How many tiles a punch throws a bomb.
    pub fn punch_distance(&self) -> u8 {
        self.punch.distance
    }

    /// The frames that such a throw takes.
    pub fn punch_frames(&self) -> u32 {
        self.punch.frames
    }

    /// Whether a bomb thrown past the edge re-enters opposite.
    pub fn wrap_punch(&self) -> bool {
        self.punch.wraps
    }

    /// What a sliding bomb does on meeting a wall.
    pub fn on_wall(&self) -> Collision {
        self.collisions.on_wall
    }

    /// What it does on meeting another bomb.
    pub fn on_bomb(&self) -> Collision {
        self.collisions.on_bomb
    }

    /// What it does on meeting an actor.
    pub fn on_bomber(&self) -> Collision {
        self.collisions.on_bomber
    }

    /// Frames for which a flying bomb stuns the bomber that it hits.
    pub fn stun(&self) -> u32 {
        self.stun
    }

    /// Frames before a remote bomb can be fired.
    pub fn remote_arming(&self) -> u32 {
        self.remote_arming
    }
}

impl Default for BombRules {
    fn default() -> Self {
        Self::campaign()
    }
}

impl BombRules {
    /// The 1985 game's rules.
    pub fn campaign() -> Self {
        Self {
            fuse: 160.0 / 60.0,
            flame_seconds: 28.0 / 60.0,
            burn_seconds: None,
            chain_delay: 0.0,
            flame_stops_at_items: true,
            slide_speed: 8.0,
            items_stop_slides: false,
            punch_distance: 3,
            punch_seconds: 0.4,
            wrap_punch: true,
            on_wall: Collision::Stop,
            on_bomb: Collision::Stop,
            on_bomber: Collision::Stop,
            stun: 0.0,
            remote_arming: 0.0,
            items_bar_bombs: false,
        }
    }

    /// The battle's rules.
    pub fn battle() -> Self {
        Self { fuse: 2.5, flame_seconds: 0.5, chain_delay: 0.1, ..Self::campaign() }
    }

    /// Converts to frames and units, or lists the fields that are out of range.
    pub fn validate(&self) -> Result<FieldRules, ConfigError> {
        let mut c = Checker::default();
        let rules = self.check(&mut c);
        c.finish(rules)
    }

    pub(super) fn check(&self, c: &mut Checker) -> FieldRules {
        let flame = c.duration("flame_seconds", self.flame_seconds, 10.0);
        FieldRules {
            fuse: c.duration("fuse", self.fuse, 60.0),
            flame,
            burn: self.burn_seconds.map_or(flame, |burn| c.duration("burn_seconds", burn, 10.0)),
            chain_delay: c.pause("chain_delay", self.chain_delay, 10.0),
            flame_stops_at_items: self.flame_stops_at_items,
            kick: KickRules::check(self, c),
            punch: PunchRules::check(self, c),
            collisions: CollisionRules::check(self, c),
            stun: c.pause("stun", self.stun, 10.0),
            remote_arming: c.pause("remote_arming", self.remote_arming, 10.0),
            items_bar_bombs: self.items_bar_bombs,
        }
    }
}
