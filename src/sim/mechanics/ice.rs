//! Ice: a bomber who lets go slides on.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Dir, Tile},
    sim::{
        BomberView, Floor, TILE, Transit, Walker,
        actors::Life,
        bomber::{Control, Modifiers, Powers},
        config::{Checker, FloorKind, FloorOrder, Rulebook, Rules},
        field::{Board, TileIndex},
        frame::{FramePlan, FrameSet},
        registry::{Carrier, Registrations},
        scope::Scope,
    },
};

/// For how many frames past a centre a bot skates before it turns back, where it has no wall to
/// hold on to. Its hands could not keep up with fewer.
const SWAY: i32 = 5;

/// A bomber who is under way on ice, the way it faces.
#[derive(Component, Serialize, Deserialize)]
struct Skidding;

pub(super) struct Ice;

impl Mechanic for Ice {
    fn make_floor(&self, order: &FloorOrder, _: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Ice).then_some(Floor::Ice)
    }

    fn register(&self, state: &mut Registrations) {
        state.component::<Skidding>("skidding", Carrier::Bombers);
    }

    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_floors()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Floors, skid);
    }

    /// A bot leans on a block if there is one, and skates to and fro if not.
    fn stand_still(&self, floor: Floor, bomber: &BomberView, board: &Board) -> Option<Dir> {
        if floor != Floor::Ice {
            return None;
        }
        let passes = bomber.loadout.passes();
        let is_firm = |&dir: &Dir| {
            let side = bomber.cell().step(dir);
            let is_burning = board.burning.iter().any(|&(cell, _)| cell == side);
            match board.tiles.tile(side) {
                Tile::Soft => !passes.walls && !is_burning,
                tile => tile == Tile::Hard,
            }
        };
        let facing = bomber.walker.facing;
        let firm = [facing].into_iter().chain(Dir::ALL).find(is_firm);
        let sway = match firm {
            Some(_) => TILE / 8,
            None => (SWAY * bomber.speed).min(TILE / 2 - bomber.speed - 1),
        };
        match bomber.pos().lean() {
            Some((lean, gone)) if gone > sway => Some(lean.opposite()),
            _ => firm.or(bomber.walker.moving.then_some(facing)),
        }
    }
}

type Skater<'a> =
    (Entity, &'a Control, &'a Powers, &'a Modifiers, &'a Life, &'a mut Walker, Has<Skidding>);

/// Notes who is moving on ice, and slides on those of them who have let go.
fn skid(
    rules: Res<Rules>,
    index: Res<TileIndex>,
    mut bombers: Query<Skater, Without<Transit>>,
    mut commands: Commands,
) {
    let is_ice = |cell| index.bare_floor(cell) == Floor::Ice;
    let is_under_way = |walker: &Walker| {
        is_ice(walker.cell()) || walker.pos.lean().is_some_and(|(lean, _)| lean != walker.facing)
    };
    for (entity, control, powers, modifiers, life, mut walker, was_skidding) in &mut bombers {
        let steers =
            (control.used.dir.is_some() || modifiers.rush.is_some()) && !modifiers.cannot_act;
        let facing = walker.facing;
        let skids = if steers {
            walker.moving && is_ice(walker.cell())
        } else if was_skidding && life.alive() && is_under_way(&walker) {
            let speed = modifiers.speed(&powers.loadout, &rules.bomber);
            let passage = |from, dir| index.passage_ahead(from, dir, powers.loadout.passes());
            let moved = walker.carry(facing, speed, passage, |cell| !is_ice(cell));
            moved && is_under_way(&walker)
        } else {
            false
        };
        match (was_skidding, skids) {
            (false, true) => _ = commands.entity(entity).insert(Skidding),
            (true, false) => _ = commands.entity(entity).remove::<Skidding>(),
            _ => {}
        }
    }
}
