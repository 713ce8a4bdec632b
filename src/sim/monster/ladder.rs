//! The 1985 game's prizes for kills in quick succession.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

const RUNGS: [u32; 16] = [
    100, 200, 400, 800, 1_000, 2_000, 4_000, 8_000, 10_000, 20_000, 40_000, 80_000, 100_000,
    200_000, 400_000, 800_000,
];

/// A kill belongs to a streak for this many frames after its first.
const WINDOW: u32 = 60;

/// The latest kills that came close together.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Streak {
    /// The field's frame of the first.
    began: u32,
    kills: u32,
}

impl Streak {
    /// Counts a kill, and returns its `score` lifted a rung for each earlier one.
    pub fn prize(&mut self, score: u32, now: u32) -> u64 {
        if self.kills == 0 || now.saturating_sub(self.began) > WINDOW {
            *self = Self { began: now, kills: 0 };
        }
        let higher = RUNGS.into_iter().filter(|&rung| score > 0 && rung > score);
        let prize = higher.take(self.kills as usize).last().unwrap_or(score);
        self.kills = self.kills.saturating_add(1);
        prize.into()
    }
}
