//! Whether a bot can live with a bomb that it lays.

use crate::{
    game::bot::{
        forecast::prowl::Wariness,
        routes::{Routes, Until},
        situation::Situation,
    },
    grid::{Cell, Tile},
    sim::{
        BomberView, DangerMap, FPS,
        field::{Bomb, NewBomb},
    },
};

/// Near an opponent, the frames of extra margin that each wanted refuge beyond the first adds.
const SLACK_PER_REFUGE: u32 = 10;

/// Whether the bot keeps enough refuges. For a `bold` bomb, one will do.
pub(crate) fn is_safe(
    situation: &Situation,
    danger: &DangerMap,
    cross: &[Cell],
    wariness: Wariness,
    bold: bool,
) -> bool {
    let me = situation.me;
    let (prowl, rivals) = (
        situation.prowl(danger, wariness),
        if situation.skill.refuges > 1 { situation.rivals(danger) } else { None },
    );
    let mut outlook = situation.outlook(danger, prowl.as_ref());
    outlook.rivals = rivals.as_ref();
    if situation.opponents().any(|rival| rival.cell().distance(me.cell()) <= 8) && !bold {
        outlook.margin += (situation.skill.refuges as u32 - 1) * SLACK_PER_REFUGE;
    }
    // What a chain does depends on what the blocks hide, so the way out must not lie through one.
    if !bold && !situation.bombs.is_empty() && situation.view.monsters.is_empty() {
        outlook.patience = situation.view.board.rules.flame + FPS / 6;
    }

    let cramped = |outlook| Routes::search(outlook, Until::Stops(12)).stops.len() < 12;
    let mut needed = if bold { 1 } else { situation.skill.refuges };
    // A start has one refuge, and nobody gets out of it by asking for more.
    let now = situation.outlook(&situation.danger, None);
    if needed > 1 && rivals.is_none() && cramped(&now) {
        needed = 1;
    }
    if !me.next_bomb.remote {
        return Routes::search(&outlook, Until::Refuges(needed)).refuges() >= needed;
    }
    // A remote bomb is only of use if there is somewhere to fire it from.
    let routes = Routes::search(&outlook, Until::Refuges(cross.len() + needed));
    let covered = |cell| {
        !situation.view.harms(Some(me.seat), me)
            || (!cross.contains(&cell) && situation.settled().is_clear(cell))
    };
    routes.stops.iter().any(|stop| stop.window.lasting && covered(stop.cell))
}

/// Whether the bot keeps a refuge even if a rival answers with a bomb where it is or is heading.
pub(crate) fn survives_replies(situation: &Situation, bombs: &[Bomb], kills: bool) -> bool {
    let (me, board) = (situation.me, &situation.view.board);
    if !situation.skill.trap {
        return true;
    }
    let near =
        |rival: &&BomberView| rival.cell().distance(me.cell()) <= 6 && situation.is_armed(rival);
    let is_within_reach =
        || situation.rivals(&situation.danger).is_some_and(|rivals| rivals[me.cell()] != u16::MAX);
    situation.opponents().filter(near).all(|rival| {
        let cells = [rival.cell(), rival.cell().step(rival.walker.facing)];
        let is_free = |&cell: &Cell| {
            board.tiles.tile(cell) == Tile::Floor && bombs.iter().all(|bomb| bomb.cell != cell)
        };
        // A rival's remote would set the bot's own bomb off under it.
        let close = rival.cell().distance(me.cell()) <= 4;
        let ambush = rival.loadout.remote && !kills && close && is_within_reach();
        !ambush
            && cells.into_iter().filter(is_free).all(|cell| {
                let reply =
                    NewBomb { cell, ..rival.next_bomb }.laid(u32::MAX, board.now, &board.rules);
                let danger = situation.what_if(&[bombs, &[reply]].concat());
                Routes::search(&situation.outlook(&danger, None), Until::Refuges(1)).refuges() > 0
            })
    })
}
