//! Monster kinds and their brains.

use serde::{Deserialize, Serialize};

use super::{Checker, ConfigError, Fight, Id, MonsterPhase, Move, Multipliers, Routine, Weakness};
use crate::grid::{Axis, Chance};

/// A kind of monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MonsterKind {
    /// Its name.
    pub id: Id,
    /// Points for killing it.
    pub score: u32,
    /// Tiles a second. It may be 0 for a kind with `moves`.
    pub speed: f64,
    /// Whether it walks through soft blocks.
    #[serde(default)]
    pub wallpass: bool,
    /// Whether it walks through bombs.
    #[serde(default)]
    pub bombpass: bool,
    /// How it chooses its way.
    #[serde(default)]
    pub brain: Brain,
    /// The shipped monster whose picture it borrows. Default: that of its id, else `ballom`.
    pub sprite: Option<Id>,
    /// A `#rrggbb` colour that multiplies the picture.
    pub tint: Option<String>,
    /// What players see it called. Default: its id.
    #[serde(default)]
    pub name: Option<String>,
    /// The hits that kill it. Default: 1.
    #[serde(default)]
    pub hit_points: Option<u8>,
    /// For how long it is safe after a hit, and at least until that blast is out. Default: 1.
    #[serde(default)]
    pub safe_seconds: Option<f64>,
    /// The tiles that it is across. Default: 1.
    #[serde(default)]
    pub size: Option<u8>,
    /// Whether it has a health bar, and takes the other monsters with it when it dies.
    #[serde(default)]
    pub boss: bool,
    /// When flames hurt it.
    #[serde(default)]
    pub weakness: Weakness,
    /// Seconds of walking before each move. Default: 3.
    #[serde(default)]
    pub rest: Option<f64>,
    /// What it does besides walking, in turn and round again.
    #[serde(default)]
    pub moves: Vec<Move>,
    /// How it changes as it loses hit points.
    #[serde(default)]
    pub phases: Vec<MonsterPhase>,
}

/// How a monster chooses its way at each tile centre.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Brain {
    /// Chance of a random open turn although the way ahead is open.
    pub turn: f64,
    /// Chance of heading for the nearest bomber within `range`.
    pub chase: f64,
    /// How far it notices bombers, in Manhattan tiles.
    pub range: u32,
    /// Chases by shortest path, not just straight at the bomber.
    pub path: bool,
    /// Never steps on a tile that is about to burn.
    pub evade: bool,
    /// The axis it prefers in random choices.
    pub axis: Option<Axis>,
    /// A brain of the 1985 game, which takes the place of all the above.
    pub routine: Option<Routine>,
}

/// A [`MonsterKind`] after validation and difficulty scaling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Species {
    pub(crate) id: Id,
    pub(crate) score: u32,
    pub(crate) speed: i32,
    pub(crate) wallpass: bool,
    pub(crate) bombpass: bool,
    pub(crate) turn: Chance,
    pub(crate) chase: Chance,
    pub(crate) range: u32,
    pub(crate) path: bool,
    pub(crate) evade: bool,
    pub(crate) axis: Option<Axis>,
    pub(crate) fight: Fight,
    pub(crate) routine: Option<Routine>,
}

impl MonsterKind {
    /// A kind that walks straight until it is blocked.
    pub fn new(id: impl Into<Id>, score: u32, speed: f64) -> Self {
        let (id, brain) = (id.into(), Brain::default());
        Self {
            id,
            score,
            speed,
            wallpass: false,
            bombpass: false,
            brain,
            sprite: None,
            tint: None,
            name: None,
            hit_points: None,
            safe_seconds: None,
            size: None,
            boss: false,
            weakness: Weakness::Always,
            rest: None,
            moves: Vec::new(),
            phases: Vec::new(),
        }
    }

    /// Converts to frames and units, or lists the fields that are out of range.
    ///
    /// The species only walks: hit points, size and moves need a [`Game`](crate::game::Game).
    pub fn validate(&self) -> Result<Species, ConfigError> {
        self.scaled(&Multipliers::default())
    }

    /// The same, with its speed, chase and range scaled by a difficulty's multipliers.
    pub fn scaled(&self, scale: &Multipliers) -> Result<Species, ConfigError> {
        let mut c = Checker::default();
        let scale = c.within("difficulty", |c| scale.check(c));
        let species = self.check(&scale, &mut c);
        c.finish(species)
    }

    pub(crate) fn id(&self) -> &Id {
        &self.id
    }

    /// Whether it stands where it is, but for its moves.
    pub(crate) fn is_rooted(&self) -> bool {
        self.speed == 0.0 && !self.moves.is_empty()
    }

    pub(super) fn check(&self, scale: &Multipliers, c: &mut Checker) -> Species {
        c.line("name", self.name.as_deref());
        let brain = &self.brain;
        let slowest = if self.is_rooted() { 0.0 } else { 0.1 };
        let speed = f64::from(c.speed("speed", self.speed, slowest)) * scale.speed;
        let range = f64::from(c.whole("brain.range", brain.range, 0, 256)) * scale.chase;
        Species {
            id: self.id.clone(),
            score: self.score,
            speed: (speed.round() as i32).clamp(1, crate::sim::units::TOP_SPEED),
            wallpass: self.wallpass,
            bombpass: self.bombpass,
            turn: c.chance("brain.turn", brain.turn),
            chase: Chance::new(c.number("brain.chase", brain.chase, 0.0, 1.0) * scale.chase),
            range: range.round() as u32,
            path: brain.path,
            evade: brain.evade,
            axis: brain.axis,
            fight: Fight::default(),
            routine: brain.routine.map(|routine| routine.check(c)),
        }
    }
}
