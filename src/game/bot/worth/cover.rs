//! Whether a bomb is worth laying for one who must then get away from it.

use crate::{
    game::bot::situation::Situation,
    grid::{Cell, Dir},
    sim::{BomberView, danger::NEVER},
};

/// Whether a short walk leads out of the blast of a bomb on `centre`.
pub(crate) fn has_cover(situation: &Situation, centre: Cell) -> bool {
    let me = situation.me;
    let outlook = situation.outlook(&situation.danger, None);
    let is_open = |cell| outlook.opens(cell) != NEVER;
    let farthest = match me.next_bomb.range {
        // It will have to step on the mine, and then has time for one tile.
        2.. if would_disarm(me) => 1,
        range => i32::from(range).min(6) + 1,
    };
    !situation.view.harms(Some(me.seat), me)
        || Dir::ALL.into_iter().any(|dir| {
            let lane = (1..=farthest).map(|reach| (reach, centre.steps(dir, reach)));
            lane.take_while(|&(_, cell)| is_open(cell)).any(|(reach, cell)| {
                let turns = Dir::ALL.into_iter().filter(|turn| turn.axis() != dir.axis());
                reach > i32::from(me.next_bomb.range)
                    || turns.into_iter().any(|turn| is_open(cell.step(turn)))
            })
        })
}

/// Whether its next bomb is a mine that leaves it no other to set that off with.
pub(crate) fn would_disarm(me: &BomberView) -> bool {
    me.next_bomb.mine && me.loadout.bombs == 1
}
