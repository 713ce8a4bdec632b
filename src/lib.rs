//! Blastgrid, a bomb-maze game, as a library. Each layer works without those above it.
//!
//! | Layer | What it gives you |
//! |---|---|
//! | [`contest`] | The rules of the turn-based bot arena |
//! | [`store`] | Replay files |
//! | [`level`] | RON files and the presets, as validated configs |
//! | [`game`] | A whole [`Game`](game::Game), its bots, snapshots and recordings |
//! | [`sim`] | The [config](sim::config), the [bomb field](sim::field), steering, the danger map and monsters' brains |
//! | [`grid`] | Cells, map parsing and generation, blast rays, shortest paths and the spiral |
//!
//! ```
//! use blastgrid::{game::Game, level, sim::config::Seat};
//!
//! let mut config = level::battle();
//! config.seats.fill(Seat::bot(level::profile("normal").unwrap()));
//! let mut game = Game::new(config)?;
//! while game.rounds().is_empty() {
//!     game.step();
//!     game.drain_events();
//! }
//! println!("round 1 went to {:?}", game.rounds()[0]);
//! # Ok::<(), blastgrid::sim::config::ConfigError>(())
//! ```
//!
//! Depend on it with `default-features = false` to leave the window and its system libraries out.

#![warn(missing_docs)]
#![forbid(unsafe_code)]

#[cfg(feature = "gui")]
mod app;
#[doc(hidden)]
pub mod cli;
pub mod contest;
pub mod game;
pub mod grid;
pub mod level;
#[cfg(any(feature = "gui", feature = "online"))]
#[doc(hidden)]
pub mod net;
mod process;
pub mod sim;
pub mod store;
mod tower;

/// The version of Bevy's ECS that this library uses. No program has to name its types.
pub use bevy_ecs;
