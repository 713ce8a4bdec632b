//! The table of many games, with Bradley-Terry ratings on the Elo scale.

use serde::Serialize;

use super::Verdict;

const MEAN_RATING: f64 = 1500.0;
/// Rating points to one unit of log-odds: 400 points are odds of ten to one.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard errors in half of a 95% interval.
const Z_95: f64 = 1.96;

/// One bot's line.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Standing {
    pub bot: String,
    pub points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub rating: i32,
    pub rating_low: i32,
    pub rating_high: i32,
    pub timeouts: usize,
    pub invalid: usize,
    pub crashes: u32,
}

pub(crate) struct Standings {
    lines: Vec<Standing>,
    /// How often the row's bot outdid the column's, a draw being half each way. Every pair starts
    /// with one draw, so that a clean sweep has a finite rating.
    scores: Vec<Vec<f64>>,
}

impl Standings {
    pub fn new(bots: impl Iterator<Item = String>) -> Self {
        let lines: Vec<_> = bots.map(|bot| Standing { bot, ..Standing::default() }).collect();
        Self { scores: vec![vec![0.5; lines.len()]; lines.len()], lines }
    }

    /// `seating` has the number of each seat's bot.
    pub fn add(&mut self, seating: &[usize], verdict: &Verdict) {
        let seats = || seating.iter().copied().zip(verdict.players.values());
        for (bot, showing) in seats() {
            let line = &mut self.lines[bot];
            line.points += showing.points;
            line.wins += u32::from(showing.won());
            line.draws += u32::from(showing.drew());
            line.losses += u32::from(showing.points == 0);
            line.timeouts += showing.timeouts;
            line.invalid += showing.invalid;
            line.crashes += u32::from(showing.crashed);
            // Two who both lost to a third say nothing about each other.
            for (rival, theirs) in seats().filter(|_| showing.points > 0) {
                self.scores[bot][rival] += if theirs.points == 0 { 1.0 } else { 0.5 };
            }
        }
    }

    /// Most points first.
    pub fn table(&self) -> Vec<Standing> {
        let (strengths, covariance) = self.fit();
        let mut lines = self.lines.clone();
        for (bot, line) in lines.iter_mut().enumerate() {
            let rating = MEAN_RATING + SCALE * strengths[bot];
            let margin = Z_95 * SCALE * covariance[bot][bot].sqrt();
            [line.rating_low, line.rating, line.rating_high] =
                [rating - margin, rating, rating + margin].map(|value| value.round() as i32);
        }
        lines.sort_by_key(|line| std::cmp::Reverse((line.points, line.rating)));
        lines
    }

    /// The likeliest strengths with a mean of 0, by Newton's method, and their covariance.
    fn fit(&self) -> (Vec<f64>, Vec<Vec<f64>>) {
        let count = self.lines.len();
        let (mut strengths, mut covariance) = (vec![0.0_f64; count], Vec::new());
        for _ in 0..100 {
            // Adding 1/n to every entry pins the mean, and makes the matrix invertible.
            let pin = 1.0 / count as f64;
            let (mut slope, mut information) = (vec![0.0; count], vec![vec![pin; count]; count]);
            for (a, b) in
                (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b)
            {
                let games = self.scores[a][b] + self.scores[b][a];
                let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
                slope[a] += self.scores[a][b] - games * expected;
                information[a][a] += games * expected * (1.0 - expected);
                information[a][b] -= games * expected * (1.0 - expected);
            }
            covariance = inverse(information);
            covariance.iter_mut().flatten().for_each(|entry| *entry -= pin);
            let times_slope = |row: &Vec<f64>| row.iter().zip(&slope).map(|(c, s)| c * s).sum();
            let steps: Vec<f64> = covariance.iter().map(times_slope).collect();
            let longest = steps.iter().fold(0.0, |most: f64, step| most.max(step.abs()));
            if longest < 1e-9 {
                break;
            }
            strengths.iter_mut().zip(steps).for_each(|(s, step)| *s += step / longest.max(1.0));
        }
        (strengths, covariance)
    }
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut lead = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut lead[pivot], 1.0);
        lead.iter_mut().for_each(|entry| *entry /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&lead).for_each(|(entry, lead)| *entry -= factor * lead);
        }
        matrix[pivot] = lead;
    }
    matrix
}
