//! Following the plan, frame by frame.

use super::{
    memory::{Memory, hands::CALM_REVERSAL},
    presses::gifts,
    routes::footing::{distance_to_edge, pace},
    sight::view::View,
};
use crate::{
    grid::Dir,
    sim::{BomberView, Floor, Intent, TILE, floor::Mover, mechanics},
};

/// Adds a direction to the plan's `presses`, unless they are aimed already.
pub(crate) fn follow(
    view: &View,
    me: &BomberView,
    memory: &mut Memory,
    mut presses: Intent,
) -> Intent {
    let (now, here) = (view.board.now, me.cell());
    let floor = view.board.floors.at(here);
    let to_centre =
        me.pos().lean().filter(|&(_, gone)| gone > me.speed / 2).map(|(lean, _)| lean.opposite());
    let stand = match floor {
        Floor::Plain => None,
        _ => mechanics::ask(|mechanic| mechanic.stand_still(floor, me, &view.board)),
    };
    let mut dir = stand.or(to_centre);
    if now < memory.lingers_until {
        dir = stand;
    } else if let Some(through) = memory.path.front().and_then(|step| step.leap) {
        dir = Some(through);
    } else if let Some(step) = memory.path.front()
        && let Some(onward) = here.dir_to(step.cell)
    {
        let pace = pace(me, floor, onward).max(1);
        let frames_to_edge = ((distance_to_edge(me.pos(), onward) - 1).max(0) / pace) as u32;
        let wait = step.not_before.saturating_sub(now + frames_to_edge);
        // Going back to the centre for a short wait would cost two reversals.
        let may_stand = |gone| gone < TILE / 4 || (wait < CALM_REVERSAL && floor == Floor::Plain);
        if wait == 0 {
            dir = Some(onward);
        } else if me.pos().lean().is_some_and(|(lean, gone)| lean == onward && may_stand(gone)) {
            dir = stand;
        }
    } else if let Some(trick) = memory.trick {
        let presses_now = trick.needs_button
            && me.walker.facing == trick.dir
            && memory.hands.until_action(now) == 0;
        let is_possible = trick.is_gift || view.board.bomb_at(here.step(trick.dir)).is_some();
        if presses_now || !is_possible {
            presses.action |= presses_now && is_possible;
            (memory.trick, memory.next_plan) = (None, now + 1);
        } else {
            dir = Some(trick.dir);
        }
    }
    presses.action |= presses == Intent::default() && gifts::dash(view, me, memory);
    dir = presses.dir.or(dir);
    if dir.is_some_and(|dir| steps_into_flame(view, me, dir, memory)) {
        // Only on plain ground does letting go stop it.
        dir = stand.or(to_centre).filter(|_| floor != Floor::Plain);
    } else if dir.is_some_and(|dir| may_slip(view, me, dir)) {
        dir = to_centre;
    }
    let wish = Intent { dir: dir.map(|dir| me.key_for(dir)), ..presses };
    let is_hurried = memory.is_hurried || presses.dir.is_some() || floor != Floor::Plain;
    memory.hands.play(wish, me, now, is_hurried)
}

/// The guard that runs on every frame, whatever the plan says. It misses a flame that is a surprise.
fn steps_into_flame(view: &View, me: &BomberView, dir: Dir, memory: &Memory) -> bool {
    let next = me.cell().step(dir);
    distance_to_edge(me.pos(), dir) <= pace(me, view.board.floors.at(me.cell()), dir)
        && view.board.flames.iter().any(|flame| {
            flame.cell == next
                && flame.until > view.board.now + me.invincible
                && view.harms(flame.owner, me)
                && memory.eyes.expects(flame)
                && (!memory.hands.timing.is_hasty || flame.owner == Some(me.seat))
        })
}

/// Whether holding `dir` could slide it round a corner by way of a hole.
fn may_slip(view: &View, me: &BomberView, dir: Dir) -> bool {
    me.pos().lean().is_some_and(|(lean, gone)| {
        !view.board.floors.admits(me.cell().step(lean), Mover::Careful)
            && lean.axis() != dir.axis()
            && gone > me.speed
    })
}
