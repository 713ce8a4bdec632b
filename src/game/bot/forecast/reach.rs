//! How soon monsters could get to each tile, whichever way they turn.

use super::{
    halt::{Halt, body, radius},
    walks::heading,
};
use crate::{
    game::bot::sight::view::View,
    grid::{Cell, Grid, Tile},
    sim::{DangerMap, MonsterView, TILE, danger::NEVER, floor::Mover},
};

/// The frames by which it wants to be gone from where a charge or a leap ends.
const HALT_MARGIN: u32 = 12;

pub(crate) const UNTOUCHED: u16 = u16::MAX;

/// The soonest that any monster could touch each tile.
pub(crate) struct Reach {
    pub soonest: Grid<u16>,
    pub touched: Vec<Cell>,
}

impl Reach {
    /// As far as the monsters get in `frames`, and on to the end of the tiles that are `deep`.
    pub fn new(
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
            queue.push((ahead, distance - monster.lead));
            seen_by[ahead] = stamp;
            // A routine can turn back anywhere.
            if monster.species.routine.is_some()
                && behind != ahead
                && !shelters(danger, monster, behind)
            {
                queue.push((behind, TILE - distance - monster.lead));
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
                            let waited = opens as i32 * speed + TILE / 2
                                - monster.lead * i32::from(opens == 0);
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

fn shelters(danger: &DangerMap, monster: &MonsterView, cell: Cell) -> bool {
    !monster.species.bombpass
        && danger.bomb_until(cell) > 0
        && monster.walker.cell() != cell
        && radius(monster) == 0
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
