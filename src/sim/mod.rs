//! The rules, as an ECS on `bevy_ecs` alone. `schedule.rs` lists what one frame does, in order.
//!
//! Every rule is deterministic: integers only, seeded streams, and entities visited in the order
//! of their stable ids, never in query order.

pub(crate) mod battle;
pub(crate) mod bomber;
pub(crate) mod campaign;
pub mod config;
pub(crate) mod danger;
pub(crate) mod event;
pub mod field;
pub(crate) mod invariants;
pub(crate) mod monster;
pub(crate) mod phase;
pub(crate) mod schedule;
pub(crate) mod state;
pub(crate) mod units;
mod walker;
pub(crate) mod world;

pub use bomber::{BomberView, Intent, Sickness, Tally};
pub use campaign::{Password, PasswordError};
pub use danger::{DangerMap, DangerOptions, Threat};
pub use event::{Cause, Event, EventKind, ReleaseSource};
pub use monster::{MonsterView, Senses};
pub use phase::Phase;
pub use units::{FPS, Pos, TILE};
pub use walker::{Gait, Passage, Walker};
