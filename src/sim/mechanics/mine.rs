//! Mine: a bomber's first bomb on the field has no fuse. It sinks, and waits to be stepped on.

use super::{Fate, Layer, Mechanic, Tell};
use crate::sim::{
    EventKind, FPS,
    config::{Effect, Loadout},
    field::{Bomb, Course, Motion, NewBomb},
};

/// Frames from laying to sinking.
pub(crate) const SINK_DELAY: u32 = FPS;

/// Frames from a step on it to the blast.
pub(crate) const TRIP_DELAY: u32 = FPS / 2;

pub(super) struct Mine;

impl Mechanic for Mine {
    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.mine |= effect == Effect::Mine;
        effect == Effect::Mine
    }

    fn shape_bomb(&self, bomb: &mut NewBomb, layer: &Layer) {
        if layer.loadout.mine && layer.bombs_out == 0 {
            (bomb.mine, bomb.remote) = (true, false);
        }
    }

    /// A mine that is on its way somewhere sinks where it comes to rest.
    fn move_bomb(&self, bomb: &mut Bomb, course: &Course, tell: Tell) -> Option<Fate> {
        if bomb.mine && bomb.motion == Motion::Resting && !bomb.is_arming(course.now) {
            bomb.motion = Motion::Sunk;
        }
        if !bomb.is_sunk() {
            return None;
        }
        if !bomb.triggered && course.feet.iter().any(|actor| actor.cell() == bomb.cell) {
            bomb.triggered = true;
            bomb.hasten(course.now + TRIP_DELAY);
            tell(bomb.cell, EventKind::Tripped { bomb: bomb.id });
        }
        Some(Fate::Waits)
    }
}

impl Bomb {
    /// Whether it is a mine that has sunk. It is then in the way of other bombs, but of nobody.
    pub fn is_sunk(&self) -> bool {
        self.motion == Motion::Sunk
    }
}
