//! Small rules of the 1985 game that a campaign may ask for.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::CampaignState;
use crate::{
    grid::Cell,
    sim::{
        config::{CampaignConfig, Checker, Rules},
        field::{FieldReader, TileIndex},
    },
};

/// Their fields of a [`CampaignConfig`], after validation.
#[derive(Debug)]
pub(crate) struct Quirks {
    pub bonus_flame: Option<u32>,
    pub carry_invincibility: bool,
    pub guard_hidden: bool,
    pub enemy_column: Option<i32>,
}

impl Quirks {
    pub fn check(campaign: &CampaignConfig, c: &mut Checker) -> Self {
        let flame = campaign.bonus_flame_seconds;
        let column = campaign.enemy_column;
        Self {
            bonus_flame: flame.map(|seconds| c.duration("bonus_flame_seconds", seconds, 10.0)),
            carry_invincibility: campaign.carry_invincibility,
            guard_hidden: campaign.guard_hidden,
            enemy_column: column.map(|column| c.whole("enemy_column", column, 0, 1000) as i32),
        }
    }
}

/// The blocks over the exit and the power-up, where they turn monsters back.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GuardedBlocks(pub Vec<Cell>);

/// Forgets the blocks that have given up what they hid, as another may grow in their place.
pub(super) fn lift_guards(field: FieldReader, mut guarded: ResMut<GuardedBlocks>) {
    guarded.0.retain(|&cell| field.block_at(cell).is_some_and(|block| block.hidden.is_some()));
}

/// Gives the field the flames of this stage. They follow from the state, so a restore does it too.
pub(crate) fn set_flames(world: &mut World) {
    let rules = world.resource::<Rules>().clone();
    if let Some(flame) = rules.campaign().and_then(|campaign| campaign.quirks.bonus_flame) {
        let is_bonus = world.resource::<CampaignState>().bonus;
        world.resource_mut::<TileIndex>().rules.flame =
            if is_bonus { flame } else { rules.field.flame };
    }
}
