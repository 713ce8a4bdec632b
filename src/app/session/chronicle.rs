//! What has happened in a battle: who killed whom, and what each seat has done.

use crate::{
    game::{Game, Playback, Recording},
    grid::Cell,
    sim::{Cause, Event, EventKind, FPS},
};

/// A replay is read for no longer than this, which is four hours of play.
const LONGEST_READING: u64 = 4 * 3600 * FPS as u64;

#[derive(Clone, Default)]
pub(in crate::app) struct Chronicle {
    /// Oldest first.
    pub kills: Vec<Kill>,
    /// The lowest seat of the team that has taken the match.
    pub winner: Option<u8>,
    /// By seat.
    deeds: Vec<Deeds>,
    round: u32,
}

/// A bomber's death.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) struct Kill {
    /// The first of [`Game::steps`] on which the victim is dead.
    pub step: u64,
    pub round: u32,
    pub cell: Cell,
    pub victim: u8,
    pub cause: Cause,
    /// The seat whose flame it was, which may be the victim.
    pub by: Option<u8>,
    pub is_from_a_cart: bool,
}

#[derive(Clone, Copy, Default)]
pub(in crate::app) struct Deeds {
    pub bombs: u32,
    pub blocks: u32,
    pub items: u32,
    pub monsters: u32,
    /// Bombs kicked, punched or thrown.
    pub tricks: u32,
    pub crowns: u32,
    /// Others given a disease.
    pub infections: u32,
}

impl Chronicle {
    /// Plays a battle's recording through. Anything else has an empty one.
    pub fn of(recording: Recording) -> Self {
        let mut chronicle = Self::default();
        let is_battle = recording.config().battle().is_some();
        let Some(Ok(mut playback)) = is_battle.then(|| Playback::new(recording)) else {
            return chronicle;
        };
        while playback.game().steps() < LONGEST_READING
            && let Some(events) = playback.step()
        {
            events.iter().for_each(|event| chronicle.note(event, playback.game()));
        }
        chronicle
    }

    /// Takes in an event of the frame that `game` has just played.
    pub fn note(&mut self, event: &Event, game: &Game) {
        use EventKind::*;
        match event.kind {
            Begin { round: Some(round), .. } => self.round = round,
            MatchOver { winner } => self.winner = Some(winner),
            BomberDied { seat, cause, by, .. } if self.round > 0 => self.kills.push(Kill {
                step: game.steps(),
                round: self.round,
                cell: event.cell.unwrap_or_default(),
                victim: seat,
                cause,
                by,
                is_from_a_cart: by.is_some_and(|by| game.cart(by).is_some()),
            }),
            // Its cart is gone by now, as the kill has swapped it back in.
            Respawned { seat } if self.is_survival(game) => {
                let fresh =
                    self.kills.iter_mut().rev().take_while(|kill| kill.step == game.steps());
                fresh.for_each(|kill| kill.is_from_a_cart |= kill.by == Some(seat));
            }
            Placed { owner: Some(seat), .. } => self.deeds_mut(seat).bombs += 1,
            SoftHit { owner: Some(seat), .. } => self.deeds_mut(seat).blocks += 1,
            Picked { seat, .. } => self.deeds_mut(seat).items += 1,
            EnemyDied { by: Some(seat), .. } => self.deeds_mut(seat).monsters += 1,
            Kicked { by: Some(seat), .. }
            | Punched { by: Some(seat), .. }
            | Thrown { by: seat, .. } => {
                self.deeds_mut(seat).tricks += 1;
            }
            Crowned { seat } => self.deeds_mut(seat).crowns += 1,
            Infected { by: Some(seat), .. } => self.deeds_mut(seat).infections += 1,
            _ => {}
        }
    }

    /// Adds what happened before its own beginning.
    pub fn put_after(&mut self, earlier: &Self) {
        self.kills.splice(..0, earlier.kills.iter().copied());
        self.winner = self.winner.or(earlier.winner);
        for (before, seat) in earlier.deeds.iter().zip(1..) {
            let deeds = self.deeds_mut(seat);
            *deeds = Deeds {
                bombs: deeds.bombs + before.bombs,
                blocks: deeds.blocks + before.blocks,
                items: deeds.items + before.items,
                monsters: deeds.monsters + before.monsters,
                tricks: deeds.tricks + before.tricks,
                crowns: deeds.crowns + before.crowns,
                infections: deeds.infections + before.infections,
            };
        }
    }

    pub fn deeds(&self, seat: u8) -> Deeds {
        self.deeds.get(usize::from(seat) - 1).copied().unwrap_or_default()
    }

    /// The opponents that `seat` has killed.
    pub fn kills_by<'a>(&'a self, seat: u8, game: &'a Game) -> impl Iterator<Item = &'a Kill> {
        let team = |seat| game.config().team_of(seat);
        self.kills
            .iter()
            .filter(move |kill| kill.by == Some(seat) && team(kill.victim) != team(seat))
    }

    fn is_survival(&self, game: &Game) -> bool {
        game.config().battle().is_some_and(|battle| !battle.goal.is_for_points())
    }

    fn deeds_mut(&mut self, seat: u8) -> &mut Deeds {
        let count = usize::from(seat);
        self.deeds.resize(self.deeds.len().max(count), Deeds::default());
        &mut self.deeds[count - 1]
    }
}
