//! The bot arena: `cargo bench --no-default-features --bench contest`. An element is a turn.

use std::{
    hint::black_box,
    process::{Command, Stdio},
};

use blastgrid::{
    contest::{Action, Board, Layout},
    grid::Stream,
};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const TURNS: usize = 500;
/// It answers at once, and is not slowed by reading byte by byte as a shell would be.
const ECHO: &str =
    "python3 -uc 'import sys\nfor line in sys.stdin.buffer: sys.stdout.write(\"pass\\n\")'";

/// A game of random actions in which both players last, so that it has digging, blasts and power-ups.
fn whole_game(start: &Board, dice: &mut Stream) -> Vec<[Action; 2]> {
    let (mut boards, mut turns) = (vec![start.clone()], Vec::new());
    while turns.len() < TURNS {
        let mut next = boards[turns.len()].clone();
        next.step(turns.push_mut([(); 2].map(|()| dice.pick(Action::ALL).unwrap_or(Action::Pass))));
        if boards.push_mut(next).survivors().count() < 2 {
            turns.truncate(turns.len().saturating_sub(4));
            boards.truncate(turns.len() + 1);
        }
    }
    turns
}

fn rules(c: &mut Criterion) {
    let layout = Layout::classic(15).unwrap();
    let game = |seed| {
        let start = Board::new(&layout, 2, seed).unwrap();
        (whole_game(&start, &mut Stream::new(seed, "actions")), start)
    };
    let games: Vec<_> = (0..20).map(game).collect();
    let play_all = || {
        for (turns, start) in &games {
            let mut board = start.clone();
            turns.iter().for_each(|actions| board.step(actions));
            black_box(board);
        }
    };
    let mut group = c.benchmark_group("contest");
    group.throughput(Throughput::Elements((games.len() * TURNS) as u64));
    group.bench_function("rules", |b| b.iter(play_all));
}

/// The whole process, with starting and stopping two bots, and their own time.
fn runner(c: &mut Criterion) {
    const LONG_GAME: u64 = 10_000;
    let mut arena = Command::new(env!("CARGO_BIN_EXE_blastgrid"));
    arena.args(["arena", ECHO, ECHO, "--max-turns", &LONG_GAME.to_string()]).stdout(Stdio::piped());
    let mut play = || {
        let said = String::from_utf8(arena.output().unwrap().stdout).unwrap();
        assert_eq!(said, format!("seed 1: a draw after {LONG_GAME} turns\n"));
    };
    let mut group = c.benchmark_group("contest");
    group.throughput(Throughput::Elements(LONG_GAME)).sample_size(10);
    group.bench_function("runner", |b| b.iter(&mut play));
}

criterion_group!(benches, rules, runner);
criterion_main!(benches);
