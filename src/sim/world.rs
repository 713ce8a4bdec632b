//! Making a game's world, and what depends on which mode it plays.

use bevy_ecs::prelude::*;

use super::{
    EventKind, Phase,
    actors::{Roster, Streams},
    battle, bomber, campaign,
    config::{GameRules, ModeSpec, Rules},
    event::Events,
    field::TileIndex,
    phase::Clock,
    state,
};
use crate::grid::{Grid, Stream, Tile};

/// A world at the first banner of the game that `rules` describe.
pub(crate) fn new_world(rules: &Rules, seed: u64) -> World {
    let mut world = World::new();
    world.insert_resource(rules.clone());
    world.insert_resource(GameRules(rules.clone()));
    world.insert_resource(TileIndex::new(rules.field, Grid::new(0, 0, Tile::Hard)));
    world.insert_resource(Streams {
        layout: Stream::new(seed, "layout"),
        monsters: Stream::new(seed, "monsters"),
        luck: Stream::new(seed, "luck"),
    });
    world.init_resource::<Events>();
    world.init_resource::<Clock>();
    world.init_resource::<Roster>();
    state::registry().install(&mut world);
    bomber::spawn_all(&mut world);
    match &*rules.mode {
        ModeSpec::Campaign(spec) => campaign::start(&mut world, spec),
        ModeSpec::Battle(_) => battle::start(&mut world),
    }
    end_pauses(&mut world);
    world
}

/// Frames left on the stage's or round's clock, if it has one.
pub(crate) fn time_left(world: &World) -> Option<u32> {
    let length = match &*world.resource::<Rules>().mode {
        ModeSpec::Campaign(spec) => world.resource::<campaign::CampaignState>().clock(spec),
        ModeSpec::Battle(spec) => spec.clock,
    };
    Some(length?.saturating_sub(world.resource::<Clock>().played))
}

/// Moves on from a pause that has run out, and from any of no length after it.
///
/// It is the one system that takes the whole world, as it may lay out a new stage or round.
pub(crate) fn end_pauses(world: &mut World) {
    while world.resource::<Clock>().pause_is_over() {
        match world.resource::<Clock>().phase {
            Phase::Intro => {
                world.resource_mut::<Clock>().enter(Phase::Playing, None);
                world.resource_mut::<Events>().emit(EventKind::Go);
            }
            Phase::RoundOver => battle::after_round(world),
            phase => campaign::after_pause(world, phase),
        }
    }
}
