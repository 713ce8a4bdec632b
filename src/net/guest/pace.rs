//! Keeping a guest just so far ahead of the host that its intents arrive in time.

use std::collections::VecDeque;

/// The reports that are kept: a second's worth. The worst of them counts, so jitter and loss make
/// the margin grow.
const WINDOW: usize = 60;
/// The reports that it takes to decide on a jump or a wait.
const ENOUGH: usize = 12;

// In steps by which intents are early.
const MARGIN: f64 = 1.5;
const AFTER_A_JUMP: i64 = 4;
const FAR_TOO_EARLY: i64 = 9;

/// The change of speed for each step off the margin, and the most that there is.
const GAIN: f64 = 0.01;
const MOST_CHANGE: f64 = 0.04;

#[derive(Default)]
pub(super) struct Pace {
    /// How early the newest intent was, each time that the host has said.
    reports: VecDeque<i64>,
    /// Reports about intents up to this step are from before the last jump or wait.
    stale_until: u64,
    /// Ticks in which no intent is to be made.
    waiting: u64,
}

/// The speed that brings a margin of `steps` back to the one that is wanted.
pub(super) fn speed_for(steps: i64) -> f64 {
    1.0 + (GAIN * (MARGIN - steps as f64)).clamp(-MOST_CHANGE, MOST_CHANGE)
}

impl Pace {
    /// The host lacked our intents from step `lacks` on, when it had sealed `sealed` steps.
    pub fn report(&mut self, lacks: u64, sealed: u64) {
        if lacks > self.stale_until {
            self.reports.truncate(WINDOW - 1);
            self.reports.push_front(lacks as i64 - sealed as i64);
        }
    }

    pub fn speed(&self) -> f64 {
        self.reports.iter().min().map_or(1.0, |&worst| speed_for(worst))
    }

    /// The step up to which intents should be made in this tick. It is usually `next + 1`.
    ///
    /// `received` rows are known to be sealed, and news takes `round_trip` ticks there and back.
    pub fn aim(&mut self, next: u64, received: u64, round_trip: u64) -> u64 {
        let has_enough = self.reports.len() >= ENOUGH;
        let best_of_late = self.reports.iter().take(ENOUGH).max().copied().filter(|_| has_enough);
        let worst = self.reports.iter().min().copied().filter(|_| has_enough);
        let aim = if next <= received {
            received + round_trip + AFTER_A_JUMP as u64
        } else if let Some(best @ ..0) = best_of_late {
            next + AFTER_A_JUMP.abs_diff(best)
        } else if let Some(worst @ FAR_TOO_EARLY..) = worst {
            *self = Self { stale_until: next, ..Self::default() };
            self.waiting = AFTER_A_JUMP.abs_diff(worst).min(WINDOW as u64) - 1;
            return next;
        } else {
            let is_waiting = self.waiting > 0;
            self.waiting -= u64::from(is_waiting);
            return next + u64::from(!is_waiting);
        };
        *self = Self { stale_until: next, ..Self::default() };
        aim
    }
}
