//! How monsters die, and what they score.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Monster, ladder::Streak};
use crate::{
    grid::Tile,
    sim::{
        EventKind, FPS, Tally, Walker,
        actors::{Life, Roster},
        config::{ChainScore, Rules},
        event::Events,
        field::{Flame, TileIndex},
        mechanics::wounds::{Blow, Blows},
    },
};

/// How long a dead monster stays, to be seen dying.
const REMAINS: u32 = FPS;

/// Kills so far by each blast group of this stage.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Combos(Vec<(u32, u32)>);

impl Combos {
    /// Counts a kill, and returns its multiplier: 1, 2, 4...
    fn count(&mut self, group: u32) -> u64 {
        let kills = match self.0.iter_mut().find(|(known, _)| *known == group) {
            Some((_, kills)) => kills,
            None => &mut self.0.push_mut((group, 0)).1,
        };
        *kills += 1;
        2u64.saturating_pow(*kills - 1)
    }
}

/// The points that a dead monster gave.
#[derive(Component, Serialize, Deserialize)]
pub(super) struct Bounty(pub u64);

/// Kills the monsters that a flame or a block has caught, and scores them.
pub(crate) fn suffer(
    (rules, index, roster): (Res<Rules>, Res<TileIndex>, Res<Roster>),
    (flames, blows): (Query<&Flame>, Res<Blows>),
    mut monsters: Query<(Entity, &Monster, &mut Walker, &mut Life)>,
    mut tallies: Query<&mut Tally>,
    (mut combos, mut streak): (ResMut<Combos>, ResMut<Streak>),
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let doubling = rules.campaign().filter(|campaign| campaign.chain_score == ChainScore::Double);
    let climbs =
        rules.campaign().is_some_and(|campaign| campaign.chain_score == ChainScore::Ladder);
    let is_hard = |cell| index.tiles.tile(cell) == Tile::Hard;
    let mut by_age = monsters.iter_many_mut(&roster.monsters);
    while let Some((entity, monster, mut walker, mut life)) = by_age.fetch_next() {
        if !life.alive() {
            continue;
        }
        walker.shove_clear(is_hard);
        let cell = walker.cell();
        let species = &rules.monsters[usize::from(monster.kind)];
        let flame = flames.iter_many(index.flames_at(cell)).next();
        let flame = flame.filter(|_| index.now >= monster.immune_until && species.fight.is_plain());
        let flame =
            flame.map(|flame| Blow { by: flame.owner, group: flame.group }).or(blows.on(entity));
        if flame.is_none() && !is_hard(cell) {
            continue;
        }
        life.died = Some(index.now);
        let (by, group) = (flame.and_then(|flame| flame.by), flame.map(|flame| flame.group));
        let scoring_group = group.filter(|_| by.is_none() || by != rules.rival());
        let multiplier = scoring_group.map_or(0, |group| {
            doubling.map_or(1, |campaign| combos.count(group).min(campaign.chain_cap))
        });
        let points = match scoring_group {
            Some(_) if climbs => streak.prize(species.score, index.now),
            _ => u64::from(species.score).saturating_mul(multiplier),
        };
        // Some fighters can be beaten only with nobody's bombs, so the lead has those points.
        let is_the_sides_kill =
            group.is_some() && rules.campaign().is_some() && !species.fight.is_plain();
        let scorer = by.or(is_the_sides_kill.then_some(1)).and_then(|seat| roster.seat(seat));
        if let Some(Ok(mut tally)) = scorer.map(|entity| tallies.get_mut(entity)) {
            tally.score = tally.score.saturating_add(points);
            tally.kills += 1;
        }
        commands.entity(entity).insert(Bounty(points));
        let kind = species.id.clone();
        events.emit_at(cell, EventKind::EnemyDied { monster: monster.id, kind, by, group, points });
    }
}

/// Removes the monsters that have been seen dying for long enough.
pub(crate) fn remove_remains(
    index: Res<TileIndex>,
    lives: Query<&Life>,
    mut roster: ResMut<Roster>,
    mut commands: Commands,
) {
    let has_faded = |life: &Life| life.dead_for(index.now) >= Some(REMAINS);
    for entity in roster.monsters.extract_if(.., |entity| lives.get(*entity).is_ok_and(has_faded)) {
        commands.entity(entity).despawn();
    }
}
