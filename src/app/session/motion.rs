//! Where moving things are between two frames of the game.

use bevy::prelude::*;

use super::Session;
use crate::sim::{
    Pos, TILE,
    field::{Bomb, Motion},
};

/// A move of more tiles than this in one frame is a wrap, a warp or a respawn, and is not smoothed.
const JUMP: f32 = 1.5;

fn tiles(pos: Pos) -> Vec2 {
    vec2(pos.x as f32, pos.y as f32) / TILE as f32
}

/// On the ground: for a flying bomb, under it, and off the map while it wraps.
pub(in crate::app) fn bomb_position(bomb: &Bomb, now: u32) -> Pos {
    let centre = Pos::centre(bomb.cell);
    match bomb.motion {
        Motion::Resting => centre,
        Motion::Sliding { dir, offset, .. } => centre.moved(dir, offset),
        Motion::Flying { from, since, lands, .. } => {
            let (from, length) = (Pos::centre(from), (lands + 1 - since) as i32);
            let flown = (now.saturating_sub(since) as i32).min(length);
            let along = |from: i32, to: i32| from + (to - from) * flown / length;
            Pos { x: along(from.x, centre.x), y: along(from.y, centre.y) }
        }
    }
}

impl Session {
    /// Notes where everything is, before a frame is played.
    pub(super) fn remember_places(&mut self) {
        let (game, field) = (self.game(), self.game().field());
        let bombers = game.bombers().map(|bomber| (bomber.id, bomber.pos()));
        let monsters = game.monsters().map(|monster| (monster.id, monster.walker.pos));
        let bombs = field.bombs().map(|bomb| (bomb.id, bomb_position(bomb, field.now())));
        let places =
            bombers.chain(monsters).chain(bombs).map(|(id, pos)| (id, tiles(pos))).collect();
        self.previous = places;
    }

    /// Where to draw the thing `id`, which is now at `pos`: between the last two frames, in tiles.
    pub fn place(&self, id: u32, pos: Pos, fixed: &Time<Fixed>) -> Vec2 {
        let now = tiles(pos);
        let before = self.previous.get(&id).filter(|before| before.distance(now) < JUMP);
        before.map_or(now, |before| before.lerp(now, fixed.overstep_fraction()))
    }
}
