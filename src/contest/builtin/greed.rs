//! When a longer blast is a curse. A bot can outrun a short one down any corridor, but for a long
//! one it needs a corner, and a map may have too few.

use super::escape::has_cover;
use crate::{
    contest::{Board, Square},
    grid::{Cell, Ray, cast_blast},
};

/// Whether one more cell of radius would leave `seat` no safe way to dig to a rival and bomb it.
pub(super) fn fire_disarms(board: &Board, seat: usize) -> bool {
    let me = board.players()[seat];
    // A blast that cannot be outrun already needs the same corners at any length.
    me.radius < board.fuse() && !can_reach_a_rival(board, seat, me.radius + 1)
}

/// Digs, on a copy of the map, from every place that has cover, until a blast covers a rival.
fn can_reach_a_rival(board: &Board, seat: usize, radius: u8) -> bool {
    let rivals = board.survivors().filter(|&other| other != seat);
    let rivals: Vec<Cell> = rivals.map(|rival| board.players()[rival].cell).collect();
    let (mut squares, start) = (board.squares().clone(), board.players()[seat].cell);
    let mut reached = squares.like(false);
    reached[start] = true;
    let mut places = vec![start];
    while let Some(place) = places.pop() {
        let is_open = |cell| matches!(squares.get(cell), Some(Square::Floor | Square::PowerUp(_)));
        for next in place.neighbours() {
            if is_open(next) && !std::mem::replace(&mut reached[next], true) {
                places.push(next);
            }
        }
        if !has_cover(place, radius, board.fuse(), is_open) {
            continue;
        }
        let meet = |cell| match squares.get(cell) {
            None | Some(Square::Hard) => Ray::Block,
            Some(Square::Soft(_)) => Ray::Absorb,
            Some(_) => Ray::Pass,
        };
        let mut burnt = Vec::new();
        cast_blast(place, radius, meet, |tile| burnt.push(tile.cell));
        if burnt.iter().any(|cell| rivals.contains(cell)) {
            return true;
        }
        for cell in burnt {
            if matches!(squares[cell], Square::Soft(_)) {
                squares[cell] = Square::Floor;
                // The gap may give these places a longer blast, a way on, or cover.
                let near = near_lines(cell, i32::from(radius) + 1);
                places.extend(near.filter(|&cell| reached.get(cell) == Some(&true)));
            }
        }
    }
    false
}

/// The cells within `length` of `centre` along its row, its column, and the lines beside those.
fn near_lines(centre: Cell, length: i32) -> impl Iterator<Item = Cell> {
    let offsets = (-length..=length).flat_map(|along| (-1..=1).map(move |aside| (along, aside)));
    let both_ways = offsets.flat_map(|(along, aside)| [(along, aside), (aside, along)]);
    both_ways.map(move |(x, y)| Cell::new(centre.x + x, centre.y + y))
}
