//! Every integration test, in one binary: each further one would link Bevy again.

mod arena;
mod bots;
mod cli;
mod danger;
mod determinism;
mod grid;
mod levels;
mod replays;
mod rules;
mod scene;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod tower;
mod window;
