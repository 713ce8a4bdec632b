//! A guest's part in one game: the rows that have come, and its own intents.

use std::collections::{BTreeMap, VecDeque};

use super::pace::{Pace, speed_for};
use crate::{
    game::Game,
    net::{
        protocol::{GuestBeat, HostBeat},
        rows::{Row, Rows},
    },
    sim::{FPS, Intent},
};

/// An intent is for the frame after the one that is shown next. The host's own wait as long.
const INPUT_DELAY: u64 = 1;

/// The frames that may be guessed: the usual limit, and that on the slowest of links.
const USUAL_REACH: u64 = 20;
const LONGEST_REACH: u64 = FPS as u64;

/// The rows that may wait to be played, and the own intents that may wait to be acknowledged.
const MOST_WAITING: usize = 10 * FPS as usize;
/// The most rows that are played in a tick, when catching up.
const MOST_IN_A_TICK: usize = 30;
/// The rows that a spectator keeps in hand, against jitter.
const SPECTATORS_STOCK: usize = 6;

pub(super) struct Following {
    pub number: u32,
    /// The steps that the sealed game has played.
    played: u64,
    /// The last of them, and the sealed rows after it.
    last_row: Row,
    rows: VecDeque<Row>,
    /// How many of those may still be played in this tick.
    due: usize,
    /// The host's hashes, by the number of steps.
    hashes: BTreeMap<u64, u64>,
    pub is_astray: bool,
    /// The own players' intents, from step `own_first` on.
    own: VecDeque<Row>,
    own_first: u64,
    host_lacks: u64,
    pace: Pace,
    /// As the host last said.
    pub late: u32,
}

impl Following {
    pub fn new(number: u32, game: &Game) -> Self {
        Self {
            number,
            played: game.steps(),
            last_row: game.intents().collect(),
            rows: VecDeque::new(),
            due: 0,
            hashes: BTreeMap::new(),
            is_astray: false,
            own: VecDeque::new(),
            own_first: game.steps(),
            host_lacks: 0,
            pace: Pace::default(),
            late: 0,
        }
    }

    /// The same game, repaired. Intents that are on their way stay so.
    pub fn repaired(self, game: &Game) -> Self {
        let Self { number, own, own_first, host_lacks, late, .. } = self;
        Self { own, own_first, host_lacks, late, ..Self::new(number, game) }
    }

    fn received(&self) -> u64 {
        self.played + self.rows.len() as u64
    }

    fn next_own(&self) -> u64 {
        self.own_first + self.own.len() as u64
    }

    pub fn is_drained(&self) -> bool {
        self.rows.is_empty() || self.is_astray
    }

    pub fn hear(&mut self, beat: &HostBeat) {
        for (step, row) in beat.rows.read() {
            let fits = row.len() == self.last_row.len() && self.rows.len() < MOST_WAITING;
            if step == self.received() && fits {
                self.rows.push_back(row);
            }
        }
        let unplayed = self.played + 1..=self.received();
        let hashes = beat.hashes.iter().flatten().map(|&(steps, hash)| (u64::from(steps), hash));
        self.hashes.extend(hashes.filter(|(steps, _)| unplayed.contains(steps)));
        self.host_lacks = self.host_lacks.max(u64::from(beat.lacks).min(self.next_own()));
        self.pace.report(beat.lacks.into(), beat.sealed.into());
        self.late = self.late.max(beat.late);
    }

    /// A player gets rows as soon as they come. A spectator guesses nothing, so it gets them evenly.
    pub fn ration(&mut self, is_watching: bool) {
        let is_even = is_watching && self.rows.len() <= 4 * SPECTATORS_STOCK;
        self.due = if is_even { 1 } else { MOST_IN_A_TICK };
    }

    pub fn speed(&self, is_watching: bool) -> f64 {
        let shortfall = SPECTATORS_STOCK as i64 - self.rows.len() as i64;
        if is_watching { speed_for(shortfall) } else { self.pace.speed() }
    }

    pub fn play_sealed(&mut self, game: &mut Game) -> bool {
        let Some(row) = self.rows.pop_front_if(|_| self.due > 0 && !self.is_astray) else {
            return false;
        };
        game.step_with(&row);
        (self.last_row, self.played, self.due) = (row, self.played + 1, self.due - 1);
        // The host's last row always comes with a hash.
        let hash = self.hashes.remove(&self.played);
        self.is_astray = hash.map_or(game.phase().is_final(), |hash| hash != game.hash());
        true
    }

    /// Asks `intents` for those of each step that has come due.
    pub fn make_intents(&mut self, round_trip: u64, mut intents: impl FnMut(u64) -> Row) {
        if self.next_own() + u64::from(FPS) < self.played {
            self.drop_intents();
        }
        let reach = (round_trip + USUAL_REACH / 2).clamp(USUAL_REACH, LONGEST_REACH);
        let aim = self.pace.aim(self.next_own(), self.received(), round_trip);
        for step in self.next_own()..aim.min(self.played + reach + INPUT_DELAY) {
            self.own.push_back(intents(step));
        }
        while self.own_first < self.played.min(self.host_lacks) || self.own.len() > MOST_WAITING {
            self.own.pop_front();
            self.own_first += 1;
        }
    }

    /// For a spectator, and for a player whom a bot has long replaced.
    pub fn drop_intents(&mut self) {
        self.own.clear();
        self.own_first = self.played;
    }

    pub fn beat(&self, starts: u32) -> GuestBeat {
        let first = self.host_lacks.max(self.own_first);
        let unacknowledged = self.own.iter().skip((first - self.own_first) as usize).cloned();
        GuestBeat {
            starts,
            lacks: self.received() as u32,
            is_astray: self.is_astray,
            intents: Rows::of(first, self.own.back().map_or(0, Vec::len), unacknowledged),
        }
    }

    /// The rows from the sealed game to the frame to be shown. Others keep what they hold, and
    /// press nothing.
    pub fn guesses(&self, own_seats: &[Option<u8>]) -> Vec<Row> {
        let guess = |step: u64| {
            let mut row: Row = self.last_row.iter().copied().map(Intent::held).collect();
            let own = step.checked_sub(self.own_first).and_then(|it| self.own.get(it as usize));
            for (seat, &intent) in own_seats.iter().zip(own.into_iter().flatten()) {
                let place = seat.and_then(|seat| row.get_mut(usize::from(seat) - 1));
                place.into_iter().for_each(|place| *place = intent);
            }
            row
        };
        let shown = self.next_own().saturating_sub(INPUT_DELAY);
        (self.played..shown.min(self.played + LONGEST_REACH)).map(guess).collect()
    }
}
