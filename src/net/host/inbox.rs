//! A guest's intents, from their arrival until they are sealed.

use std::collections::VecDeque;

use crate::{
    net::rows::{Row, Rows},
    sim::{FPS, Intent},
};

/// Once a guest's intents are this many steps overdue, bots play its seats.
const PATIENCE: u64 = FPS as u64;
/// Intents for steps farther off than this are not taken yet.
const MOST_AHEAD: u64 = 2 * FPS as u64;

#[derive(Default)]
pub(super) struct Inbox {
    /// The first step that has not come. `None` until any has.
    lacks: Option<u64>,
    early: VecDeque<(u64, Row)>,
    /// By player.
    hands: Vec<Hand>,
    /// The steps that were sealed with a guess.
    pub late: u32,
}

/// What a player holds, and the presses that are not yet in a row.
#[derive(Clone, Default)]
struct Hand {
    held: Intent,
    bombs: u8,
    actions: u8,
}

impl Inbox {
    pub fn lacks(&self) -> u64 {
        self.lacks.unwrap_or(0)
    }

    /// Takes what is new in a datagram. `now` is the next step to be sealed.
    pub fn receive(&mut self, rows: &Rows, now: u64) {
        for (step, row) in rows.read() {
            if step < self.lacks() || step > now + MOST_AHEAD {
                continue;
            }
            self.lacks = Some(step + 1);
            if step >= now {
                self.early.push_back((step, row));
            } else if step + PATIENCE >= now {
                self.absorb(&row);
            }
        }
    }

    fn absorb(&mut self, row: &Row) {
        self.hands.resize(row.len(), Hand::default());
        for (hand, intent) in self.hands.iter_mut().zip(row) {
            hand.held = intent.held();
            hand.bombs = hand.bombs.saturating_add(intent.bomb.into());
            hand.actions = hand.actions.saturating_add(intent.action.into());
        }
    }

    /// The players' intents for `step`, or `None` if they are away.
    ///
    /// If those have not come, what is held stays held. A late press goes into the first row that
    /// has no such press yet, so that none is lost.
    pub fn take(&mut self, step: u64) -> Option<Row> {
        if self.lacks? + PATIENCE < step {
            self.hands.clear();
            return None;
        }
        match self.early.pop_front_if(|(due, _)| *due <= step) {
            Some((_, row)) => self.absorb(&row),
            None => self.late = self.late.saturating_add(1),
        }
        let spend = |presses: &mut u8| std::mem::replace(presses, presses.saturating_sub(1)) > 0;
        let intent = |hand: &mut Hand| Intent {
            bomb: spend(&mut hand.bombs),
            action: spend(&mut hand.actions),
            ..hand.held
        };
        Some(self.hands.iter_mut().map(intent).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Dir;

    fn rows(first: u64, intents: &[Intent]) -> Rows {
        Rows::of(first, 1, intents.iter().map(|&intent| vec![intent]))
    }

    #[test]
    fn a_missing_intent_keeps_what_is_held_and_late_presses_follow_one_by_one() {
        let (up, left) = (Intent::walk(Dir::Up), Intent::walk(Dir::Left));
        let sent = [up.with_bomb(), left.with_bomb(), left.with_bomb(), left, left, left];
        let mut inbox = Inbox::default();
        inbox.receive(&rows(0, &sent[..1]), 0);
        let before = [0, 1, 2].map(|step| inbox.take(step).unwrap()[0]);
        assert_eq!(before, [up.with_bomb(), up, up]);
        // Twice, as datagrams repeat each other.
        (0..2).for_each(|_| inbox.receive(&rows(0, &sent), 3));
        let after = [3, 4, 5].map(|step| inbox.take(step).unwrap()[0]);
        assert_eq!((after, inbox.late), ([left.with_bomb(), left.with_bomb(), left], 2));
    }

    #[test]
    fn after_a_second_of_silence_the_player_is_away_and_older_presses_are_void() {
        let mut inbox = Inbox::default();
        assert_eq!(inbox.take(0), None);
        inbox.receive(&rows(1, &[Intent::default()]), 1);
        assert_eq!((1..100).find(|&step| inbox.take(step).is_none()), Some(63));
        let mut sent = [Intent::default(); 99];
        sent[0].bomb = true;
        inbox.receive(&rows(2, &sent), 100);
        assert_eq!(inbox.take(100), Some(vec![Intent::default()]));
    }
}
