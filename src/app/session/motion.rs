//! Where moving things are between two frames of the game.

use bevy::{platform::collections::HashMap, prelude::*};

use super::Session;
use crate::{
    grid::Cell,
    sim::{
        BomberView, Deed, MonsterView, Pos, Step, TILE, TransitKind,
        config::Attack,
        field::{Bomb, Motion},
    },
};

/// A move of more tiles than this in one frame is a wrap, a warp or a respawn, and is not smoothed.
const JUMP: f32 = 1.5;

/// The share of a correction that is left after each frame. In a sixth of a second, a tenth is.
const FADE: f32 = 0.8;
/// One of more tiles than this is not smoothed.
const LONGEST_CORRECTION: f32 = 3.0;

fn tiles(pos: Pos) -> Vec2 {
    vec2(pos.x as f32, pos.y as f32) / TILE as f32
}

/// The point between two tiles on frame `now`, of a flight from frame `since` to frame `until`.
fn between(from: Cell, to: Cell, since: u32, until: u32, now: u32) -> Pos {
    let length = i64::from(until.saturating_sub(since).max(1));
    let flown = i64::from(now.saturating_sub(since)).min(length);
    let along = |from: i32, to: i32| from + (i64::from(to - from) * flown / length) as i32;
    let (from, to) = (Pos::centre(from), Pos::centre(to));
    Pos { x: along(from.x, to.x), y: along(from.y, to.y) }
}

/// On the ground: for a flying bomb, under it, and off the map while it wraps.
pub(in crate::app) fn bomb_position(bomb: &Bomb, now: u32) -> Pos {
    let centre = Pos::centre(bomb.cell);
    match bomb.motion {
        Motion::Sliding { dir, offset, .. } | Motion::Riding { dir, offset, .. } => {
            centre.moved(dir, offset)
        }
        Motion::Flying { from, since, lands, .. } | Motion::Lobbed { from, since, lands, .. } => {
            between(from, bomb.cell, since, lands + 1, now)
        }
        Motion::Resting | Motion::Loaded { .. } | Motion::Carried { .. } | Motion::Sunk => centre,
    }
}

/// The same for a bomber. One who warps is at the exit for the second half of it.
pub(in crate::app) fn bomber_position(bomber: &BomberView, now: u32) -> Pos {
    match bomber.transit {
        Some(jump) if jump.kind == TransitKind::Jump => {
            between(jump.from, jump.to, jump.since, jump.until, now)
        }
        Some(warp) => Pos::centre(if warp.progress(now) < 0.5 { warp.from } else { warp.to }),
        None => bomber.pos(),
    }
}

/// The same for a monster, which may be in a leap.
pub(in crate::app) fn monster_position(monster: &MonsterView, now: u32) -> Pos {
    match monster.deed {
        Some(Deed {
            attack: Attack::Leap,
            step: Step::Striking,
            since,
            until,
            to: Some(to),
            ..
        }) => between(monster.walker.cell(), to, since, until, now),
        _ => monster.walker.pos,
    }
}

impl Session {
    /// Notes where everything is, before a frame is played.
    pub(super) fn remember_places(&mut self) {
        self.previous = self.places();
        self.corrections.retain(|id, correction| {
            self.previous.entry(*id).and_modify(|place| *place += *correction);
            *correction *= FADE;
            correction.length() > 0.01
        });
    }

    /// After a rollback: has each bomber and monster glide from where it was drawn to where it is.
    pub(super) fn smooth_corrections(&mut self) {
        let (game, places) = (self.game(), self.places());
        let actors = game.bombers().map(|it| it.id).chain(game.monsters().map(|it| it.id));
        let correction = |id| Some((id, *self.previous.get(&id)? - *places.get(&id)?));
        let near = actors.filter_map(correction).filter(|it| it.1.length() < LONGEST_CORRECTION);
        self.corrections = near.map(|(id, correction)| (id, correction * FADE)).collect();
    }

    fn places(&self) -> HashMap<u32, Vec2> {
        let (game, field) = (self.game(), self.game().field());
        let bombers = game.bombers().map(|bomber| (bomber.id, self.whereabouts(&bomber)));
        let monsters =
            game.monsters().map(|monster| (monster.id, monster_position(&monster, field.now())));
        let shots = game.shots().iter().map(|shot| (shot.id, shot.pos));
        let bombs = field.bombs().map(|bomb| (bomb.id, bomb_position(bomb, field.now())));
        bombers
            .chain(monsters)
            .chain(shots)
            .chain(bombs)
            .map(|(id, pos)| (id, tiles(pos)))
            .collect()
    }

    /// Where a bomber is on the ground, or on its cart.
    pub fn whereabouts(&self, bomber: &BomberView) -> Pos {
        let cart = bomber.dead_for.and_then(|_| self.game().cart(bomber.seat));
        cart.map_or_else(|| bomber_position(bomber, self.game().field().now()), |cart| cart.pos)
    }

    /// The soft blocks that are between two tiles: each one's id, its tile, and where it is.
    pub fn sliding_blocks(&self) -> Vec<(u32, Cell, Pos)> {
        let field = self.game().field();
        let blocks = field.blocks().map(|block| (block.id, block.cell, field.block_pos(block)));
        blocks.filter(|&(_, cell, pos)| pos != Pos::centre(cell)).collect()
    }

    /// A point that a flight has taken off the map, brought back in from the other side.
    pub fn wrapped(&self, at: Vec2) -> Vec2 {
        (at + 0.5).rem_euclid(self.map_size()) - 0.5
    }

    /// Where to draw the thing `id`, which is now at `pos`: between the last two frames, in tiles.
    pub fn place(&self, id: u32, pos: Pos, fixed: &Time<Fixed>) -> Vec2 {
        let now = tiles(pos) + self.corrections.get(&id).unwrap_or(&Vec2::ZERO);
        let before = self.previous.get(&id).filter(|before| before.distance(now) < JUMP);
        before.map_or(now, |before| before.lerp(now, fixed.overstep_fraction()))
    }
}
