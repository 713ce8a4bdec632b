//! Where monsters could get to, whichever way they turn.

use super::{
    View,
    getaway::last_chances,
    halt::{Halt, body, radius},
    outlook::Outlook,
    pockets::Pockets,
};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        BomberView, DangerMap, FPS, MonsterView, TILE, Walker, danger::NEVER, floor::Mover,
        monster::PIXEL,
    },
};

/// Monsters farther than this, in tiles, are left for a later plan.
const NOTICE: u32 = 14;

/// A bomber that keeps ahead of a monster for this many frames has got away.
const CHASE: u32 = 4 * FPS;
/// The frames of its route in which it makes sure of that.
const CHASE_HORIZON: u32 = 3 * FPS / 2;
/// The frames that it needs to lay a bomb as a wall.
const WALLING: u32 = 10;

/// The frames by which it wants to be gone from where a charge or a leap ends.
const HALT_MARGIN: u32 = 12;

pub(super) const UNTOUCHED: u16 = u16::MAX;

/// What a bomber wants of a tile that it stays on.
#[derive(Clone, Copy)]
pub(super) enum Wariness {
    /// That no monster can get there within this many frames.
    KeepAway(u32),
    /// That it can still get away after a `pause`. It has a bomb to lay from the frame `rearmed`.
    KeepAhead { pause: u32, rearmed: u32 },
}

/// When each tile stops being safe from monsters.
pub(super) struct Prowl {
    closes: Grid<u16>,
    /// Beyond this many frames nothing is claimed.
    horizon: u32,
    /// How long a tile must last to be a refuge, if one that closes can be.
    pause: Option<u32>,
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

    /// The frames in which `cell` is not safe from monsters.
    #[inline]
    pub fn threat(&self, cell: Cell) -> Option<(u32, u32)> {
        let closes = u32::from(self.closes[cell]);
        (closes < self.horizon).then_some((closes, self.horizon))
    }

    /// Whether a tile is a refuge although it closes.
    #[inline]
    pub fn allows_a_stay(&self, arrives: u32, closes: u32) -> bool {
        self.pause.is_some_and(|pause| closes >= pause.max(arrives.saturating_add(pause / 2)))
    }
}

/// The soonest that any monster could touch each tile.
pub(super) struct Reach {
    pub soonest: Grid<u16>,
    pub touched: Vec<Cell>,
}

impl Reach {
    /// As far as the monsters get in `frames`, and on to the end of the tiles that are `deep`.
    fn new(
        view: &View,
        danger: &DangerMap,
        monsters: &[&MonsterView],
        touch: i32,
        frames: u32,
        deep: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut reach =
            Self { soonest: view.board.tiles.like(UNTOUCHED), touched: Vec::with_capacity(128) };
        let mut seen_by = view.board.tiles.like(0u16);
        let mut queue = Vec::with_capacity(64);
        for (monster, stamp) in monsters.iter().zip(1..) {
            let speed = monster.species.speed;
            // What is left of its reach beyond the outermost tiles of its body.
            let touch = touch + monster.species.fight.overhang() - radius(monster) * TILE;
            let (mut ahead, mut distance, mut behind) =
                heading(monster, |cell| danger.bomb_until(cell) > 0);
            if !shelters(danger, monster, behind) {
                reach.cover(monster, behind, 0);
            }
            if let Some(halt) = Halt::of(monster, view.board.now, danger) {
                reach.cover(monster, halt.cell, halt.arrives.saturating_sub(HALT_MARGIN));
                (ahead, behind) = (halt.cell, halt.cell);
                distance = halt.leaves as i32 * speed;
            }
            queue.clear();
            queue.push((ahead, distance));
            seen_by[ahead] = stamp;
            // A routine can turn back anywhere.
            if monster.species.routine.is_some()
                && behind != ahead
                && !shelters(danger, monster, behind)
            {
                queue.push((behind, TILE - distance));
                seen_by[behind] = stamp;
            }
            let mut next = 0;
            while let Some(&(cell, distance)) = queue.get(next) {
                next += 1;
                let touches = ((distance - touch).max(0) / speed) as u32;
                if touches >= frames && !deep(cell) {
                    continue;
                }
                reach.cover(monster, cell, touches);
                for cell in cell.neighbours() {
                    if seen_by.get(cell).is_some_and(|&seen| seen != stamp) {
                        seen_by[cell] = stamp;
                        let opens = opens_to(view, danger, monster, cell);
                        if opens < frames {
                            let waited = opens as i32 * speed + TILE / 2;
                            queue.push((cell, (distance + TILE).max(waited)));
                        }
                    }
                }
            }
        }
        reach
    }

    /// Touches every tile under the body of a monster on `centre`.
    #[inline]
    fn cover(&mut self, monster: &MonsterView, centre: Cell, frames: u32) {
        if radius(monster) == 0 {
            return self.touch(centre, frames);
        }
        for cell in body(monster, centre) {
            if self.soonest.contains(cell) {
                self.touch(cell, frames);
            }
        }
    }

    fn touch(&mut self, cell: Cell, frames: u32) {
        self.touched.extend((self.soonest[cell] == UNTOUCHED).then_some(cell));
        self.soonest[cell] = self.soonest[cell].min(frames.min(u32::from(UNTOUCHED) - 1) as u16);
    }
}

/// Whether a blast in the next frame or two finds it.
pub(super) fn is_caught(monster: &MonsterView, danger: &DangerMap) -> bool {
    let Walker { pos, facing, .. } = monster.walker;
    let stride = 2 * monster.species.speed;
    let ends = match monster.species.routine {
        Some(_) => [facing.opposite(), facing].map(|way| pos.moved(way, stride.max(PIXEL))),
        None => [pos, pos.moved(facing, stride)],
    };
    monster.immune == 0
        && monster.species.fight.is_plain()
        && ends.iter().all(|pos| !danger.is_safe(pos.cell(), 1, 2, 0))
}

fn shelters(danger: &DangerMap, monster: &MonsterView, cell: Cell) -> bool {
    !monster.species.bombpass
        && danger.bomb_until(cell) > 0
        && monster.walker.cell() != cell
        && radius(monster) == 0
}

/// The centre it will reach next, the units to go, and the tile it is leaving.
pub(super) fn heading(monster: &MonsterView, has_bomb: impl Fn(Cell) -> bool) -> (Cell, i32, Cell) {
    let (near, facing) = (monster.walker.cell(), monster.walker.facing);
    let Some((lean, gone)) = monster.walker.pos.lean() else { return (near, 0, near) };
    let far = near.step(lean);
    let (ahead, distance, behind) =
        if lean == facing { (far, TILE - gone, near) } else { (near, gone, far) };
    let turns_back = !monster.species.bombpass && has_bomb(ahead) && !has_bomb(behind);
    if turns_back { (behind, TILE - distance, ahead) } else { (ahead, distance, behind) }
}

/// When a monster could enter `cell` and live.
#[inline]
fn opens_to(view: &View, danger: &DangerMap, monster: &MonsterView, cell: Cell) -> u32 {
    let bomb = if monster.species.bombpass { 0 } else { danger.bomb_until(cell) };
    match view.board.tiles.tile(cell) {
        _ if !view.board.floors.admits(cell, Mover::Monster) => NEVER,
        Tile::Hard => danger.opens(cell),
        Tile::Soft if !monster.species.wallpass => danger.opens(cell),
        _ if !monster.species.fight.is_plain() => bomb,
        _ if bomb > 0 => bomb.saturating_add(view.board.rules.flame - 1),
        _ => 0,
    }
}
