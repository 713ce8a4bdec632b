//! The bot arena.

mod commands;
mod programs;
mod rules;
