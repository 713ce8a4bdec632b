//! Every seat's intents, step after step, in two bytes each.

use crate::{grid::Dir, sim::Intent};

/// One row of intents for each step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct History {
    seats: usize,
    /// `docs/replays.md` gives the bits.
    pub packed: Vec<u16>,
}

impl History {
    pub fn new(seats: usize) -> Self {
        Self { seats, packed: Vec::new() }
    }

    pub fn steps(&self) -> u64 {
        (self.packed.len() / self.seats) as u64
    }

    pub fn push(&mut self, row: impl Iterator<Item = Intent>) {
        self.packed.extend(row.map(pack));
    }

    pub fn row(&self, step: u64) -> Option<Vec<Intent>> {
        let row = self.packed.chunks_exact(self.seats).nth(step.try_into().ok()?)?;
        Some(row.iter().copied().map(unpack).collect())
    }

    pub fn truncate(&mut self, steps: u64) {
        self.packed.truncate(steps.min(self.steps()) as usize * self.seats);
    }
}

const BOMB: u16 = 1 << 6;
const ACTION: u16 = 1 << 7;
const BOMB_HELD: u16 = 1 << 8;
const ACTION_HELD: u16 = 1 << 9;

pub(crate) fn pack(intent: Intent) -> u16 {
    let code = |dir: Option<Dir>| dir.map_or(0, |dir| dir as u16 + 1);
    let flag = |on: bool, bit: u16| if on { bit } else { 0 };
    code(intent.dir)
        | code(intent.older) << 3
        | flag(intent.bomb, BOMB)
        | flag(intent.action, ACTION)
        | flag(intent.bomb_held, BOMB_HELD)
        | flag(intent.action_held, ACTION_HELD)
}

pub(crate) fn unpack(bits: u16) -> Intent {
    let dir = |code: u16| Dir::ALL.get(usize::from(code & 7).wrapping_sub(1)).copied();
    Intent {
        dir: dir(bits),
        older: dir(bits >> 3),
        bomb: bits & BOMB != 0,
        action: bits & ACTION != 0,
        bomb_held: bits & BOMB_HELD != 0,
        action_held: bits & ACTION_HELD != 0,
    }
}
