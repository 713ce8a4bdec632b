//! Collisions: what a sliding bomb does on meeting a wall, a bomb or a bomber.

use serde::{Deserialize, Serialize};

use super::{Fate, Tell};
use crate::{
    grid::{Cell, Dir},
    sim::{
        EventKind, Floor,
        config::{BombRules, Checker},
        digest::fnv,
        field::{Bomb, Course, Motion, Obstacle},
        floor::Mover,
    },
};

/// What a sliding bomb does on meeting something. It does so on the centre of its own tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collision {
    /// It comes to rest.
    #[default]
    Stop,
    /// It slides back. Like every turn, this is a stop if the new way is blocked too.
    Rebound,
    /// It goes off.
    Explode,
    /// It turns to its own left.
    Left,
    /// It turns to its own right.
    Right,
    /// It takes any way that is free.
    Random,
    /// It stops, and the bomb that it met slides on.
    Knock,
    /// It slides through the bomber.
    Through,
}

/// The collisions that only one field may have, each with its name and that field.
const RESERVED: [(Collision, &str, &str); 2] =
    [(Collision::Knock, "knock", "on_bomb"), (Collision::Through, "through", "on_bomber")];

impl Collision {
    /// Whether `name` is a collision that only another field than this one may have.
    pub(crate) fn is_reserved(name: &str, field: &str) -> bool {
        RESERVED.iter().any(|&(_, reserved, owner)| name == reserved && field != owner)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CollisionRules {
    pub on_wall: Collision,
    pub on_bomb: Collision,
    pub on_bomber: Collision,
}

impl CollisionRules {
    pub fn check(config: &BombRules, checker: &mut Checker) -> Self {
        let &BombRules { on_wall, on_bomb, on_bomber, .. } = config;
        for (field, collision) in
            [("on_wall", on_wall), ("on_bomb", on_bomb), ("on_bomber", on_bomber)]
        {
            for (reserved, name, owner) in RESERVED {
                if collision == reserved && field != owner {
                    checker.fail(field, format!("`{name}` is only for `{owner}`")).help =
                        Some("choose from: stop, rebound, explode, left, right, random".into());
                }
            }
        }
        Self { on_wall, on_bomb, on_bomber }
    }
}

/// The tile that `bomb` would slide to from `cell`, or what it would do instead.
pub(super) fn onward(
    bomb: &Bomb,
    cell: Cell,
    dir: Dir,
    course: &Course,
) -> Result<Cell, Collision> {
    let rules = course.rules.collisions;
    let collision = match course.floors.step(cell, dir, Mover::Bomb) {
        // The edge of the void is a wall. Other floors that take no bombs are nothing to strike.
        None if course.floors.at(cell.step(dir)) == Floor::Void => rules.on_wall,
        None => return Err(Collision::Stop),
        Some(next) => match (course.obstacle)(next, course.rules.kick.items_stop) {
            None => return Ok(next),
            Some(Obstacle::Actor) if rules.on_bomber == Collision::Through => return Ok(next),
            Some(Obstacle::Actor) => rules.on_bomber,
            Some(Obstacle::Bomb) => rules.on_bomb,
            Some(Obstacle::Block | Obstacle::Item) => rules.on_wall,
        },
    };
    Err(if bomb.rubber { Collision::Rebound } else { collision })
}

/// Whether a push would move `bomb`, or the last of a row of bombs that knock each other on.
pub(super) fn has_room(bomb: &Bomb, dir: Dir, course: &Course) -> bool {
    let mut cell = bomb.cell;
    loop {
        match onward(bomb, cell, dir, course) {
            Err(Collision::Knock) => cell = cell.step(dir),
            way => return way.is_ok(),
        }
    }
}

/// Carries a collision out, for a bomb that has slid toward `dir` up to the centre of its tile.
pub(super) fn collide(
    bomb: &mut Bomb,
    dir: Dir,
    collision: Collision,
    course: &Course,
    tell: Tell,
) -> Fate {
    if let Some(new_dir) = turn(bomb, dir, collision, course)
        && let Motion::Sliding { dir, offset, .. } = &mut bomb.motion
    {
        (*dir, *offset) = (new_dir, 0);
        tell(bomb.cell, EventKind::Bounced { bomb: bomb.id, dir: new_dir });
        return Fate::Stays;
    }
    bomb.motion = Motion::Resting;
    tell(bomb.cell, EventKind::Stopped { bomb: bomb.id });
    match collision {
        Collision::Explode => bomb.hasten(course.now),
        Collision::Knock => return Fate::Knocks(bomb.cell.step(dir), dir),
        _ => {}
    }
    Fate::Stays
}

/// The way that a collision sends a bomb on, if it does and that way is free.
fn turn(bomb: &Bomb, dir: Dir, collision: Collision, course: &Course) -> Option<Dir> {
    // `Dir::ALL` goes round anticlockwise.
    let left = Dir::ALL[(dir as usize + 1) % 4];
    let is_free = |&way: &Dir| onward(bomb, bomb.cell, way, course).is_ok();
    match collision {
        // An arrow would only aim it at the same thing again.
        _ if matches!(course.floors.at(bomb.cell), Floor::Arrow { .. }) => None,
        Collision::Rebound => Some(dir.opposite()).filter(is_free),
        Collision::Left => Some(left).filter(is_free),
        Collision::Right => Some(left.opposite()).filter(is_free),
        Collision::Random => {
            let free: Vec<Dir> = Dir::ALL.into_iter().filter(is_free).collect();
            // Drawn from the time and place, not from a stream, so that a forecast can follow it.
            let words = [course.now, bomb.cell.x as u32, bomb.cell.y as u32];
            let draw = fnv(words.map(u32::to_le_bytes).as_flattened()) >> 32;
            free.get(draw.checked_rem(free.len() as u64)? as usize).copied()
        }
        _ => None,
    }
}

impl Bomb {
    /// Takes another bomb's knock. Only a bomb at rest is moved, so of two knocks the first wins.
    pub(crate) fn knock(&mut self, dir: Dir) -> bool {
        let is_at_rest = self.motion == Motion::Resting;
        if is_at_rest {
            self.motion = Motion::Sliding { dir, offset: 0, by: None, halting: false };
        }
        is_at_rest
    }
}
