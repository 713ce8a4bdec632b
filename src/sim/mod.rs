//! The rules, as an ECS on `bevy_ecs` alone. `schedule.rs` lists what one frame does, in order,
//! and `mechanics/` has a file for each ability, floor and goal.
//!
//! Every rule is deterministic: integers only, seeded streams, and entities visited in the order
//! of their stable ids, never in query order.

pub(crate) mod actors;
pub(crate) mod battle;
pub(crate) mod bomber;
pub(crate) mod campaign;
pub mod config;
pub(crate) mod danger;
pub(crate) mod digest;
pub(crate) mod event;
pub mod field;
pub(crate) mod floor;
mod frame;
pub(crate) mod invariants;
pub(crate) mod mechanics;
pub(crate) mod monster;
pub(crate) mod phase;
mod registry;
pub(crate) mod schedule;
pub(crate) mod scope;
pub(crate) mod state;
pub(crate) mod units;
mod walker;
pub(crate) mod world;

pub use bomber::{BomberView, Death, Intent, Tally, Transit, TransitKind};
pub use campaign::{Password, PasswordError, PendingRelease};
pub use danger::{DangerMap, DangerOptions, Threat};
pub use event::{Cause, Event, EventKind, ReleaseSource};
pub use floor::{Floor, Floors};
pub use mechanics::{
    attacks::{Deed, Menace, Step},
    crown::Crown,
    dasher::Dash,
    disease::Sickness,
    revenge::Cart,
    shots::Shot,
};
pub use monster::{MonsterView, Senses};
pub use phase::Phase;
pub use units::{FPS, Pos, TILE};
pub use walker::{Gait, Passage, Walker};
