//! The five things that difficulty multiplies.

use serde::{Deserialize, Serialize};

use super::{Checker, ConfigError, Counts};

/// A campaign's difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected easy, normal, arcade, or (population: 1, speed: 1, chase: 1, flood: 1, clock: 1)"
)]
#[non_exhaustive]
pub enum Difficulty {
    /// A named set of multipliers.
    Level(DifficultyLevel),
    /// The five multipliers.
    Custom(Multipliers),
}

/// The named difficulties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DifficultyLevel {
    /// Fewer, slower, duller monsters and a longer clock.
    Easy,
    /// Between the two.
    Normal,
    /// The 1985 game's figures.
    Arcade,
}

/// What difficulty multiplies. The default is all 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Multipliers {
    /// Monsters in a stage.
    pub population: f64,
    /// Monsters' speed.
    pub speed: f64,
    /// Monsters' chase chance and range.
    pub chase: f64,
    /// Monsters in a release or a time-out flood.
    pub flood: f64,
    /// Seconds in a stage.
    pub clock: f64,
}

impl Default for Multipliers {
    fn default() -> Self {
        Self { population: 1.0, speed: 1.0, chase: 1.0, flood: 1.0, clock: 1.0 }
    }
}

impl Difficulty {
    /// The multipliers that it stands for.
    pub fn multipliers(self) -> Multipliers {
        match self {
            Self::Level(DifficultyLevel::Easy) => {
                Multipliers { population: 0.6, speed: 0.75, chase: 0.4, flood: 0.4, clock: 1.5 }
            }
            Self::Level(DifficultyLevel::Normal) => {
                Multipliers { population: 0.8, speed: 0.9, chase: 0.7, flood: 0.7, clock: 1.2 }
            }
            Self::Level(DifficultyLevel::Arcade) => Multipliers::default(),
            Self::Custom(multipliers) => multipliers,
        }
    }
}

impl Multipliers {
    pub(super) fn check(&self, c: &mut Checker) -> Self {
        Self {
            population: c.number("population", self.population, 0.1, 4.0),
            speed: c.number("speed", self.speed, 0.1, 4.0),
            chase: c.number("chase", self.chase, 0.0, 4.0),
            flood: c.number("flood", self.flood, 0.1, 4.0),
            clock: c.number("clock", self.clock, 0.1, 4.0),
        }
    }

    /// The monsters that a stage with these `counts` has at this difficulty.
    ///
    /// The total is scaled and shared out by largest remainder, so a rare kind may be left out.
    /// It fails if a multiplier is out of range.
    pub fn scale_counts(&self, counts: &Counts) -> Result<Counts, ConfigError> {
        let mut checker = Checker::default();
        let scale = checker.within("difficulty", |checker| self.check(checker));
        let counts: Vec<_> = counts.iter().map(|(kind, count)| (kind.clone(), count)).collect();
        checker.finish(scale.populate(&counts).into_iter().collect())
    }

    /// Scales the total, then shares it by largest remainder; ties go to the kind listed first.
    pub(super) fn populate<K: Clone>(&self, counts: &[(K, u32)]) -> Vec<(K, u32)> {
        let total: u64 = counts.iter().map(|(_, count)| u64::from(*count)).sum();
        if total == 0 {
            return Vec::new();
        }
        let wanted = scaled(total.try_into().unwrap_or(u32::MAX), self.population);
        let share = |count| u64::from(count) * u64::from(wanted);
        let whole = |(kind, count): &(K, u32)| (kind.clone(), (share(*count) / total) as u32);
        let mut shares: Vec<(K, u32)> = counts.iter().map(whole).collect();
        let given: u32 = shares.iter().map(|(_, count)| count).sum();
        let mut order: Vec<usize> = (0..counts.len()).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(share(counts[index].1) % total));
        for &index in order.iter().take((wanted - given) as usize) {
            shares[index].1 += 1;
        }
        shares.retain(|&(_, count)| count > 0);
        shares
    }
}

/// `count` times `factor`, rounded, and never from some down to none.
pub(super) fn scaled(count: u32, factor: f64) -> u32 {
    ((f64::from(count) * factor).round() as u32).max(count.min(1))
}
