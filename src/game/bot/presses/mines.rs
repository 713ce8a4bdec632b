//! Setting a mine off on purpose: a step on it, and a step back round the corner.

use super::{room::spares_allies, tricks::set_up};
use crate::{
    game::bot::{
        memory::{Memory, Reason, Trick},
        routes::{Routes, Until},
        situation::Situation,
    },
    sim::{BomberView, Walker, field::Bomb, mechanics::mine::TRIP_DELAY, units::HALF},
};

/// The frames that it takes to see that the mine is tripped, and to turn round.
const REACTION: u32 = 4;

/// Heads for a mine that ties up its only bomb or, once it has nothing to do, for any.
pub(crate) fn set_off(situation: &Situation, routes: &Routes, memory: &mut Memory) -> bool {
    let (me, now) = (situation.me, situation.now());
    let half_a_tile = (HALF / me.speed) as u32 + 1;
    let is_in_the_way = |bomb: &Bomb| {
        let disarms = bomb.owner == Some(me.seat) && me.loadout.bombs == 1;
        bomb.is_sunk() && bomb.due.is_none() && (disarms || memory.is_bored(now))
    };
    let mut mines = situation.bombs.iter().enumerate().filter(|(_, bomb)| is_in_the_way(bomb));
    let found = mines.find_map(|(index, mine)| {
        let mut bombs = situation.bombs.clone();
        bombs[index].hasten(now + TRIP_DELAY);
        let danger = situation.what_if(&bombs);
        routes.stops.iter().enumerate().find_map(|(place, stop)| {
            let dir = stop.cell.dir_to(mine.cell).filter(|_| stop.window.lasting)?;
            let there = BomberView { walker: Walker::at(stop.cell), ..*me };
            let mut outlook = situation.outlook_of(&there, &danger);
            outlook.margin = half_a_tile + REACTION;
            let gets_away = outlook.margin + half_a_tile < TRIP_DELAY
                && Routes::search(&outlook, Until::Refuges(1)).refuges() > 0;
            (gets_away && spares_allies(situation, &danger))
                .then_some((place, Trick { dir, needs_button: false, is_gift: false }))
        })
    });
    found.map(|trick| set_up(situation, routes, trick, Reason::Dig, memory)).is_some()
}
