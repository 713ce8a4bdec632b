//! A game as the window follows it: from a file, or from the thread that is playing it.

use std::sync::{
    Mutex,
    mpsc::{Receiver, Sender, channel},
};

use super::{
    Action, Board, Record, Reply, Verdict,
    runner::{Audience, Fixture, Kind},
};

type Turn = Vec<Option<Reply>>;

/// Dropping it ends a game that is still being played.
pub(crate) struct Broadcast {
    /// The turns so far.
    pub record: Record,
    /// The board at each tick so far.
    pub boards: Vec<Board>,
    /// Once the game is over.
    pub verdict: Option<Verdict>,
    /// The seat that the window plays.
    pub human: Option<usize>,
    link: Option<(Mutex<Receiver<Turn>>, Sender<Action>)>,
    /// Whether the human's action for the coming turn is sent.
    has_acted: bool,
}

/// The playing thread's end.
pub(crate) struct Relay {
    turns: Sender<Turn>,
    actions: Receiver<Action>,
}

impl Broadcast {
    pub fn recorded(record: Record) -> Self {
        let (boards, verdict) = (record.boards().collect(), Some(Verdict::of(&record)));
        Self { record, boards, verdict, human: None, link: None, has_acted: false }
    }

    pub fn live(fixture: &Fixture) -> (Self, Relay) {
        let ((turns, turns_in), (actions_out, actions)) = (channel(), channel());
        let broadcast = Self {
            verdict: None,
            human: fixture.entrants.iter().position(|entrant| matches!(entrant.kind, Kind::Human)),
            link: Some((Mutex::new(turns_in), actions_out)),
            ..Self::recorded(fixture.blank_record())
        };
        (broadcast, Relay { turns, actions })
    }

    /// Takes in the turns that have been played since the last call.
    pub fn catch_up(&mut self) {
        let Some(Ok(turns)) = self.link.as_mut().map(|(turns, _)| turns.get_mut()) else { return };
        for turn in turns.try_iter() {
            let mut board = self.boards[self.boards.len() - 1].clone();
            board.play(&turn);
            self.record.turns.push(turn);
            self.verdict = board.is_over(self.record.max_turns).then(|| Verdict::of(&self.record));
            self.boards.push(board);
            self.has_acted = false;
        }
    }

    /// Whether the human is in a game that is still on.
    pub fn human_plays(&self) -> bool {
        let alive = |seat: usize| self.boards[self.boards.len() - 1].players()[seat].alive;
        self.verdict.is_none() && self.human.is_some_and(alive)
    }

    pub fn awaits_human(&self) -> bool {
        self.human_plays() && !self.has_acted
    }

    pub fn act(&mut self, action: Action) {
        self.has_acted =
            self.link.as_ref().is_some_and(|(_, actions)| actions.send(action).is_ok());
    }
}

impl Audience for Relay {
    fn turn_played(&mut self, replies: &[Option<Reply>], _: &Board) -> Option<()> {
        // The window shows no logs, and the runner keeps them within a budget.
        let bare = |reply: &Reply| Reply::of(reply.answer.clone());
        self.turns.send(replies.iter().map(|reply| reply.as_ref().map(bare)).collect()).ok()
    }

    fn human_action(&mut self) -> Option<Action> {
        self.actions.recv().ok()
    }
}
