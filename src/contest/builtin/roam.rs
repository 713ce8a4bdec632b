//! What a bot would like to do, safety aside: collect, dig, and close in.

use super::{choices, escape, greed};
use crate::{
    contest::{Action, Board, PowerUp, Square},
    grid::{Cell, Stream, distances},
};

/// What things are worth, in steps that a bot will walk for them.
pub(super) struct Taste {
    power_up: i32,
    /// Each wall that a bomb would destroy.
    wall: i32,
    /// A place from which a bomb would reach a rival.
    rival: i32,
}

pub(super) const EASY: Taste = Taste { power_up: 8, wall: 1, rival: 6 };
/// While there is anything to dig, it arms itself and leaves the fighting to its search.
pub(super) const HARD: Taste = Taste { power_up: 12, wall: 2, rival: -20 };

/// Every action that does something, the most wanted first.
pub(super) fn preferences(
    board: &Board,
    seat: usize,
    taste: &Taste,
    dice: &mut Stream,
) -> Vec<Action> {
    let here = board.players()[seat].cell;
    let (burnt, later) = escape::aftermath(board);
    let is_fire = |cell| board.squares()[cell] == Square::PowerUp(PowerUp::Fire);
    let mut shuns_fire = board.squares().cells().any(is_fire) && greed::fire_disarms(board, seat);
    let welcome =
        |shuns_fire: bool| move |cell| board.is_open(cell) && !(shuns_fire && is_fire(cell));
    let mut aim = goal(board, &later, seat, taste, welcome(shuns_fire), dice);
    // With nothing left to do on this side of it, the only way on is over it.
    if shuns_fire && aim.is_none() && board.bombs().is_empty() {
        shuns_fire = false;
        aim = goal(board, &later, seat, taste, welcome(shuns_fire), dice);
    }
    let place = aim.map_or(here, |(cell, _)| cell);
    let to_goal = distances(board.squares(), &[place], welcome(shuns_fire));
    // One that lingers by its bomb may be left with no way out but over the power-up.
    let to_cover = shuns_fire.then(|| {
        let is_cover = |&cell: &Cell| welcome(true)(cell) && !burnt.contains(&cell);
        let cover: Vec<Cell> = board.squares().cells().filter(is_cover).collect();
        distances(board.squares(), &cover, welcome(true))
    });
    let from_danger = to_cover.as_ref().unwrap_or(&to_goal);
    let cost = |&action: &Action| {
        let cell = if let Action::Move(dir) = action { here.step(dir) } else { here };
        match action {
            Action::Bomb if aim == Some((here, true)) => (0, 0),
            Action::Bomb => (4, 0),
            Action::Move(_) if shuns_fire && is_fire(cell) => (3, 0),
            _ if burnt.contains(&cell) => (2, from_danger[cell].unwrap_or(u16::MAX)),
            _ => (1, to_goal[cell].unwrap_or(u16::MAX)),
        }
    };
    let mut actions: Vec<Action> = choices(board, seat).collect();
    dice.shuffle(&mut actions);
    actions.sort_by_key(cost);
    actions
}

/// The best place for its distance, and whether to lay a bomb there. `later` has no doomed walls.
fn goal(
    board: &Board,
    later: &Board,
    seat: usize,
    taste: &Taste,
    is_open: impl Fn(Cell) -> bool + Copy,
    dice: &mut Stream,
) -> Option<(Cell, bool)> {
    let me = board.players()[seat];
    let rivals: Vec<Cell> =
        board.survivors().filter(|&s| s != seat).map(|s| board.players()[s].cell).collect();
    let steps = distances(board.squares(), &[me.cell], is_open);
    let mut places = Vec::new();
    for (cell, steps) in steps.iter().filter_map(|(cell, steps)| Some((cell, i32::from((*steps)?))))
    {
        let (mut walls, mut reaches_rival) = (0, false);
        board.cast(cell, me.radius, |tile| {
            walls += i32::from(matches!(later.squares()[tile.cell], Square::Soft(_)));
            reaches_rival |= rivals.contains(&tile.cell);
        });
        let nearest = rivals.iter().map(|rival| rival.distance(cell)).min().unwrap_or(0) as i32;
        let (worth, bomb) = if matches!(board.squares()[cell], Square::PowerUp(_)) {
            (taste.power_up, false)
        } else if reaches_rival {
            (taste.rival, true)
        } else if walls > 0 {
            (walls * taste.wall, true)
        } else {
            continue;
        };
        // A quarter of a step for each cell nearer a rival, so that digging leads to one.
        places.push((4 * (worth - steps) - nearest, cell, bomb));
    }
    dice.shuffle(&mut places);
    places.sort_by_key(|&(score, ..)| -score);
    let mut best = places.into_iter().map(|(_, cell, bomb)| (cell, bomb));
    best.find(|&(cell, bomb)| !bomb || escape::has_cover(cell, me.radius, board.fuse(), is_open))
}
