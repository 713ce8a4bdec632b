//! Which tiles monsters make unsafe, for a bomber that is more or less wary.

use super::{
    getaway::last_chances,
    halt::radius,
    outlook::{Outlook, Prowl},
    pockets::Pockets,
    reach::Reach,
};
use crate::{
    game::bot::sight::view::View,
    grid::Cell,
    sim::{BomberView, DangerMap, FPS, MonsterView, TILE, Walker, danger::NEVER, monster::PIXEL},
};

/// Monsters farther than this, in tiles, are left for a later plan.
const NOTICE: u32 = 14;

/// A bomber that keeps ahead of a monster for this many frames has got away.
const CHASE: u32 = 4 * FPS;
/// The frames of its route in which it makes sure of that.
const CHASE_HORIZON: u32 = 3 * FPS / 2;
/// The frames that it needs to lay a bomb as a wall.
const WALLING: u32 = 10;

/// What a bomber wants of a tile that it stays on.
#[derive(Clone, Copy)]
pub(crate) enum Wariness {
    /// That no monster can get there within this many frames.
    KeepAway(u32),
    /// That it can still get away after a `pause`. It has a bomb to lay from the frame `rearmed`.
    KeepAhead { pause: u32, rearmed: u32 },
}

impl Prowl {
    /// `clearance` is in tiles, on top of the distance at which a monster kills.
    pub fn new(
        view: &View,
        me: &BomberView,
        danger: &DangerMap,
        clearance: f32,
        wariness: Wariness,
    ) -> Option<Self> {
        let is_near = |monster: &&MonsterView| monster.walker.cell().distance(me.cell()) <= NOTICE;
        let near: Vec<_> =
            view.monsters.iter().filter(is_near).filter(|m| !is_caught(m, danger)).collect();
        near.first()?;
        let outlook = Outlook::new(view, me, danger, None);
        let touch = view.touch + (clearance * TILE as f32) as i32;
        Some(match wariness {
            Wariness::KeepAway(horizon) => {
                // A dead end is a trap even if the monster is still some way off.
                let frames = horizon + 2 * horizon.min(80);
                let mut reach = Reach::new(view, danger, &near, touch, frames, |_| false);
                for cell in reach.touched {
                    let ways_out =
                        cell.neighbours().into_iter().filter(|&side| outlook.opens(side) != NEVER);
                    if ways_out.count() < 2 {
                        reach.soonest[cell] = reach.soonest[cell].min(horizon as u16 - 1);
                    }
                }
                Self { closes: reach.soonest, horizon, pause: None }
            }
            Wariness::KeepAhead { pause, rearmed } => {
                let cells: Vec<Cell> = near.iter().map(|monster| monster.walker.cell()).collect();
                let pockets = Pockets::new(&outlook, &cells, NOTICE as i32);
                let mut reach =
                    Reach::new(view, danger, &near, touch, CHASE, |cell| pockets.contains(cell));
                let walls_work = near
                    .iter()
                    .all(|m| !m.species.bombpass && !m.species.wallpass && radius(m) == 0);
                let can_wall = |cell| {
                    walls_work
                        && pockets.has_shelter_behind(cell, me.next_bomb.range)
                        && u32::from(reach.soonest[cell]) > rearmed.saturating_add(WALLING)
                };
                let chances = last_chances(&outlook, &reach, can_wall);
                for (cell, chance) in reach.touched.into_iter().zip(chances) {
                    reach.soonest[cell] = chance as u16;
                }
                Self { closes: reach.soonest, horizon: CHASE_HORIZON, pause: Some(pause) }
            }
        })
    }
}

/// Whether a blast in the next frame or two finds it.
pub(crate) fn is_caught(monster: &MonsterView, danger: &DangerMap) -> bool {
    let Walker { pos, facing, .. } = monster.walker;
    let stride = 2 * monster.species.speed + monster.lead;
    let ends = match monster.species.routine {
        Some(_) => [facing.opposite(), facing].map(|way| pos.moved(way, stride.max(PIXEL))),
        None => [pos, pos.moved(facing, stride)],
    };
    monster.immune == 0
        && monster.lead < TILE / 2
        && monster.species.fight.is_plain()
        && ends.iter().all(|pos| !danger.is_safe(pos.cell(), 1, 2, 0))
}
