//! Plays the trial's people at random, and checks what becomes of their presses and their games.

use std::collections::{BTreeMap, VecDeque};

use super::{Findings, MACHINES, PLAYERS, party::Director};
use crate::{
    game::Game,
    grid::{Dir, Stream},
    net::{host::Host, rows::Row},
    sim::{FPS, Intent},
};

/// A press that is not sealed within this many steps of its own is lost.
const IN_TIME: u64 = FPS as u64 + 1;

pub(super) struct Referee {
    dice: Stream,
    /// By machine: whether its people keep off the buttons, as they do round a drop.
    pub is_quiet: [bool; MACHINES],
    held: [[Option<Dir>; PLAYERS]; MACHINES],
    /// The number of the host's game, and its hash after each step of that and of the one before.
    game: u32,
    hashes: BTreeMap<u32, Vec<u64>>,
    /// By seat and button: the steps of the presses that are not sealed yet.
    presses: [[VecDeque<u64>; 2]; MACHINES * PLAYERS],
    pub findings: Findings,
}

impl Referee {
    pub fn new(seed: u64) -> Self {
        let (is_quiet, held, game, hashes, presses, findings) = Default::default();
        Self { dice: Stream::new(seed, "people"), is_quiet, held, game, hashes, presses, findings }
    }

    pub fn next_game(&mut self) {
        self.game += 1;
        self.hashes.retain(|&game, _| game + 1 >= self.game);
        self.presses = Default::default();
    }
}

impl Director for Referee {
    /// A person turns five times a second, and presses each button about once a second.
    fn intents(&mut self, machine: usize, game: u32, step: u64) -> Row {
        let intent = |player: usize| {
            if self.dice.below(12) == 0 {
                self.held[machine][player] = Dir::ALL.get(self.dice.below(5)).copied();
            }
            let may_press = !self.is_quiet[machine] && game == self.game;
            let [bomb, action] = self.presses[machine * PLAYERS + player].each_mut().map(|made| {
                let is_pressed = may_press && self.dice.below(60) == 0;
                made.extend(is_pressed.then_some(step));
                is_pressed
            });
            Intent { bomb, action, ..Intent::walk(self.held[machine][player]) }
        };
        (0..PLAYERS).map(intent).collect()
    }

    fn host_has_ticked(&mut self, host: &Host) {
        let hashes = self.hashes.entry(self.game).or_default();
        let Some(game) = host.game().filter(|game| game.steps() > hashes.len() as u64) else {
            return;
        };
        hashes.push(game.hash());
        let (step, findings) = (game.steps() - 1, &mut self.findings);
        findings.frames += 1;
        for ((intent, made), seat) in game.intents().zip(&mut self.presses).zip(1..) {
            let is_a_persons = game.bot(seat).is_none();
            for (is_pressed, made) in [intent.bomb, intent.action].into_iter().zip(made) {
                if is_pressed && is_a_persons {
                    findings.presses += 1;
                    findings.doubled += u64::from(made.pop_front_if(|at| *at <= step).is_none());
                }
                findings.lost += u64::from(made.pop_front_if(|at| *at + IN_TIME < step).is_some());
            }
        }
    }

    fn sealed(&mut self, _: usize, game: u32, sealed: &Game) {
        let hosts = self.hashes.get(&game).and_then(|all| all.get(sealed.steps() as usize - 1));
        self.findings.compared += 1;
        self.findings.differing += u64::from(hosts != Some(&sealed.hash()));
    }
}
