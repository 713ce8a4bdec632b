//! The goal `paint`: flames paint the floor, and a death wipes the bomber's paint.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Mechanic, points::Points};
use crate::{
    grid::{Cell, Tile},
    sim::{
        EventKind,
        bomber::deaths,
        config::{Goal, Rulebook},
        event::Events,
        field::TileIndex,
        floor::Mover,
        frame::{FramePlan, FrameSet},
        registry::Registrations,
    },
};

/// Each painted tile with its seat, sorted by tile. Under a block paint waits, and counts for nothing.
///
/// It is no map, as state is hashed and stored as JSON, whose keys must be text.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Paintwork(Vec<(Cell, u8)>);

impl Paintwork {
    /// The paint that shows and counts, each tile with its seat.
    pub fn on_floor(&self, index: &TileIndex) -> impl Iterator<Item = (Cell, u8)> {
        self.0.iter().copied().filter(|&(cell, _)| index.tiles.tile(cell) == Tile::Floor)
    }

    fn cover(&mut self, cell: Cell, seat: u8) {
        match self.0.binary_search_by_key(&cell, |&(painted, _)| painted) {
            Ok(place) => self.0[place].1 = seat,
            Err(place) => self.0.insert(place, (cell, seat)),
        }
    }
}

pub(super) struct Paint;

impl Mechanic for Paint {
    fn register(&self, state: &mut Registrations) {
        state.resource::<Paintwork>("paint");
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal() == Some(Goal::Paint) {
            frame.add(FrameSet::AfterDeaths, (paint, count_tiles));
        }
    }
}

/// Paints what this frame's blasts covered, and then wipes the paint of this frame's dead.
fn paint(events: Res<Events>, index: Res<TileIndex>, mut paintwork: ResMut<Paintwork>) {
    for event in events.this_frame() {
        if let EventKind::Exploded { owner: Some(seat), cells, .. } = &event.kind {
            // Holes and void have no floor to paint.
            let floor = cells.iter().filter(|&&cell| index.floors.admits(cell, Mover::Monster));
            floor.for_each(|&cell| paintwork.cover(cell, *seat));
        }
    }
    for (dead, _) in deaths(&events) {
        paintwork.0.retain(|&(_, seat)| seat != dead);
    }
}

/// Counts afresh, as blocks come and go as well.
fn count_tiles(index: Res<TileIndex>, paintwork: Res<Paintwork>, mut points: ResMut<Points>) {
    points.clear();
    paintwork.on_floor(&index).for_each(|(_, seat)| points.add(seat, 1));
}
