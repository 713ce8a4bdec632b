//! Online play: `cargo bench --no-default-features --features online --bench online [-- ROUNDS]`.
//!
//! It times rollbacks, and then plays rounds in a full room on a bad fake network.

use std::time::{Duration, Instant};

use blastgrid::{
    game::Game,
    level,
    net::trial,
    sim::{Intent, Phase, config::Seat},
};

const FRAMES: usize = 20;
const ROLLBACKS: usize = 1500;

/// A rollback as a guest makes it: a copy of the sealed game, and 20 frames on that.
fn time_rollbacks(arena: &str) {
    let mut config = level::arena(arena).unwrap().config;
    config.seats = vec![Seat::bot(level::profile("normal").unwrap()); 16];
    config.battle_mut().unwrap().wins = 9;
    let mut host = Game::new(config.clone()).unwrap();
    let [mut sealed, mut shown] = [(); 2].map(|()| Game::without_bots(config.clone()).unwrap());
    let mut times: Vec<Duration> = Vec::new();
    while times.len() < ROLLBACKS {
        let mut next_row = || {
            host.step();
            host.drain_events();
            host.intents().collect()
        };
        let rows: [Vec<Intent>; FRAMES] = std::array::from_fn(|_| next_row());
        let started = Instant::now();
        shown.restore(&sealed.snapshot()).unwrap();
        for row in &rows {
            shown.step_with(row);
            shown.drain_events();
        }
        times.extend((sealed.phase() == Phase::Playing).then(|| started.elapsed()));
        rows.iter().for_each(|row| _ = sealed.step_with(row));
        sealed.drain_events();
    }
    times.sort();
    let [median, most] = [50, 99].map(|percent| times[ROLLBACKS * percent / 100]);
    println!(
        "{FRAMES}-frame rollback, 16 bombers on {arena}: median {median:.0?}, 99% under {most:.0?}"
    );
}

fn main() {
    time_rollbacks("ring-road");
    time_rollbacks("grand-harbour");
    let rounds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(50);
    let findings = trial::run(1, rounds);
    println!("{findings:#?}\nlate: {:.2}%", 100.0 * findings.late_share());
}
