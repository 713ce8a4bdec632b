//! Scores and grades.

use std::fmt;

use serde::Serialize;

use super::{Room, Tower};

/// The least share of an ace score that earns each grade. Less is an F.
const GRADES: [(f64, char); 5] = [(1.0, 'S'), (0.9, 'A'), (0.8, 'B'), (0.7, 'C'), (0.6, 'D')];

/// It serialises as the line of `--json`. A floor that was not passed has no bonus and no total.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Score {
    pub passed: bool,
    pub turns: u32,
    pub level_score: u32,
    pub time_bonus: u32,
    pub clear_bonus: u32,
    pub total: u32,
    pub health: i32,
}

impl Score {
    pub(super) fn of(room: &Room, passed: bool) -> Self {
        let time_bonus = if passed { room.time_bonus } else { 0 };
        let earned = if passed { room.points + time_bonus } else { 0 };
        // A fifth, to the nearest point.
        let clear_bonus = if room.others().next().is_none() { (earned + 2) / 5 } else { 0 };
        let (turns, level_score, health) = (room.turns, room.points, room.warrior().health);
        Self {
            passed,
            turns,
            level_score,
            time_bonus,
            clear_bonus,
            total: earned + clear_bonus,
            health,
        }
    }

    /// This floor and the `next`, together.
    pub fn then(self, next: Self) -> Self {
        Self {
            turns: self.turns + next.turns,
            level_score: self.level_score + next.level_score,
            time_bonus: self.time_bonus + next.time_bonus,
            clear_bonus: self.clear_bonus + next.clear_bonus,
            total: self.total + next.total,
            ..next
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level_score, time_bonus, clear_bonus, total, .. } = self;
        write!(
            f,
            "Points {level_score} + time bonus {time_bonus} + clear bonus {clear_bonus} = {total}"
        )
    }
}

/// `None` for a floor with no ace score.
pub(crate) fn grade(tower: &Tower, floor: usize, total: u32) -> Option<char> {
    share(tower, floor, total).map(letter)
}

/// From the `totals` of floors 1, 2, ...
pub(crate) fn tower_grade(tower: &Tower, totals: impl Iterator<Item = u32>) -> Option<char> {
    let shares: Vec<f64> =
        (1..).zip(totals).filter_map(|(floor, total)| share(tower, floor, total)).collect();
    (!shares.is_empty()).then(|| letter(shares.iter().sum::<f64>() / shares.len() as f64))
}

fn share(tower: &Tower, floor: usize, total: u32) -> Option<f64> {
    tower.floor(floor).ace_score.map(|ace| f64::from(total) / f64::from(ace))
}

fn letter(share: f64) -> char {
    // A mean that is on a boundary must not fall under it by rounding.
    GRADES.iter().find(|(least, _)| share + 1e-9 >= *least).map_or('F', |&(_, letter)| letter)
}
