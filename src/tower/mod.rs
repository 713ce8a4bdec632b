//! The tower: a game played by writing a warrior's program. `docs/tower.md` has its rules.

mod ability;
mod attempt;
mod deed;
mod direction;
mod gem_profile;
mod marshal;
mod plan;
mod profile;
mod protocol;
mod room;
mod score;
mod script;
mod turn;
mod unit;

#[cfg(feature = "gui")]
pub(crate) use self::{
    ability::Ability,
    deed::Deed,
    unit::{Kind, Unit},
};
pub(crate) use self::{
    attempt::{Attempt, Ending},
    plan::Tower,
    profile::Profile,
    room::Room,
    score::{Score, grade, tower_grade},
    script::Script,
};
