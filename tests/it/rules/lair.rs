//! A stage with one monster to study, whose kind is `it`.
//!
//! The stage has no exit and no clock. Flames last 28 frames, and a monster of one tile kills
//! within 0.6 tiles.

use blastgrid::{
    grid::Cell,
    level::Level,
    sim::{
        MonsterView,
        config::{Config, Seat},
    },
};

use crate::scene::Scene;

/// A campaign whose bombers walk 16 frames a tile.
pub fn load(text: &str) -> Config {
    let mut config = Level::parse("lair", text).unwrap_or_else(|report| panic!("{report}")).config;
    config.rules.speed = 3.75;
    config.seats = vec![Seat::human()];
    config
}

/// `it` has these fields. Beside it there may be a `post` and a `twin`, which has the same.
pub fn config(rows: &[&str], it: &str, monsters: &str) -> Config {
    let speed = if it.starts_with("speed:") { "" } else { "speed: 0.1," };
    load(&format!(
        "(time: 0, stages: [(map: {rows:?}, needs_exit: false, monsters: {{{monsters}}})],
        monster_kinds: [(id: post, score: 10, speed: 0.1), (id: it, score: 100, {speed} {it}),
        (id: twin, score: 100, {speed} {it})])"
    ))
}

pub fn lair(rows: &[&str], it: &str) -> Scene {
    Scene::new(config(rows, it, "it: 1"))
}

/// The fields of a monster that never walks, announces its first move on frame 30, and strikes on
/// frame 60.
pub fn with_moves(moves: &[&str]) -> String {
    let moves: Vec<String> = moves.iter().map(|it| format!("(warning: 0.5, {it})")).collect();
    format!("speed: 0, rest: 0.5, moves: [{}]", moves.join(", "))
}

impl Scene {
    /// The oldest monster.
    pub fn it(&self) -> MonsterView<'_> {
        self.monsters().next().unwrap()
    }

    /// Plays up to `frame`, and then that frame, in which seat 1's bomb of range 1 goes off under
    /// the oldest monster.
    pub fn hit_on(&mut self, frame: u64) -> &mut Self {
        self.run(frame - self.frame());
        let Cell { x, y } = self.it().walker.cell();
        self.bomb_of(Some(1), (x, y), 1, 0).run(1)
    }
}
