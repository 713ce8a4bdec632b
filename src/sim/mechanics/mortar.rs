//! Mortars: each swallows a bomb, and then lobs it to a random tile, where it explodes.

use super::{Coast, Fate, Mechanic, Tell};
use crate::{
    grid::{Cell, Dir, Stream},
    sim::{
        EventKind,
        config::{Checker, FloorKind, FloorOrder},
        field::{Bomb, Course, Motion},
        floor::{Floor, Mover},
    },
};

const USUAL_WAIT: f64 = 1.5;
const USUAL_SECONDS: f64 = 0.8;

pub(super) struct Mortars;

impl Mechanic for Mortars {
    fn make_floor(&self, order: &FloorOrder, checker: &mut Checker) -> Option<Floor> {
        (order.kind == FloorKind::Mortar).then(|| Floor::Mortar {
            wait: checker.duration("wait", order.meaning.wait.unwrap_or(USUAL_WAIT), 60.0) as u16,
            frames: order.frames(USUAL_SECONDS, checker),
            seed: (order.seed ^ (order.seed >> 32)) as u32,
        })
    }

    fn stirs_bombs(&self, floor: Floor) -> bool {
        matches!(floor, Floor::Mortar { .. })
    }

    fn take_bomb(
        &self,
        floor: Floor,
        bomb: &mut Bomb,
        course: &Course,
        tell: Tell,
    ) -> Option<Fate> {
        let Floor::Mortar { wait, frames, .. } = floor else { return None };
        let fires = course.now.saturating_add(wait.into());
        let lands = fires.saturating_add(frames.into());
        (bomb.motion, bomb.due) = (Motion::Loaded { since: course.now, fires, lands }, Some(lands));
        tell(bomb.cell, EventKind::Swallowed { bomb: bomb.id });
        Some(Fate::Stays)
    }

    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        let (id, cell, now) = (bomb.id, bomb.cell, course.now);
        match bomb.motion {
            Motion::Loaded { fires, lands, .. } if now >= fires => {
                let Some(to) = aim(cell, course) else {
                    tell(cell, EventKind::Fizzled { bomb: id });
                    return Some(Fate::Lost);
                };
                (bomb.cell, bomb.motion) = (to, Motion::Lobbed { from: cell, since: now, lands });
                tell(cell, EventKind::Lobbed { bomb: id, to });
            }
            // Its tile has been taken since, so it bounces on as if punched.
            Motion::Lobbed { from, since, lands } if now >= lands && course.is_filled(cell) => {
                let dir = if cell.x < from.x { Dir::Left } else { Dir::Right };
                bomb.motion = Motion::Flying { dir, from, since, lands, bounces: 0 };
            }
            Motion::Lobbed { lands, .. } if now >= lands => {
                bomb.motion = Motion::Resting;
                bomb.hasten(now);
                tell(cell, EventKind::Landed { bomb: id });
            }
            Motion::Loaded { .. } | Motion::Lobbed { .. } => {}
            _ => return None,
        }
        Some(Fate::Stays)
    }

    fn coast(&self, bomb: &Bomb, course: &Course) -> Option<Coast> {
        let (Motion::Loaded { fires: until, .. } | Motion::Lobbed { lands: until, .. }) =
            bomb.motion
        else {
            return None;
        };
        Some(Coast { frames: until.saturating_sub(course.now), speed: 0 })
    }
}

/// The tile that the mortar on `from` lobs to, if there is any.
///
/// It draws from a stream of its own for this frame, so that the danger map can draw the same.
fn aim(from: Cell, course: &Course) -> Option<Cell> {
    let is_target = |&cell: &Cell| {
        let floor = course.floors.at(cell);
        let holds_a_bomb = floor.admits(Mover::Bomb) && floor.admits(Mover::Item);
        holds_a_bomb && !Mortars.stirs_bombs(floor) && !course.is_filled(cell)
    };
    let seed = match course.floors.at(from) {
        _ if !course.knows_luck => return None,
        Floor::Mortar { seed, .. } => seed,
        _ => 0,
    };
    let name = format!("mortar {} {}", from.x, from.y);
    let mut stream = Stream::new(u64::from(seed) << 32 | u64::from(course.now), &name);
    let mut draw = |size: i32| stream.below(size as usize) as i32;
    // A few blind draws nearly always do, and spare a large map from being listed for each bomb.
    let mut drawn =
        (0..32).map(|_| Cell::new(draw(course.tiles.width()), draw(course.tiles.height())));
    drawn
        .find(is_target)
        .or_else(|| stream.pick(&Vec::from_iter(course.tiles.cells().filter(is_target))))
}
