//! The goal `holdout`: everyone together against growing waves of monsters, until the clock ends.

use bevy_ecs::prelude::*;

use super::{Mechanic, points::Points};
use crate::sim::{
    EventKind, ReleaseSource,
    actors::{Life, Roster},
    battle::{self, BattleState, Verdict},
    config::{Checker, Config, Goal, MapSpec, Rulebook, Rules},
    event::Events,
    frame::{FramePlan, FrameSet},
    monster::Monsters,
    phase::Clock,
};

/// The waves of three minutes, where an arena names no monsters. Ovapes and dorias come through
/// blocks, and come early, so that it does not pay to stay walled in.
const USUAL_WAVES: [&[&str]; 9] = [
    &["ballom", "ballom"],
    &["ballom", "ballom", "onil"],
    &["ballom", "ballom", "onil", "ovape"],
    &["ballom", "ballom", "onil", "dahl", "doria"],
    &["ballom", "ballom", "onil", "onil", "dahl", "minvo"],
    &["ballom", "onil", "onil", "dahl", "dahl", "minvo", "ovape"],
    &["ballom", "onil", "onil", "dahl", "dahl", "minvo", "minvo", "doria"],
    &["ballom", "onil", "onil", "dahl", "dahl", "minvo", "minvo", "ovape", "pass"],
    &["ballom", "onil", "onil", "dahl", "dahl", "minvo", "minvo", "ovape", "pass", "pass"],
];

/// A wave brings no more than leaves this many alive, so that a long round stays quick.
const CROWD: u32 = 100;

/// The kinds that the waves on `map` go through, round and round.
pub(crate) fn wave_kinds(named: &[(u16, u32)], map: &MapSpec, config: &Config) -> Vec<u16> {
    // The kinds take turns, so that even a small wave is mixed.
    let turns = named.iter().map(|&(_, count)| count.min(CROWD)).max().unwrap_or(0);
    let in_turn =
        |turn| named.iter().filter(move |&&(_, count)| count > turn).map(|&(kind, _)| kind);
    let mut kinds: Vec<u16> = (0..turns).flat_map(in_turn).collect();
    kinds.extend(map.contents.iter().filter_map(|(_, held)| held.monster));
    if kinds.is_empty() {
        let find = |id| config.monster_kinds.iter().position(|kind| kind.id.as_str() == id);
        kinds.extend(USUAL_WAVES.concat().into_iter().filter_map(find).map(|kind| kind as u16));
    }
    kinds
}

pub(crate) fn check_waves(kinds: &[u16], checker: &mut Checker) {
    if kinds.is_empty() {
        checker.fail("monsters", "holdout needs some monsters");
    }
}

/// The waves that have come by frame `played` of a round.
pub(crate) fn waves_so_far(rules: &Rulebook, played: u32) -> u32 {
    played.div_ceil(battle::spec(rules).goal_rules.wave)
}

pub(super) struct Holdout;

impl Mechanic for Holdout {
    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.goal() == Some(Goal::Holdout) {
            frame.add(FrameSet::Arena, send_waves);
            frame.add(FrameSet::AfterDeaths, score_monsters);
            frame.add(FrameSet::Judge, judge);
        }
    }
}

/// Sends two monsters as the round begins, and one more in each wave than in the last.
fn send_waves(
    rules: Res<Rules>,
    clock: Res<Clock>,
    state: Res<BattleState>,
    mut monsters: Monsters,
    mut events: ResMut<Events>,
) {
    let battle = battle::spec(&rules);
    if !clock.played.is_multiple_of(battle.goal_rules.wave) {
        return;
    }
    let earlier = waves_so_far(&rules, clock.played) as usize;
    let kinds = &battle.arenas[state.arena].wave_kinds;
    let sent = earlier * (earlier + 3) / 2;
    let room = CROWD.saturating_sub(monsters.count_living()) as usize;
    let mut wave: Vec<u16> =
        (sent..).take((earlier + 2).min(room)).map(|nth| kinds[nth % kinds.len()]).collect();
    wave.sort_unstable();
    for alike in wave.chunk_by(|one, other| one == other) {
        let count = monsters.spawn_away(alike[0], alike.len() as u32, battle.enemy_distance);
        let kind = rules.monsters[usize::from(alike[0])].id.clone();
        events.emit(EventKind::Released { from: ReleaseSource::Wave, kind, count });
    }
}

/// A monster is a point. They decide nothing, but friends like to know.
fn score_monsters(events: Res<Events>, mut points: ResMut<Points>) {
    for event in events.this_frame() {
        if let EventKind::EnemyDied { by: Some(seat), .. } = event.kind {
            points.add(seat, 1);
        }
    }
}

/// The round is lost with the last bomber, and won when the clock ends.
fn judge(
    rules: Res<Rules>,
    roster: Res<Roster>,
    clock: Res<Clock>,
    lives: Query<&Life>,
    mut verdict: ResMut<Verdict>,
) {
    if !lives.iter_many(&roster.bombers).any(|life| life.alive()) {
        *verdict = Verdict::Draw;
    } else if battle::spec(&rules).clock.is_some_and(|length| clock.played >= length) {
        *verdict = Verdict::WonBy(1);
    }
}
