//! Plays one game between bots of any kind.

mod entrant;
mod hints;
mod remote;

use std::time::Duration;

use self::remote::Remote;
pub(crate) use self::{
    entrant::{Entrant, Kind},
    hints::Hint,
};
use super::{Action, Answer, Board, Record, Reply, builtin::Builtin};

/// A bot's logs in one game. Past this, its oldest turns lose theirs.
const LOG_BYTES: usize = 4 << 20;

/// A game that is ready to be played.
pub(crate) struct Fixture<'a> {
    pub seed: u64,
    pub start: Board,
    /// By seat.
    pub entrants: Vec<&'a Entrant>,
    pub timeout: Duration,
    pub max_turns: u32,
}

/// Whoever follows a game as it is played. Either method ends it by returning `None`.
pub(crate) trait Audience {
    /// `board` is what `replies` led to.
    fn turn_played(&mut self, _replies: &[Option<Reply>], _board: &Board) -> Option<()> {
        Some(())
    }

    /// The action of a human's seat.
    fn human_action(&mut self) -> Option<Action> {
        None
    }
}

/// Nobody.
impl Audience for () {}

/// A finished game, with advice for its bots' authors by seat.
pub(crate) struct Played {
    pub record: Record,
    pub hints: Vec<(usize, Hint)>,
    /// The seats whose programs could not be started, and why.
    pub unstarted: Vec<(usize, String)>,
}

enum Driver {
    Program(Box<Remote>),
    Builtin(Builtin),
    Human,
}

impl Fixture<'_> {
    /// The record of a game with no turns yet.
    pub fn blank_record(&self) -> Record {
        Record {
            seed: self.seed,
            bots: self.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            max_turns: self.max_turns,
            start: self.start.clone(),
            turns: Vec::new(),
            last_words: vec![String::new(); self.entrants.len()],
        }
    }

    /// `None` if the audience left before the end.
    pub fn play(&self, audience: &mut impl Audience) -> Option<Played> {
        let mut drivers: Vec<Driver> =
            (0..self.entrants.len()).map(|seat| self.driver(seat)).collect();
        let unstarted = remotes(&mut drivers)
            .filter_map(|remote| Some((remote.seat, remote.ending()?.into())))
            .collect();
        let (mut board, mut record) = (self.start.clone(), self.blank_record());
        let mut log_budgets = vec![LogBudget::default(); drivers.len()];
        while !board.is_over(self.max_turns) {
            let replies = ask(&mut drivers, &board, audience)?;
            board.play(&replies);
            audience.turn_played(&replies, &board)?;
            record.turns.push(replies);
            for (seat, budget) in log_budgets.iter_mut().enumerate() {
                budget.trim(&mut record.turns, seat);
            }
            let fallen = remotes(&mut drivers).filter(|remote| !board.players()[remote.seat].alive);
            fallen.for_each(Remote::dismiss);
        }
        remotes(&mut drivers).for_each(Remote::dismiss);
        let mut hints = Vec::new();
        for remote in remotes(&mut drivers) {
            record.last_words[remote.seat] = remote.finish();
            hints.extend(remote.habits.hints().map(|hint| (remote.seat, hint)));
        }
        Some(Played { record, hints, unstarted })
    }

    fn driver(&self, seat: usize) -> Driver {
        match &self.entrants[seat].kind {
            Kind::Program(launcher) => {
                Driver::Program(Box::new(Remote::start(launcher, seat, self.timeout)))
            }
            Kind::Builtin(level) => Driver::Builtin(Builtin::new(*level, self.seed, seat)),
            Kind::Human => Driver::Human,
        }
    }
}

fn remotes(drivers: &mut [Driver]) -> impl Iterator<Item = &mut Remote> {
    drivers.iter_mut().filter_map(|driver| match driver {
        Driver::Program(remote) => Some(&mut **remote),
        _ => None,
    })
}

/// Programs think side by side. The others choose after them, so as not to hold up their pipes.
fn ask(
    drivers: &mut [Driver],
    board: &Board,
    audience: &mut impl Audience,
) -> Option<Vec<Option<Reply>>> {
    let alive = |seat: usize| board.players()[seat].alive;
    let mut replies = vec![None; drivers.len()];
    remote::ask(
        remotes(drivers).filter(|remote| alive(remote.seat)).collect(),
        board,
        &mut replies,
    );
    for (seat, driver) in drivers.iter_mut().enumerate().filter(|&(seat, _)| alive(seat)) {
        let action = match driver {
            Driver::Program(_) => continue,
            Driver::Builtin(builtin) => builtin.choose(board),
            Driver::Human => audience.human_action()?,
        };
        replies[seat] = Some(Reply::of(Answer::Act(action)));
    }
    Some(replies)
}

#[derive(Clone, Default)]
struct LogBudget {
    bytes: usize,
    /// The first tick that still has its log.
    oldest: usize,
}

impl LogBudget {
    fn trim(&mut self, turns: &mut [Vec<Option<Reply>>], seat: usize) {
        let newest = turns.last().and_then(|turn| turn[seat].as_ref());
        self.bytes += newest.map_or(0, |reply| reply.log.len());
        while self.bytes > LOG_BYTES {
            if let Some(reply) = turns[self.oldest][seat].as_mut().filter(|r| !r.log.is_empty()) {
                self.bytes -= reply.log.len();
                reply.log = format!("[{} bytes left out]\n", reply.log.len());
            }
            self.oldest += 1;
        }
    }
}
