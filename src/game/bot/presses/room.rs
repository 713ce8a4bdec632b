//! How much room a press leaves to others.

use crate::{
    game::bot::{
        routes::{Routes, Until},
        situation::Situation,
    },
    sim::{BomberView, DangerMap, FPS},
};

/// Refuges beyond this many make no odds to an opponent.
pub(crate) const ROOMY: usize = 6;

/// Whether every team-mate stays out of harm's way, and is not walled in. During its truce, the
/// same goes for opponents.
pub(crate) fn spares_allies(situation: &Situation, danger: &DangerMap) -> bool {
    let reach = u32::from(situation.me.next_bomb.range) + 8;
    let room = |ally: &BomberView, danger| {
        let routes = Routes::search(&situation.outlook_of(ally, danger), Until::Stops(3 * ROOMY));
        let soon = routes.stops.iter().filter(|stop| stop.window.lasting && stop.arrives < 2 * FPS);
        soon.count().min(ROOMY)
    };
    let spared = situation.opponents().filter(|_| situation.keeps_the_peace);
    situation
        .allies()
        .chain(spared)
        .filter(|ally| ally.cell().distance(situation.me.cell()) <= reach)
        .all(|ally| {
            let deadline = |danger| situation.outlook_of(ally, danger).deadline(ally.cell());
            deadline(danger) >= deadline(&situation.danger)
                && room(ally, danger) >= room(ally, &situation.danger)
        })
}

/// Whether a change of forecast traps an opponent or, for a `keen` bot, at least presses it.
pub(crate) fn hurts(
    situation: &Situation,
    opponent: &BomberView,
    before: &DangerMap,
    after: &DangerMap,
    keen: bool,
) -> bool {
    let deadline = |danger| situation.outlook_of(opponent, danger).deadline(opponent.cell());
    let room = |danger| situation.refuges_of(opponent, danger, ROOMY);
    let left = room(after);
    let squeezed = left < ROOMY && left < room(before);
    (situation.skill.trap && squeezed && left == 0)
        || (keen && (squeezed || deadline(after) < deadline(before)))
}
