//! The slowest frames, which Criterion does not report: `cargo bench --no-default-features --bench frame_times`
//!
//! A word after `--` keeps only the games that have it in their name.

mod games;

use std::time::Duration;

use blastgrid::sim::config::{Config, Goal, Revenge, Seat};
use games::Endless;

/// The same frames are played this often. Each one's best time leaves out other programs' work.
const RUNS: usize = 3;

/// Sixteen `arcade` bots on each arena that has the starts, in each goal and with carts.
fn sixteen() -> Vec<(String, Config, usize)> {
    let mut games = Vec::new();
    for arena in ["grand-harbour", "ring-road"] {
        for (name, goal, revenge) in [
            ("survival", Goal::Survival, Revenge::Off),
            ("carts", Goal::Survival, Revenge::Super),
            ("deathmatch", Goal::Deathmatch, Revenge::Off),
            ("paint", Goal::Paint, Revenge::Off),
            ("crown", Goal::Crown, Revenge::Off),
            ("holdout", Goal::Holdout, Revenge::Off),
        ] {
            let mut config = blastgrid::level::arena(arena).unwrap().config;
            (config.seats, config.seed) = (games::arcade_bots(16), 2_000_000);
            let battle = config.battle_mut().unwrap();
            battle.set_goal(goal);
            battle.revenge = revenge;
            games.push((format!("{arena}, 16 bots, {name}"), config, 30_000));
        }
    }
    games
}

fn masters() -> Config {
    let seats = blastgrid::level::profile("master").map(Seat::bot).into_iter().cycle().take(4);
    let mut config = games::classic();
    (config.seats, config.seed) = (seats.collect(), 2_000_000);
    config
}

fn time_frames(config: &Config, frames: usize) -> Vec<Duration> {
    let mut games = Endless::new(config.clone());
    (0..frames).map(|_| games.time_frame()).collect()
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let (slow, worst) = (times[times.len() * 999 / 1000], times[times.len() - 1]);
    format!("{mean:>10.1?}{slow:>10.1?}{worst:>10.1?}")
}

fn main() {
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let mut all = vec![
        ("classic, 4 arcade bots".into(), games::classic(), 300_000),
        ("classic, 4 master bots".into(), masters(), 30_000),
        ("stage 50".into(), games::stage_50(), 100_000),
        ("32x32, 9 bots, 16 monsters".into(), games::large(32, 16), 30_000),
        ("64x64, 9 bots, 48 monsters".into(), games::large(64, 48), 30_000),
        ("128x128, 9 bots, 200".into(), games::large(128, 200), 30_000),
    ];
    all.extend(sixteen());
    let columns = format!("{:>10}{:>10}{:>10}", "mean", "99.9%", "worst");
    println!("{:<36}{:>30}{:>30}", "", "one run", format!("each frame's best of {RUNS}"));
    println!("{:<36}{columns}{columns}", "");
    for (name, config, frames) in all.into_iter().filter(|(name, ..)| name.contains(&word)) {
        let first = time_frames(&config, frames);
        let mut best = first.clone();
        for _ in 1..RUNS {
            let again = time_frames(&config, frames);
            best.iter_mut().zip(again).for_each(|(best, time)| *best = time.min(*best));
        }
        println!("{name:<36}{}{}", summary(first), summary(best));
    }
}
