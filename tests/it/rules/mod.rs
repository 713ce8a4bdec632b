//! The rulebook, a small map at a time.

mod battle;
mod blasts;
mod campaign;
mod items;
mod kicks;
mod monsters;
mod passwords;
mod secrets;
mod walking;
