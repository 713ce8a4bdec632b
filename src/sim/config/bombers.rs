//! The rules of bombers, and what they start with.

use serde::{Deserialize, Serialize};

use super::{Checker, Disease, Mount, RemoteMode};
use crate::sim::{mechanics::disease::DiseaseRules, units::units};

/// How bombers behave. Times are in seconds, speeds in tiles a second, distances in tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BomberRules {
    /// Speed with no speed items.
    pub speed: f64,
    /// What each speed item adds.
    pub speed_step: f64,
    /// The most speed items that count.
    pub max_speed_steps: u8,
    /// What every bomber begins with.
    pub start: Loadout,
    /// The most bombs a bomber can hold.
    pub max_bombs: u8,
    /// The longest arm.
    pub max_range: u8,
    /// Which remote bombs the action button fires.
    pub remote_mode: RemoteMode,
    /// Whether a bomber's own flames harm it.
    pub self_harm: bool,
    /// Whether team-mates' flames harm it.
    pub team_harm: bool,
    /// How near, on both axes, a monster kills and a disease spreads.
    pub touch: f64,
    /// How far a bomber slides to the farther lane round a corner.
    pub corner_reach: f64,
    /// How long dying takes.
    pub death_seconds: f64,
    /// The diseases that a skull may give.
    pub diseases: Vec<Disease>,
    /// How long a disease lasts.
    pub disease_seconds: f64,
    /// Whether touching a healthy bomber copies a disease.
    pub spread_disease: bool,
    /// Whether a dead bomber's items scatter over the floor.
    pub scatter_on_death: bool,
    /// Speed with the `slow` disease.
    pub slow_speed: f64,
    /// Speed with the `fast` disease.
    pub fast_speed: f64,
    /// The share of the fuse left by the `short-fuse` disease.
    pub short_fuse: f64,
    /// Whether a seeded pick decides between presses of the action button in one frame. If not,
    /// the lower seat goes first.
    #[serde(default)]
    pub fair_actions: bool,
    /// The creatures that an egg may hatch.
    #[serde(default = "Mount::all")]
    pub mounts: Vec<Mount>,
    /// Whether Bomb, held down, lays on every free tile.
    #[serde(default)]
    pub hold_to_lay: bool,
}

/// A bomber's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Loadout {
    /// Bombs it may have out at once.
    pub bombs: u8,
    /// The length of its blasts' arms.
    pub range: u8,
    /// Speed steps.
    pub speed: u8,
    /// Walks through soft blocks.
    pub wallpass: bool,
    /// Walks through bombs.
    pub bombpass: bool,
    /// Is not harmed by flames.
    pub flamepass: bool,
    /// Lays bombs that wait for the action button.
    pub remote: bool,
    /// Kicks the bombs it walks into.
    pub kick: bool,
    /// Throws the bomb in front with the action button.
    pub punch: bool,
    /// Lays bombs whose arms go through soft blocks.
    pub pierce: bool,
    /// Lifts the bomb under it, and throws it.
    #[serde(default)]
    pub throw: bool,
    /// Lays its spare bombs in a row.
    #[serde(default)]
    pub line: bool,
    /// Lays bombs that rebound when kicked.
    #[serde(default)]
    pub rubber: bool,
    /// Its first bomb on the field has the greatest range.
    #[serde(default)]
    pub power: bool,
    /// Its first bomb on the field is a mine.
    #[serde(default)]
    pub mine: bool,
    /// Rides a creature, which takes one hit for it.
    #[serde(default)]
    pub mount: bool,
}

/// Whose flames harm a bomber, besides its opponents'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Harm {
    /// Its own.
    pub own: bool,
    /// Its team-mates'.
    pub team: bool,
}

impl Harm {
    pub(crate) fn applies(
        self,
        owner: Option<u8>,
        seat: u8,
        team: impl Fn(u8) -> Option<u8>,
    ) -> bool {
        match owner {
            Some(owner) if owner == seat => self.own,
            Some(owner) if team(owner) == team(seat) => self.team,
            _ => true,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BomberSpec {
    pub speed: i32,
    pub speed_step: i32,
    pub max_speed_steps: u8,
    pub start: Loadout,
    pub max_bombs: u8,
    pub max_range: u8,
    pub remote_mode: RemoteMode,
    pub harm: Harm,
    pub touch: i32,
    pub corner_reach: i32,
    pub death_frames: u32,
    pub disease: DiseaseRules,
    pub scatter_on_death: bool,
    pub fair_actions: bool,
    pub mounts: Vec<Mount>,
    pub hold_to_lay: bool,
}

impl BomberRules {
    /// The 1985 game's rules.
    pub fn campaign() -> Self {
        Self {
            speed: 2.8125,
            speed_step: 0.9375,
            max_speed_steps: 1,
            start: Loadout { bombs: 1, range: 1, ..Loadout::default() },
            max_bombs: 10,
            max_range: 5,
            death_seconds: 2.0,
            scatter_on_death: false,
            ..Self::battle()
        }
    }

    /// The battle's rules.
    pub fn battle() -> Self {
        use Disease::*;
        Self {
            speed: 3.5,
            speed_step: 0.5,
            max_speed_steps: 6,
            start: Loadout { bombs: 1, range: 2, ..Loadout::default() },
            max_bombs: 8,
            max_range: 8,
            remote_mode: RemoteMode::Oldest,
            self_harm: true,
            team_harm: false,
            touch: 0.6,
            corner_reach: 0.7,
            death_seconds: 1.0,
            diseases: vec![Slow, Fast, Reverse, Diarrhea, Constipation, ShortFuse, LowPower],
            disease_seconds: 10.0,
            spread_disease: true,
            scatter_on_death: true,
            slow_speed: 2.0,
            fast_speed: 9.0,
            short_fuse: 0.4,
            fair_actions: true,
            mounts: Mount::all(),
            hold_to_lay: false,
        }
    }

    pub(super) fn check(&self, c: &mut Checker) -> BomberSpec {
        let max_bombs = c.whole("max_bombs", self.max_bombs, 1, 99);
        let max_range = c.whole("max_range", self.max_range, 1, 127);
        let max_speed_steps = c.whole("max_speed_steps", self.max_speed_steps, 0, 20);
        for (field, value, min, limit, max) in [
            ("start.bombs", self.start.bombs, 1, "max_bombs", self.max_bombs),
            ("start.range", self.start.range, 1, "max_range", self.max_range),
            ("start.speed", self.start.speed, 0, "max_speed_steps", self.max_speed_steps),
        ] {
            if value < min || value > max.max(min) {
                c.fail(field, format!("must be from {min} to `{limit}` ({max}), not {value}"));
            }
        }
        if self.mounts.is_empty() {
            c.fail("mounts", "an egg needs at least one creature to hatch");
        }
        if self.start.throw && self.start.line {
            c.fail("start.line", "`line` and `throw` use the same press, so nobody has both")
                .help = Some("keep one of them".into());
        }
        BomberSpec {
            speed: c.speed("speed", self.speed, 0.25),
            speed_step: c.speed("speed_step", self.speed_step, 0.0),
            max_speed_steps,
            start: self.start,
            max_bombs,
            max_range,
            remote_mode: self.remote_mode,
            harm: Harm { own: self.self_harm, team: self.team_harm },
            touch: units(c.number("touch", self.touch, 0.1, 1.0)),
            corner_reach: units(c.number("corner_reach", self.corner_reach, 0.5, 1.0)),
            death_frames: c.pause("death_seconds", self.death_seconds, 30.0),
            disease: DiseaseRules::check(self, c),
            scatter_on_death: self.scatter_on_death,
            fair_actions: self.fair_actions,
            mounts: self.mounts.clone(),
            hold_to_lay: self.hold_to_lay,
        }
    }
}
