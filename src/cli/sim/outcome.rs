//! How a game ended, as JSON or as a row of the table.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    Idleness, Reversals,
    stages::{StageOutcome, Stages},
};
use crate::{
    game::Game,
    sim::{Phase, config::Id},
};

#[derive(Serialize)]
pub(in crate::cli) struct Outcome {
    seed: u64,
    frames: u64,
    status: Phase,
    hash: String,
    winner: Option<u8>,
    rounds: Vec<Option<u8>>,
    stage: Option<u32>,
    stages_cleared: u32,
    lives: Option<u32>,
    bombers: Vec<BomberOutcome>,
    monsters: Vec<MonsterOutcome>,
    password: Option<String>,
    limit_reached: bool,
    stages: Vec<StageOutcome>,
    rival: Option<RivalOutcome>,
}

#[derive(Serialize)]
struct RivalOutcome {
    seat: u8,
    x: f64,
    y: f64,
    alive: bool,
    hearts: u8,
}

#[derive(Serialize)]
struct BomberOutcome {
    seat: u8,
    x: f64,
    y: f64,
    alive: bool,
    score: u64,
    points: i32,
    wins: u32,
    kills: u32,
    deaths: u32,
    suicides: u32,
    bombs: u8,
    range: u8,
    longest_idle: u64,
    longest_dawdle: u64,
    most_reversals: usize,
}

#[derive(Serialize)]
struct MonsterOutcome {
    kind: Id,
    x: f64,
    y: f64,
    hit_points: u8,
}

impl Outcome {
    pub(super) fn of(
        game: &Game,
        idleness: &Idleness,
        reversals: &Reversals,
        stages: Stages,
        limit_reached: bool,
    ) -> Self {
        let seats = game.bombers().zip(&game.config().seats);
        let players = seats.filter(|(_, seat)| !seat.rival).map(|(bomber, _)| bomber);
        let bombers = players.map(|bomber| BomberOutcome {
            seat: bomber.seat,
            x: bomber.pos().tiles().0,
            y: bomber.pos().tiles().1,
            alive: bomber.alive(),
            score: bomber.tally.score,
            points: game.points(bomber.seat),
            wins: bomber.tally.wins,
            kills: bomber.tally.kills,
            deaths: bomber.tally.deaths,
            suicides: bomber.tally.suicides,
            bombs: bomber.loadout.bombs,
            range: bomber.loadout.range,
            longest_idle: idleness.longest(bomber.seat).idle,
            longest_dawdle: idleness.longest(bomber.seat).dawdle,
            most_reversals: reversals.most(bomber.seat),
        });
        let monsters =
            game.monsters().filter(|monster| monster.dead_for.is_none()).map(|monster| {
                let (x, y) = monster.walker.pos.tiles();
                MonsterOutcome {
                    kind: monster.species.id().clone(),
                    x,
                    y,
                    hit_points: monster.hit_points,
                }
            });
        Self {
            seed: game.config().seed,
            frames: game.frame(),
            status: game.phase(),
            hash: format!("{:016x}", game.hash()),
            winner: game.winner(),
            rounds: game.rounds().to_vec(),
            stage: game.stage().map(|stage| stage.number),
            stages_cleared: game.stage().map_or(0, |stage| stage.cleared),
            lives: game.stage().map(|stage| stage.lives),
            bombers: bombers.collect(),
            monsters: monsters.collect(),
            password: game.password().map(|password| password.to_string()),
            limit_reached,
            stages: stages.0,
            rival: game.rival().map(|rival| RivalOutcome {
                seat: rival.seat,
                x: rival.pos().tiles().0,
                y: rival.pos().tiles().1,
                alive: rival.alive(),
                hearts: rival.spare_lives,
            }),
        }
    }

    pub fn write_row(&self, with_heading: bool, out: &mut impl Write) -> io::Result<()> {
        let seat = |seat: &Option<u8>| seat.map_or("-".into(), |seat| seat.to_string());
        let (heading, result) = match self.stage.zip(self.lives) {
            Some((stage, lives)) => {
                let score =
                    self.bombers.iter().fold(0u64, |sum, bomber| sum.saturating_add(bomber.score));
                let password = self.password.as_deref().unwrap_or("-");
                let row = format!(
                    "{stage:>5} {:>8} {lives:>6} {score:>10}  {password}",
                    self.stages_cleared
                );
                ("stage  cleared  lives      score  password", row)
            }
            None => {
                let rounds: Vec<String> = self.rounds.iter().map(seat).collect();
                ("winner  rounds", format!("{:>6}  {}", seat(&self.winner), rounds.join(" ")))
            }
        };
        if with_heading {
            writeln!(
                out,
                "{:>8} {:>8}  {:<10}  {:<16}  {heading}",
                "seed", "frames", "status", "hash"
            )?;
        }
        let status = serde_json::to_value(self.status)?;
        let status = status.as_str().unwrap_or_default();
        writeln!(out, "{:>8} {:>8}  {status:<10}  {}  {result}", self.seed, self.frames, self.hash)
    }
}
