//! Rounds, sudden death and the match.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    EventKind, Phase,
    bomber::{self, Powers},
    config::{BattleSpec, PressureSpec, Rulebook, Rules},
    event::Events,
    field::Field,
    monster,
    phase::{Clock, emit, enter},
    world::{Cast, Life, with_layout},
};
use crate::grid::{Cell, Stream, Tile};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BattleState {
    /// Each scored round's winner: a team's lowest seat.
    pub rounds: Vec<Option<u8>>,
    /// Which of the rules' arenas this round is on.
    pub arena: usize,
    /// The frame of the round on which the draw window closes.
    closes: Option<u32>,
}

impl BattleState {
    /// The seat whose team has won enough rounds.
    pub fn champion(&self, spec: &BattleSpec) -> Option<u8> {
        let last = (*self.rounds.last()?)?;
        let wins = self.rounds.iter().filter(|&&winner| winner == Some(last)).count();
        (wins as u32 >= spec.wins).then_some(last)
    }
}

fn spec(rules: &Rulebook) -> &BattleSpec {
    rules.battle().expect("battle systems run only in a battle")
}

fn pressure(world: &World) -> Option<&PressureSpec> {
    let arena = world.get_resource::<BattleState>()?.arena;
    spec(world.resource::<Rules>()).arenas[arena].pressure.as_ref()
}

/// Once sudden death has begun: the blocks still to fall, each with the frames until it does.
pub(crate) fn coming_blocks(world: &World) -> impl Iterator<Item = (Cell, u32)> {
    let played = world.resource::<Clock>().played;
    let blocks = pressure(world).filter(|p| played > p.hurry).map_or(&[][..], |p| &p.blocks);
    let fallen = blocks.partition_point(|&(_, at)| at < played);
    blocks[fallen..].iter().map(move |&(cell, at)| (cell, at - played))
}

pub(super) fn start(world: &mut World) {
    world.init_resource::<BattleState>();
    with_layout(world, begin_round);
}

fn begin_round(world: &mut World, stream: &mut Stream) {
    let rules = world.resource::<Rules>().clone();
    let battle = spec(&rules);
    let mut state = world.resource_mut::<BattleState>();
    let arenas = battle.arenas.len();
    if arenas > 1 {
        let repeats = usize::from(!state.rounds.is_empty());
        state.arena = (state.arena + repeats + stream.below(arenas - repeats)) % arenas;
    }
    state.closes = None;
    let (map, round) = (&battle.arenas[state.arena].map, state.rounds.len() as u32 + 1);

    let tiles = map.roll(battle.density, stream);
    let mut blocks = tiles.cells_where(|&tile| tile == Tile::Soft);
    let mut items = battle.items.clone();
    stream.shuffle(&mut blocks);
    stream.shuffle(&mut items);
    let mut field = Field::of(&mut *world);
    field.lay_out(tiles);
    for (cell, kind) in blocks.into_iter().zip(items) {
        field.hide_item(cell, rules.items[usize::from(kind)].traits.clone());
    }
    bomber::line_up(world, map.starts(), |powers, _| *powers = Powers::new(&rules.bomber));
    monster::populate(world, map, &battle.monsters, battle.enemy_distance, stream);
    enter(world, Phase::Intro, Some(battle.intro));
    emit(world, EventKind::Begin { stage: None, bonus: false, round: Some(round) });
}

pub(crate) fn drop_blocks(world: &mut World) {
    let played = world.resource::<Clock>().played;
    let Some(pressure) = pressure(world).filter(|pressure| played >= pressure.hurry) else {
        return;
    };
    let hurry = played == pressure.hurry;
    let from = pressure.blocks.partition_point(|&(_, at)| at < played);
    let falling = pressure.blocks[from..].iter().take_while(|&&(_, at)| at == played);
    let falling: Vec<Cell> = falling.map(|&(cell, _)| cell).collect();
    if hurry {
        emit(world, EventKind::Hurry);
    }
    for cell in falling {
        world.resource_mut::<Events>().emit_at(cell, EventKind::Pressure);
        Field::of(&mut *world).crush(cell);
    }
}

pub(crate) fn judge(world: &mut World) {
    let rules = world.resource::<Rules>();
    let (battle, played) = (spec(rules), world.resource::<Clock>().played);
    let seats = rules.seats.iter().zip(&world.resource::<Cast>().bombers);
    let living = seats.filter(|&(_, &entity)| world.get::<Life>(entity).is_some_and(|l| l.alive()));
    let mut teams = living.map(|(seat, _)| seat.team);
    let first = teams.next();
    let contested = teams.any(|team| Some(team) != first);
    let (timed_out, window) =
        (battle.clock.is_some_and(|clock| played >= clock), battle.draw_window);
    if contested {
        if timed_out {
            score_round(world, None);
        }
        return;
    }
    let closes = *world.resource_mut::<BattleState>().closes.get_or_insert(played + window);
    if played >= closes || timed_out {
        score_round(world, first);
    }
}

fn score_round(world: &mut World, team: Option<u8>) {
    let rules = world.resource::<Rules>().clone();
    let seats = rules.seats.iter().zip(1..).filter(|(seat, _)| Some(seat.team) == team);
    let winners: Vec<u8> = seats.map(|(_, number)| number).collect();
    for &seat in &winners {
        bomber::record(world, seat, |tally| tally.wins += 1);
    }
    let winner = winners.first().copied();
    let rounds = &mut world.resource_mut::<BattleState>().into_inner().rounds;
    rounds.push(winner);
    let round = rounds.len() as u32;
    emit(world, EventKind::RoundOver { round, winner });
    enter(world, Phase::RoundOver, Some(spec(&rules).result));
}

pub(super) fn after_round(world: &mut World) {
    match world.resource::<BattleState>().champion(spec(world.resource::<Rules>())) {
        Some(winner) => {
            emit(world, EventKind::MatchOver { winner });
            enter(world, Phase::MatchOver, None);
        }
        None => with_layout(world, begin_round),
    }
}
