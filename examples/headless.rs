//! A whole match with no window: `cargo run --example headless --no-default-features`

use blastgrid::{
    game::Game,
    level,
    sim::{EventKind, FPS, config::Seat},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = level::battle();
    config.seats = ["arcade", "normal", "easy"]
        .into_iter()
        .filter_map(level::profile)
        .map(Seat::bot)
        .collect();
    config.rules.start.kick = true;

    let mut game = Game::new(config)?;
    while !game.phase().is_final() {
        game.step();
        for event in game.drain_events() {
            let seconds = event.frame / u64::from(FPS);
            match event.kind {
                EventKind::BomberDied { seat, cause, .. } => {
                    println!("{seconds:>4} s  seat {seat} dies: {cause:?}")
                }
                EventKind::MatchOver { winner, .. } => {
                    println!("{seconds:>4} s  seat {winner} takes the match")
                }
                _ => {}
            }
        }
    }
    Ok(())
}
