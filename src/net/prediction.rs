//! The game as a player sees it: the sealed frames, and then guessed ones up to the present.

use std::{collections::VecDeque, mem::Discriminant};

use super::rows::Row;
use crate::{
    game::Game,
    grid::Cell,
    sim::{Event, EventKind, Phase},
};

/// The frames by which a rollback may move an event, and it still be the same one.
const SLACK: u64 = 10;

pub(crate) struct Prediction {
    game: Game,
    /// The rows that it has played beyond the sealed game.
    guessed: VecDeque<Row>,
    /// Whether a sealed row has differed from its guess.
    is_wrong: bool,
    /// Whether the next guess would end the round, which only a sealed frame may do.
    is_at_the_brink: bool,
    told: Told,
    /// Those that are yet to be shown.
    events: Vec<Event>,
    pub rollbacks: u64,
    /// In frames.
    pub longest_rollback: usize,
}

impl Prediction {
    pub fn new(sealed: &Game) -> Self {
        let game = Game::without_bots(sealed.config().clone()).expect("it has made a game before");
        let (guessed, told, events) = Default::default();
        let mut prediction = Self {
            game,
            guessed,
            is_wrong: false,
            is_at_the_brink: false,
            told,
            events,
            rollbacks: 0,
            longest_rollback: 0,
        };
        prediction.go_back_to(sealed);
        prediction
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What is new to show and sound. Each event comes once, however often its frame is played.
    pub fn drain_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes note of the frame that `sealed` has just played, with these `events`.
    pub fn confirm(&mut self, sealed: &Game, events: Vec<Event>) {
        match self.guessed.pop_front() {
            Some(guess) => self.is_wrong |= !sealed.intents().eq(guess),
            None if self.is_wrong => {}
            None => {
                self.game.step_with(&Vec::from_iter(sealed.intents()));
                self.game.drain_events();
                self.is_at_the_brink = false;
            }
        }
        self.events.extend(events.into_iter().filter(|event| !self.told.settle(event)));
        self.told.0.retain(|tale| tale.frame + SLACK >= sealed.frame());
    }

    /// The same for a sealed game that has been repaired.
    pub fn restarted(&self, sealed: &Game) -> Self {
        let Self { rollbacks, longest_rollback, .. } = *self;
        Self { rollbacks, longest_rollback, ..Self::new(sealed) }
    }

    /// After a wrong guess, plays the frames since the sealed one again, as far as it had come.
    /// False if no guess was wrong.
    pub fn correct(&mut self, sealed: &Game, guesses: &[Row]) -> bool {
        if !std::mem::take(&mut self.is_wrong) {
            return false;
        }
        let frames = self.game.steps().saturating_sub(sealed.steps()) as usize;
        self.rollbacks += 1;
        self.longest_rollback = self.longest_rollback.max(frames);
        self.go_back_to(sealed);
        self.advance(sealed, &guesses[..frames.min(guesses.len())]);
        true
    }

    /// Plays those of `guesses` that it has not yet.
    pub fn advance(&mut self, sealed: &Game, guesses: &[Row]) {
        while let Some(row) = guesses.get(self.guessed.len()).filter(|_| !self.is_at_the_brink) {
            let phase = self.game.phase();
            self.game.step_with(row);
            if self.game.phase() != phase && phase != Phase::Intro {
                let safe = Vec::from(self.guessed.clone());
                self.go_back_to(sealed);
                self.advance(sealed, &safe);
                self.is_at_the_brink = true;
                break;
            }
            self.guessed.push_back(row.clone());
            let happened = self.game.drain_events().into_iter();
            self.events.extend(happened.filter(|it| !is_grave(it) && self.told.is_news(it)));
        }
    }

    fn go_back_to(&mut self, sealed: &Game) {
        self.game.copy_from(sealed);
        self.guessed.clear();
        self.is_at_the_brink = false;
        self.told.0.iter_mut().for_each(|tale| tale.has_recurred = false);
    }
}

/// Whether it is too grave to be told of on a guess.
fn is_grave(event: &Event) -> bool {
    use EventKind::*;
    matches!(event.kind, BomberDied { .. } | Begin { .. } | ExtraLife { .. } | Secret { .. })
}

/// The events of guessed frames that have been shown, so that each sounds once.
#[derive(Default)]
struct Told(Vec<Tale>);

/// It leaves an event's ids out, as a rollback may deal those differently.
struct Tale {
    frame: u64,
    kind: Discriminant<EventKind>,
    cell: Option<Cell>,
    /// Whether the present line of guesses has it.
    has_recurred: bool,
}

impl Tale {
    fn is_of(&self, event: &Event) -> bool {
        self.kind == std::mem::discriminant(&event.kind)
            && self.cell == event.cell
            && self.frame.abs_diff(event.frame) <= SLACK
    }
}

impl Told {
    /// For an event of a guessed frame.
    fn is_news(&mut self, event: &Event) -> bool {
        let known = self.0.iter_mut().find(|tale| !tale.has_recurred && tale.is_of(event));
        if let Some(tale) = known {
            (tale.frame, tale.has_recurred) = (event.frame, true);
            return false;
        }
        let kind = std::mem::discriminant(&event.kind);
        self.0.push(Tale { frame: event.frame, kind, cell: event.cell, has_recurred: true });
        true
    }

    /// For an event of a sealed frame, which cannot come again: whether it has been shown.
    fn settle(&mut self, event: &Event) -> bool {
        let known = self.0.iter().position(|tale| tale.is_of(event));
        known.map(|index| self.0.remove(index)).is_some()
    }
}
