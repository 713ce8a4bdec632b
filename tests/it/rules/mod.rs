//! The rulebook, a small map at a time.

mod battle;
mod blasts;
mod campaign;
mod floors;
mod items;
mod kicks;
mod monsters;
mod passwords;
mod secrets;
mod stage_fields;
mod walking;
