//! The goal `deathmatch`: a point for each kill.

use bevy_ecs::prelude::*;

use super::{Mechanic, points::Points};
use crate::sim::{
    bomber::deaths,
    config::{Goal, Rulebook, Rules},
    event::Events,
    frame::{FramePlan, FrameSet},
};

pub(super) struct Deathmatch;

impl Mechanic for Deathmatch {
    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal() == Some(Goal::Deathmatch) {
            frame.add(FrameSet::AfterDeaths, score_kills);
        }
    }
}

/// An opponent's death earns a point. One's own, or a team-mate's, costs one.
fn score_kills(rules: Res<Rules>, events: Res<Events>, mut points: ResMut<Points>) {
    for (victim, death) in deaths(&events) {
        if let Some(killer) = death.by {
            points.add(killer, if rules.team(killer) == rules.team(victim) { -1 } else { 1 });
        }
    }
}
