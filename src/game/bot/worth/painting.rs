//! What a blast is worth as paint.

use crate::{
    game::bot::situation::{Situation, pursuit::Pursuit},
    grid::{Cell, Grid, Tile},
    sim::floor::Mover,
};

/// A tile taken from an opponent is a point more for the bot, and a point less for them.
const TAKEN: f32 = 1.8;

/// In `paint`, the points that the bot's side gains by a flame on each tile.
pub(crate) fn gains(situation: &Situation) -> Option<Grid<f32>> {
    let view = situation.view;
    let standing = view.standing.as_ref().filter(|_| situation.pursuit == Pursuit::Paint)?;
    let gain_from = |seat| match view.bomber(seat) {
        Some(painter) if painter.team == situation.me.team => 0.0,
        _ => TAKEN,
    };
    let mut gains = view.board.tiles.map(|&tile| if tile == Tile::Hard { 0.0 } else { 1.0 });
    for &(cell, seat) in &standing.paint {
        if let Some(gain) = gains.get_mut(cell) {
            *gain = gain_from(seat);
        }
    }
    for cell in view.board.tiles.cells() {
        // The bombs that are out go off before any that it lays now.
        let last = situation.settled().burns(cell).max_by_key(|burn| burn.starts);
        if !view.board.floors.admits(cell, Mover::Monster) {
            gains[cell] = 0.0;
        } else if let Some(seat) = last.and_then(|burn| burn.owner) {
            gains[cell] = gain_from(seat);
        }
    }
    Some(gains)
}

/// Whether a blast over `cross` paints enough: anything where the bot came to bomb, and on its way
/// a good share of what a bomb can.
pub(crate) fn is_worth_a_bomb(situation: &Situation, cross: &[Cell], came_to_bomb: bool) -> bool {
    let Some(gains) = gains(situation) else { return false };
    let gain: f32 = cross.iter().map(|&cell| gains[cell]).sum();
    let range = f32::from(situation.me.next_bomb.range.min(4));
    let on_the_way = if situation.me.spare_bombs > 1 { 1.5 * range } else { 3.0 * range };
    gain > 0.0 && (came_to_bomb || gain >= on_the_way)
}
