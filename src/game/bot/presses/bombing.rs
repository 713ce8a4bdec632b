//! Whether to lay a bomb here and now.

use super::{
    caution::{is_safe, survives_replies},
    room::{ROOMY, spares_allies},
    second_press,
};
use crate::{
    game::bot::{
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
        BomberView, DangerMap, FPS, config::Style, danger::NEVER, field::Bomb, floor::Mover,
        mechanics::MECHANICS,
    },
};

/// How long a tile stays off the list once a bomb there has been thought better of.
const SPURN: u32 = 3 * FPS / 5;

/// A bomb with a fuse is a wall only when a monster is this few frames away. Sooner, it traps more than it saves.
const LAST_MOMENT: u32 = 12;

/// Lays a bomb if it does some good and everyone on the bot's side can live with it.
///
/// `is_prudent` has the last word, on the bombs and the forecast that there would be.
pub(crate) fn lay(
    situation: &mut Situation,
    memory: &mut Memory,
    is_prudent: impl Fn(&Situation, &[Bomb], &DangerMap) -> bool,
) -> bool {
    let (me, here) = (situation.me, situation.me.cell());
    if !can_lay(situation) || (memory.hands.until_bomb(situation.now()) > 0 && !me.must_lay()) {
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
    let teases = teases(situation, &cross, memory);
    let has_a_use = digs || paints || prey_near || teases;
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
            || teases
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
                && spares_allies(situation, &danger)
                && (situation.fed_up || is_prudent(situation, &bombs, &danger)))
        {
            situation.adopt(bombs, danger);
            return true;
        }
    }
    spurn(situation, memory, came_to_bomb)
}

/// Whether a trickster wants a bomb here: to burn an opponent's item, or to kick or punch at them.
fn teases(situation: &Situation, cross: &[Cell], memory: &mut Memory) -> bool {
    let (me, here) = (situation.me, situation.me.cell());
    if situation.skill.style != Style::Trickster {
        return false;
    }
    let is_in_line = |cell: Cell| {
        (2..=8).contains(&cell.distance(here))
            && cell.x.abs_diff(here.x).min(cell.y.abs_diff(here.y)) <= 1
    };
    let mut items = situation.view.board.items.iter();
    items.any(|item| cross.contains(&item.cell) && situation.begrudges(item))
        || (MECHANICS.iter().any(|mechanic| mechanic.gives_trick(&me.loadout))
            && situation.quarry().any(|opponent| is_in_line(opponent.cell()))
            && memory.stream.roll(Chance::new(0.3)))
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
/// During its truce, so does any bomb near an opponent.
pub(crate) fn does_damage(situation: &Situation, cross: &[Cell]) -> bool {
    let me = situation.me;
    let chains = situation.view.harms(Some(me.seat), me)
        && situation.fired.as_ref().is_some_and(|fired| !fired.is_clear(me.cell()));
    let is_near = |cell: Cell| cell.distance(me.cell()) <= u32::from(me.next_bomb.range) + 3;
    let breaks_the_peace =
        situation.keeps_the_peace && situation.opponents().any(|it| is_near(it.cell()));
    chains || breaks_the_peace || cross.iter().any(|&cell| situation.is_fragile(cell))
}

pub(crate) fn can_lay(situation: &Situation) -> bool {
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
