//! How bombers die, and what a death leaves behind.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Bomber, Powers, Tally, Transit};
use crate::{
    grid::Tile,
    sim::{
        Cause, EventKind, FPS, Walker,
        actors::{Life, Roster, Streams},
        config::Rules,
        event::Events,
        field::{Flame, LiveField, TileIndex},
        mechanics::{
            MECHANICS,
            attacks::Aloft,
            shots::{SHOT_REACH, Shots},
        },
        monster::Monster,
    },
};

/// Invincibility after a mount or a spare life takes a hit, to get out of the flames.
const GRACE: u32 = 2 * FPS;

/// How a bomber died.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Death {
    /// What killed it.
    pub cause: Cause,
    /// The seat whose flame it was.
    pub by: Option<u8>,
    /// The id of the monster.
    pub monster: Option<u32>,
}

/// This frame's deaths, each with its seat.
pub(crate) fn deaths(events: &Events) -> Vec<(u8, Death)> {
    let died = events.this_frame().iter().filter_map(|event| match event.kind {
        EventKind::BomberDied { seat, cause, by, monster } => {
            Some((seat, Death { cause, by, monster }))
        }
        _ => None,
    });
    died.collect()
}

type MonstersOnTheGround<'w, 's> = Query<
    'w,
    's,
    (&'static Monster, &'static Walker, &'static Life),
    (Without<Bomber>, Without<Aloft>),
>;

/// Kills those whom a block, a floor, a flame or a monster has caught, or takes a spare life from them.
pub(crate) fn suffer(
    rules: Res<Rules>,
    index: Res<TileIndex>,
    roster: Res<Roster>,
    flames: Query<&Flame>,
    (monsters, shots): (MonstersOnTheGround, Res<Shots>),
    mut bombers: Query<(&Bomber, &mut Walker, &mut Powers, &mut Life), Without<Transit>>,
    mut events: ResMut<Events>,
) {
    let mut by_seat = bombers.iter_many_mut(&roster.bombers);
    while let Some((&Bomber { seat, .. }, mut walker, mut powers, mut life)) = by_seat.fetch_next()
    {
        if !life.alive() {
            continue;
        }
        let is_hard = |cell| index.tiles.tile(cell) == Tile::Hard;
        walker.shove_clear(is_hard);
        let cell = walker.cell();
        let flame = || {
            let mut here = flames.iter_many(index.flames_at(cell));
            here.find(|flame| !powers.loadout.flamepass && rules.harms(flame.owner, seat))
        };
        let monster = || {
            let mut living = monsters.iter_many(&roster.monsters).filter(|(.., life)| life.alive());
            let reach = |it: &Monster| {
                rules.bomber.touch + rules.monsters[usize::from(it.kind)].fight.overhang()
            };
            let biter = living.find(|(it, other, _)| other.pos.within(walker.pos, reach(it)));
            let shot = || shots.0.iter().find(|shot| shot.pos.within(walker.pos, SHOT_REACH));
            biter.map(|(it, ..)| it.id).or_else(|| Some(shot()?.monster))
        };
        let (cause, by, monster) = if is_hard(cell) {
            (Cause::Crushed, None, None)
        } else if let Some(cause) = index.bare_floor(cell).kills() {
            (cause, None, None)
        } else if powers.invincible > 0 {
            continue;
        } else if let Some(flame) = flame() {
            (Cause::Flame, flame.owner, None)
        } else if let Some(monster) = monster() {
            (Cause::Monster, None, Some(monster))
        } else {
            continue;
        };
        let is_a_hit = matches!(cause, Cause::Flame | Cause::Monster);
        if is_a_hit && MECHANICS.iter().any(|mechanic| mechanic.take_hit(&mut powers.loadout)) {
            powers.invincible = GRACE;
        } else if is_a_hit && powers.spare_lives > 0 {
            powers.spare_lives -= 1;
            powers.invincible = GRACE;
            events.emit_at(cell, EventKind::Spared { seat });
        } else {
            life.died = Some(index.now);
            events.emit_at(cell, EventKind::BomberDied { seat, cause, by, monster });
        }
    }
}

/// Notes how each of this frame's dead died, and counts it for them and their killer.
pub(crate) fn record_deaths(
    rules: Res<Rules>,
    roster: Res<Roster>,
    events: Res<Events>,
    mut tallies: Query<&mut Tally>,
    mut commands: Commands,
) {
    for (seat, death) in deaths(&events) {
        let Some(entity) = roster.seat(seat) else { continue };
        commands.entity(entity).insert(death);
        if let Ok(mut tally) = tallies.get_mut(entity) {
            tally.deaths += 1;
            tally.suicides += u32::from(death.by == Some(seat));
        }
        let opponent = death.by.filter(|&killer| rules.team(killer) != rules.team(seat));
        if let Some(killer) = opponent.and_then(|killer| roster.seat(killer))
            && let Ok(mut tally) = tallies.get_mut(killer)
        {
            tally.kills += 1;
        }
    }
}

/// In battle, strews the lasting items of this frame's dead over the floor.
pub(crate) fn scatter_items(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut bombers: Query<&mut Powers>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
) {
    if !rules.bomber.scatter_on_death || rules.battle().is_none() {
        return;
    }
    for entity in deaths(field.events()).into_iter().filter_map(|(seat, _)| roster.seat(seat)) {
        let Ok(mut powers) = bombers.get_mut(entity) else { continue };
        let items = std::mem::take(&mut powers.items);
        let mut free = field.free_cells();
        streams.luck.shuffle(&mut free);
        for (item, cell) in items.iter().filter_map(|id| rules.item(id)).zip(free) {
            field.drop_item(cell, item.traits.clone(), None);
        }
    }
}
