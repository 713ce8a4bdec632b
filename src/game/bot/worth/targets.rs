//! Where to go: every reachable tile is scored by what it offers for the time it takes.

use super::{
    bearing::Bearing, catches::Catches, comfort::comfort, cover::has_cover, openings::Openings,
    painting, strays,
};
use crate::{
    game::bot::{
        forecast::doom::Doom,
        memory::{Memory, Reason},
        routes::{Routes, Stop},
        situation::{Situation, pursuit::Pursuit},
    },
    grid::{Cell, Grid, Tile},
    sim::{FPS, config::Style, danger::NEVER, field::NewBomb, floor::Mover},
};

// What things are worth, where breaking one block is worth the profile's `dig`.
const ITEM: f32 = 24.0;
const GOAL: f32 = 3.0;
const TRAP: f32 = 12.0;
const MONSTER: f32 = 7.5;
const HIT: f32 = 12.0;
const OPPONENT: f32 = 1.5;
const TOWARD_PREY: f32 = 4.0;
const SPITE: f32 = 3.0;
const PAINT: f32 = 1.5;
const NEW_TILE: f32 = 20.0;
/// What a block adds, by the blocks that a bomb in its place would break next.
const OPENS_UP: [f32; 5] = [0.0, 0.2, 0.8, 1.4, 2.0];

/// A bot that searches is this much keener to be near its prey, as that is where it finds attacks.
const CLOSING_IN: f32 = 5.0;

/// What a bomb is worth on a floor that will move it, as a share of what it would be there.
const STIRRED: f32 = 0.2;

/// More than the noise that breaks ties can raise a score by.
const MOST_NOISE: f32 = 1.04;

/// How much better a new target must be than the one it has committed to.
const COMMITMENT: f32 = 1.6;

#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// The stop that it wants.
    pub stop: usize,
    /// The stop, there or beyond, where it is safe to stay.
    pub rest: usize,
    pub reason: Reason,
}

/// The best target with a refuge at or beyond it; `None` if there is no refuge.
///
/// `safety` says, from 0 to 1, how safe from opponents the way to a stop is.
pub(crate) fn choose(
    situation: &Situation,
    routes: &Routes,
    memory: &Memory,
    laid: bool,
    safety: &dyn Fn(&Routes, usize) -> f32,
) -> Option<Choice> {
    let onward = routes.onward_refuges();
    onward[0]?;
    let scorer = Scorer::new(situation, routes, memory, laid);
    let now = situation.now();
    let latest = |doom: &Doom| routes.stops.iter().map(|stop| doom.strands[stop.cell]).max();
    let last_doom = situation.doom.as_ref().and_then(latest).unwrap_or(NEVER);
    let mut best: Option<(f32, Choice)> = None;
    for (index, stop) in routes.stops.iter().enumerate() {
        // Waiting for monsters to go is put off afresh by every plan.
        let Some(rest) = onward[index].filter(|_| !(situation.fed_up && stop.window.hopeful))
        else {
            continue;
        };
        let loyalty = match memory.target == Some(stop.cell) {
            true if now < memory.committed_until => COMMITMENT,
            true => 1.08,
            false => 1.0,
        };
        let to_beat = best.map_or(0.0, |(best, _)| best);
        let (mut score, reason) = scorer.score(stop, memory, to_beat / loyalty);
        score *= loyalty;
        // Comfort can only lower it.
        if best.is_some() && score <= to_beat {
            continue;
        }
        if !situation.fed_up || memory.has_visited(stop.cell, now) {
            score *= comfort(situation, routes.stops[rest].cell, last_doom);
        }
        if best.is_none() || score > to_beat {
            score *= safety(routes, rest);
        }
        let beats = best.is_none_or(|(best, _)| score > best);
        if beats && (reason != Reason::Dig || has_cover(situation, stop.cell)) {
            best = Some((score, Choice { stop: index, rest, reason }));
        }
    }
    let (_, mut choice) = best?;
    if !routes.stops[0].window.lasting && choice.reason == Reason::Idle {
        choice.reason = Reason::Escape;
    }
    Some(choice)
}

struct Scorer<'a> {
    situation: &'a Situation<'a>,
    /// Frames until it has a bomb to lay. Walking until then costs nothing.
    rearmed: u32,
    /// What a blast on each tile is worth.
    spoils: Grid<f32>,
    /// All that is worth something in each row and each column, which no blast there can exceed.
    rows: Vec<f32>,
    columns: Vec<f32>,
    catches: Catches,
    openings: Openings,
    /// Refuges from which it would draw a monster over stray bombs, with the chance of a hit.
    lures: Vec<(Cell, f32)>,
    /// The tiles of whatever it is hunting.
    prey: Vec<Cell>,
    bearing: Option<Bearing>,
    traps: Vec<Cell>,
    bored: bool,
}

impl<'a> Scorer<'a> {
    fn new(situation: &'a Situation, routes: &Routes, memory: &Memory, laid: bool) -> Self {
        let (me, now) = (situation.me, situation.now());
        let armed = me.spare_bombs > u8::from(laid);
        let prey = situation.prey();
        let bearing = Bearing::new(situation, routes, &prey);
        let rearmed = situation.rearmed(&situation.bombs, laid);
        let spoils = spoils(situation, &prey, bearing.as_ref());
        let (mut rows, mut columns) = (Vec::new(), vec![0.0; spoils.width() as usize]);
        for row in spoils.values().chunks(columns.len()) {
            rows.push(row.iter().map(|worth| worth.max(0.0)).sum());
            columns.iter_mut().zip(row).for_each(|(sum, worth)| *sum += worth.max(0.0));
        }

        Self {
            situation,
            rearmed,
            spoils,
            rows,
            columns,
            catches: Catches::new(situation, rearmed, &prey),
            openings: Openings::new(situation, me.cell(), &situation.danger, situation.settled()),
            lures: strays::lures(situation, routes),
            prey,
            bearing,
            traps: if armed && situation.skill.trap {
                traps(situation, routes)
            } else {
                Vec::new()
            },
            // With the crown on, standing still in a good place is progress.
            bored: memory.is_bored(now) && situation.pursuit != Pursuit::Flee,
        }
    }

    /// A score that is not above `to_beat` may come out too low.
    fn score(&self, stop: &Stop, memory: &Memory, to_beat: f32) -> (f32, Reason) {
        let (situation, cell) = (self.situation, stop.cell);
        let (view, walk) = (situation.view, stop.arrives as f32);
        let noise = (cell.x as u32 * 31 + cell.y as u32 * 4099 + memory.salt)
            .wrapping_mul(0x9E37_79B9)
            >> 24;
        let mut best = (0.001 / (walk + 30.0), Reason::Idle);
        let mut offer =
            |score: f32, reason| best = if score > best.0 { (score, reason) } else { best };

        if let Some(item) = view.board.items.iter().find(|item| item.cell == cell) {
            let burnt = item.traits.burnable && !situation.danger.is_safe(cell, 0, stop.arrives, 0);
            let distance = situation.me.cell().distance(cell);
            let for_ally = situation
                .allies()
                .any(|ally| ally.cell().distance(cell) < distance && distance > 2 && !self.bored);
            if situation.skill.items && !burnt && !for_ally {
                let appetite = match situation.skill.style {
                    Style::Hunter => 0.15,
                    Style::Hoarder => 3.0,
                    Style::Trickster if view.gives_a_trick(&item.traits.kind) => 5.0,
                    Style::Plain | Style::Trickster => 1.0,
                };
                offer(
                    ITEM * appetite * view.value(&item.traits.kind) / (walk + 60.0),
                    Reason::Item,
                );
            }
        }
        if view.goal == Some(cell)
            && !(view.worth_digging && situation.skill.items && situation.skill.dig > 0.0)
        {
            offer(GOAL / (walk + 60.0), Reason::Goal);
        }
        if let Some(bearing) = &self.bearing {
            offer(bearing.lure(stop) / (walk + 60.0), Reason::Goal);
        }
        if self.bored && !stop.window.hopeful && !memory.has_visited(cell, situation.now()) {
            offer(NEW_TILE / (walk + 30.0), Reason::Idle);
        }
        if self.traps.contains(&cell) {
            offer(TRAP / (walk + 30.0), Reason::Hunt);
        }
        if let Some((_, chance)) = self.lures.iter().find(|&&(lure, _)| lure == cell) {
            offer(HIT * chance / (walk + 120.0), Reason::Hunt);
        }
        let gap = self.prey.iter().map(|prey| prey.distance(cell)).min();
        if stop.window.lasting {
            if let Some(gap) = gap {
                let pull = if situation.skill.search > 0 { CLOSING_IN } else { 1.0 };
                offer(pull / ((gap.max(2) + 1) as f32 * (walk + 400.0)), Reason::Hunt);
            }
            if !memory.spurned.iter().any(|&(spurned, _)| spurned == cell) {
                let delay = stop.arrives.saturating_sub(self.rearmed);
                // What a bomb costs besides the walk: more, when it is the only one.
                let cycle = if situation.me.loadout.remote || situation.me.loadout.bombs > 1 {
                    50.0
                } else {
                    90.0
                };
                let cost = delay as f32 + walk * 0.07 + cycle;
                let most = self.rows[cell.y as usize] + self.columns[cell.x as usize];
                if most * MOST_NOISE > to_beat * cost || !view.monsters.is_empty() {
                    let (worth, reason) = self.bomb_worth(cell, delay);
                    offer(worth / cost, reason);
                }
            }
        }
        (best.0 * (1.0 + noise as f32 / 8192.0), best.1)
    }

    fn bomb_worth(&self, centre: Cell, delay: u32) -> (f32, Reason) {
        let situation = self.situation;
        let floor = situation.view.board.floors.at(centre);
        if situation.view.board.tiles.tile(centre) != Tile::Floor
            || !floor.admits(Mover::Bomb)
            || situation.danger.bomb_until(centre) == NEVER
        {
            return (0.0, Reason::Idle);
        }
        let (mut worth, mut digs) = (0.0, false);
        situation.blast_from(centre, |cell| {
            worth += self.spoils[cell] + MONSTER * self.catches.at(cell, delay);
            digs |= situation.is_fresh_block(cell);
        });
        worth += HIT * self.openings.chance(situation, centre, self.rearmed + delay);
        if floor.stirs_bombs() {
            worth *= STIRRED;
        }
        match situation.pursuit {
            _ if digs => (worth, Reason::Dig),
            Pursuit::Paint if has_cover(situation, centre) => (worth, Reason::Goal),
            Pursuit::Paint => (0.0, Reason::Idle),
            _ => (worth, Reason::Hunt),
        }
    }
}

/// What a blast is worth on each tile: blocks, paint, opponents, and items lost.
fn spoils(situation: &Situation, prey: &[Cell], bearing: Option<&Bearing>) -> Grid<f32> {
    let view = situation.view;
    let mut spoils = view.board.tiles.like(0.0);
    let dig = situation.skill.dig * if view.worth_digging { 1.0 } else { 0.02 };
    for (cell, _) in view.board.tiles.iter().filter(|(_, tile)| **tile == Tile::Soft) {
        spoils[cell] = if situation.is_fresh_block(cell) {
            let gap = prey.first().map_or(u32::MAX, |prey| prey.distance(cell));
            let beyond = cell
                .neighbours()
                .into_iter()
                .filter(|&side| situation.is_fresh_block(side))
                .count();
            let way = bearing.map_or(0.0, |bearing| bearing.opens_the_way(cell));
            dig * (1.0 + TOWARD_PREY / (gap as f32 + 2.0) + OPENS_UP[beyond] + way)
        } else if situation.is_fragile(cell) {
            -1000.0
        } else {
            0.0
        };
    }
    for item in &view.board.items {
        spoils[item.cell] = if situation.is_fragile(item.cell) {
            -1000.0
        } else if situation.begrudges(item) {
            SPITE
        } else {
            -0.6 * view.value(&item.traits.kind)
        };
    }
    if let Some(gains) = painting::gains(situation) {
        gains.iter().for_each(|(cell, gain)| spoils[cell] += PAINT * gain);
    }
    if !situation.skill.hunt {
        return spoils;
    }
    for opponent in situation.quarry() {
        let keenness = situation.skill.aggression.probability() * situation.bounty(opponent);
        spoils[opponent.cell()] += OPPONENT * keenness;
    }

    spoils
}

/// Tiles a step or three away where a bomb would leave an opponent no way out.
fn traps(situation: &Situation, routes: &Routes) -> Vec<Cell> {
    const TRIES: usize = 4;
    let mut traps = Vec::new();
    for opponent in situation.quarry().filter(|o| o.cell().distance(situation.me.cell()) <= 7) {
        let outlook = situation.outlook_of(opponent, &situation.danger);
        let ways_out = |cell: Cell| {
            cell.neighbours().into_iter().filter(|&side| outlook.opens(side) == 0).count()
        };
        if ways_out(opponent.cell()) > 2 {
            continue;
        }
        let near = |stop: &&Stop| {
            stop.arrives <= FPS && (1..=3).contains(&stop.cell.distance(opponent.cell()))
        };
        for stop in routes.stops[1..].iter().filter(near).take(TRIES) {
            let danger = situation.what_if(
                &situation.bombs_with(NewBomb { cell: stop.cell, ..situation.me.next_bomb }),
            );
            if situation.refuges_of(opponent, &danger, 1) == 0 {
                traps.push(stop.cell);
            }
        }
    }
    traps
}
