//! The hopper, a mount: Action jumps the block, bomb or gap in front. The jump is a trampoline's.

use bevy_ecs::prelude::*;

use super::{Gift, Mechanic, mount::Mount};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, FPS, Transit, Walker,
        actors::Roster,
        bomber::{Modifiers, SparePresses},
        config::Rulebook,
        event::Events,
        field::{Board, FieldReader},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        scope::Scope,
    },
};

const TILES: u8 = 2;
const FRAMES: u32 = FPS / 2;

pub(super) struct Hopper;

impl Mechanic for Hopper {
    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_mounts()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Press, jump);
    }

    fn imagine_gift(&self, rider: &BomberView, dir: Dir, board: &Board) -> Option<Gift> {
        rider.mount.filter(|&mount| mount == Mount::Hopper)?;
        Some(Gift::Jump { to: landing(rider.cell(), dir, board)?, frames: FRAMES })
    }
}

/// Sends up each hopper whose rider has pressed Action, if it has something to jump.
fn jump(
    roster: Res<Roster>,
    presses: Res<SparePresses>,
    field: FieldReader,
    mut riders: Query<(Entity, &Mount, &Walker, &mut Modifiers)>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    for &seat in &presses.actions {
        let rider = roster.seat(seat).and_then(|entity| riders.get_mut(entity).ok());
        let Some((entity, Mount::Hopper, walker, mut modifiers)) = rider else { continue };
        let (cell, dir) = (walker.cell(), walker.facing);
        if landing(cell, dir, &field.board()).is_some() {
            let jump =
                field.index().with_course(|course| Transit::jump(cell, dir, TILES, FRAMES, course));
            modifiers.cannot_act = true;
            commands.entity(entity).insert(jump);
            events.emit_at(cell, jump.event(seat));
        }
    }
}

/// Where a jump from `from` would end. A hopper jumps only over something, and onto safe ground.
fn landing(from: Cell, dir: Dir, board: &Board) -> Option<Cell> {
    let is_clear = |cell| {
        board.tiles.tile(cell) == Tile::Floor
            && board.bomb_at(cell).is_none()
            && board.floors.admits(cell, Mover::Item)
    };
    let to = from.steps(dir, TILES.into());
    (!is_clear(from.step(dir)) && is_clear(to)).then_some(to)
}
