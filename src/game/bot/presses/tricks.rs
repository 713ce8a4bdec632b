//! Kicks and punches, to attack or to get out.

use super::room::{hurts, spares_allies};
use crate::{
    game::bot::{
        memory::{Memory, Reason, Trick, hands::QUICK_REVERSAL},
        routes::{Routes, Until},
        sight::view::View,
        situation::Situation,
        worth::strays,
    },
    grid::{Cell, Dir},
    sim::{
        BomberView, DangerMap, FPS, TILE, Walker,
        config::Style,
        field::Motion,
        mechanics::{Attempt, MECHANICS},
    },
};

/// The most kicks and punches that one plan imagines.
const TRIES: usize = 4;

/// It starts an attack only with this many frames to spare, as the trick is imagined as played now.
const LEISURE: u32 = 2 * FPS / 3;

/// Sets up a kick or punch that leaves an opponent less room or turns a stray bomb on a monster,
/// if there is one close by.
pub(crate) fn attack(situation: &Situation, routes: &Routes, memory: &mut Memory) -> bool {
    let me = situation.me;
    let near = || situation.quarry().filter(|opponent| opponent.cell().distance(me.cell()) <= 12);
    // A bot that searches has tried these against opponents already, with better timing.
    let near = || near().filter(|_| situation.skill.search == 0);
    let has_tricks = MECHANICS.iter().any(|mechanic| mechanic.gives_trick(&me.loadout));
    let has_strays = strays::are_of_use(situation);
    if !has_tricks || (near().next().is_none() && !has_strays) {
        return false;
    }
    // The trick is imagined as played now, so it cannot be timed against a live flame.
    if situation.view.board.flames.iter().any(|flame| flame.cell.distance(me.cell()) <= 4) {
        return false;
    }
    // A trick that is begun is seen through: changing its mind beside a bomb uses up its time to run.
    let keen = situation.begun.is_some()
        || situation.skill.style == Style::Trickster
        || memory.stream.roll(situation.skill.aggression);
    let mut options =
        options(situation, routes, FPS / 2).filter(|&(stop, trick, _)| match situation.begun {
            Some(begun) => begun == trick,
            None => {
                let stop = routes.stops[stop];
                situation.danger.bomb_until(stop.cell.step(trick.dir)).min(stop.window.closes)
                    > stop.arrives + LEISURE
            }
        });
    let found = options.find(|(stop, _, danger)| {
        (near().any(|opponent| hurts(situation, opponent, &situation.danger, danger, keen))
            || (has_strays && strays::is_turned_on_it(situation, routes.stops[*stop].cell, danger)))
            && survives(situation, routes, *stop, danger, situation.skill.margin + 6)
            && spares_allies(situation, danger)
    });
    found
        .map(|(stop, trick, _)| set_up(situation, routes, (stop, trick), Reason::Hunt, memory))
        .is_some()
}

/// Sets up a kick or punch that opens a way out.
pub(crate) fn break_out(situation: &Situation, routes: &Routes, memory: &mut Memory) -> bool {
    let found = options(situation, routes, 2 * FPS)
        .filter(|(stop, _, danger)| survives(situation, routes, *stop, danger, 0))
        .min_by_key(|&(_, trick, _)| situation.begun != Some(trick));
    found
        .map(|(stop, trick, _)| set_up(situation, routes, (stop, trick), Reason::Escape, memory))
        .is_some()
}

pub(crate) fn set_up(
    situation: &Situation,
    routes: &Routes,
    (stop, trick): (usize, Trick),
    reason: Reason,
    memory: &mut Memory,
) {
    memory.follow(routes.path_to(stop, situation.now()), situation.now());
    memory.is_hurried = true;
    (memory.target, memory.reason, memory.trick) =
        (Some(routes.stops[stop].cell), reason, Some(trick));
}

/// Each stop within `frames` that has a bomb beside it, the trick to play, and what would follow.
fn options<'a>(
    situation: &'a Situation,
    routes: &'a Routes,
    frames: u32,
) -> impl Iterator<Item = (usize, Trick, DangerMap)> {
    let View { board, bombers, .. } = situation.view;
    let stops = routes.stops.iter().enumerate().filter(move |(_, stop)| stop.arrives <= frames);
    let sides =
        stops.flat_map(|(index, stop)| Dir::ALL.map(|dir| (index, stop.cell.step(dir), dir)));
    let imagine = move |(stop, cell, dir): (usize, Cell, Dir)| {
        let index =
            situation.bombs.iter().position(|b| b.cell == cell && b.motion == Motion::Resting)?;
        let attempt =
            Attempt { bomber: situation.me, bomb: situation.bombs[index], dir, board, bombers };
        let tricks = MECHANICS.iter().filter_map(|mechanic| mechanic.imagine_trick(&attempt));
        // Walking up to the bomb would set off a trick that needs no button first.
        let trick = tricks.min_by_key(|trick| trick.needs_button)?;
        let mut bombs = situation.bombs.clone();
        bombs[index] = strays::stopped_short(situation, trick.bomb);
        Some((
            stop,
            Trick { dir, needs_button: trick.needs_button, is_gift: false },
            situation.what_if(&bombs),
        ))
    };
    sides.filter_map(imagine).take(TRIES)
}

/// Whether it can get to the stop, play the trick, and still reach a refuge.
fn survives(
    situation: &Situation,
    routes: &Routes,
    stop: usize,
    danger: &DangerMap,
    margin: u32,
) -> bool {
    let stop = routes.stops[stop];
    let played = stop.arrives + (TILE / 2 / situation.me.speed) as u32 + 2;
    let there = BomberView { walker: Walker::at(stop.cell), ..*situation.me };
    let mut outlook = situation.outlook_of(&there, danger);
    (outlook.sets_off, outlook.margin) = (played + QUICK_REVERSAL, margin);
    played + margin < stop.window.closes
        && Routes::search(&outlook, Until::Refuges(1)).refuges() > 0
}
