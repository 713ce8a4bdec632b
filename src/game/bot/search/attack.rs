//! A best-first search for a few moves in a row that an opponent cannot get away from.

use std::collections::VecDeque;

use super::{
    moves::{Ground, Move, Position, Press},
    replies::{Fate, Reply, place, way_to},
    steps::Steps,
};
use crate::{
    game::bot::{
        memory::Step,
        routes::{Routes, Stop, Until},
        situation::{Situation, pursuit::Pursuit},
    },
    grid::Cell,
    sim::{BomberView, field::Bomb},
};

/// An opponent farther than this, in tiles, is left to the rules of thumb, as is any near a monster.
const REACH: u32 = 9;
const MONSTER_BERTH: u32 = 4;

/// The most moves in a row.
const DEPTH: usize = 3;

/// For the first move and for later ones: the nearest stops that it is tried on, and the ways that
/// the opponent is followed from each of its places.
const STOPS: [usize; 2] = [12, 9];
const REPLIES: [usize; 2] = [5, 2];

/// A kill that is this many frames off counts half, and each move before it leaves this share.
const HALF_AS_SURE: f32 = 90.0;
const EACH_MOVE: f32 = 0.85;

/// The least worth of an attack that is made, and how much the one under way is favoured.
const WORTH_TRYING: f32 = 0.25;
const COMMITMENT: f32 = 1.25;

/// One move of an attack, as the plan needs it.
#[derive(Clone)]
pub(crate) struct Order {
    pub press: Press,
    pub at: u32,
    pub waits: bool,
    pub bombs: Vec<Bomb>,
    pub way: Vec<Stop>,
    pub path: VecDeque<Step>,
}

/// An attack.
pub(crate) struct Scheme {
    /// The chance that it kills, less for each frame that it takes.
    pub worth: f32,
    /// Its first two moves.
    pub orders: Vec<Order>,
}

/// Some moves that the bot lives through, and what is left to the opponent.
struct Line {
    position: Position,
    orders: Vec<Order>,
    depth: usize,
    /// The opponent's ways that are still open, and where each stands when it notices the last move.
    replies: Vec<Reply>,
    worth: f32,
    /// How much it is worth searching on from here.
    promise: f32,
}

struct Attack<'a> {
    ground: Ground<'a>,
    /// The tile of the attack that is under way, which is favoured.
    begun: Option<Cell>,
    open: Vec<Line>,
    best: Option<Scheme>,
}

/// The best attack on the nearest opponent, if any is good enough. It can press Bomb from frame `ready`.
pub(crate) fn best(situation: &Situation, begun: Option<Cell>, ready: u32) -> Option<Scheme> {
    let (me, danger) = (situation.me, &situation.danger);
    let steps = &Steps::new(situation.skill.search);
    let gap = |cell: Cell| cell.distance(me.cell());
    let opponent = situation.quarry().min_by_key(|it| gap(it.cell()))?;
    let is_hounded =
        situation.view.monsters.iter().any(|it| gap(it.walker.cell()) <= MONSTER_BERTH);
    if gap(opponent.cell()) > REACH
        || is_hounded
        || me.must_lay()
        || situation.pursuit == Pursuit::Flee
    {
        return None;
    }
    steps.take()?;
    let replies = Reply::all(&situation.outlook_of(opponent, danger), 1.0, REPLIES[0]);
    let position = Position::new(*me, ready, danger);
    let ground = Ground { situation, bombs: &situation.bombs, steps };
    let mut attack = Attack { ground, begun, open: Vec::new(), best: None };
    let mut next =
        Some(Line { position, orders: Vec::new(), depth: 0, replies, worth: 0.0, promise: 0.0 });
    while let Some(line) = next
        && attack.extend(line).is_some()
    {
        let open = attack.open.iter().enumerate();
        let most = open.max_by(|(_, one), (_, other)| one.promise.total_cmp(&other.promise));
        next = most.map(|(index, _)| index).map(|index| attack.open.swap_remove(index));
    }
    attack.best.filter(|scheme| scheme.worth >= WORTH_TRYING)
}

impl Attack<'_> {
    /// Tries every move that could follow `line`. `None` once the steps are used up.
    fn extend(&mut self, mut line: Line) -> Option<()> {
        let Ground { situation, steps, .. } = self.ground;
        if line.depth > 0 {
            line.replies = self.run_on(&line)?;
        }
        steps.take()?;
        let breadth = STOPS[line.depth.min(1)];
        let routes = Routes::search(&self.ground.outlook(&line.position), Until::Stops(breadth));
        let reach = u32::from(situation.me.next_bomb.range) + 1;
        for (index, stop) in routes.stops.iter().enumerate() {
            let mut places = line.replies.iter().flat_map(|reply| &reply.way);
            let is_near = places.any(|place| {
                let (across, down) =
                    (place.cell.x.abs_diff(stop.cell.x), place.cell.y.abs_diff(stop.cell.y));
                across + down <= 2 || (across.min(down) == 0 && across + down <= reach)
            });
            let can_send = situation.me.loadout.kick
                || situation.me.loadout.punch
                || situation.me.loadout.throw;
            for eager in self.ground.moves(&line.position, &routes, index) {
                // A bomb that is nowhere near is of use only to be sent on, or to set another off.
                let is_a_first_step =
                    line.depth == 0 && index == 0 && (can_send || situation.me.spare_bombs > 1);
                if matches!(eager.press, Press::Lay) && !is_near && !is_a_first_step {
                    continue;
                }
                let after = self.ground.play(&line.position, &eager)?;
                let late = self.ground.delayed(&routes, &eager, &after);
                self.judge(&line, &routes, eager, after)?;
                if let Some(late) = late {
                    let after = self.ground.play(&line.position, &late)?;
                    self.judge(&line, &routes, late, after)?;
                }
            }
        }
        Some(())
    }

    /// The ways that the opponent may run, from wherever it notices the last move of `line`.
    fn run_on(&self, line: &Line) -> Option<Vec<Reply>> {
        let situation = self.ground.situation;
        let mut replies = Vec::new();
        for reply in &line.replies {
            self.ground.steps.take()?;
            let mut outlook = situation.outlook_of(&reply.who, &line.position.danger);
            outlook.sets_off = line.position.at + situation.skill.reaction;
            replies.extend(Reply::all(&outlook, reply.chance, REPLIES[1]));
        }
        Some(replies)
    }

    /// Notes what a move is worth, and keeps it to search on from.
    fn judge(
        &mut self,
        line: &Line,
        routes: &Routes,
        step: Move,
        position: Position,
    ) -> Option<()> {
        let Ground { situation, steps, .. } = self.ground;
        // An opponent is taken to be as quick as the bot itself.
        let notices = step.at + situation.skill.reaction;
        let mut replies: Vec<Reply> = Vec::new();
        for reply in &line.replies {
            let walker = place(&reply.who, &reply.way, notices, (step.at, &step.bombs));
            match replies.iter_mut().find(|known| known.who.cell() == walker.cell()) {
                Some(known) => known.chance += reply.chance,
                None => {
                    let who = BomberView { walker, ..reply.who };
                    replies.push(Reply { chance: reply.chance, who, way: Vec::new() });
                }
            }
        }
        let (mut killed, mut pressed) = (0.0, 0.0);
        for reply in &mut replies {
            let mut outlook = situation.outlook_of(&reply.who, &position.danger);
            outlook.sets_off = notices;
            let fate = Fate::of(&outlook, steps)?;
            let dies = reply.chance * fate.deadliness(&reply.who);
            (killed, reply.chance) = (killed + dies, reply.chance - dies);
            if let Fate::Escapes { slack } = fate {
                pressed += reply.chance * 60.0 / (60.0 + slack as f32);
            }
        }
        replies.retain(|reply| reply.chance > 0.05);
        let haste = 1.0 / (1.0 + step.at as f32 / HALF_AS_SURE);
        let worth = line.worth + killed * haste * EACH_MOVE.powi(line.depth as i32);
        let cell = line
            .orders
            .first()
            .and_then(|order| order.way.last())
            .unwrap_or(&routes.stops[step.stop])
            .cell;
        let favoured = worth * if self.begun == Some(cell) { COMMITMENT } else { 1.0 };
        let is_best = killed > 0.0 && self.best.as_ref().is_none_or(|best| favoured > best.worth);
        let goes_on = line.depth + 1 < DEPTH && !replies.is_empty();
        if !(is_best || goes_on) || !self.ground.is_safe(&line.position, &step, &position)? {
            return Some(());
        }
        let mut orders = line.orders.clone();
        if orders.len() < 2 {
            let Move { stop, at, waits, press, bombs, .. } = step;
            let (way, path) = (way_to(routes, stop), routes.path_to(stop, situation.now()));
            orders.push(Order { press, at, waits, bombs, way, path });
        }
        if is_best {
            self.best = Some(Scheme { worth: favoured, orders: orders.clone() });
        }
        if goes_on {
            // Lines that come soon, are short, and leave the opponent little time go first.
            let promise =
                (favoured + pressed + 0.15) * haste * haste * 0.6_f32.powi(line.depth as i32);
            self.open.push(Line {
                position,
                orders,
                depth: line.depth + 1,
                replies,
                worth,
                promise,
            });
        }
        Some(())
    }
}
