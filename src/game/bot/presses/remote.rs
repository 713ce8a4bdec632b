//! When to press the remote.

use super::room::spares_allies;
use crate::{
    game::bot::{
        forecast::prowl::Wariness,
        memory::Memory,
        routes::{Routes, Until},
        situation::{Situation, pursuit::Pursuit},
        worth::openings::{Openings, is_exposed},
    },
    grid::{Cell, Dir, Tile},
    sim::{DangerMap, FPS, danger::NEVER, field::Bomb, mechanics::MECHANICS},
};

/// A remote bomb waits this long for prey that is this many tiles from it, and no nearer to the bot.
const PATIENCE: u32 = 2 * FPS;
const LURE: u32 = 5;

/// It waits this long for a monster's guard to drop.
const AMBUSH: u32 = 6 * FPS;

/// A remote bomb that threatens an item is fired at last, as the newer ones wait behind it.
const GIVE_UP: u32 = 12 * FPS;

const DESPAIR: u32 = 25 * FPS;

/// Fires the bot's remote bombs if that is safe and does some good.
pub(crate) fn fire(situation: &mut Situation, memory: &mut Memory) -> bool {
    let Some(all_fired) = &situation.fired else { return false };
    let (view, now) = (situation.view, situation.now());
    let remotes = || {
        situation.bombs.iter().filter(|bomb| situation.is_my_remote(bomb) && !bomb.is_airborne())
    };
    let waited = now - memory.last_bomb;
    // Firing the instant that it is round a corner would leave a person no time to react.
    let too_soon = waited < 2 * situation.skill.think && situation.opponents().next().is_some();
    if too_soon
        || memory.hands.until_action(now) > 0
        || button_is_taken(situation)
        || remotes().next().is_none()
    {
        return false;
    }
    let catches = |cell: Cell| !all_fired.is_safe(cell, 0, 12, 0);
    let kills = view.hunted().any(|monster| is_exposed(monster, catches))
        || situation.quarry().any(|opponent| catches(opponent.cell()));
    let prey =
        view.hunted().map(|m| m.walker.cell()).chain(situation.opponents().map(|o| o.cell()));
    let here = situation.me.cell();
    let nears = |cell: Cell| {
        remotes().any(|remote| remote.cell.distance(cell) <= LURE.min(here.distance(cell) + 1))
    };
    // A painter's bomb has done its work once it is fired.
    let expects_prey = situation.pursuit != Pursuit::Paint && prey.into_iter().any(nears);
    let patience = if expects_prey && !remotes().any(|remote| digs(situation, all_fired, remote)) {
        PATIENCE
    } else {
        0
    };
    if !kills && (waited < patience || (waited < AMBUSH && awaits_an_opening(situation, all_fired)))
    {
        return false;
    }

    let mut bombs = situation.bombs.clone();
    let fired = view.remote_mode.fires(situation.me.seat, bombs.iter());
    for bomb in bombs.iter_mut().filter(|bomb| fired.contains(&bomb.id)) {
        bomb.fire(now);
    }
    let danger = situation.what_if(&bombs);
    let newly_burnt = |cell| situation.danger.is_clear(cell) && !danger.is_clear(cell);
    let spoils = view.spare_items && view.board.items.iter().any(|item| newly_burnt(item.cell));
    let fires = (!spoils || waited > GIVE_UP)
        && is_safe(situation, &danger)
        && spares_allies(situation, &danger);
    // Walled in by its own remote bombs, it loses a life rather than stall the game.
    let stalls = now - memory.last_progress > DESPAIR || waited > 2 * DESPAIR;
    let fires = fires || stalls;
    if fires {
        situation.adopt(bombs, danger);
    }
    fires
}

/// Whether its remote bombs are about to be swallowed, or will soon have a tough monster in reach.
fn awaits_an_opening(situation: &Situation, all_fired: &DangerMap) -> bool {
    if situation.fighters().next().is_none() {
        return false;
    }
    let (danger, tiles) = (&situation.danger, &situation.view.board.tiles);
    let openings = Openings::new(situation, situation.me.cell(), danger, danger);
    let burnt: Vec<Cell> =
        tiles.cells().filter(|&cell| !all_fired.is_safe(cell, 0, 12, 0)).collect();
    openings.hits > 0.5 || openings.is_worth_waiting_for(&burnt)
}

/// The action button would punch, or stop a kicked bomb, instead.
fn button_is_taken(situation: &Situation) -> bool {
    MECHANICS.iter().any(|mechanic| mechanic.claims_action(situation.me, &situation.view.board))
}

fn digs(situation: &Situation, all_fired: &DangerMap, remote: &Bomb) -> bool {
    let breaks = |cell| {
        situation.view.board.tiles.tile(cell) == Tile::Soft
            && situation.danger.opens(cell) == NEVER
            && all_fired.opens(cell) != NEVER
    };
    let arm = |dir| (1..=i32::from(remote.range)).map(move |reach| remote.cell.steps(dir, reach));
    situation.view.worth_digging && Dir::ALL.into_iter().flat_map(arm).any(breaks)
}

fn is_safe(situation: &Situation, danger: &DangerMap) -> bool {
    let wariness = Wariness::KeepAway(situation.horizon());
    let prowl = situation.prowl(danger, wariness);
    let (outlook, here) = (situation.outlook(danger, prowl.as_ref()), situation.me.cell());
    let before = situation.prowl(&situation.danger, wariness);
    let before = situation.outlook(&situation.danger, before.as_ref());
    let survival = |outlook| Routes::search(outlook, Until::Refuges(1)).survival();
    outlook.deadline(here) >= before.deadline(here) && {
        let after = survival(&outlook);
        after == NEVER || after >= survival(&before)
    }
}
