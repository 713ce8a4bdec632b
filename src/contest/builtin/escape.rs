//! Whether a player can outlive the bombs that are down. The rules themselves play them out.

use super::after;
use crate::{
    contest::{Action, Board},
    grid::{Cell, Dir},
};

/// Following more places than this would only find more ways out.
const MOST_PLACES: usize = 48;

/// Whether `seat` has a way out after `action`, if nobody lays another bomb.
pub(super) fn survives_alone(board: &Board, seat: usize, action: Action) -> bool {
    has_way_out(&after(board, &[(seat, action)]), seat)
}

pub(super) fn has_way_out(board: &Board, seat: usize) -> bool {
    let player = board.players()[seat];
    let in_reach = |cell: Cell, radius: u8| {
        (cell.x == player.cell.x || cell.y == player.cell.y)
            && cell.distance(player.cell) <= radius.into()
    };
    if !player.alive || !board.bombs().iter().any(|bomb| in_reach(bomb.cell, bomb.radius)) {
        return player.alive;
    }
    let (mut board, mut places) = (board.clone(), Vec::with_capacity(MOST_PLACES));
    places.push(player.cell);
    while !board.bombs().is_empty() && !places.is_empty() {
        for index in 0..places.len() {
            for next in places[index].neighbours() {
                if board.is_open(next) && !places.contains(&next) {
                    places.push(next);
                }
            }
        }
        board.step(&[]);
        places.retain(|&cell| !board.burns(cell));
        if places.len() > MOST_PLACES {
            places.drain(..places.len() - MOST_PLACES);
        }
    }
    !places.is_empty()
}

/// Every cell that the bombs now down will burn, and the board once they have.
pub(super) fn aftermath(board: &Board) -> (Vec<Cell>, Board) {
    let (mut burnt, mut board) = (Vec::new(), board.clone());
    while !board.bombs().is_empty() {
        board.step(&[]);
        burnt.extend(board.flames().iter().map(|flame| flame.tile.cell));
    }
    (burnt, board)
}

/// Whether a player who laid a bomb on `cell` could get round a corner, or out of range, in time.
pub(super) fn has_cover(cell: Cell, radius: u8, fuse: u8, is_open: impl Fn(Cell) -> bool) -> bool {
    Dir::ALL.into_iter().any(|dir| {
        let moves = i32::from(fuse);
        let mut way = (1..=moves).take_while(|&count| is_open(cell.steps(dir, count)));
        way.any(|count| {
            let mut turns = Dir::ALL.into_iter().filter(|turn| turn.axis() != dir.axis());
            count > radius.into()
                || (count < moves && turns.any(|turn| is_open(cell.steps(dir, count).step(turn))))
        })
    })
}
