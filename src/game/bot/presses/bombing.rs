//! Whether to lay a bomb here and now.

use super::{
    room::{ROOMY, spares_allies},
    second_press,
};
use crate::{
    game::bot::{
        forecast::prowl::Wariness,
        memory::{Memory, Reason},
        routes::{Routes, Until},
        situation::{Situation, pursuit::Pursuit},
        worth::{
            catches::expected_catch,
            cover::{has_cover, would_disarm},
            openings::Openings,
            painting,
        },
    },
    grid::{Cell, Chance, Tile},
    sim::{
        BomberView, DangerMap, FPS,
        danger::NEVER,
        field::{Bomb, NewBomb},
        floor::Mover,
    },
};

/// How long a tile stays off the list once a bomb there has been thought better of.
const SPURN: u32 = 3 * FPS / 5;

/// A bomb with a fuse is a wall only when a monster is this few frames away. Sooner, it traps more than it saves.
const LAST_MOMENT: u32 = 12;

/// Near an opponent, the frames of extra margin that each wanted refuge beyond the first adds.
const SLACK_PER_REFUGE: u32 = 10;

/// Lays a bomb if it does some good and everyone on the bot's side can live with it.
pub(crate) fn lay(situation: &mut Situation, memory: &mut Memory) -> bool {
    let (me, here) = (situation.me, situation.me.cell());
    if !can_lay(situation) {
        return false;
    }
    let came_to_bomb = memory.target == Some(here)
        && match memory.reason {
            Reason::Dig | Reason::Hunt => true,
            Reason::Goal => situation.pursuit == Pursuit::Paint,
            _ => false,
        };
    let mut cross = situation.cross();
    let blocks = cross.iter().filter(|&&cell| situation.is_fresh_block(cell)).count();
    let worth_a_stop =
        situation.view.worth_digging && blocks >= if me.spare_bombs > 1 { 2 } else { 3 };
    let mut digs = blocks > 0 && situation.skill.dig > 0.0 && (came_to_bomb || worth_a_stop);
    let paints = painting::is_worth_a_bomb(situation, &cross, came_to_bomb);

    let within = |cell: Cell, tiles| cell.distance(here) <= u32::from(me.next_bomb.range) + tiles;
    let is_stirred = situation.view.board.floors.at(here).stirs_bombs();
    let prey_near = (is_stirred && me.spare_bombs > 1 && memory.stream.roll(Chance::new(0.25)))
        || situation.opponents().any(|opponent| within(opponent.cell(), 3))
        || situation.view.hunted().any(|monster| within(monster.walker.cell(), 5))
        || situation.fighters().any(|monster| monster.deed.is_some());
    let forced = me.must_lay();
    let is_lost_for_good = would_disarm(me) && !has_cover(situation, here);
    let has_a_use = digs || paints || prey_near;
    if forced || (has_a_use && !is_lost_for_good && !does_damage(situation, &cross)) {
        let bombs = situation.bombs_with(me.next_bomb);
        let danger = situation.what_if(&bombs);
        if is_stirred {
            // It will go off somewhere else.
            let tiles = &situation.view.board.tiles;
            cross =
                tiles.cells().filter(|&cell| is_newly_burnt(situation, &danger, cell)).collect();
            digs &= cross.iter().any(|&c| situation.is_fresh_block(c) && danger.opens(c) != NEVER);
            if !forced && does_damage(situation, &cross) {
                return spurn(situation, memory, came_to_bomb);
            }
        }
        let attack = attack(situation, &danger, &cross, memory);
        let bored = memory.is_bored(situation.now());
        // The less a miss costs, the longer the odds that it takes.
        let good_odds = match me.next_bomb.remote {
            true => 0.2,
            false if came_to_bomb || me.spare_bombs > 1 || bored => 0.25,
            false => 0.4,
        };
        let wanted = digs
            || paints
            || attack != Attack::None
            // A bomb that it loses sight of, as in a mortar, is a shot in the dark.
            || (cross.is_empty() && memory.stream.roll(situation.skill.aggression))
            || expected_catch(situation, &danger, &cross) >= good_odds
            || expected_hits(situation, &danger) >= good_odds
            || (second_press::is_possible(situation, &bombs)
                && memory.stream.roll(situation.skill.aggression)
                && second_press::would_help(situation, &bombs, &danger));
        // A bot that never finds a sure way out must take a chance before the clock takes it.
        let bold = attack == Attack::Trap || situation.fed_up;
        let wariness = situation.full_wariness(&bombs, true);
        if forced
            || (wanted
                && is_safe(situation, &danger, &cross, wariness, bold)
                && (bored || survives_replies(situation, &bombs, attack == Attack::Trap))
                && spares_allies(situation, &danger))
        {
            situation.adopt(bombs, danger);
            return true;
        }
    }
    spurn(situation, memory, came_to_bomb)
}

/// How many hits the bomb of `danger`, laid where the bot is, would score on tougher monsters.
fn expected_hits(situation: &Situation, danger: &DangerMap) -> f32 {
    let here = situation.me.cell();
    Openings::new(situation, here, danger, situation.settled()).chance(situation, here, 0)
}

/// Lays no bomb, and keeps off the tile for a while if that is what it came for.
fn spurn(situation: &Situation, memory: &mut Memory, came_to_bomb: bool) -> bool {
    if came_to_bomb {
        memory.spurned.push((situation.me.cell(), situation.now() + SPURN));
    }
    false
}

fn is_newly_burnt(situation: &Situation, danger: &DangerMap, cell: Cell) -> bool {
    !danger.is_clear(cell) && danger.burns(cell).count() > situation.danger.burns(cell).count()
}

/// Lays a bomb as a wall against monsters, if that gives a way to live.
pub(crate) fn shield(situation: &mut Situation) -> bool {
    if situation.view.monsters.is_empty() || !can_lay(situation) {
        return false;
    }
    let bombs = situation.bombs_with(situation.me.next_bomb);
    let survival = |danger: &DangerMap| {
        let prowl = situation.bare_prowl(danger, &bombs);
        let mut outlook = situation.outlook_of(situation.me, danger);
        outlook.prowl = prowl.as_ref();
        Routes::search(&outlook, Until::Refuges(1)).survival()
    };
    let danger = situation.what_if(&bombs);
    let (with, without) = (survival(&danger), survival(&situation.danger));
    let costly = does_damage(situation, &situation.cross());
    // A fuse is a last chance while any room is left to run; a remote bomb costs nothing.
    let desperate = without < LAST_MOMENT;
    let helps = if costly || with != NEVER { desperate && with > without } else { with >= without };
    if helps {
        situation.adopt(bombs, danger);
    }
    helps
}

/// Whether a bomb here would hit an item that must be spared, or chain with one of the bot's remote bombs.
/// Those that chain can only be fired together, from outside them all, and soon wall the bot in.
fn does_damage(situation: &Situation, cross: &[Cell]) -> bool {
    let me = situation.me;
    let chains = situation.view.harms(Some(me.seat), me)
        && situation.fired.as_ref().is_some_and(|fired| !fired.is_clear(me.cell()));
    chains || cross.iter().any(|&cell| situation.is_fragile(cell))
}

fn can_lay(situation: &Situation) -> bool {
    let (board, here) = (&situation.view.board, situation.me.cell());
    situation.me.spare_bombs > 0
        && board.tiles.tile(here) == Tile::Floor
        && board.floors.admits(here, Mover::Bomb)
        && board.bomb_at(here).is_none()
        && !(board.rules.items_bar_bombs && board.items.iter().any(|item| item.cell == here))
}

#[derive(PartialEq)]
enum Attack {
    None,
    Threat,
    Trap,
}

/// What the bomb of `danger` would do to opponents.
fn attack(
    situation: &Situation,
    danger: &DangerMap,
    cross: &[Cell],
    memory: &mut Memory,
) -> Attack {
    let (skill, here) = (situation.skill, situation.me.cell());
    let reach = u32::from(situation.me.next_bomb.range) + 3;
    let burns_item = situation.view.board.items.iter().any(|item| cross.contains(&item.cell));
    let mut best = Attack::None;
    let is_near = |cell: Cell| cell.distance(here) <= reach || cross.contains(&cell);
    // A bomb spent on a bystander is one that it lacks for the way to the crown, or for its wearer.
    let is_worth_it = |opponent: &&BomberView| {
        is_near(opponent.cell())
            && (situation.bounty(opponent) >= 1.0 || situation.me.spare_bombs > 1)
    };
    for opponent in situation.quarry().filter(is_worth_it) {
        let in_line = cross.contains(&opponent.cell());
        let mut squeezed = false;
        if skill.trap {
            let left = situation.refuges_of(opponent, danger, ROOMY);
            squeezed =
                left < ROOMY && left < situation.refuges_of(opponent, &situation.danger, ROOMY);
            if squeezed && left == 0 {
                return Attack::Trap;
            }
        }
        // Whatever its temper, it does not circle an opponent for ever.
        let restless = skill.aggression != Chance::default()
            && !burns_item
            && memory.is_bored(situation.now());
        if restless || ((in_line || squeezed) && memory.stream.roll(skill.aggression)) {
            best = Attack::Threat;
        }
    }
    best
}

/// Whether the bot keeps enough refuges. For a `bold` bomb, one will do.
fn is_safe(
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
fn survives_replies(situation: &Situation, bombs: &[Bomb], kills: bool) -> bool {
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
