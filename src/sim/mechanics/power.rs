//! Power: a bomber's first bomb on the field has the greatest range.

use super::{Layer, Mechanic};
use crate::sim::{
    config::{Effect, Loadout},
    field::NewBomb,
};

pub(super) struct Power;

impl Mechanic for Power {
    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.power |= effect == Effect::Power;
        effect == Effect::Power
    }

    fn shape_bomb(&self, bomb: &mut NewBomb, layer: &Layer) {
        if layer.loadout.power && layer.bombs_out == 0 {
            (bomb.power, bomb.range) = (true, layer.max_range);
        }
    }
}
