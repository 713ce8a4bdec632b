//! When no way is sure to be clear of monsters: the one that most often is.

use crate::{
    game::bot::{
        forecast::{
            halt::body,
            itinerary::{Leg, follow},
            prowl::is_caught,
            walks::{Visit, foresee},
        },
        memory::Memory,
        routes::{Routes, Until},
        situation::Situation,
    },
    grid::Cell,
    sim::{FPS, Senses, TILE},
};

const HORIZON: u32 = 5 * FPS / 2;
const STOPS: usize = 48;

// Risks are in expected meetings with a monster.
const DEAD_END_RISK: f32 = 1.0;
const WAITING_RISK: f32 = 0.1;

/// The routes that flames allow, and the stop that the fewest imagined monsters spoil.
pub(crate) fn best_odds(situation: &Situation, memory: &Memory) -> Option<(Routes, usize)> {
    let (view, me, danger) = (situation.view, situation.me, &situation.danger);
    let mut near: Vec<_> =
        view.monsters.iter().filter(|monster| !is_caught(monster, danger)).collect();
    near.sort_by_key(|monster| monster.walker.cell().distance(me.cell()));
    near.first()?;
    let (has_bomb, bombers) = (|cell| danger.bomb_until(cell) > 0, [me.cell()]);
    let senses = Senses {
        has_bomb: &has_bomb,
        floors: &view.board.floors,
        ..Senses::new(&view.board.tiles, &bombers)
    };
    let mut visits = Vec::new();
    for monster in near.iter().take(5) {
        // It kills from this long before it is on a tile until this long after.
        let reach = (view.touch / monster.species.speed) as u32 * 6 / 10;
        let mut note = |visit: Visit| {
            let (enters, leaves) = (visit.enters.saturating_sub(reach), visit.leaves + reach);
            let covered = body(monster, visit.cell);
            visits.extend(covered.map(|cell| Visit { cell, enters, leaves, ..visit }));
        };
        note(Visit { cell: monster.walker.cell(), enters: 0, leaves: 0, chance: 1.0 });
        if monster.species.fight.is_plain() {
            foresee(monster, &senses, HORIZON, |visit| {
                note(visit);
                danger.is_safe(visit.cell, visit.enters, visit.leaves, 0)
            });
        } else {
            follow(
                monster,
                situation.now(),
                (&senses, danger),
                HORIZON,
                |Leg { visit, .. }| {
                    note(visit);
                    true
                },
            );
        }
    }
    // A meeting soon is worse than one that later plans may yet avoid.
    let risk = |cell: Cell, from: u32, to: u32| -> f32 {
        let met = visits.iter().filter(|v| v.cell == cell && v.enters <= to && v.leaves >= from);
        met.map(|visit| visit.chance / (1.0 + visit.enters.max(from) as f32 / HORIZON as f32)).sum()
    };
    let routes = Routes::search(&situation.outlook_of(me, danger), Until::Stops(STOPS));
    let mut on_the_way = vec![0.0; routes.stops.len()];
    let mut best: Option<(f32, usize)> = None;
    for (index, stop) in routes.stops.iter().enumerate() {
        let before = routes.stops[stop.parent];
        if index > 0 {
            on_the_way[index] =
                on_the_way[stop.parent] + risk(before.cell, before.arrives, stop.arrives);
        }
        let is_dead_end =
            stop.cell.neighbours().iter().filter(|&&side| danger.opens(side) == 0).count() < 2;
        let keeps_course = memory.target == Some(stop.cell);
        let total = (on_the_way[index]
            + risk(stop.cell, stop.arrives, HORIZON.max(stop.arrives + (TILE / me.speed) as u32)))
            * if keeps_course { 0.8 } else { 1.0 }
            + if is_dead_end { DEAD_END_RISK } else { 0.0 };
        // On a bomb with time to spare, it can wait for a better moment.
        let can_wait = index == 0 && danger.bomb_until(stop.cell) > FPS * 5 / 6;
        let total = if can_wait { WAITING_RISK } else { total };
        if (stop.window.lasting || can_wait) && best.is_none_or(|(least, _)| total < least) {
            best = Some((total, index));
        }
    }
    best.map(|(_, stop)| (routes, stop))
}
