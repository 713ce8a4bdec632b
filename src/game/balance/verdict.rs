//! Whether an arena is fair, as far as the rounds so far can tell.

use std::fmt;

use super::Share;

/// The most often that a perfectly even arena is called uneven or unfair, however many starts it has.
const FALSE_ALARMS: f64 = 0.01;

/// Those between whom an arena should be fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Start(u8),
    Team(u8),
}

/// The side that is furthest from its fair share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outlier {
    pub side: Side,
    pub share: f64,
    pub fair_share: f64,
}

/// It shows as one sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// Every side's interval lies within these bounds of a fair share.
    Fair { is_by_team: bool, least: f64, most: f64 },
    /// A side is outside those bounds, beyond what chance explains.
    Unfair(Outlier),
    /// A side is off its fair share, but it may yet be within the bounds.
    Uneven { outlier: Outlier, rounds_wanted: u32 },
    /// Nothing is shown either way. No number of rounds can be named while none has been won.
    Undecided { rounds_wanted: Option<u32> },
    /// Everyone plays together, as in a holdout.
    OneSide { won: u32, rounds: u32 },
}

impl Verdict {
    pub(super) fn judge(sides: &[(Side, Share)], fair_share: f64, rounds: u32) -> Self {
        let decided = sides.iter().map(|(_, share)| share.decided).min().unwrap_or(0);
        if decided == 0 {
            return Self::Undecided { rounds_wanted: None };
        }
        // A third of a fair share, but a duel that goes two to one would not feel fair.
        let leeway = (fair_share / 3.0).min(0.1);
        let (least, most) = (fair_share - leeway, fair_share + leeway);
        let is_within = |(low, high): (f64, f64)| least <= low && high <= most;
        if sides.iter().all(|(_, share)| is_within(share.interval())) {
            return Self::Fair { is_by_team: matches!(sides[0].0, Side::Team(_)), least, most };
        }
        let outlier =
            |(side, share): (Side, Share)| Outlier { side, share: share.fraction(), fair_share };
        if let Some(side) = surely_outside(sides, least, most) {
            return Self::Unfair(outlier(side));
        }
        // An even arena is mostly called fair once the leeway is this many standard errors. More
        // sides need more, as each of them must fit.
        let errors = 3.75 + (sides.len() as f64).log2() / 4.0;
        let enough = (errors / leeway).powi(2) * fair_share * (1.0 - fair_share);
        let with_draws = enough * f64::from(rounds) / f64::from(decided);
        let hundreds = (with_draws.max(2.0 * f64::from(rounds)).round() / 100.0).ceil();
        let rounds_wanted = (hundreds * 100.0) as u32;
        match surely_outside(sides, fair_share, fair_share) {
            Some(side) => Self::Uneven { outlier: outlier(side), rounds_wanted },
            None => Self::Undecided { rounds_wanted: Some(rounds_wanted) },
        }
    }

    /// One word, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fair { .. } => "fair",
            Self::Unfair(_) => "unfair",
            Self::Uneven { .. } => "uneven",
            Self::Undecided { .. } => "undecided",
            Self::OneSide { .. } => "one-side",
        }
    }

    /// About how many rounds in all would settle it, if it is not settled.
    pub fn rounds_wanted(self) -> Option<u32> {
        match self {
            Self::Uneven { rounds_wanted, .. } => Some(rounds_wanted),
            Self::Undecided { rounds_wanted } => rounds_wanted,
            _ => None,
        }
    }
}

/// The side whose wins are least likely of a true share from `least` to `most`, if they are too unlikely.
fn surely_outside(sides: &[(Side, Share)], least: f64, most: f64) -> Option<(Side, Share)> {
    // Each side can be too high or too low, and the false alarms are shared among all those tests.
    let threshold = FALSE_ALARMS / (2 * sides.len()) as f64;
    let chance = |share: Share| share.chance_of_so_few(least).min(share.chance_of_so_many(most));
    let distance = |share: Share| (share.fraction() - (least + most) / 2.0).abs();
    let outside = sides.iter().copied().filter(|&(_, share)| chance(share) < threshold);
    // Of a winner and a loser that are equally far off, as in any duel, the winner is named.
    outside.max_by_key(|&(_, share)| ((distance(share) * 1e6).round() as u32, share.wins))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Fair { is_by_team, least, most } => {
                let side = if is_by_team { "team" } else { "start" };
                let (least, most) = (percent(least), percent(most));
                write!(
                    f,
                    "Fair: every {side} wins between {least} and {most} of the decided rounds."
                )
            }
            Self::Unfair(outlier) => write!(f, "Unfair: {outlier}."),
            Self::Uneven { outlier, rounds_wanted } => write!(
                f,
                "Uneven: {outlier}; about {rounds_wanted} rounds would tell if that is unfair."
            ),
            Self::Undecided { rounds_wanted: Some(rounds) } => write!(
                f,
                "Too few rounds to tell: the differences may be chance, so play about {rounds}."
            ),
            Self::Undecided { rounds_wanted: None } => {
                write!(f, "No round has been won, so there is nothing to compare.")
            }
            Self::OneSide { won, rounds } => {
                write!(f, "Everyone is on one side, which won {won} of the {rounds} played.")
            }
        }
    }
}

impl fmt::Display for Outlier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = match self.side {
            Side::Start(start) => format!("start {start}"),
            Side::Team(team) => format!("team {team}"),
        };
        let (share, fair) = (percent(self.share), percent(self.fair_share));
        write!(f, "{side} wins {share} of the decided rounds, where {fair} is its fair share")
    }
}

/// The small shares of a crowded arena need a decimal.
fn percent(share: f64) -> String {
    let decimals = usize::from(share > 0.0 && share < 0.1);
    format!("{:.decimals$}%", share * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Stream;

    fn verdict(wins: &[u32]) -> Verdict {
        let decided = wins.iter().sum();
        let side = |(&wins, start)| (Side::Start(start), Share { wins, decided });
        let sides: Vec<_> = wins.iter().zip(1..).map(side).collect();
        Verdict::judge(&sides, 1.0 / wins.len() as f64, decided)
    }

    #[test]
    fn a_verdict_says_no_more_than_the_rounds_show() {
        // Eight heads running come once in 256 tries, and nine once in 512: the bar is once in 400.
        assert_eq!(verdict(&[8, 0]).name(), "undecided");
        assert_eq!(verdict(&[9, 0]).name(), "uneven");
        // At the edge of fair, 0.6 to the 11th is 1 in 276, and to the 12th 1 in 459.
        assert_eq!(verdict(&[11, 0]).name(), "uneven");
        assert_eq!(
            verdict(&[12, 0]).to_string(),
            "Unfair: start 1 wins 100% of the decided rounds, where 50% is its fair share."
        );
        assert_eq!(verdict(&[5, 5, 5, 5]), Verdict::Undecided { rounds_wanted: Some(500) });
        assert_eq!(verdict(&[0, 0]), Verdict::Undecided { rounds_wanted: None });
        assert_eq!(
            verdict(&[100, 100, 100, 100]).to_string(),
            "Fair: every start wins between 17% and 33% of the decided rounds."
        );
        assert!(verdict(&[130, 10, 130, 130]).to_string().starts_with("Unfair: start 2 wins 2.5%"));
    }

    #[test]
    fn a_sure_difference_that_is_small_is_still_fair() {
        assert_eq!(verdict(&[52_000, 48_000]).name(), "fair");
    }

    /// The verdicts on `surveys` surveys of an arena whose starts win in proportion to `weights`.
    fn surveys(weights: &[usize], rounds: u32, surveys: u64) -> Vec<&'static str> {
        let lots: Vec<usize> =
            weights.iter().enumerate().flat_map(|(start, &weight)| vec![start; weight]).collect();
        let survey = |seed| {
            let (mut stream, mut wins) = (Stream::new(seed, "survey"), vec![0; weights.len()]);
            (0..rounds).for_each(|_| wins[stream.pick(&lots).unwrap()] += 1);
            verdict(&wins).name()
        };
        (0..surveys).map(survey).collect()
    }

    fn count(verdicts: &[&str], name: &str) -> usize {
        verdicts.iter().filter(|&&verdict| verdict == name).count()
    }

    #[test]
    fn sixteen_even_starts_raise_no_more_than_one_false_alarm_in_a_hundred() {
        for rounds in [20, 100, 500] {
            let verdicts = surveys(&[1; 16], rounds, 500);
            // 1% of 500 is 5, with a standard deviation of 2.2.
            assert!(count(&verdicts, "uneven") <= 10 && count(&verdicts, "unfair") == 0);
        }
    }

    #[test]
    fn the_rounds_that_it_asks_for_mostly_settle_it() {
        for starts in [2, 4, 16] {
            let rounds = verdict(&vec![1; starts]).rounds_wanted().unwrap();
            let mut weights = vec![1; starts];
            assert!(count(&surveys(&weights, rounds, 100), "fair") > 50, "{starts} starts");
            weights[0] = 3;
            let verdicts = surveys(&weights, rounds, 100);
            assert!(count(&verdicts, "unfair") > 90 && count(&verdicts, "fair") == 0);
        }
    }
}
