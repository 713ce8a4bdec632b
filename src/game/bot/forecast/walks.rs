//! Where a monster will probably walk.

use crate::{
    grid::{Cell, Dir},
    sim::{MonsterView, Senses, TILE},
};

/// Walks less likely than this are not followed.
const NEGLIGIBLE: f32 = 0.01;

/// A tile that a monster may come to.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub cell: Cell,
    /// The frames from which and until which it is the nearest tile.
    pub enters: u32,
    pub leaves: u32,
    pub chance: f32,
}

/// Follows every walk that the monster's known habits allow, for `frames`. Walks that meet again
/// are merged. `visit` returns false to end those that have come to its tile.
pub(crate) fn foresee(
    monster: &MonsterView,
    senses: &Senses,
    frames: u32,
    mut visit: impl FnMut(Visit) -> bool,
) {
    let speed = monster.species.speed;
    let (ahead, mut walked, behind) = heading(monster, senses.has_bomb);
    walked -= monster.lead;
    let facing = behind.dir_to(ahead).unwrap_or(monster.walker.facing);
    let (mut walks, mut next) = (vec![(ahead, facing, 1.0)], Vec::<(Cell, Dir, f32)>::new());
    loop {
        let enters = ((walked - TILE / 2).max(0) / speed) as u32;
        let leaves = ((walked + TILE / 2).max(0) / speed) as u32;
        if enters > frames || walks.is_empty() {
            return;
        }
        for (cell, facing, chance) in walks.drain(..) {
            if chance < NEGLIGIBLE || !visit(Visit { cell, enters, leaves, chance }) {
                continue;
            }
            let odds = monster.species.odds(cell, facing, senses);
            let stands = 1.0 - odds.iter().sum::<f32>();
            if stands > NEGLIGIBLE {
                next.push((cell, facing, chance * stands));
            }
            for (dir, odds) in Dir::ALL.into_iter().zip(odds).filter(|&(_, odds)| odds > 0.0) {
                match next.iter_mut().find(|walk| (walk.0, walk.1) == (cell.step(dir), dir)) {
                    Some((.., merged)) => *merged += chance * odds,
                    None => next.push((cell.step(dir), dir, chance * odds)),
                }
            }
        }
        std::mem::swap(&mut walks, &mut next);
        walked += TILE;
    }
}

/// The centre it will reach next, the units to go, and the tile it is leaving.
pub(crate) fn heading(monster: &MonsterView, has_bomb: impl Fn(Cell) -> bool) -> (Cell, i32, Cell) {
    let (near, facing) = (monster.walker.cell(), monster.walker.facing);
    let Some((lean, gone)) = monster.walker.pos.lean() else { return (near, 0, near) };
    let far = near.step(lean);
    let (ahead, distance, behind) =
        if lean == facing { (far, TILE - gone, near) } else { (near, gone, far) };
    let turns_back = !monster.species.bombpass && has_bomb(ahead) && !has_bomb(behind);
    if turns_back { (behind, TILE - distance, ahead) } else { (ahead, distance, behind) }
}
