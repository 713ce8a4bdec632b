//! The rulebook, a small map at a time.

mod battle;
mod blasts;
mod bomb_items;
mod campaign;
mod collisions;
mod floors;
mod items;
mod kicks;
mod monsters;
mod passwords;
mod secrets;
mod stage_fields;
mod sudden_death;
mod walking;
