//! The slowest frames, which Criterion does not report: `cargo bench --no-default-features --bench frame_times`

mod games;

use std::time::Duration;

use games::Endless;

fn main() {
    println!("{:<28}{:>10}{:>10}{:>10}", "", "mean", "99.9%", "worst");
    for (name, config, frames) in [
        ("classic, 4 arcade bots", games::classic(), 300_000),
        ("stage 50", games::stage_50(), 100_000),
        ("32x32, 9 bots, 16 monsters", games::large(32, 16), 30_000),
        ("64x64, 9 bots, 48 monsters", games::large(64, 48), 30_000),
        ("128x128, 9 bots, 200", games::large(128, 200), 30_000),
    ] {
        let mut games = Endless::new(config);
        let mut times: Vec<Duration> = (0..frames).map(|_| games.time_frame()).collect();
        times.sort();
        let mean = times.iter().sum::<Duration>() / frames as u32;
        println!(
            "{name:<28}{mean:>10.1?}{:>10.1?}{:>10.1?}",
            times[frames * 999 / 1000],
            times[frames - 1]
        );
    }
}
