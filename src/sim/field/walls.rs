//! The field's timetable of walls that open, close or regrow. `mechanics/walls.rs` keeps to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Field, StorageMut};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{FPS, digest::Digest},
};

/// A tile that is going to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WallChange {
    /// The tile.
    pub cell: Cell,
    /// The frame of the field on which it does. A soft block waits until its tile is free.
    pub at: u32,
    /// Floor if it opens, hard if it closes, and soft if it regrows.
    pub becomes: Tile,
}

impl WallChange {
    /// The frames for which a front end should warn of it.
    pub const WARNING: u32 = FPS;

    /// Frames until it happens, on frame `now` of its field.
    pub fn left(&self, now: u32) -> u32 {
        self.at.saturating_sub(now)
    }
}

/// What the walls of a field are going to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walls {
    /// Soonest first. Bots are shown it on every frame, so it is shared until it changes.
    changes: Option<Arc<Vec<WallChange>>>,
    /// The frames after which a block that has burnt on each tile comes back.
    regrowth: Option<Arc<Grid<Option<u32>>>>,
}

impl Walls {
    pub(crate) fn new(mut changes: Vec<WallChange>, regrowth: Grid<Option<u32>>) -> Self {
        changes.sort_by_key(|change| change.at);
        Self {
            changes: (!changes.is_empty()).then(|| changes.into()),
            regrowth: regrowth.values().iter().any(Option::is_some).then(|| regrowth.into()),
        }
    }

    /// The changes still to come, soonest first.
    #[inline]
    pub fn coming(&self) -> &[WallChange] {
        self.changes.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The frames after which a block that has burnt on `cell` comes back, if it does.
    #[inline]
    pub fn regrowth(&self, cell: Cell) -> Option<u32> {
        *self.regrowth.as_ref()?.get(cell)?
    }

    /// The same, `frames` later.
    pub(crate) fn delayed(&self, frames: u32) -> Self {
        let mut walls = self.clone();
        walls.edit(|changes| changes.iter_mut().for_each(|change| change.at += frames));
        walls
    }

    /// Adds a change, after the others of its frame.
    pub(crate) fn add(&mut self, change: WallChange) {
        self.edit(|changes| {
            changes.insert(changes.partition_point(|other| other.at <= change.at), change);
        });
    }

    /// Drops the changes that pass `test`.
    pub(crate) fn cancel(&mut self, test: impl Fn(&WallChange) -> bool) {
        if self.coming().iter().any(&test) {
            self.edit(|changes| changes.retain(|change| !test(change)));
        }
    }

    pub(crate) fn hash(&self, digest: &mut Digest) {
        if let Some(changes) = &self.changes {
            digest.bulk("wall-changes", changes);
        }
        if let Some(regrowth) = &self.regrowth {
            digest.bulk("regrowth", regrowth);
        }
    }

    /// False only for deserialised walls that are out of order or not on `map`.
    pub(super) fn fit<T>(&self, map: &Grid<T>) -> bool {
        self.coming().is_sorted_by_key(|change| change.at)
            && self.coming().iter().all(|change| map.contains(change.cell))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Vec<WallChange>)) {
        let mut changes = Arc::unwrap_or_clone(self.changes.take().unwrap_or_default());
        edit(&mut changes);
        self.changes = (!changes.is_empty()).then(|| changes.into());
    }
}

impl<W: StorageMut> Field<W> {
    /// Makes a tile open, close or grow a soft block `delay` frames from now. False outside the map.
    pub fn schedule_wall(&mut self, cell: Cell, becomes: Tile, delay: u32) -> bool {
        let change = WallChange { cell, at: self.now().saturating_add(delay), becomes };
        self.tiles().contains(cell).then(|| self.walls_mut().add(change)).is_some()
    }

    /// Makes every soft block that burns from now on come back after `delay` frames, or none.
    pub fn set_regrowth(&mut self, delay: Option<u32>) {
        let regrowth = delay.map(|delay| self.tiles().like(Some(delay.max(1))).into());
        self.walls_mut().regrowth = regrowth;
    }

    pub(crate) fn walls_mut(&mut self) -> &mut Walls {
        &mut self.index_mut().walls
    }
}
