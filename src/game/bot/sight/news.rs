//! What others have done to bombs, which a bot has yet to notice.

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::sim::{
    BomberView,
    field::{Bomb, Flame, Motion},
};

/// A bomb that someone else has laid, moved, stopped or set off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct News {
    /// As it was before, which is how the bot still sees it.
    pub bomb: Bomb,
    /// Whether there was no such bomb before.
    pub is_new: bool,
    /// The frame on which the bot notices.
    pub breaks: u32,
}

impl News {
    /// Whether `flame` has come of it.
    pub fn has_lit(&self, flame: &Flame) -> bool {
        let (bomb, cell) = (&self.bomb, flame.cell);
        // A flame that was expected may have set a new bomb off.
        let is_its_own = flame.owner == bomb.owner
            && flame.lit >= bomb.laid
            && (cell.x == bomb.cell.x || cell.y == bomb.cell.y);
        flame.group == bomb.id || (self.is_new && is_its_own)
    }
}

/// Whether someone other than `me` has made `before` into `after` in the last frame.
///
/// A flying bomb does not say who sent it, so it takes `has_pressed` to tell.
pub(crate) fn is_meddled_with(
    (before, after): (&Bomb, &Bomb),
    view: &View,
    me: &BomberView,
    has_pressed: bool,
) -> bool {
    let is_other = |seat: Option<u8>| seat.is_some_and(|seat| seat != me.seat);
    if after.triggered && !before.triggered {
        return if after.mine { after.cell != me.cell() } else { is_other(after.owner) };
    }
    match (before.motion, after.motion) {
        (Motion::Sliding { dir, by, halting, .. }, Motion::Resting) => {
            let ahead = after.cell.step(dir);
            let mut others = view.bombers.iter().filter(|it| it.alive() && it.seat != me.seat);
            (halting && is_other(by)) || others.any(|other| other.pos().overlaps(ahead))
        }
        (Motion::Sliding { .. }, Motion::Sliding { .. })
        | (Motion::Flying { .. }, _)
        | (Motion::Carried { .. }, Motion::Carried { .. }) => false,
        (_, Motion::Sliding { by, .. }) => is_other(by),
        (_, Motion::Carried { by }) | (Motion::Carried { by }, _) => by != me.seat,
        (_, Motion::Flying { .. }) => !has_pressed || before.cell.distance(me.cell()) > 1,
        _ => false,
    }
}
