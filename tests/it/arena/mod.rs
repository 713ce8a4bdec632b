//! The bot arena.

mod commands;
#[cfg(target_os = "linux")]
mod programs;
mod rules;
