//! What killed a bomber, told more finely than its event tells it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    game::Game,
    grid::Cell,
    sim::{Cause, Event, EventKind, Floor},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Killer {
    Opponent,
    OwnBomb,
    TeamMate,
    /// One that the map placed, a monster laid, or sudden death rained down.
    StrayBomb,
    /// A bomb that a mortar lobbed, whoever had laid it.
    Mortar,
    Monster,
    PressureBlock,
    ClosingWall,
    Hole,
}

impl Killer {
    /// As in "killed by ...".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Opponent => "an opponent's bomb",
            Self::OwnBomb => "their own bomb",
            Self::TeamMate => "a team-mate's bomb",
            Self::StrayBomb => "nobody's bomb",
            Self::Mortar => "a mortar's shot",
            Self::Monster => "a monster",
            Self::PressureBlock => "a pressure block",
            Self::ClosingWall => "a closing wall",
            Self::Hole => "a hole",
        }
    }
}

/// Follows a round's events, to name the killer at each death.
#[derive(Default)]
pub(super) struct Coroner {
    /// The tiles that pressure blocks have fallen on.
    pressed: BTreeSet<Cell>,
    /// The bombs that mortars have lobbed.
    shots: BTreeSet<u32>,
    /// The tiles that those have hit, each with the frame on which its flame is out.
    shelled: BTreeMap<Cell, u64>,
}

impl Coroner {
    /// Call with every event in turn. If it is a death: where, and by what.
    pub fn watch(&mut self, game: &Game, event: &Event) -> Option<(Cell, Killer)> {
        let cell = event.cell?;
        let is_at_a_mortar = || matches!(game.field().floors().at(cell), Floor::Mortar { .. });
        match &event.kind {
            EventKind::Pressure => {
                self.pressed.insert(cell);
            }
            EventKind::Lobbed { bomb, .. } if is_at_a_mortar() => {
                self.shots.insert(*bomb);
            }
            EventKind::Exploded { bomb, cells, .. } if self.shots.contains(bomb) => {
                let until = event.frame + u64::from(game.field().rules().flame);
                self.shelled.extend(cells.iter().map(|&cell| (cell, until)));
            }
            &EventKind::BomberDied { seat, cause, by, .. } => {
                let is_shelled = self.shelled.get(&cell).is_some_and(|&until| event.frame < until);
                let team = |seat| game.config().team_of(seat);
                let killer = match (cause, by) {
                    (Cause::Fell, _) => Killer::Hole,
                    (Cause::Monster, _) => Killer::Monster,
                    (Cause::Crushed, _) if self.pressed.contains(&cell) => Killer::PressureBlock,
                    (Cause::Crushed, _) => Killer::ClosingWall,
                    (Cause::Flame, _) if is_shelled => Killer::Mortar,
                    (Cause::Flame, None) => Killer::StrayBomb,
                    (Cause::Flame, Some(by)) if by == seat => Killer::OwnBomb,
                    (Cause::Flame, Some(by)) if team(by) == team(seat) => Killer::TeamMate,
                    (Cause::Flame, Some(_)) => Killer::Opponent,
                };
                return Some((cell, killer));
            }
            _ => {}
        }
        None
    }
}
