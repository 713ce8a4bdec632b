//! Using a mount's gift: a dash along the path, and a jump or a shove to get out or to get on.

use super::tricks::set_up;
use crate::{
    game::bot::{
        memory::{Memory, Reason, Trick},
        routes::{Routes, Until},
        sight::view::View,
        situation::Situation,
    },
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, FPS, Floor, Walker,
        mechanics::{Gift, MECHANICS},
    },
};

/// The frames that it takes to face the right way and press.
const TURNING: u32 = 3;

/// Whether to dash in this frame: the path runs straight ahead, and none of it has to be waited for.
pub(crate) fn dash(view: &View, me: &BomberView, memory: &mut Memory) -> bool {
    let (now, dir) = (view.board.now, me.walker.facing);
    let Some(Gift::Dash { tiles, frames }) = gift(view, me, dir) else { return false };
    let is_open = |tile: u8| {
        memory.path.get(usize::from(tile)).is_some_and(|step| {
            step.cell == me.cell().steps(dir, i32::from(tile) + 1)
                && step.not_before <= now
                && view.board.floors.at(step.cell) == Floor::Plain
        })
    };
    let is_in_lane = me.pos().lean().is_none_or(|(lean, _)| lean.axis() == dir.axis());
    let dashes = is_in_lane
        && memory.hands.until_action(now) == 0
        && view.board.floors.at(me.cell()) == Floor::Plain
        && (0..tiles).all(is_open);
    if dashes {
        memory.next_plan = now + frames;
    }
    dashes
}

/// Sets up a jump or a shove that opens a way out.
pub(crate) fn break_out(situation: &Situation, routes: &Routes, memory: &mut Memory) -> bool {
    let found = options(situation).find(|&(_, gift)| is_safe(situation, gift, 0, memory));
    found.map(|(dir, _)| begin(situation, routes, dir, Reason::Escape, memory)).is_some()
}

/// Now and then, from a safe tile, sets up a jump toward an item or an opponent, or a shove.
pub(crate) fn get_on(situation: &Situation, routes: &Routes, memory: &mut Memory) -> bool {
    let (view, here) = (situation.view, situation.me.cell());
    let has_options = routes.stops[0].window.lasting && options(situation).next().is_some();
    if !has_options
        || !(situation.begun.is_some() || memory.stream.roll(situation.skill.aggression))
    {
        return false;
    }
    let items = view.board.items.iter().filter(|item| view.value(&item.traits.kind) > 0.0);
    let nearness = |cell: &Cell| cell.distance(here);
    let item = items.map(|item| item.cell).min_by_key(nearness);
    let opponent = situation.opponents().map(BomberView::cell).min_by_key(nearness);
    let goal = item.or(view.goal).or(opponent);
    let is_a_short_cut = |to: Cell| {
        goal.is_some_and(|goal| goal.distance(to) < goal.distance(here))
            && !routes.stops.iter().any(|stop| stop.cell == to && stop.arrives < FPS)
    };
    // In a campaign no opponent will come to let it out of a sealed place.
    let is_a_way_out = |to: Cell| {
        view.spare_items && situation.fed_up && routes.stops.iter().all(|stop| stop.cell != to)
    };
    let found = options(situation).find(|&(_, gift)| {
        let is_useful = match gift {
            Gift::Jump { to, .. } => is_a_short_cut(to) || is_a_way_out(to),
            // It uncovers what the block hides, at no cost.
            _ => view.worth_digging,
        };
        is_useful && is_safe(situation, gift, situation.skill.margin, memory)
    });
    found.map(|(dir, _)| begin(situation, routes, dir, Reason::Hunt, memory)).is_some()
}

/// What Action would do toward `dir`, unless a bomb has the first claim on the button.
fn gift(view: &View, me: &BomberView, dir: Dir) -> Option<Gift> {
    me.mount?;
    let turned = BomberView { walker: Walker { facing: dir, ..me.walker }, ..*me };
    let is_claimed = MECHANICS.iter().any(|mechanic| mechanic.claims_action(&turned, &view.board))
        || !view.remote_mode.fires(me.seat, view.board.bombs.iter()).is_empty();
    let gift = MECHANICS.iter().find_map(|mechanic| mechanic.imagine_gift(me, dir, &view.board));
    gift.filter(|_| !is_claimed)
}

/// The jumps and shoves that it could make from where it stands.
fn options(situation: &Situation) -> impl Iterator<Item = (Dir, Gift)> {
    let toward = |dir| Some((dir, gift(situation.view, situation.me, dir)?));
    Dir::ALL.into_iter().filter_map(toward).filter(|(_, gift)| !matches!(gift, Gift::Dash { .. }))
}

/// Whether a refuge would be in reach afterwards.
fn is_safe(situation: &Situation, gift: Gift, margin: u32, memory: &Memory) -> bool {
    let has_refuge = |situation: &Situation, who: &BomberView, delay: u32| {
        let mut outlook = situation.outlook_of(who, &situation.danger);
        // The search starts now, so the time that the gift takes is taken off every deadline instead.
        outlook.margin = TURNING + delay + margin;
        outlook.deadline(who.cell()) > outlook.margin
            && Routes::search(&outlook, Until::Refuges(1)).refuges() > 0
    };
    match gift {
        Gift::Jump { to, frames } => {
            has_refuge(situation, &BomberView { walker: Walker::at(to), ..*situation.me }, frames)
        }
        Gift::Shove { from, to } => {
            let mut view = situation.view.clone();
            (view.board.tiles[from], view.board.tiles[to]) = (Tile::Floor, Tile::Soft);
            has_refuge(
                &Situation::new(&view, situation.me, situation.skill, memory),
                situation.me,
                0,
            )
        }
        Gift::Dash { .. } => false,
    }
}

fn begin(situation: &Situation, routes: &Routes, dir: Dir, reason: Reason, memory: &mut Memory) {
    set_up(
        situation,
        routes,
        (0, Trick { dir, needs_button: true, is_gift: true }),
        reason,
        memory,
    );
}
