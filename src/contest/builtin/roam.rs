//! What a bot would like to do, safety aside: collect, dig, and close in.

use super::{choices, escape};
use crate::{
    contest::{Action, Board, Square},
    grid::{Cell, Dir, Grid, Stream, distances},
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
    let walk_from = |cell| distances(board.squares(), &[cell], |cell| board.is_open(cell));
    let goal = goal(board, &later, seat, taste, &walk_from(here), dice);
    let to_goal = walk_from(goal.map_or(here, |(cell, _)| cell));
    let cost = |&action: &Action| {
        let cell = if let Action::Move(dir) = action { here.step(dir) } else { here };
        match action {
            Action::Bomb if goal == Some((here, true)) => (0, 0),
            Action::Bomb => (3, 0),
            _ => (1 + u8::from(burnt.contains(&cell)), to_goal[cell].unwrap_or(u16::MAX)),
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
    steps: &Grid<Option<u16>>,
    dice: &mut Stream,
) -> Option<(Cell, bool)> {
    let me = board.players()[seat];
    let rivals: Vec<Cell> =
        board.survivors().filter(|&s| s != seat).map(|s| board.players()[s].cell).collect();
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
    best.find(|&(cell, bomb)| !bomb || has_cover(board, cell, me.radius))
}

/// Whether a player who laid a bomb on `cell` could get round a corner, or out of range, in time.
fn has_cover(board: &Board, cell: Cell, radius: u8) -> bool {
    Dir::ALL.into_iter().any(|dir| {
        let moves = i32::from(board.fuse());
        let mut way = (1..=moves).take_while(|&count| board.is_open(cell.steps(dir, count)));
        way.any(|count| {
            let mut turns = Dir::ALL.into_iter().filter(|turn| turn.axis() != dir.axis());
            count > radius.into()
                || (count < moves
                    && turns.any(|turn| board.is_open(cell.steps(dir, count).step(turn))))
        })
    })
}
