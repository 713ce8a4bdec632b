//! Surveys of an arena: bots play many rounds, and the results say whether its starts are fair.
//!
//! Make the [`survey_config`], call [`play_round`] for seed after seed on any thread, and
//! [`Balance::add`] each record. The balance can be read at any time.

mod deaths;
pub(crate) mod heat_map;
mod round;
mod share;
mod verdict;

use std::collections::BTreeMap;

pub(crate) use self::{
    deaths::Killer,
    round::{OVERTIME_MINUTES, RoundRecord, play_round, survey_config},
    share::Share,
    verdict::Verdict,
};
use self::{round::Ending, verdict::Side};
use crate::{grid::Cell, sim::FPS};

/// Enough for a verdict on most arenas of up to four starts.
pub(crate) const USUAL_ROUNDS: u32 = 500;

/// What the rounds of one arena have come to. The order in which they are added does not matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Balance {
    /// By the start's number.
    starts: BTreeMap<u8, StartResult>,
    /// By the team's number. A bomber that plays alone is a team too.
    teams: BTreeMap<u8, Share>,
    draws: u32,
    unfinished: u32,
    sudden_deaths: u32,
    /// Each round's frames of play, shortest first.
    lengths: Vec<u32>,
    killers: BTreeMap<Killer, u32>,
    deaths: BTreeMap<Cell, u32>,
}

/// How the bombers that began on one start fared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StartResult {
    /// Its number on the map, from 1.
    pub number: u8,
    pub cell: Cell,
    /// The team that began on it, if that was always the same.
    pub team: Option<u8>,
    /// A team's win counts for each of its starts.
    pub share: Share,
}

/// How long rounds last, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Lengths {
    pub shortest: f64,
    /// A tenth of the rounds are no longer than this.
    pub p10: f64,
    pub median: f64,
    /// Nine tenths are no longer than this.
    pub p90: f64,
    pub longest: f64,
}

impl Balance {
    pub fn add(&mut self, record: RoundRecord) {
        let winner = match record.ending {
            Ending::WonBy(team) => Some(team),
            Ending::Draw | Ending::Unfinished => None,
        };
        self.draws += u32::from(record.ending == Ending::Draw);
        self.unfinished += u32::from(record.ending == Ending::Unfinished);
        self.sudden_deaths += u32::from(record.had_sudden_death);
        for entrant in &record.entrants {
            let start = self.starts.entry(entrant.start).or_insert(StartResult {
                number: entrant.start,
                cell: entrant.cell,
                team: Some(entrant.team),
                share: Share::default(),
            });
            start.team = start.team.filter(|&team| team == entrant.team);
            start.share.count(entrant.team, winner);
            self.teams.entry(entrant.team).or_default();
        }
        self.teams.iter_mut().for_each(|(&team, share)| share.count(team, winner));
        let place = self.lengths.partition_point(|&length| length <= record.frames);
        self.lengths.insert(place, record.frames);
        for (cell, killer) in record.deaths {
            *self.killers.entry(killer).or_default() += 1;
            *self.deaths.entry(cell).or_default() += 1;
        }
    }

    /// All that have been added: the decided, the drawn and the unfinished.
    pub fn rounds(&self) -> u32 {
        self.lengths.len() as u32
    }

    /// The rounds that somebody won.
    pub fn decided(&self) -> u32 {
        self.rounds() - self.draws - self.unfinished
    }

    /// The rounds that nobody won. A lost holdout is one.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// The rounds that had no clock to end them, and were given up.
    pub fn unfinished(&self) -> u32 {
        self.unfinished
    }

    /// The rounds that lasted until sudden death began.
    pub fn sudden_deaths(&self) -> u32 {
        self.sudden_deaths
    }

    /// The starts that were played from, by number.
    pub fn starts(&self) -> impl Iterator<Item = &StartResult> {
        self.starts.values()
    }

    /// Each team's number and wins. There are none if everyone plays alone, or all together.
    pub fn teams(&self) -> impl Iterator<Item = (u8, Share)> {
        let has_teams = (2..self.starts.len()).contains(&self.teams.len());
        self.teams.iter().filter(move |_| has_teams).map(|(&team, &share)| (team, share))
    }

    /// The share of the wins that each start or team would have on a perfectly even arena.
    pub fn fair_share(&self) -> f64 {
        1.0 / self.teams.len().max(1) as f64
    }

    /// `None` before the first round.
    pub fn lengths(&self) -> Option<Lengths> {
        let percentile = |percent: usize| {
            let rank = (self.lengths.len() * percent).div_ceil(100).max(1);
            Some(f64::from(*self.lengths.get(rank - 1)?) / f64::from(FPS))
        };
        Some(Lengths {
            shortest: percentile(0)?,
            p10: percentile(10)?,
            median: percentile(50)?,
            p90: percentile(90)?,
            longest: percentile(100)?,
        })
    }

    /// What killed bombers and how many, the deadliest first.
    pub fn causes(&self) -> Vec<(Killer, u32)> {
        let mut causes: Vec<_> = self.killers.clone().into_iter().collect();
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        causes
    }

    /// How many died on each tile where any did.
    pub fn deaths(&self) -> &BTreeMap<Cell, u32> {
        &self.deaths
    }

    /// Whether the arena is fair: to its teams if it has any, or else to its starts.
    pub fn verdict(&self) -> Verdict {
        if self.teams.len() == 1 {
            return Verdict::OneSide { won: self.decided(), rounds: self.rounds() };
        }
        let mut sides: Vec<_> =
            self.teams().map(|(team, share)| (Side::Team(team), share)).collect();
        if sides.is_empty() {
            sides.extend(self.starts().map(|start| (Side::Start(start.number), start.share)));
        }
        Verdict::judge(&sides, self.fair_share(), self.rounds())
    }
}

#[cfg(test)]
mod tests {
    use super::{round::Entrant, *};

    /// A round in which each seat, in order, has this start and this team.
    fn round(seats: &[(u8, u8)], ending: Ending, seconds: u32) -> RoundRecord {
        let entrant =
            |&(start, team): &(u8, u8)| Entrant { start, cell: Cell::new(start.into(), 1), team };
        RoundRecord {
            entrants: seats.iter().map(entrant).collect(),
            ending,
            frames: seconds * FPS,
            had_sudden_death: false,
            deaths: Vec::new(),
        }
    }

    fn wins(balance: &Balance) -> Vec<(u32, u32)> {
        balance.starts().map(|start| (start.share.wins, start.share.decided)).collect()
    }

    #[test]
    fn a_win_goes_to_the_start_whichever_seat_began_on_it() {
        let mut balance = Balance::default();
        balance.add(round(&[(1, 1), (2, 2)], Ending::WonBy(1), 30));
        balance.add(round(&[(2, 1), (1, 2)], Ending::WonBy(2), 10));
        balance.add(round(&[(1, 1), (2, 2)], Ending::Draw, 40));
        balance.add(round(&[(1, 1), (2, 2)], Ending::Unfinished, 20));
        assert_eq!(wins(&balance), [(2, 2), (0, 2)]);
        assert_eq!((balance.rounds(), balance.draws(), balance.unfinished()), (4, 1, 1));
        assert_eq!(balance.teams().count(), 0);
        let lengths = Lengths { shortest: 10.0, p10: 10.0, median: 20.0, p90: 40.0, longest: 40.0 };
        assert_eq!(balance.lengths(), Some(lengths));
    }

    #[test]
    fn a_teams_win_counts_once_for_it_and_once_for_each_of_its_starts() {
        let mut balance = Balance::default();
        for winner in [1, 2, 2] {
            balance.add(round(&[(1, 1), (2, 2), (3, 2), (4, 1)], Ending::WonBy(winner), 1));
        }
        assert_eq!(wins(&balance), [(1, 3), (2, 3), (2, 3), (1, 3)]);
        let teams: Vec<_> = balance.teams().map(|(team, share)| (team, share.wins)).collect();
        assert_eq!((teams, balance.fair_share()), (vec![(1, 1), (2, 2)], 0.5));
    }

    #[test]
    fn no_rounds_give_no_verdict() {
        let balance = Balance::default();
        assert_eq!((balance.verdict().name(), balance.lengths()), ("undecided", None));
    }
}
