//! Where monsters could get to, and where they probably will.

use super::{View, outlook::Outlook};
use crate::{
    grid::{Cell, Grid, Stream, Tile},
    sim::{BomberView, DangerMap, MonsterView, Senses, TILE, Walker, danger::NEVER},
};

/// Monsters farther than this, in tiles, are left for a later plan.
const NOTICE: u32 = 14;

/// The soonest that any monster could touch each tile, whichever way it turns.
pub(super) struct Prowl {
    soonest: Grid<u16>,
    /// Beyond this many frames nothing is claimed.
    horizon: u32,
}

impl Prowl {
    /// `clearance` is in tiles, on top of the distance at which a monster kills.
    pub fn new(
        view: &View,
        me: &BomberView,
        danger: &DangerMap,
        clearance: f32,
        horizon: u32,
    ) -> Option<Self> {
        let is_near = |monster: &&MonsterView| monster.walker.cell().distance(me.cell()) <= NOTICE;
        let mut near =
            view.monsters.iter().filter(is_near).filter(|m| !is_caught(m, danger)).peekable();
        near.peek()?;
        let mut prowl = Self { soonest: view.board.tiles.like(u16::MAX), horizon };
        let mut seen_by = view.board.tiles.like(0u16);
        let reach = view.touch + (clearance * TILE as f32) as i32;
        // A dead end is a trap even if the monster is still some way off.
        let (outlook, far_horizon) =
            (Outlook::new(view, me, danger, None), horizon + 2 * horizon.min(80));
        let mut queue = Vec::with_capacity(64);
        for (monster, stamp) in near.zip(1..) {
            let speed = monster.species.speed;
            let (ahead, distance, behind) = heading(monster, |cell| danger.bomb_until(cell) > 0);
            if !shelters(danger, monster, behind) {
                prowl.soonest[behind] = 0;
            }
            queue.clear();
            queue.push((ahead, distance));
            seen_by[ahead] = stamp;
            let mut next = 0;
            while let Some(&(cell, distance)) = queue.get(next) {
                next += 1;
                let touches = ((distance - reach).max(0) / speed) as u32;
                if touches >= far_horizon {
                    continue;
                }
                let ways_out = || {
                    cell.neighbours()
                        .into_iter()
                        .filter(|&side| outlook.opens(side) != NEVER)
                        .count()
                };
                if touches < horizon || ways_out() < 2 {
                    prowl.soonest[cell] = prowl.soonest[cell].min(touches.min(horizon - 1) as u16);
                }
                for cell in cell.neighbours() {
                    if seen_by.get(cell).is_some_and(|&seen| seen != stamp) {
                        seen_by[cell] = stamp;
                        let opens = opens_to(view, danger, monster, cell);
                        if opens < far_horizon {
                            queue.push((
                                cell,
                                (distance + TILE).max(opens as i32 * speed + TILE / 2),
                            ));
                        }
                    }
                }
            }
        }
        Some(prowl)
    }

    /// The frames in which a monster could be touching `cell`.
    #[inline]
    pub fn threat(&self, cell: Cell) -> Option<(u32, u32)> {
        let soonest = u32::from(self.soonest[cell]);
        (soonest < self.horizon).then_some((soonest, self.horizon))
    }
}

/// Whether a blast in the next frame or two finds it.
pub(super) fn is_caught(monster: &MonsterView, danger: &DangerMap) -> bool {
    let Walker { pos, facing, .. } = monster.walker;
    let ends = [pos, pos.moved(facing, 2 * monster.species.speed)];
    monster.immune == 0 && ends.iter().all(|pos| !danger.is_safe(pos.cell(), 1, 2, 0))
}

fn shelters(danger: &DangerMap, monster: &MonsterView, cell: Cell) -> bool {
    !monster.species.bombpass && danger.bomb_until(cell) > 0 && monster.walker.cell() != cell
}

/// The centre it will reach next, the units to go, and the tile it is leaving.
fn heading(monster: &MonsterView, has_bomb: impl Fn(Cell) -> bool) -> (Cell, i32, Cell) {
    let (near, facing) = (monster.walker.cell(), monster.walker.facing);
    let Some((lean, gone)) = monster.walker.pos.lean() else { return (near, 0, near) };
    let far = near.step(lean);
    let (ahead, distance, behind) =
        if lean == facing { (far, TILE - gone, near) } else { (near, gone, far) };
    let turns_back = !monster.species.bombpass && has_bomb(ahead) && !has_bomb(behind);
    if turns_back { (behind, TILE - distance, ahead) } else { (ahead, distance, behind) }
}

/// When a monster could enter `cell` and live.
fn opens_to(view: &View, danger: &DangerMap, monster: &MonsterView, cell: Cell) -> u32 {
    let bomb = if monster.species.bombpass { 0 } else { danger.bomb_until(cell) };
    match view.board.tiles.tile(cell) {
        Tile::Hard => NEVER,
        Tile::Soft if !monster.species.wallpass => danger.opens(cell),
        _ if bomb > 0 => bomb.saturating_add(view.board.rules.flame - 1),
        _ => 0,
    }
}

/// Walks a monster's known brain `samples` times, with dice of the bot's own.
///
/// `visit` gets the sample, a tile, and the frames from which and until which it is the nearest.
/// It returns false to end that walk.
pub(super) fn imagine_walks(
    monster: &MonsterView,
    senses: &Senses,
    (samples, frames): (u32, u32),
    stream: &mut Stream,
    mut visit: impl FnMut(Cell, u32, u32) -> bool,
) {
    let speed = monster.species.speed;
    let (ahead, distance, behind) = heading(monster, senses.has_bomb);
    let facing = behind.dir_to(ahead).unwrap_or(monster.walker.facing);
    for _ in 0..samples {
        let (mut cell, mut facing, mut walked) = (ahead, facing, distance);
        loop {
            let (enters, leaves) =
                ((walked - TILE / 2).max(0) / speed, (walked + TILE / 2) / speed);
            if enters as u32 > frames || !visit(cell, enters as u32, leaves as u32) {
                break;
            }
            if let Some(dir) = monster.species.decide(cell, facing, senses, stream) {
                (cell, facing) = (cell.step(dir), dir);
            }
            walked += TILE;
        }
    }
}
