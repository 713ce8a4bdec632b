//! Rounds and the match. Who wins a round is for its goal to say, in `mechanics/`.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    EventKind, Phase, Tally,
    actors::with_layout,
    bomber::{self, Bomber, Powers},
    config::{BattleSpec, Goal, Rulebook, Rules},
    event::Events,
    field::Field,
    frame::{FramePlan, FrameSet},
    mechanics::{self, placed},
    monster,
    phase::Clock,
    registry::{Registrations, Registry},
};
use crate::grid::{Stream, Tile};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BattleState {
    /// Each scored round's winner: a team's lowest seat.
    pub rounds: Vec<Option<u8>>,
    /// Which of the rules' arenas this round is on.
    pub arena: usize,
}

impl BattleState {
    /// The seat whose team has won enough rounds.
    pub fn champion(&self, spec: &BattleSpec) -> Option<u8> {
        let last = (*self.rounds.last()?)?;
        let wins = self.rounds.iter().filter(|&&winner| winner == Some(last)).count();
        (wins as u32 >= spec.wins).then_some(last)
    }
}

/// What the goal has made of this frame. The round is scored at once.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Verdict {
    #[default]
    PlayOn,
    Draw,
    /// By this team.
    WonBy(u8),
}

pub(crate) fn spec(rules: &Rulebook) -> &BattleSpec {
    rules.battle().expect("battle systems run only in a battle")
}

pub(super) fn register(state: &mut Registrations) {
    state.scratch::<Verdict>();
}

pub(super) fn add_systems(frame: &mut FramePlan) {
    frame.add(FrameSet::Judge, score_round.run_if(not(resource_equals(Verdict::PlayOn))));
}

pub(super) fn start(world: &mut World) {
    world.init_resource::<BattleState>();
    with_layout(world, begin_round);
}

fn begin_round(world: &mut World, stream: &mut Stream) {
    Registry::start_afresh(world);
    let rules = world.resource::<Rules>().clone();
    let battle = spec(&rules);
    let mut state = world.resource_mut::<BattleState>();
    let arenas = battle.arenas.len();
    if arenas > 1 {
        let repeats = usize::from(!state.rounds.is_empty());
        state.arena = (state.arena + repeats + stream.below(arenas - repeats)) % arenas;
    }
    let map = &battle.arenas[state.arena].map;
    let round = Some(state.rounds.len() as u32 + 1);

    let tiles = map.roll(battle.density, stream);
    Field::of(&mut *world).lay_out_map(tiles, map, battle.intro);
    mechanics::each(|mechanic| mechanic.lay_out_round(world, map, stream));
    let mut field = Field::of(&mut *world);
    let mut blocks = field.tiles().cells_where(|&tile| tile == Tile::Soft);
    blocks.retain(|&cell| map.can_hide(cell));
    let mut items = battle.items.clone();
    stream.shuffle(&mut blocks);
    stream.shuffle(&mut items);
    for (cell, kind) in blocks.into_iter().zip(items) {
        field.hide_item(cell, rules.items[usize::from(kind)].traits.clone());
    }
    bomber::line_up(world, map.starts(), |seat, powers, _| {
        *powers = Powers::in_battle(&rules, seat)
    });
    let placed = placed::furnish(world, map, battle.intro);
    monster::populate(world, map, placed, &battle.monsters, battle.enemy_distance, stream);
    world.resource_mut::<Clock>().enter(Phase::Intro, Some(battle.intro));
    let begin = EventKind::Begin { stage: None, bonus: false, round, label: None };
    world.resource_mut::<Events>().emit(begin);
}

/// Gives the round to the team that the goal has named, and shows the result.
fn score_round(
    rules: Res<Rules>,
    mut verdict: ResMut<Verdict>,
    mut state: ResMut<BattleState>,
    mut clock: ResMut<Clock>,
    mut events: ResMut<Events>,
    mut bombers: Query<(&Bomber, &mut Tally)>,
) {
    let verdict = std::mem::take(&mut *verdict);
    let has_won = |seat| rules.team(seat).is_some_and(|team| verdict == Verdict::WonBy(team));
    for (bomber, mut tally) in &mut bombers {
        tally.wins += u32::from(has_won(bomber.seat));
    }
    let winner = (1..=rules.seats.len() as u8).find(|&seat| has_won(seat));
    state.rounds.push(winner);
    events.emit(EventKind::RoundOver { round: state.rounds.len() as u32, winner });
    clock.enter(Phase::RoundOver, Some(spec(&rules).result));
}

pub(super) fn after_round(world: &mut World) {
    let (state, battle) = (world.resource::<BattleState>(), spec(world.resource::<Rules>()));
    let is_lost = battle.goal == Goal::Holdout && state.rounds.last() == Some(&None);
    match state.champion(battle) {
        None if is_lost => {
            world.resource_mut::<Events>().emit(EventKind::GameOver);
            world.resource_mut::<Clock>().enter(Phase::MatchOver, None);
        }
        Some(winner) => {
            world.resource_mut::<Events>().emit(EventKind::MatchOver { winner });
            world.resource_mut::<Clock>().enter(Phase::MatchOver, None);
        }
        None => with_layout(world, begin_round),
    }
}
