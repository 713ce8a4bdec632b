//! The shover, a mount: Action sends the soft block in front sliding, off whatever it hid.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Gift, Mechanic, mount::Mount};
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        BomberView, EventKind, Pos, TILE, Walker,
        actors::Roster,
        bomber::SparePresses,
        config::Rulebook,
        field::{Block, Board, Course, Field, LiveField, Storage, StorageMut, TileIndex},
        floor::Mover,
        frame::{FramePlan, FrameSet},
        scope::Scope,
    },
};

/// The frames that a block takes to cross a tile.
const CROSSING: u32 = 6;

/// A soft block on its way. It goes a whole tile at a time, and is on the tile that it is entering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slide {
    pub(crate) cell: Cell,
    dir: Dir,
    /// The frame on which it reaches that tile's centre, and goes on if it can.
    arrives: u32,
}

impl Slide {
    /// Whether it does anything on frame `now`.
    pub(crate) fn is_due(&self, now: u32) -> bool {
        now >= self.arrives
    }

    /// Its next stretch, unless something stops it. The danger map asks this too.
    pub(crate) fn onward(self, course: &Course, is_aflame: impl Fn(Cell) -> bool) -> Option<Self> {
        let cell = course.floors.step(self.cell, self.dir, Mover::Item)?;
        let is_free = !course.is_taken(cell, true) && !is_aflame(cell);
        is_free.then_some(Self { cell, arrives: course.now + CROSSING, ..self })
    }
}

pub(super) struct Shover;

impl Mechanic for Shover {
    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_mounts()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Press, shove_blocks);
        frame.add(FrameSet::Stand, slide_blocks.run_if(any_block_slides));
    }

    fn imagine_gift(&self, rider: &BomberView, dir: Dir, board: &Board) -> Option<Gift> {
        let from = rider.cell().step(dir);
        let is_free = |&cell: &Cell| {
            board.tiles.tile(cell) == Tile::Floor
                && board.floors.admits(cell, Mover::Item)
                && board.bomb_at(cell).is_none()
                && board.items.iter().all(|item| item.cell != cell)
                && board.flames.iter().all(|flame| flame.cell != cell)
                && board.actors.iter().all(|actor| !actor.overlaps(cell))
        };
        let can_shove = rider.mount == Some(Mount::Shover)
            && board.tiles.tile(from) == Tile::Soft
            && board.burning.iter().all(|&(cell, _)| cell != from);
        let lane = (1..).map(|tiles| from.steps(dir, tiles));
        Some(Gift::Shove { from, to: lane.take_while(|cell| can_shove && is_free(cell)).last()? })
    }
}

/// Shoves the block in front of each shover whose rider has pressed Action.
fn shove_blocks(
    roster: Res<Roster>,
    presses: Res<SparePresses>,
    riders: Query<(&Mount, &Walker)>,
    mut field: LiveField,
) {
    for &seat in &presses.actions {
        let rider = roster.seat(seat).and_then(|entity| riders.get(entity).ok());
        if let Some((Mount::Shover, walker)) = rider {
            field.shove(walker.cell().step(walker.facing), walker.facing, Some(seat));
        }
    }
}

fn any_block_slides(index: Res<TileIndex>) -> bool {
    !index.slides.is_empty()
}

/// Moves on the blocks that have crossed a tile, now that the field knows where everyone stands.
fn slide_blocks(mut field: LiveField) {
    field.slide_blocks();
}

impl<W: Storage> Field<W> {
    /// Where a soft block is: on its tile's centre, or short of that while it slides in.
    pub fn block_pos(&self, block: &Block) -> Pos {
        let centre = Pos::centre(block.cell);
        let slide = self.index().slides.iter().find(|slide| slide.cell == block.cell);
        slide.map_or(centre, |slide| {
            let frames_left = slide.arrives.saturating_sub(self.now()).min(CROSSING);
            centre.moved(slide.dir.opposite(), TILE * frames_left as i32 / CROSSING as i32)
        })
    }

    fn next_stretch(&self, slide: Slide) -> Option<Slide> {
        self.block_at(slide.cell).filter(|block| block.burns_until.is_none())?;
        let is_aflame = |cell| self.flames_at(cell).next().is_some();
        self.index().with_course(|course| slide.onward(course, is_aflame))
    }
}

impl<W: StorageMut> Field<W> {
    /// Slides the soft block on `cell`. False if it is burning or sliding, or has nowhere to go.
    pub fn shove(&mut self, cell: Cell, dir: Dir, by: Option<u8>) -> bool {
        let slide = Slide { cell, dir, arrives: self.now() };
        let is_still = self.index().slides.iter().all(|other| other.cell != cell);
        let moves = is_still && self.next_stretch(slide).is_some();
        if moves {
            self.slides_mut().push(slide);
            self.emit(cell, EventKind::Shoved { by, dir });
        }
        moves
    }

    pub(crate) fn slide_blocks(&mut self) {
        for slide in std::mem::take(self.slides_mut()) {
            if !slide.is_due(self.now()) {
                self.slides_mut().push(slide);
            } else if let Some(next) = self.next_stretch(slide) {
                self.move_block(slide.cell, next.cell);
                self.slides_mut().push(next);
            }
        }
    }
}
