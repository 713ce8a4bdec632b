//! Turning bombs with no owner on a monster that only they can hurt.

use super::openings::Openings;
use crate::{
    game::bot::{routes::Routes, situation::Situation},
    grid::Cell,
    sim::{
        DangerMap,
        config::Weakness,
        field::{Bomb, Motion},
    },
};

/// How many of the nearest refuges it tries as places to lure the monster toward.
const TRIES: usize = 24;

/// A kick or a punch must add this much to the chance of a hit.
const WORTH_A_TRICK: f32 = 0.25;

/// Whether there is such a monster, and such a bomb.
pub(crate) fn are_of_use(situation: &Situation) -> bool {
    situation.fighters().any(|monster| monster.species.fight.weakness == Weakness::StrayBombs)
        && situation.bombs.iter().any(|bomb| bomb.owner.is_none())
}

/// Refuges, each with the chance of a hit if the monster comes for the bot there.
pub(crate) fn lures(situation: &Situation, routes: &Routes) -> Vec<(Cell, f32)> {
    if !are_of_use(situation) {
        return Vec::new();
    }
    let refuges = routes.stops.iter().filter(|stop| stop.window.lasting && !stop.window.hopeful);
    let lure = |cell| (cell, hits(situation, cell, &situation.danger));
    refuges.take(TRIES).map(|stop| lure(stop.cell)).collect()
}

/// Whether a trick, played from `stand` with the forecast `after`, makes a hit much likelier.
pub(crate) fn is_turned_on_it(situation: &Situation, stand: Cell, after: &DangerMap) -> bool {
    hits(situation, stand, after) >= hits(situation, stand, &situation.danger) + WORTH_A_TRICK
}

/// A kicked bomb as it will be once a monster has stopped it, which a forecast cannot tell.
pub(crate) fn stopped_short(situation: &Situation, bomb: Bomb) -> Bomb {
    let Motion::Sliding { dir, .. } = bomb.motion else { return bomb };
    let is_open =
        |cell| situation.danger.opens(cell) == 0 && situation.danger.bomb_until(cell) == 0;
    let is_taken = |cell| situation.fighters().any(|monster| monster.walker.pos.overlaps(cell));
    let mut lane = (1..).map(|tiles| bomb.cell.steps(dir, tiles)).take_while(|&cell| is_open(cell));
    match lane.find(|&cell| is_taken(cell)) {
        Some(taken) => Bomb { cell: taken.step(dir.opposite()), motion: Motion::Resting, ..bomb },
        None => bomb,
    }
}

fn hits(situation: &Situation, stand: Cell, danger: &DangerMap) -> f32 {
    Openings::new(situation, stand, danger, danger).hits
}
