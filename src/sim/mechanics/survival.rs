//! The goal `survival`: a round goes to the last team standing.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::sim::{
    actors::{Life, Roster},
    battle::{self, Verdict},
    config::{Goal, Rulebook, Rules},
    frame::{FramePlan, FrameSet},
    phase::Clock,
    registry::Registrations,
};

/// The time for which the last team must outlive the others.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DrawWindow {
    /// The frame of the round on which it closes, once it has opened.
    pub closes: Option<u32>,
}

pub(super) struct Survival;

impl Mechanic for Survival {
    fn register(&self, state: &mut Registrations) {
        // Format 1 has a place for it.
        state.resource::<DrawWindow>("draw-window").unhashed();
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal() == Some(Goal::Survival) {
            frame.add(FrameSet::Judge, judge);
        }
    }
}

/// Ends the round when the clock runs out, or a moment after at most one team is left.
fn judge(
    rules: Res<Rules>,
    roster: Res<Roster>,
    clock: Res<Clock>,
    lives: Query<&Life>,
    mut window: ResMut<DrawWindow>,
    mut verdict: ResMut<Verdict>,
) {
    let battle = battle::spec(&rules);
    let seats = rules.seats.iter().zip(lives.iter_many(&roster.bombers));
    let mut teams = seats.filter(|(_, life)| life.alive()).map(|(seat, _)| seat.team);
    let first = teams.next();
    let contested = teams.any(|team| Some(team) != first);
    let timed_out = battle.clock.is_some_and(|length| clock.played >= length);
    if !contested {
        let closes = *window.closes.get_or_insert(clock.played + battle.draw_window);
        if clock.played >= closes || timed_out {
            *verdict = first.map_or(Verdict::Draw, Verdict::WonBy);
        }
    } else if timed_out {
        *verdict = Verdict::Draw;
    } else {
        // A cart's rider may have come back while it was open.
        window.closes = None;
    }
}
