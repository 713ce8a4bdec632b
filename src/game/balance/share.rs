//! A share of the wins, and how sure it is.

/// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z: f64 = 1.96;

/// A start's or a team's wins, out of the rounds that it played and somebody won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Share {
    pub wins: u32,
    pub decided: u32,
}

impl Share {
    /// Counts a round that was played for `team`.
    pub(super) fn count(&mut self, team: u8, winner: Option<u8>) {
        self.decided += u32::from(winner.is_some());
        self.wins += u32::from(winner == Some(team));
    }

    /// From 0 to 1. It is 0 while no round is decided.
    pub fn fraction(self) -> f64 {
        f64::from(self.wins) / f64::from(self.decided.max(1))
    }

    /// Wilson's 95% interval for the share that endless rounds would give.
    pub fn interval(self) -> (f64, f64) {
        let (wins, rounds) = (f64::from(self.wins), f64::from(self.decided));
        let centre = (wins + Z * Z / 2.0) / (rounds + Z * Z);
        let reach = Z * (wins * (1.0 - self.fraction()) + Z * Z / 4.0).sqrt() / (rounds + Z * Z);
        ((centre - reach).max(0.0), (centre + reach).min(1.0))
    }

    /// The chance of this many wins or fewer, if each round is won with the chance `odds`, which is
    /// above 0 and below 1. It is exact, as approximations fail for a small share of few rounds.
    pub(super) fn chance_of_so_few(self, odds: f64) -> f64 {
        // The binomial's terms are too small for a float, but their logarithms are not.
        let mut log_term = f64::from(self.decided) * (1.0 - odds).ln();
        let mut sum = log_term.exp();
        for wins in 1..=self.wins {
            let more_ways = f64::from(self.decided - wins + 1) / f64::from(wins);
            log_term += (more_ways * odds / (1.0 - odds)).ln();
            sum += log_term.exp();
        }
        sum
    }

    /// The chance of this many wins or more: that of so few losses.
    pub(super) fn chance_of_so_many(self, odds: f64) -> f64 {
        Self { wins: self.decided - self.wins, ..self }.chance_of_so_few(1.0 - odds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        // With no wins the top is z² / (n + z²); with half, the reach is z / 2√(n + z²).
        for (wins, decided, low, high) in [
            (0, 0, 0.0, 1.0),
            (0, 10, 0.0, 0.2775),
            (10, 10, 0.7225, 1.0),
            (50, 100, 0.4038, 0.5962),
        ] {
            let interval = Share { wins, decided }.interval();
            assert!((interval.0 - low).abs() + (interval.1 - high).abs() < 1e-4, "{interval:?}");
        }
    }

    #[test]
    fn tails_are_the_binomials() {
        let share = Share { wins: 1, decided: 4 };
        assert!((share.chance_of_so_few(0.25) - (81.0 + 108.0) / 256.0).abs() < 1e-12);
        assert!((share.chance_of_so_many(0.25) - (256.0 - 81.0) / 256.0).abs() < 1e-12);
        // An odd number of tosses has fewer heads than tails half of the time.
        let long = Share { wins: 50_000, decided: 100_001 };
        assert!((long.chance_of_so_few(0.5) - 0.5).abs() < 1e-6);
    }
}
