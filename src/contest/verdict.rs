//! Who won a game, and why the others did not. It serialises as the game's line of JSON.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Answer, Board, Record, protocol::name};

const WIN: u32 = 3;
const DRAW: u32 = 1;
/// How much of a crashed bot's log is shown.
const TAIL_LINES: usize = 12;
const TAIL_LINE_LENGTH: usize = 300;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Verdict {
    pub seed: u64,
    pub turns: u32,
    pub winner: Option<&'static str>,
    pub players: IndexMap<&'static str, Showing>,
}

/// How one seat did.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Showing {
    pub bot: String,
    pub points: u32,
    pub alive: bool,
    x: i32,
    y: i32,
    pub timeouts: usize,
    pub invalid: usize,
    pub crashed: bool,
    #[serde(flatten)]
    pub fall: Option<Fall>,
    #[serde(flatten)]
    pub crash: Option<Crash>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fall {
    pub fell_at: u32,
    /// The owners of the blasts that covered it.
    pub killed_by: Vec<&'static str>,
    pub forfeited: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Crash {
    pub crashed_at: usize,
    pub exit: String,
    pub log_tail: String,
}

impl Verdict {
    pub fn of(record: &Record) -> Self {
        let (mut board, mut falls) = (record.start.clone(), vec![None; record.bots.len()]);
        for turn in &record.turns {
            board.play(turn);
            for (seat, reply) in turn.iter().enumerate() {
                if let (Some(reply), false) = (reply, board.players()[seat].alive) {
                    falls[seat] = Some(Fall::on(&board, seat, &reply.answer));
                }
            }
        }
        // If nobody is left, those who were there for the last turn share the draw.
        let mut last: Vec<usize> = board.survivors().collect();
        let winner = if let [seat] = last[..] { Some(name(seat)) } else { None };
        if let (true, Some(turn)) = (last.is_empty(), record.turns.last()) {
            last.extend((0..turn.len()).filter(|&seat| turn[seat].is_some()));
        }
        let showing = |(seat, fall): (usize, Option<Fall>)| {
            let player = board.players()[seat];
            let count = |test: fn(&Answer) -> bool| {
                record.replies(seat).filter(|r| test(&r.answer)).count()
            };
            let crash = crash(record, seat);
            let showing = Showing {
                bot: record.bots[seat].clone(),
                points: u32::from(last.contains(&seat)) * winner.map_or(DRAW, |_| WIN),
                alive: player.alive,
                x: player.cell.x,
                y: player.cell.y,
                timeouts: count(|answer| matches!(answer, Answer::Timeout | Answer::Forfeit)),
                invalid: count(|answer| matches!(answer, Answer::Invalid(_))),
                crashed: crash.is_some(),
                fall,
                crash,
            };
            (name(seat), showing)
        };
        let players = falls.into_iter().enumerate().map(showing).collect();
        Self { seed: record.seed, turns: board.tick(), winner, players }
    }
}

impl Showing {
    pub fn won(&self) -> bool {
        self.points == WIN
    }

    pub fn drew(&self) -> bool {
        self.points == DRAW
    }
}

impl Fall {
    /// The fall of `seat` in the turn that led to `board`, in which it gave `answer`.
    pub fn on(board: &Board, seat: usize, answer: &Answer) -> Self {
        let cell = board.players()[seat].cell;
        let covers = |&owner: &usize| {
            board.flames().iter().any(|flame| flame.owner == owner && flame.tile.cell == cell)
        };
        let killed_by = (0..board.players().len()).filter(covers).map(name).collect();
        Self { fell_at: board.tick() - 1, killed_by, forfeited: *answer == Answer::Forfeit }
    }

    /// In words, for the seat called `own`.
    pub fn cause(&self, own: &str) -> String {
        let whose =
            |&owner: &&str| if owner == own { "its own".into() } else { format!("{owner}'s") };
        match self.killed_by.len() {
            0 => "forfeited by timeouts".into(),
            count => format!(
                "fell to {} bomb{}",
                self.killed_by.iter().map(whose).collect::<Vec<String>>().join(" and "),
                if count > 1 { "s" } else { "" }
            ),
        }
    }
}

fn crash(record: &Record, seat: usize) -> Option<Crash> {
    let (crashed_at, exit) = record.replies(seat).enumerate().find_map(|(tick, reply)| {
        if let Answer::Ended(how) = &reply.answer { Some((tick, how.clone())) } else { None }
    })?;
    let log: String = record.replies(seat).map(|reply| reply.log.as_str()).collect();
    let end = |line: &str| {
        line[line.ceil_char_boundary(line.len().saturating_sub(TAIL_LINE_LENGTH))..].to_owned()
    };
    let mut lines: Vec<String> = log.trim_end().lines().rev().take(TAIL_LINES).map(end).collect();
    lines.reverse();
    Some(Crash { crashed_at, exit, log_tail: lines.join("\n") })
}
