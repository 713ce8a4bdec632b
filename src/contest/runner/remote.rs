//! A bot that is a program: what it owes, and how long it has.

use std::time::{Duration, Instant};

use super::hints::Habits;
use crate::{
    contest::{Answer, Board, Reply, protocol},
    process::{Launcher, Program},
};

/// Added to the first turn's timeout, for an interpreter to start.
const START_UP: Duration = Duration::from_secs(4);
const TIMEOUTS_TO_FORFEIT: u32 = 10;
/// How many characters of a line that is no action are kept.
const QUOTED: usize = 60;

pub(super) struct Remote {
    pub seat: usize,
    pub habits: Habits,
    /// Or how it ended.
    program: Result<Program, String>,
    timeout: Duration,
    /// Whether the line that it owes is for a turn that has passed.
    is_behind: bool,
    /// Whether it has been sent this turn's state.
    sent: bool,
    deadline: Instant,
    timeouts_running: u32,
}

/// Gets a reply from each of `remotes`, and puts it in its seat's place.
pub(super) fn ask(mut remotes: Vec<&mut Remote>, board: &Board, replies: &mut [Option<Reply>]) {
    remotes.iter_mut().for_each(|remote| remote.begin_turn(board));
    while let Some(deadline) = remotes.iter().map(|remote| remote.deadline).min() {
        let mut programs: Vec<_> = remotes.iter_mut().flat_map(|r| &mut r.program).collect();
        let now = Instant::now();
        if !programs.is_empty() {
            Program::wait(&mut programs, deadline);
        }
        remotes.retain_mut(|remote| {
            replies[remote.seat] = remote.answer(board, now).map(|answer| remote.reply(answer));
            replies[remote.seat].is_none()
        });
    }
}

impl Remote {
    pub fn start(launcher: &Launcher, seat: usize, timeout: Duration) -> Self {
        Self {
            seat,
            habits: Habits::default(),
            program: Program::start(launcher).map_err(|error| format!("could not start: {error}")),
            timeout,
            is_behind: false,
            sent: false,
            deadline: Instant::now(),
            timeouts_running: 0,
        }
    }

    /// How its program ended, or why it never began.
    pub fn ending(&self) -> Option<&str> {
        self.program.as_ref().err().map(String::as_str)
    }

    /// Tells it that its game is over.
    pub fn dismiss(&mut self) {
        self.program.iter_mut().for_each(Program::dismiss);
    }

    /// The rest of its log.
    pub fn finish(&mut self) -> String {
        self.program.as_mut().map(Program::finish).unwrap_or_default()
    }

    fn begin_turn(&mut self, board: &Board) {
        (self.sent, self.deadline) = (false, Instant::now());
        if self.program.is_ok() && self.is_behind {
            self.deadline += self.timeout;
        } else {
            self.send(board);
        }
    }

    fn send(&mut self, board: &Board) {
        let Ok(program) = &mut self.program else { return };
        // A line from before the state cannot be an answer to it.
        if board.tick() > 0
            && let Some(line) = program.skip_lines()
        {
            self.habits.surplus.get_or_insert_with(|| quoted(&line));
        }
        self.sent = program.send(&protocol::state(board, self.seat));
        self.habits.leaves_states_unread |= !self.sent;
        let extra = if board.tick() == 0 { START_UP } else { Duration::ZERO };
        self.deadline = Instant::now() + self.timeout + extra;
    }

    /// `None` while there is still hope. The pipes have been read since `now`.
    fn answer(&mut self, board: &Board, now: Instant) -> Option<Answer> {
        let program = match &mut self.program {
            Ok(program) => program,
            Err(ending) => return Some(Answer::Ended(ending.clone())),
        };
        let Some(line) = program.line() else {
            let ended = program.ending().map(|ending| Answer::Ended(ending.into()));
            return ended.or_else(|| (now >= self.deadline).then(|| self.time_out()));
        };
        self.habits.has_answered = true;
        if std::mem::take(&mut self.is_behind) {
            self.send(board);
            return None;
        }
        self.timeouts_running = 0;
        Some(protocol::parse(&line).map(Answer::Act).unwrap_or_else(|| {
            self.habits.invalid.get_or_insert_with(|| quoted(&line));
            Answer::Invalid(quoted(&line))
        }))
    }

    fn time_out(&mut self) -> Answer {
        (self.is_behind, self.habits.has_timed_out) = (true, true);
        self.timeouts_running += 1;
        if self.timeouts_running < TIMEOUTS_TO_FORFEIT { Answer::Timeout } else { Answer::Forfeit }
    }

    fn reply(&mut self, answer: Answer) -> Reply {
        let log = self.program.as_mut().map(Program::take_log).unwrap_or_default();
        if let (Ok(_), Answer::Ended(ending)) = (&self.program, &answer) {
            self.program = Err(ending.clone());
        }
        Reply { sent: self.sent, answer, log }
    }
}

fn quoted(line: &str) -> String {
    line.chars().take(QUOTED).collect()
}
