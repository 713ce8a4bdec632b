//! One plan: press what is worth pressing, then choose where to go.

mod gamble;
pub(crate) mod riding;
mod schemes;

use super::{
    forecast::prowl::Wariness,
    memory::{
        Memory, Reason,
        hands::{PRESS_GAP, Timing},
    },
    presses::{bombing, gifts, mines, remote, second_press, tricks},
    routes::{Routes, Until},
    search::threats::{self, Threats},
    sight::view::View,
    situation::{Situation, pursuit::Pursuit},
    worth::targets::{self, Choice},
};
use crate::{
    grid::{Chance, MAX_CELLS},
    sim::{
        BomberView, DangerMap, FPS, Intent,
        config::{RemoteMode, Skill},
        field::Bomb,
    },
};

/// How many stops a plan looks at. Only a bot with nothing to do looks at a whole large map.
const NEARBY: usize = 128;

/// The same among monsters or in a campaign, where a safe tile or the exit may be a long way off.
const NEARBY_WITH_MONSTERS: usize = 300;

/// With fewer frames than this to spare, it turns about as fast as it can.
const HURRY: u32 = FPS / 2;

/// A bot that searches lays no everyday bomb whose best way out has this much risk.
const MOST_RISK: f32 = 0.3;

/// A tenth more risk makes a target worth about a third as much.
const DREAD: f32 = 10.0;

/// To a bot that searches, each tile of a way that is going to burn leaves this share of its worth.
const EXPOSURE: f32 = 0.7;

/// The share of its `wander` that is the chance of a mistake being about its own bomb.
const BLUNDERS: f32 = 0.15;

/// A stroll ends on one of this many of the nearest refuges.
const STROLL: usize = 12;

/// Replans, and returns the buttons to press.
pub(crate) fn think(view: &View, me: &BomberView, skill: &Skill, memory: &mut Memory) -> Intent {
    let now = view.board.now;
    let skill = &Pursuit::of(view, me).temper(*skill, view, me);
    memory.pause_until_next_plan(now, skill);
    memory.spurned.retain(|&(_, until)| until > now);
    misjudge(view, me, skill, memory);
    if view.board.flames.is_empty() {
        memory.hands.timing = Timing::draw(skill, &mut memory.stream);
    }
    let mut situation = Situation::new(view, me, skill, memory);
    situation.keeps_the_peace = memory.keeps_the_peace(now, skill);
    (memory.trick, memory.lingers_until) = (None, now);
    let action = remote::fire(&mut situation, memory);
    // A bomb is laid before the button is read, so a press that fires all would fire that one too.
    let hands_full =
        (action && view.remote_mode != RemoteMode::Oldest) || memory.hands.until_bomb(now) > 0;
    let scheme = if action { None } else { schemes::pursue(&mut situation, memory) };
    let schemes::Opening { mut bomb, mut dir, has_a_path } = scheme.unwrap_or_default();
    if scheme.is_none() {
        let is_prudent = |situation: &Situation, bombs: &[Bomb], danger: &DangerMap| {
            threats::risk_of_a_bomb(situation, bombs, danger) < MOST_RISK
        };
        dir = if hands_full { None } else { second_press::press(&mut situation) };
        bomb = dir.is_some()
            || ((!hands_full || me.must_lay()) && bombing::lay(&mut situation, memory, is_prudent));
    }
    if !has_a_path && !go_somewhere_safe(&situation, memory, bomb) {
        bomb |= last_resort(&mut situation, memory, bomb || hands_full);
    }
    if bomb {
        (memory.last_bomb, memory.last_progress) = (now, now);
        if !has_a_path && is_worth_lingering(&situation) {
            (memory.lingers_until, memory.next_plan) = (now + PRESS_GAP, now + PRESS_GAP);
        }
    }
    Intent { dir, bomb, action, ..Intent::default() }
}

/// Whether to stay on the bomb that it has just laid until it can press again.
fn is_worth_lingering(situation: &Situation) -> bool {
    let (danger, here) = (&situation.danger, situation.me.cell());
    let mut outlook = situation.outlook(danger, None);
    outlook.sets_off = 2 * PRESS_GAP;
    second_press::would_help(situation, &situation.bombs, danger)
        && situation.view.monsters.iter().all(|it| it.walker.cell().distance(here) > 2)
        && Routes::search(&outlook, Until::Refuges(1)).refuges() > 0
}

/// A mistake is someone else's bomb taken for shorter and later than it is, or a mine overlooked.
/// A bot that wanders is now and then as wrong about its own.
fn misjudge(view: &View, me: &BomberView, skill: &Skill, memory: &mut Memory) {
    let bombs = &view.board.bombs;
    if memory.stream.roll(skill.mistakes) && !bombs.iter().any(|b| Some(b.id) == memory.misjudged) {
        let blunder = Chance::new((skill.wander.probability() * BLUNDERS).into());
        let is_absent_minded = blunder != Chance::default() && memory.stream.roll(blunder);
        let others = bombs.iter().filter(|bomb| is_absent_minded || bomb.owner != Some(me.seat));
        memory.misjudged = others.min_by_key(|bomb| bomb.cell.distance(me.cell())).map(|b| b.id);
    }
}

/// Plans with every precaution, then with fewer. False if no tile is safe to stay on.
fn go_somewhere_safe(situation: &Situation, memory: &mut Memory, laid: bool) -> bool {
    let (long, short) = (situation.long_horizon(&situation.bombs), situation.horizon());
    let threats = Threats::new(situation, (&situation.bombs, &situation.danger));
    let exposure = if situation.skill.search > 0 { EXPOSURE } else { 1.0 };
    let safety = |routes: &Routes, stop| {
        let crossed = routes.back_from(stop).filter(|stop| !stop.window.lasting).count();
        exposure.powi(crossed as i32) * (-DREAD * threats.risk(routes, stop)).exp()
    };
    let mut go = |wariness| go_within(situation, memory, laid, wariness, &safety);
    go(situation.full_wariness(&situation.bombs, laid))
        || (!situation.view.monsters.is_empty()
            && (go(Wariness::KeepAway(long)) || (long > short && go(Wariness::KeepAway(short)))))
}

fn go_within(
    situation: &Situation,
    memory: &mut Memory,
    laid: bool,
    wariness: Wariness,
    safety: &dyn Fn(&Routes, usize) -> f32,
) -> bool {
    let prowl = situation.prowl(&situation.danger, wariness);
    let mut outlook = situation.outlook(&situation.danger, prowl.as_ref());
    let threatened = situation.skill.trap
        && outlook.deadline(situation.me.cell()) < situation.view.board.rules.fuse + 2;
    let rivals = threatened.then(|| situation.rivals(&situation.danger)).flatten();
    outlook.rivals = rivals.as_ref();
    let nearby = if situation.view.monsters.is_empty() && !situation.view.spare_items {
        NEARBY
    } else {
        NEARBY_WITH_MONSTERS
    };
    let mut routes = Routes::search(&outlook, Until::Stops(nearby));
    if routes.refuges() == 0 && outlook.rivals.take().is_some() {
        routes = Routes::search(&outlook, Until::Stops(nearby));
    }
    if !laid
        && routes.refuges() > 0
        && (tricks::attack(situation, &routes, memory)
            || mines::set_off(situation, &routes, memory)
            || gifts::get_on(situation, &routes, memory))
    {
        return true;
    }
    if let Some(stroll) = stroll(situation, &routes, memory) {
        commit(situation, &routes, stroll, memory);
        return true;
    }
    let mut choice = targets::choose(situation, &routes, memory, laid, safety);
    // With nothing to do it looks farther afield and braves remote bombs; bad items come last of all.
    let now = situation.now();
    let idle = choice.is_none_or(|choice| choice.reason == Reason::Idle);
    let mined = situation.avoid.len() > situation.bad_items;
    let stuck = choice.is_none() || memory.is_bored(now);
    if stuck && (mined || (idle && routes.stops.len() >= nearby)) {
        outlook.avoid = &situation.avoid[..situation.bad_items];
        routes = Routes::search(&outlook, Until::Stops(2 * MAX_CELLS));
        choice = targets::choose(situation, &routes, memory, laid, safety);
    }
    let is_stale = |choice: Choice| {
        situation.fed_up
            && choice.reason != Reason::Dig
            && memory.has_visited(routes.stops[choice.stop].cell, now)
    };
    if situation.bad_items > 0 && choice.is_none_or(is_stale) {
        outlook.avoid = &[];
        routes = Routes::search(&outlook, Until::Stops(2 * MAX_CELLS));
        choice = targets::choose(situation, &routes, memory, laid, safety);
    }
    choice.inspect(|&choice| commit(situation, &routes, choice, memory)).is_some()
}

/// Now and then, from a safe tile, a few steps to another for no reason.
fn stroll(situation: &Situation, routes: &Routes, memory: &mut Memory) -> Option<Choice> {
    let wander = situation.skill.wander;
    let is_free =
        wander != Chance::default() && routes.stops[0].window.lasting && situation.doom.is_none();
    if !is_free || !memory.stream.roll(wander) {
        return None;
    }
    let near = (1..routes.stops.len()).filter(|&stop| routes.stops[stop].window.lasting);
    let stop = memory.stream.pick(&Vec::from_iter(near.take(STROLL)))?;
    Some(Choice { stop, rest: stop, reason: Reason::Idle })
}

fn commit(situation: &Situation, routes: &Routes, choice: Choice, memory: &mut Memory) {
    let target = Some(routes.stops[choice.stop].cell);
    if memory.target != target {
        memory.committed_until = situation.now() + situation.skill.commit;
    }
    (memory.target, memory.reason) = (target, choice.reason);
    memory.follow(routes.path_to(choice.rest, situation.now()), situation.now());
    memory.is_hurried = routes.slack(choice.rest) < HURRY;
}

/// With nowhere safe: a bomb as a wall against monsters, a kick or punch, or the longest stay.
///
/// True if it lays a bomb.
fn last_resort(situation: &mut Situation, memory: &mut Memory, laid: bool) -> bool {
    let lays = !laid && bombing::shield(situation);
    if lays && go_somewhere_safe(situation, memory, true) {
        return true;
    }
    let mut outlook = situation.outlook_of(situation.me, &situation.danger);
    let prowl = situation.bare_prowl(&situation.danger, &situation.bombs);
    (outlook.prowl, outlook.held_up) = (prowl.as_ref(), situation.held_up);
    let routes = Routes::search(&outlook, Until::Refuges(4));
    let flee = |routes: &Routes, stop, memory: &mut Memory| {
        commit(situation, routes, Choice { stop, rest: stop, reason: Reason::Escape }, memory)
    };
    if routes.refuges() == 0 {
        if tricks::break_out(situation, &routes, memory)
            || (!laid && !lays && gifts::break_out(situation, &routes, memory))
        {
            return lays;
        } else if let Some((routes, stop)) = gamble::best_odds(situation, memory) {
            flee(&routes, stop, memory);
            return lays;
        }
    }
    let hope = |&index: &usize| {
        (routes.stops[index].window.closes, std::cmp::Reverse(routes.stops[index].arrives))
    };
    flee(&routes, (0..routes.stops.len()).max_by_key(hope).unwrap_or(0), memory);
    lays
}
