//! The bomb field alone, in a game of someone else's: `cargo run --example quarry --no-default-features`
//!
//! The game is a quarry with gold in it, and has no bombers, monsters or rounds.

use blastgrid::{
    grid::{Cell, Chance, Stream, Template},
    sim::{
        EventKind,
        config::ItemTraits,
        field::{BombField, NewBomb},
    },
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map =
        Template::parse(&["%?%?%?%", "%.....%", "%?%?%?%"]).map_err(|errors| errors[0].clone())?;
    let mut field = BombField::new(map.roll(Chance::new(0.5), &mut Stream::new(7, "quarry")));
    for cell in [Cell::new(0, 1), Cell::new(4, 0), Cell::new(6, 2)] {
        field.hide_item(cell, ItemTraits::new("gold"));
    }
    let charges = [2, 4].map(|x| field.place(NewBomb::new(Cell::new(x, 1), 2)));
    field.detonate(charges[0].ok_or("there is no room for the charge")?, 0);

    for _ in 0..60 {
        field.step();
        for event in field.drain_events() {
            if let (EventKind::Revealed { kind, .. }, Some(cell)) = (event.kind, event.cell) {
                println!("frame {}: {kind} at ({}, {})", event.frame, cell.x, cell.y);
                field.take_item(cell);
            }
        }
    }
    println!("{} blocks still stand", field.blocks().count());
    Ok(())
}
