//! Rubber: bombs that rebound from whatever they slide into. `collision.rs` turns them.

use super::{Layer, Mechanic};
use crate::sim::{
    config::{Effect, Loadout},
    field::NewBomb,
};

pub(super) struct Rubber;

impl Mechanic for Rubber {
    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.rubber |= effect == Effect::Rubber;
        effect == Effect::Rubber
    }

    fn shape_bomb(&self, bomb: &mut NewBomb, layer: &Layer) {
        bomb.rubber = layer.loadout.rubber;
    }
}
