//! Rounds that points decide: a target that wins at once, the clock, and overtime for a tie.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::sim::{
    EventKind, FPS,
    battle::{self, Verdict},
    config::{Goal, Rulebook, Rules, SEAT_LIMIT},
    event::Events,
    frame::{FramePlan, FrameSet},
    phase::Clock,
    registry::Registrations,
};

/// What each seat has scored in this round: kills, tiles, frames with the crown, or monsters.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Points(Vec<i32>);

impl Points {
    pub fn of(&self, seat: u8) -> i32 {
        self.0.get(usize::from(seat).wrapping_sub(1)).copied().unwrap_or(0)
    }

    pub fn add(&mut self, seat: u8, points: i32) {
        let Some(place) = usize::from(seat).checked_sub(1) else { return };
        self.0.resize(self.0.len().max(place + 1), 0);
        self.0[place] = self.0[place].saturating_add(points);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// What is counted for each point that players are shown.
    pub fn unit(goal: Goal) -> i32 {
        if goal == Goal::Crown { FPS as i32 } else { 1 }
    }

    /// The team that is ahead of all others, and its points.
    fn leader(&self, rules: &Rulebook) -> Option<(u8, i32)> {
        let mut totals = [None::<i32>; SEAT_LIMIT + 1];
        for (spec, seat) in rules.seats.iter().zip(1..) {
            let total = totals[usize::from(spec.team)].get_or_insert(0);
            *total = total.saturating_add(self.of(seat));
        }
        let best = totals.into_iter().flatten().max()?;
        let mut leaders = (0..).zip(totals).filter(|&(_, total)| total == Some(best));
        let (team, _) = leaders.next()?;
        leaders.next().is_none().then_some((team, best))
    }
}

pub(super) struct Scoring;

impl Mechanic for Scoring {
    fn register(&self, state: &mut Registrations) {
        state.resource::<Points>("points");
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal().is_some_and(Goal::is_for_points) {
            frame.add(FrameSet::Judge, judge);
        }
    }
}

/// Gives the round to a sole leader who has reached the target, or leads once the time is up.
fn judge(
    rules: Res<Rules>,
    clock: Res<Clock>,
    points: Res<Points>,
    mut events: ResMut<Events>,
    mut verdict: ResMut<Verdict>,
) {
    let battle = battle::spec(&rules);
    let target = battle.target.map(|target| target as i32 * Points::unit(battle.goal));
    let past_the_clock = battle.clock.and_then(|length| clock.played.checked_sub(length));
    match (points.leader(&rules), past_the_clock) {
        (Some((team, _)), Some(_)) => *verdict = Verdict::WonBy(team),
        (Some((team, best)), None) if target.is_some_and(|target| best >= target) => {
            *verdict = Verdict::WonBy(team);
        }
        (None, Some(frames)) if frames >= battle.goal_rules.overtime => *verdict = Verdict::Draw,
        (None, Some(0)) => events.emit(EventKind::Overtime),
        _ => {}
    }
}
