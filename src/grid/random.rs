//! Seeded random streams that give the same numbers on every platform.

use std::hash::Hasher;

use fnv::FnvHasher;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// A probability, held as an integer so that rules never compare floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chance(u32);

impl Chance {
    const CERTAIN: u32 = 1 << 16;

    /// The nearest chance to `probability`, which is clamped to 0..=1.
    pub fn new(probability: f64) -> Self {
        Self((probability.clamp(0.0, 1.0) * f64::from(Self::CERTAIN)).round() as u32)
    }

    /// The probability, from 0 to 1.
    pub fn probability(self) -> f32 {
        self.0 as f32 / Self::CERTAIN as f32
    }
}

/// One seeded random stream. Streams with different names are independent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The stream called `name` of the game with this `seed`.
    pub fn new(seed: u64, name: &str) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(&seed.to_le_bytes());
        hasher.write(name.as_bytes());
        Self(Xoshiro256PlusPlus::seed_from_u64(hasher.finish()))
    }

    /// True with the given chance. Always draws one number.
    pub fn roll(&mut self, chance: Chance) -> bool {
        self.0.random_range(0..Chance::CERTAIN) < chance.0
    }

    /// A number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound.max(1) as u32) as usize
    }

    /// One of `choices`, if there are any.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    /// Puts `values` in a random order.
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        // `rand`'s own shuffle may change between versions, which would break replays.
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
    }
}
