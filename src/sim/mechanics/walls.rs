//! Walls that open or close at a set time, and soft blocks that regrow.

use bevy_ecs::prelude::*;

use super::Mechanic;
use crate::{
    grid::{Cell, Tile},
    sim::{
        EventKind, FPS,
        actors::mark_actors,
        config::Rulebook,
        field::{Field, LiveField, StorageMut, TileIndex, WallChange},
        frame::{FramePlan, FrameSet},
        scope::Scope,
    },
};

/// How long before a wall closes a bot begins to mind it.
const FORESIGHT: u32 = 5 * FPS;

pub(super) struct TimedWalls;

impl Mechanic for TimedWalls {
    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_changing_walls()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        // Monsters have moved since they were marked, and no block may grow on one.
        frame.add(FrameSet::Arena, (mark_actors, change_walls).run_if(any_wall_is_due));
    }

    fn foretell_doom(&self, world: &World, doomed: &mut Vec<(Cell, u32)>) {
        let TileIndex { walls, now, .. } = world.resource();
        let soon = walls.coming().iter().take_while(|change| change.left(*now) <= FORESIGHT);
        let closing = soon.filter(|change| change.becomes == Tile::Hard);
        doomed.extend(closing.map(|change| (change.cell, change.left(*now))));
    }
}

fn any_wall_is_due(index: Res<TileIndex>) -> bool {
    index.walls.coming().first().is_some_and(|change| change.at <= index.now)
}

/// Opens, closes and regrows the walls whose time has come.
fn change_walls(mut field: LiveField) {
    field.change_walls();
}

impl<W: StorageMut> Field<W> {
    pub(crate) fn change_walls(&mut self) {
        let now = self.now();
        let due = self.walls().coming().iter().take_while(|change| change.at <= now);
        let due: Vec<WallChange> = due.copied().collect();
        self.walls_mut().cancel(|change| change.at <= now);
        for change in due {
            if !self.change_wall(change) {
                self.walls_mut().add(change);
            }
        }
    }

    /// False if the change has to wait.
    fn change_wall(&mut self, WallChange { cell, becomes, .. }: WallChange) -> bool {
        match (self.tiles()[cell], becomes) {
            (Tile::Hard, Tile::Floor) => {
                self.set_tile(cell, Tile::Floor);
                self.emit(cell, EventKind::Opened);
            }
            (Tile::Floor | Tile::Soft, Tile::Hard) => {
                self.emit(cell, EventKind::Closed);
                self.bury(cell);
            }
            (Tile::Floor, Tile::Soft) => {
                let index = self.index();
                if !index.slots[cell].is_empty() || index.obstacle(cell, true).is_some() {
                    return false;
                }
                self.set_tile(cell, Tile::Soft);
                self.emit(cell, EventKind::Regrown);
            }
            _ => {}
        }
        true
    }
}
