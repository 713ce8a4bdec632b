//! The kinds of unit, whose figures are in `levels/tower-units.ron`, and one unit on a floor.

use std::sync::LazyLock;

use serde::Deserialize;

use super::direction::{Compass, Side};
use crate::{grid::Cell, level};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Sludge,
    ThickSludge,
    Archer,
    Wizard,
    Captive,
    Warrior,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Traits {
    pub kind: Kind,
    pub name: String,
    pub character: String,
    pub health: u16,
    #[serde(default)]
    pub attack: u16,
    #[serde(default)]
    pub shoot: Option<u16>,
    /// The sides on which it looks for the warrior, in order.
    #[serde(default)]
    pub watches: Vec<Side>,
    #[serde(default)]
    pub bound: bool,
    /// A unit that has these leaves the floor when it is rescued.
    #[serde(default)]
    pub rescue_points: Option<u16>,
}

impl Traits {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Traits>> = LazyLock::new(|| level::shipped_list("tower-units"));
        &ALL
    }

    /// As the protocol writes it: `thick_sludge`.
    pub fn id(&self) -> String {
        self.name.to_lowercase().replace(' ', "_")
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub traits: &'static Traits,
    /// Where it is, or last was.
    pub cell: Cell,
    pub facing: Compass,
    pub health: i32,
    pub bound: bool,
    /// Turns until its explosive goes off.
    pub fuse: Option<u16>,
    /// False once it is dead or rescued.
    pub on_floor: bool,
}

impl Unit {
    pub fn new(kind: Kind, cell: Cell, facing: Compass, fuse: Option<u16>) -> Self {
        let traits = Traits::all().iter().find(|traits| traits.kind == kind);
        let traits = traits.expect("the tests meet every kind");
        Self {
            traits,
            cell,
            facing,
            health: traits.health.into(),
            bound: traits.bound,
            fuse,
            on_floor: true,
        }
    }

    pub fn is_warrior(&self) -> bool {
        self.traits.kind == Kind::Warrior
    }

    /// The cell `count` spaces off on that side.
    pub fn reach(&self, side: Side, count: i32) -> Cell {
        self.cell.steps(self.facing.turned(side).dir(), count)
    }
}
