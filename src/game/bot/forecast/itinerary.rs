//! Where a monster that has moves will probably be: through the move that it is making, the walk
//! after it, and the next move, which a practised player knows from the order that they come in.

use super::{
    halt::Halt,
    walks::{Visit, foresee},
};
use crate::{
    grid::Cell,
    sim::{
        DangerMap, MonsterView, Senses, TILE, Walker,
        config::{Attack, MoveSpec},
    },
};

/// A stretch of time that it may spend on one tile.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub visit: Visit,
    /// The move that it makes there, and the frame on which that is over and any daze begins.
    pub strike: Option<(MoveSpec, u32)>,
}

/// Follows it for `frames`, as [`foresee`] does. `each` returns false to end a walk.
///
/// It is lost sight of at a charge, leap or split that is not yet announced.
pub(crate) fn follow(
    monster: &MonsterView,
    now: u32,
    (senses, danger): (&Senses, &DangerMap),
    frames: u32,
    mut each: impl FnMut(Leg) -> bool,
) {
    let fight = &monster.species.fight;
    let mut walking = *monster;
    let mut sets_off = 0;
    let mut next = monster.turn.map(|turn| (turn.spec, turn.rest));
    if let Some((halt, turn)) = Halt::of(monster, now, danger).zip(monster.turn) {
        let here = monster.walker.cell();
        let stay = |cell, enters, leaves| Visit { cell, enters, leaves, chance: 1.0 };
        let enters = if halt.cell == here { 0 } else { halt.arrives };
        let visit = stay(halt.cell, enters, halt.leaves);
        if !each(Leg { visit, strike: Some((turn.spec, halt.arrives)) })
            || turn.spec.attack == Attack::Split
        {
            return;
        }
        walking.walker = Walker { facing: monster.walker.facing, ..Walker::at(halt.cell) };
        sets_off = halt.leaves;
        next = Some((turn.following, fight.rest));
    }
    let start = walking.walker.cell();
    let next = next.filter(|(spec, _)| is_sure_to_come(monster, spec, start, senses));
    if is_penned_in(&walking, senses) {
        // With no step to finish, it begins its move as soon as it has rested.
        let strike = next.map(|(spec, rest)| (spec, sets_off + rest + spec.warning));
        let leaves = strike.map_or(frames, |(spec, strikes)| strikes + spec.daze);
        let visit = Visit { cell: start, enters: sets_off, leaves, chance: 1.0 };
        if each(Leg { visit, strike }) && strike.is_some_and(|(spec, _)| !carries_it_off(&spec)) {
            each(Leg { visit: Visit { enters: leaves, leaves: frames, ..visit }, strike: None });
        }
        return;
    }

    let half = (TILE / 2 / monster.species.speed) as u32;
    // All the walks keep in step, so they all stop for the move at the same moment.
    let mut stops_at = None;
    let mut is_first = true;
    foresee(&walking, senses, frames.saturating_sub(sets_off), |visit| {
        if std::mem::take(&mut is_first) && visit.enters > 0 {
            let leaves = sets_off + visit.enters;
            each(Leg {
                visit: Visit { cell: start, enters: sets_off, leaves, chance: 1.0 },
                strike: None,
            });
        }
        let on_centre = visit.leaves.saturating_sub(half);
        let (mut enters, mut leaves) = (sets_off + visit.enters, sets_off + visit.leaves);
        let mut strike = None;
        if let Some((spec, _)) = next.filter(|&(_, rest)| on_centre >= rest) {
            let strikes = sets_off + on_centre + spec.warning;
            if *stops_at.get_or_insert(on_centre) != on_centre {
                enters += spec.warning + spec.daze;
            } else if carries_it_off(&spec) {
                each(Leg { visit: Visit { enters, leaves: strikes, ..visit }, strike: None });
                return false;
            } else {
                strike = Some((spec, strikes));
            }
            leaves += spec.warning + spec.daze;
        }
        each(Leg { visit: Visit { enters, leaves, ..visit }, strike })
    });
}

/// Whether it never walks, or has no tile to walk to.
pub(crate) fn is_penned_in(monster: &MonsterView, senses: &Senses) -> bool {
    let Walker { pos, facing, .. } = monster.walker;
    monster.species.fight.is_rooted
        || (pos.lean().is_none() && monster.species.odds(pos.cell(), facing, senses) == [0.0; 4])
}

fn carries_it_off(spec: &MoveSpec) -> bool {
    matches!(spec.attack, Attack::Charge | Attack::Leap | Attack::Split)
}

/// Whether it will make the move once it has rested, and not wait for a better moment.
fn is_sure_to_come(monster: &MonsterView, spec: &MoveSpec, from: Cell, senses: &Senses) -> bool {
    let fight = &monster.species.fight;
    let is_within = senses.bombers.iter().any(|bomber| bomber.distance(from) <= spec.within);
    is_within
        && match spec.attack {
            Attack::Charge => fight.is_boss,
            Attack::Shoot => fight.is_boss || spec.count == 4,
            Attack::EatBombs => fight.moves.len() > 1,
            _ => true,
        }
}
