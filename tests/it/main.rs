//! Every integration test, in one binary: each further one would link Bevy again.

mod arena;
mod bot_bosses;
mod bot_floors;
mod bot_goals;
mod bot_hands;
mod bot_items;
mod bot_levels;
mod bots;
mod cli;
mod danger;
mod determinism;
mod grid;
mod import;
mod levels;
mod library;
#[cfg(all(feature = "online", target_os = "linux"))]
mod online;
mod packs;
mod replays;
mod rollback;
mod rules;
mod scene;
mod tower;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
