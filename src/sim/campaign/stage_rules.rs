//! Stages with `bombs` or `rules` of their own.

use bevy_ecs::prelude::*;

use super::CampaignState;
use crate::sim::{
    config::{GameRules, Rules},
    field::TileIndex,
};

/// Puts the present stage's rules in force. True if they are others than before.
pub(crate) fn follow_the_stage(world: &mut World) -> bool {
    let Some(state) = world.get_resource::<CampaignState>() else { return false };
    let usual = &world.resource::<GameRules>().0;
    let own = usual.of_stages.get(state.stage).and_then(Option::as_ref).filter(|_| !state.bonus);
    let rules = own.unwrap_or(usual).clone();
    let differ = !rules.is_the_same_as(world.resource::<Rules>());
    if differ {
        world.resource_mut::<TileIndex>().rules = rules.field;
        world.insert_resource(rules);
    }
    differ
}
