//! The rulebook, a small map at a time.

mod battle;
mod belts;
mod blasts;
mod bomb_items;
mod campaign;
mod collisions;
mod floors;
mod items;
mod kicks;
mod leaps;
mod legend;
mod monsters;
mod mounts;
mod passwords;
mod secrets;
mod stage_fields;
mod stun;
mod sudden_death;
mod walking;
mod walls;
