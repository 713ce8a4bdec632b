//! Mean speeds: `cargo bench --no-default-features --bench sim`. An element is a frame.

mod games;

use std::hint::black_box;

use blastgrid::game::{Game, Playback, Recording};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use games::Endless;

fn with_bots(c: &mut Criterion) {
    let mut group = c.benchmark_group("bots");
    group.throughput(Throughput::Elements(1));
    for (name, config) in [
        ("classic", games::classic()),
        ("stage-50", games::stage_50()),
        ("128x128", games::large(128, 200)),
    ] {
        let mut games = Endless::new(config);
        group.bench_function(name, |b| {
            b.iter_custom(|frames| (0..frames).map(|_| games.time_frame()).sum())
        });
    }
}

fn replay(c: &mut Criterion) {
    let mut game = Game::new(games::classic()).unwrap();
    let mut recording = Recording::new(&game);
    while !game.phase().is_final() {
        game.step();
        recording.push(&game);
    }
    let mut group = c.benchmark_group("replay");
    group.throughput(Throughput::Elements(recording.steps())).sample_size(20);
    group.bench_function("classic", |b| {
        b.iter(|| Playback::new(recording.clone()).unwrap().verify().unwrap())
    });
}

/// A rollback replays known intents, so no bot thinks. It is timed at every 100th frame of a match.
fn rollback(c: &mut Criterion) {
    let mut games = Endless::new(games::classic());
    let mut game = Game::without_bots(games::classic()).unwrap();
    let mut moments = Vec::new();
    while games.game.rounds().len() < 3 {
        let snapshot = games.game.snapshot();
        let intents: Vec<Vec<_>> =
            (0..100).map(|_| (games.time_frame(), games.game.intents().collect()).1).collect();
        moments.push((snapshot, intents));
    }
    let mut moments = moments.iter().cycle();
    c.bench_function("rollback/classic", |b| {
        b.iter(|| {
            let (snapshot, intents) = moments.next().unwrap();
            game.restore(snapshot).unwrap();
            for frame in &intents[..8] {
                frame.iter().zip(1..).for_each(|(&intent, seat)| _ = game.control(seat, intent));
                game.step();
            }
            black_box(game.snapshot())
        });
    });
}

criterion_group!(benches, with_bots, replay, rollback);
criterion_main!(benches);
