//! How bombers die, and what a death leaves behind.

use bevy_ecs::prelude::*;

use super::{Bomber, Powers, Tally};
use crate::{
    grid::Tile,
    sim::{
        Cause, EventKind, FPS, Walker,
        config::Rules,
        event::Events,
        field::{Field, Flame, TileIndex},
        monster::Monster,
        world::{Cast, Life, Streams},
    },
};

/// Invincibility after a spare life takes a hit, to get out of the flames.
const GRACE: u32 = 2 * FPS;

pub(crate) fn suffer(
    rules: Res<Rules>,
    index: Res<TileIndex>,
    cast: Res<Cast>,
    flames: Query<&Flame>,
    monsters: Query<(&Monster, &Walker, &Life), Without<Bomber>>,
    mut bombers: Query<(&Bomber, &mut Walker, &mut Powers, &mut Life)>,
    mut events: ResMut<Events>,
) {
    let mut by_seat = bombers.iter_many_mut(&cast.bombers);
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
            let mut living = monsters.iter_many(&cast.monsters).filter(|(.., life)| life.alive());
            living.find(|(_, other, _)| other.pos.within(walker.pos, rules.bomber.touch))
        };
        let (cause, by, monster) = if is_hard(cell) {
            (Cause::Crushed, None, None)
        } else if powers.invincible > 0 {
            continue;
        } else if let Some(flame) = flame() {
            (Cause::Flame, flame.owner, None)
        } else if let Some((monster, ..)) = monster() {
            (Cause::Monster, None, Some(monster.id))
        } else {
            continue;
        };
        if cause != Cause::Crushed && powers.spare_lives > 0 {
            powers.spare_lives -= 1;
            powers.invincible = GRACE;
            events.emit_at(cell, EventKind::Spared { seat });
        } else {
            life.died = Some(index.now);
            events.emit_at(cell, EventKind::BomberDied { seat, cause, by, monster });
        }
    }
}

/// Counts this frame's deaths, lights the fuses of the dead's remote bombs, and scatters items.
pub(crate) fn settle_deaths(world: &mut World) {
    let died =
        world.resource::<Events>().this_frame().iter().filter_map(|event| match event.kind {
            EventKind::BomberDied { seat, by, .. } => Some((seat, by)),
            _ => None,
        });
    for (seat, by) in died.collect::<Vec<_>>() {
        let rules = world.resource::<Rules>().clone();
        record(world, seat, |tally| {
            tally.deaths += 1;
            tally.suicides += u32::from(by == Some(seat));
        });
        if let Some(killer) = by.filter(|&killer| rules.team(killer) != rules.team(seat)) {
            record(world, killer, |tally| tally.kills += 1);
        }
        let mut field = Field::of(&mut *world);
        let remotes = field.bombs().filter(|bomb| bomb.owner == Some(seat) && bomb.remote);
        for id in remotes.map(|bomb| bomb.id).collect::<Vec<_>>() {
            field.light_fuse(id);
        }
        if rules.bomber.scatter_on_death && rules.battle().is_some() {
            scatter_items(world, seat, &rules);
        }
    }
}

pub(crate) fn record(world: &mut World, seat: u8, change: impl FnOnce(&mut Tally)) {
    let entity = world.resource::<Cast>().seat(seat);
    if let Some(mut tally) = entity.and_then(|entity| world.get_mut::<Tally>(entity)) {
        change(&mut tally);
    }
}

fn scatter_items(world: &mut World, seat: u8, rules: &Rules) {
    let entity = world.resource::<Cast>().seat(seat);
    let Some(mut powers) = entity.and_then(|entity| world.get_mut::<Powers>(entity)) else {
        return;
    };
    let items = std::mem::take(&mut powers.items);
    let mut free = Field::of(&*world).free_cells();
    world.resource_mut::<Streams>().luck.shuffle(&mut free);
    for (item, cell) in items.iter().filter_map(|id| rules.item(id)).zip(free) {
        Field::of(&mut *world).drop_item(cell, item.traits.clone(), None);
    }
}
