//! One plan: press what is worth pressing, then choose where to go.

mod gamble;
pub(crate) mod riding;

use super::{
    forecast::prowl::Wariness,
    memory::{Memory, Reason},
    presses::{bombing, gifts, mines, remote, second_press, tricks},
    routes::{Routes, Until},
    sight::view::View,
    situation::{Situation, pursuit::Pursuit},
    worth::targets::{self, Choice},
};
use crate::{
    grid::MAX_CELLS,
    sim::{
        BomberView, Intent,
        config::{RemoteMode, Skill},
    },
};

/// How many stops a plan looks at. Only a bot with nothing to do looks at a whole large map.
const NEARBY: usize = 128;

/// The same among monsters or in a campaign, where a safe tile or the exit may be a long way off.
const NEARBY_WITH_MONSTERS: usize = 300;

/// Replans, and returns the buttons to press.
pub(crate) fn think(view: &View, me: &BomberView, skill: &Skill, memory: &mut Memory) -> Intent {
    let now = view.board.now;
    let skill = &Pursuit::of(view, me).temper(*skill, view, me);
    memory.pause_until_next_plan(now, skill);
    memory.spurned.retain(|&(_, until)| until > now);
    misjudge(view, me, skill, memory);
    let mut situation = Situation::new(view, me, skill, memory);
    memory.trick = None;
    let action = remote::fire(&mut situation, memory);
    // A bomb is laid before the button is read, so a press that fires all would fire that one too.
    let hands_full = action && view.remote_mode != RemoteMode::Oldest;
    let dir = second_press::press(&mut situation);
    let mut bomb = dir.is_some() || (!hands_full && bombing::lay(&mut situation, memory));
    if !go_somewhere_safe(&situation, memory, bomb) {
        bomb |= last_resort(&mut situation, memory, bomb || hands_full);
    }
    if bomb {
        (memory.last_bomb, memory.last_progress) = (now, now);
        // By its next plan it would have left the bomb.
        if second_press::is_possible(&situation, &situation.bombs) {
            memory.next_plan = now + 1;
        }
    }
    Intent { dir, bomb, action, ..Intent::default() }
}

/// A mistake is someone else's bomb taken for shorter and later than it is, or a mine overlooked.
fn misjudge(view: &View, me: &BomberView, skill: &Skill, memory: &mut Memory) {
    let bombs = &view.board.bombs;
    if memory.stream.roll(skill.mistakes) && !bombs.iter().any(|b| Some(b.id) == memory.misjudged) {
        let others = bombs.iter().filter(|bomb| bomb.owner != Some(me.seat));
        memory.misjudged = others.min_by_key(|bomb| bomb.cell.distance(me.cell())).map(|b| b.id);
    }
}

/// Plans with every precaution, then with fewer. False if no tile is safe to stay on.
fn go_somewhere_safe(situation: &Situation, memory: &mut Memory, laid: bool) -> bool {
    let (long, short) = (situation.long_horizon(&situation.bombs), situation.horizon());
    let mut go = |wariness| go_within(situation, memory, laid, wariness);
    go(situation.full_wariness(&situation.bombs, laid))
        || (!situation.view.monsters.is_empty()
            && (go(Wariness::KeepAway(long)) || (long > short && go(Wariness::KeepAway(short)))))
}

fn go_within(situation: &Situation, memory: &mut Memory, laid: bool, wariness: Wariness) -> bool {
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
    let mut choice = targets::choose(situation, &routes, memory, laid);
    // With nothing to do it looks farther afield and braves remote bombs; bad items come last of all.
    let now = situation.now();
    let idle = choice.is_none_or(|choice| choice.reason == Reason::Idle);
    let mined = situation.avoid.len() > situation.bad_items;
    let stuck = choice.is_none() || memory.is_bored(now);
    if stuck && (mined || (idle && routes.stops.len() >= nearby)) {
        outlook.avoid = &situation.avoid[..situation.bad_items];
        routes = Routes::search(&outlook, Until::Stops(2 * MAX_CELLS));
        choice = targets::choose(situation, &routes, memory, laid);
    }
    let is_stale = |choice: Choice| {
        situation.fed_up
            && choice.reason != Reason::Dig
            && memory.has_visited(routes.stops[choice.stop].cell, now)
    };
    if situation.bad_items > 0 && choice.is_none_or(is_stale) {
        outlook.avoid = &[];
        routes = Routes::search(&outlook, Until::Stops(2 * MAX_CELLS));
        choice = targets::choose(situation, &routes, memory, laid);
    }
    choice.inspect(|&choice| commit(situation, &routes, choice, memory)).is_some()
}

fn commit(situation: &Situation, routes: &Routes, choice: Choice, memory: &mut Memory) {
    let target = Some(routes.stops[choice.stop].cell);
    if memory.target != target {
        memory.committed_until = situation.now() + situation.skill.commit;
    }
    (memory.target, memory.reason) = (target, choice.reason);
    memory.path = routes.path_to(choice.rest, situation.now());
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
    outlook.prowl = prowl.as_ref();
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
