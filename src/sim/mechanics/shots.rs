//! Monsters' shots. They fly along a lane until a block or a bomb stops them.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Cell, Dir, Tile},
    sim::{
        Pos, TILE,
        config::Rulebook,
        field::TileIndex,
        frame::{FramePlan, FrameSet},
        registry::Registrations,
    },
};

/// A shot hits a bomber who is nearer than this on both axes.
pub(crate) const SHOT_REACH: i32 = TILE / 2;

/// A monster's shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// Its stable id.
    pub id: u32,
    /// The id of the monster that fired it.
    pub monster: u32,
    /// Where it is.
    pub pos: Pos,
    /// The way it flies.
    pub dir: Dir,
    /// Units a frame.
    pub speed: i32,
}

/// Oldest first.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shots(pub Vec<Shot>);

pub(crate) fn lets_shots_through(index: &TileIndex, cell: Cell) -> bool {
    index.tiles.tile(cell) == Tile::Floor && !index.has_solid_bomb(cell)
}

pub(super) struct Shooting;

impl Mechanic for Shooting {
    fn register(&self, state: &mut Registrations) {
        state.resource::<Shots>("shots");
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.has_fighters() {
            frame.add(FrameSet::Field, fly);
        }
    }
}

fn fly(index: Res<TileIndex>, mut shots: ResMut<Shots>) {
    shots.0.retain_mut(|shot| {
        let left = shot.pos.cell();
        shot.pos = shot.pos.moved(shot.dir, shot.speed);
        shot.pos.cell() == left || lets_shots_through(&index, shot.pos.cell())
    });
}
