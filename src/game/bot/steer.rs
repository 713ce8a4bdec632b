//! Following the plan, frame by frame.

use super::{Memory, View};
use crate::{
    grid::Dir,
    sim::{BomberView, Intent, Pos, TILE, mechanics::MECHANICS, units::HALF},
};

/// Units to walk from `pos` until the tile that way is the nearest.
pub(super) fn distance_to_edge(pos: Pos, dir: Dir) -> i32 {
    match pos.lean() {
        Some((lean, gone)) if lean == dir => HALF - gone,
        Some((_, gone)) => HALF + gone,
        None => HALF,
    }
}

/// Adds a direction to the plan's `presses`, unless they are aimed already.
pub(super) fn follow(
    view: &View,
    me: &BomberView,
    memory: &mut Memory,
    mut presses: Intent,
) -> Intent {
    let (now, here) = (view.board.now, me.cell());
    let to_centre =
        me.pos().lean().filter(|&(_, gone)| gone > me.speed / 2).map(|(lean, _)| lean.opposite());
    let mut dir = to_centre;
    if let Some(step) = memory.path.front()
        && let Some(onward) = here.dir_to(step.cell)
    {
        let frames_to_edge = ((distance_to_edge(me.pos(), onward) - 1).max(0) / me.speed) as u32;
        if now + frames_to_edge >= step.not_before {
            dir = Some(onward);
        } else if me.pos().lean().is_some_and(|(lean, gone)| lean == onward && gone < TILE / 4) {
            dir = None;
        }
    } else if let Some(trick) = memory.trick {
        let presses_now = trick.needs_button && me.walker.facing == trick.dir;
        if presses_now || view.board.bomb_at(here.step(trick.dir)).is_none() {
            presses.action |= presses_now && view.board.bomb_at(here.step(trick.dir)).is_some();
            (memory.trick, memory.next_plan) = (None, now + 1);
        } else {
            dir = Some(trick.dir);
        }
    }
    let dir = presses.dir.or(dir).filter(|&dir| !steps_into_flame(view, me, dir));
    let floor = view.board.floors.at(here);
    let stand = || MECHANICS.iter().find_map(|m| m.stand_still(floor, me, &view.board));
    let dir = dir.or_else(stand);
    Intent { dir: dir.map(|dir| me.key_for(dir)), ..presses }
}

/// The guard that runs on every frame, whatever the plan says.
fn steps_into_flame(view: &View, me: &BomberView, dir: Dir) -> bool {
    let next = me.cell().step(dir);
    distance_to_edge(me.pos(), dir) <= me.speed
        && view.board.flames.iter().any(|flame| {
            flame.cell == next
                && flame.until > view.board.now + me.invincible
                && view.harms(flame.owner, me)
        })
}
