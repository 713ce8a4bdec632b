//! Kick: walking into a bomb slides it, and the action button stops it.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Attempt, Fate, Mechanic, Press, Tell, Trick,
    collision::{Collision, collide, has_room, onward},
};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, EventKind, TILE,
        bomber::Bumps,
        config::{BombRules, Checker, Effect, Loadout, Rulebook},
        field::{Board, Bomb, Course, Field, LiveField, Motion, StorageMut},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        units::HALF,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KickRules {
    /// Units a frame.
    pub speed: i32,
    pub items_stop: bool,
}

impl KickRules {
    pub fn check(config: &BombRules, checker: &mut Checker) -> Self {
        Self {
            speed: checker.speed("slide_speed", config.slide_speed, 0.5),
            items_stop: config.items_stop_slides,
        }
    }
}

pub(super) struct Kick;

impl Mechanic for Kick {
    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Bump, kick_bombs);
    }

    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.kick |= effect == Effect::Kick;
        effect == Effect::Kick
    }

    fn act(&self, press: &Press, field: &mut LiveField) -> bool {
        let kicked = field.bomb_ids(|bomb| {
            matches!(bomb.motion, Motion::Sliding { by, halting: false, .. } if by == Some(press.seat))
        });
        kicked.iter().for_each(|&id| _ = field.stop(id));
        !kicked.is_empty()
    }

    /// A bomb whose next tile gets taken drops back to the centre of its own.
    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        let Motion::Sliding { dir, offset, by, halting } = bomb.motion else { return None };
        let mut next = offset + course.rules.kick.speed;
        let way = match halting && offset <= 0 {
            true => Err(Collision::Stop),
            false => onward(bomb, bomb.cell, dir, course),
        };
        match way {
            Err(collision) if next >= 0 => {
                return Some(collide(bomb, dir, collision, course, tell));
            }
            Ok(cell) if next > HALF => (bomb.cell, next) = (cell, next - TILE),
            _ => {}
        }
        bomb.motion = Motion::Sliding { dir, offset: next, by, halting };
        Some(Fate::Stays)
    }

    fn gives_trick(&self, loadout: &Loadout) -> bool {
        loadout.kick
    }

    fn imagine_trick(&self, attempt: &Attempt) -> Option<Trick> {
        let &Attempt { bomber, mut bomb, dir, board, bombers } = attempt;
        if !bomber.loadout.kick || bomber.loadout.bombpass {
            return None;
        }
        let next = board.floors.step(bomb.cell, dir, Mover::Bomb)?;
        let mut others = bombers.iter().filter(|other| other.alive() && other.seat != bomber.seat);
        let is_free = board.tiles.tile(next) == Tile::Floor
            && board.bomb_at(next).is_none()
            && !others.any(|other| other.cell() == bomb.cell || other.pos().overlaps(next));
        start_sliding(&mut bomb, dir, Some(bomber.seat));
        is_free.then_some(Trick { bomb, needs_button: false })
    }

    fn claims_action(&self, bomber: &BomberView, board: &Board) -> bool {
        let is_its_own = |bomb: &Bomb| matches!(bomb.motion, Motion::Sliding { by, .. } if by == Some(bomber.seat));
        board.bombs.iter().any(is_its_own)
    }
}

/// Kicks the bombs that were walked into, now that everyone has moved.
fn kick_bombs(bumps: Res<Bumps>, mut field: LiveField) {
    for bump in &bumps.0 {
        field.kick(bump.bomb, bump.dir, Some(bump.seat));
    }
}

pub(super) fn start_sliding(bomb: &mut Bomb, dir: Dir, by: Option<u8>) {
    bomb.motion = Motion::Sliding { dir, offset: 0, by, halting: false };
}

impl<W: StorageMut> Field<W> {
    /// Slides the bomb resting on `cell`. False if someone is on it, or it has nowhere to go.
    pub fn kick(&mut self, cell: Cell, dir: Dir, by: Option<u8>) -> bool {
        let Some(bomb @ &Bomb { id, motion: Motion::Resting | Motion::Riding { .. }, .. }) =
            self.bomb_at(cell)
        else {
            return false;
        };
        let index = self.index();
        let stood_on = index.actors.iter().any(|actor| actor.cell() == cell);
        if stood_on || !index.with_course(|course| has_room(bomb, dir, course)) {
            return false;
        }
        self.emit(cell, EventKind::Kicked { bomb: id, by, dir });
        self.change_bomb(id, |bomb| start_sliding(bomb, dir, by))
    }

    /// Stops a sliding bomb at the next tile centre.
    pub fn stop(&mut self, id: u32) -> bool {
        let mut sliding = false;
        self.change_bomb(id, |bomb| {
            if let Motion::Sliding { halting, .. } = &mut bomb.motion {
                *halting = true;
                sliding = true;
            }
        });
        sliding
    }
}
