//! How monsters die, and what they score.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Monster;
use crate::{
    grid::Tile,
    sim::{
        EventKind, FPS, Tally, Walker,
        config::{ChainScore, Rules},
        event::Events,
        field::{Flame, TileIndex},
        world::{Cast, Life},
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

pub(crate) fn suffer(
    (rules, index, cast): (Res<Rules>, Res<TileIndex>, Res<Cast>),
    flames: Query<&Flame>,
    mut monsters: Query<(&Monster, &mut Walker, &mut Life)>,
    mut tallies: Query<&mut Tally>,
    mut combos: ResMut<Combos>,
    mut events: ResMut<Events>,
) {
    let doubles = rules.campaign().is_some_and(|c| c.chain_score == ChainScore::Double);
    let is_hard = |cell| index.tiles.tile(cell) == Tile::Hard;
    let mut by_age = monsters.iter_many_mut(&cast.monsters);
    while let Some((monster, mut walker, mut life)) = by_age.fetch_next() {
        if !life.alive() {
            continue;
        }
        walker.shove_clear(is_hard);
        let cell = walker.cell();
        let flame = flames.iter_many(index.flames_at(cell)).next();
        let flame = flame.filter(|_| index.now >= monster.immune_until);
        if flame.is_none() && !is_hard(cell) {
            continue;
        }
        life.died = Some(index.now);
        let species = &rules.monsters[usize::from(monster.kind)];
        let (by, group) = (flame.and_then(|flame| flame.owner), flame.map(|flame| flame.group));
        let multiplier = group.map_or(0, |group| if doubles { combos.count(group) } else { 1 });
        let points = u64::from(species.score).saturating_mul(multiplier);
        if let Some(Ok(mut tally)) = by.and_then(|by| cast.seat(by)).map(|e| tallies.get_mut(e)) {
            tally.score = tally.score.saturating_add(points);
            tally.kills += 1;
        }
        let kind = species.id.clone();
        events.emit_at(cell, EventKind::EnemyDied { monster: monster.id, kind, by, group, points });
    }
}

pub(crate) fn remove_remains(world: &mut World) {
    let now = world.resource::<TileIndex>().now;
    let faded =
        |entity: &Entity| world.get::<Life>(*entity).and_then(|l| l.dead_for(now)) >= Some(REMAINS);
    let gone: Vec<Entity> =
        world.resource::<Cast>().monsters.iter().copied().filter(faded).collect();
    for entity in gone {
        world.resource_mut::<Cast>().monsters.retain(|&other| other != entity);
        world.despawn(entity);
    }
}
