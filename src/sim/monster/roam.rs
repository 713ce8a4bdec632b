//! Monsters walking from centre to centre.

use std::cell::OnceCell;

use bevy_ecs::prelude::*;

use super::{Monster, Senses};
use crate::{
    grid::{Cell, Dir, Stream},
    sim::{
        DangerMap, DangerOptions, TILE, Walker,
        actors::{Life, Roster, Streams},
        campaign::quirks::GuardedBlocks,
        config::{Rules, Species},
        field::FieldReader,
        mechanics::attacks::Acting,
    },
};

/// Walks every living monster, oldest first.
pub(crate) fn roam(
    rules: Res<Rules>,
    roster: Res<Roster>,
    field: FieldReader,
    guarded: Res<GuardedBlocks>,
    bombers: Query<(&Walker, &Life), Without<Monster>>,
    mut monsters: Query<(&Monster, &Life, &mut Walker), Without<Acting>>,
    mut streams: ResMut<Streams>,
) {
    let living = bombers.iter_many(&roster.bombers).filter(|(_, life)| life.alive());
    let bombers: Vec<Cell> = living.map(|(walker, _)| walker.cell()).collect();
    let index = field.index();
    let has_bomb = &|cell| index.has_solid_bomb(cell);
    let senses = Senses { has_bomb, floors: &index.floors, ..Senses::new(&index.tiles, &bombers) };
    let senses = Senses { guarded: &guarded.0, ..senses };
    let quiet = index.bombs.is_empty() && index.flames.is_empty();
    // The forecast is made at most once a frame, and only if someone asks.
    let danger = OnceCell::new();
    // Monsters see lit fuses only: nothing tells them when a remote will be pressed.
    let lit_only = DangerOptions { others_remote: None, ..DangerOptions::default() };
    let forecast = || DangerMap::new(&field.board(), &lit_only);

    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((monster, life, mut walker)) = by_age.fetch_next() {
        let species = &rules.monsters[usize::from(monster.kind)];
        if !life.alive() || species.routine.is_some() || species.fight.is_rooted {
            continue;
        }
        stride(&mut walker, species, has_bomb, |cell, facing| {
            let danger = (species.evade && !quiet).then(|| danger.get_or_init(forecast));
            species.decide(cell, facing, &Senses { danger, ..senses }, &mut streams.monsters)
        });
    }
}

impl Species {
    /// Walks a monster of your own game for one frame, deciding at each tile centre.
    ///
    /// Like [`Self::decide`] it remembers nothing, so it goes by the brain without its `routine`.
    pub fn roam(&self, walker: &mut Walker, senses: &Senses, stream: &mut Stream) {
        let decide = |cell, facing| self.decide(cell, facing, senses, stream);
        stride(walker, self, senses.has_bomb, decide);
    }
}

/// One frame's walk. No distance is lost at a centre.
fn stride(
    walker: &mut Walker,
    species: &Species,
    has_bomb: impl Fn(Cell) -> bool,
    mut decide: impl FnMut(Cell, Dir) -> Option<Dir>,
) {
    walker.moving = false;
    if let Some((lean, _)) = walker.pos.lean() {
        let near = walker.cell();
        let ahead = if lean == walker.facing { near.step(lean) } else { near };
        let behind = ahead.step(walker.facing.opposite());
        if !species.bombpass && has_bomb(ahead) && !has_bomb(behind) {
            walker.facing = walker.facing.opposite();
        }
    }
    let mut budget = species.speed;
    while budget > 0 {
        let to_centre = match walker.pos.lean() {
            Some((lean, gone)) if lean == walker.facing => TILE - gone,
            Some((_, gone)) => gone,
            None => {
                let Some(dir) = decide(walker.cell(), walker.facing) else { return };
                walker.facing = dir;
                TILE
            }
        };
        walker.pos = walker.pos.moved(walker.facing, to_centre.min(budget));
        walker.moving = true;
        budget -= to_centre;
    }
}
