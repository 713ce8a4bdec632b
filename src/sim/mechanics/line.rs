//! Line: Bomb, pressed on a bomber's own bomb, lays all its spare ones in a row ahead.

use bevy_ecs::prelude::*;

use super::{Attempt, Mechanic};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        Walker,
        actors::{Roster, Streams},
        bomber::{Modifiers, Powers, SparePresses},
        config::{Effect, Loadout, Rulebook, Rules},
        field::{Board, Bomb, LiveField, NewBomb},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        scope::Scope,
    },
};

pub(super) struct Line;

impl Mechanic for Line {
    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_power(Effect::Line, |start| start.line)
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Press, lay_lines);
    }

    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        if effect == Effect::Line {
            (loadout.line, loadout.throw) = (true, false);
        }
        effect == Effect::Line
    }

    fn imagine_second_press(&self, attempt: &Attempt) -> Option<Vec<Bomb>> {
        let &Attempt { bomber, bomb, dir, board, .. } = attempt;
        // Buttons are read before a bomber turns.
        if !bomber.loadout.line || bomb.owner != Some(bomber.seat) || dir != bomber.walker.facing {
            return None;
        }
        let row = free_row(board, bomb.cell, dir).take(bomber.spare_bombs.into());
        let lay =
            |cell| NewBomb { cell, ..bomber.next_bomb }.laid(u32::MAX, board.now, &board.rules);
        let bombs: Vec<Bomb> = [bomb].into_iter().chain(row.map(lay)).collect();
        (bombs.len() > 1).then_some(bombs)
    }
}

/// Lays a row for each bomber with the item who has pressed Bomb on a bomb of its own.
fn lay_lines(
    rules: Res<Rules>,
    roster: Res<Roster>,
    presses: Res<SparePresses>,
    bombers: Query<(&Powers, &Modifiers, &Walker)>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
) {
    let with_parts = |&seat: &u8| Some((seat, bombers.get(roster.seat(seat)?).ok()?));
    let mut layers: Vec<_> = presses.on_bombs.iter().filter_map(with_parts).collect();
    layers.retain(|&(seat, (powers, _, walker))| {
        powers.loadout.line && field.bomb_at(walker.cell()).is_some_and(|b| b.owner == Some(seat))
    });
    // Where two rows meet, no seat may always be first.
    streams.luck.shuffle(&mut layers);
    for (seat, (powers, modifiers, walker)) in layers {
        let layer = powers.loadout.layer(seat, field.bombs(), rules.bomber.max_range);
        let (board, spare) = (field.board(), modifiers.spare_bombs(&layer));
        for cell in free_row(&board, walker.cell(), walker.facing).take(spare.into()) {
            field.place(modifiers.bomb(&layer, cell));
        }
    }
}

/// The tiles ahead of `from`, up to the first block, bomb, item or actor.
fn free_row(board: &Board, from: Cell, dir: Dir) -> impl Iterator<Item = Cell> {
    (1..).map(move |tiles| from.steps(dir, tiles)).take_while(|&cell| {
        board.tiles.tile(cell) == Tile::Floor
            && board.floors.admits(cell, Mover::Bomb)
            && board.bomb_at(cell).is_none()
            && board.items.iter().all(|item| item.cell != cell)
            && board.actors.iter().all(|actor| actor.cell() != cell)
    })
}
