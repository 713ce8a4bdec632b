//! Monsters that come in mid-stage: from a bombed exit or power-up, a time-out, or a bonus stage.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CampaignState, spec, state_mut};
use crate::{
    grid::Cell,
    sim::{
        EventKind, FPS, ReleaseSource, bomber,
        config::Rules,
        event::Events,
        field::{Field, TileIndex},
        monster,
        phase::{Clock, emit},
        world::Streams,
    },
};

/// How long released monsters shrug flames off.
const IMMUNITY: u32 = FPS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Releases {
    /// Each with the frame of the field on which the flames will have died down.
    pending: Vec<(u32, Cell, ReleaseSource)>,
    /// The blast groups that have had their release.
    groups: Vec<u32>,
}

impl Releases {
    pub fn none_pending(&self) -> bool {
        self.pending.is_empty()
    }
}

pub(crate) fn release_monsters(world: &mut World) {
    let rules = world.resource::<Rules>().clone();
    let (campaign, state) = (spec(&rules), world.resource::<CampaignState>());
    if let Some(kind) = state.stage_spec(&rules).bonus.filter(|_| state.bonus) {
        let missing = campaign.bonus_population.saturating_sub(monster::count_living(world));
        spawn_away(world, &rules, kind, missing);
        return;
    }
    note_hits(world, &rules);
    open_pending(world, &rules);
    if Some(world.resource::<Clock>().played) == campaign.clock
        && let Some((kind, count)) = campaign.timeout
    {
        monster::remove_all(world);
        let count = spawn_away(world, &rules, kind, count);
        let kind = rules.monsters[usize::from(kind)].id.clone();
        emit(world, EventKind::Released { from: ReleaseSource::Timeout, kind, count });
    }
}

fn note_hits(world: &mut World, rules: &Rules) {
    let power_up = world.resource::<CampaignState>().stage_spec(rules).power_up;
    let id = |kind: u16| &rules.items[usize::from(kind)].traits.kind;
    let hits = world.resource::<Events>().this_frame().iter().filter_map(|event| {
        let EventKind::ItemHit { kind, group, .. } = &event.kind else { return None };
        let door = (kind == id(spec(rules).exit)).then_some(ReleaseSource::Door);
        let source = door.or((Some(kind) == power_up.map(id)).then_some(ReleaseSource::Item))?;
        Some((*group, event.cell?, source))
    });
    for (group, cell, source) in hits.collect::<Vec<_>>() {
        let due = world.resource::<TileIndex>().now + rules.field.flame;
        let attempt = &mut state_mut(world).attempt;
        if !attempt.releases.groups.contains(&group) {
            attempt.releases.groups.push(group);
            attempt.releases.pending.push((due, cell, source));
            attempt.feats.exit_hits += u32::from(source == ReleaseSource::Door);
        }
    }
}

fn open_pending(world: &mut World, rules: &Rules) {
    let (campaign, now) = (spec(rules), world.resource::<TileIndex>().now);
    let state = state_mut(world);
    let power_up = state.stage_spec(rules).power_up.map(|kind| &rules.items[usize::from(kind)]);
    let kind = power_up.and_then(|item| item.spawns).unwrap_or(campaign.release_kind);
    let due: Vec<_> =
        state.attempt.releases.pending.extract_if(.., |(due, ..)| *due <= now).collect();
    for (_, cell, from) in due {
        let room = campaign.monster_cap.saturating_sub(monster::count_living(world));
        let count = campaign.release.min(room);
        (0..count).for_each(|_| monster::spawn(world, kind, cell, IMMUNITY));
        let kind = rules.monsters[usize::from(kind)].id.clone();
        world.resource_mut::<Events>().emit_at(cell, EventKind::Released { from, kind, count });
    }
}

/// Spawns monsters away from the bombers and out of the flames. Returns how many found room.
fn spawn_away(world: &mut World, rules: &Rules, kind: u16, count: u32) -> u32 {
    if count == 0 {
        return 0;
    }
    let (bombers, mut stream) =
        (bomber::living_cells(world), world.resource::<Streams>().luck.clone());
    let field = Field::of(&*world);
    let mut cells =
        monster::cells_away_from(field.tiles(), &bombers, spec(rules).enemy_distance, &mut stream);
    cells.sort_by_key(|&cell| {
        field.bomb_at(cell).is_some() || field.flames_at(cell).next().is_some()
    });
    world.resource_mut::<Streams>().luck = stream;
    for &cell in cells.iter().cycle().take(count as usize) {
        monster::spawn(world, kind, cell, 0);
    }
    if cells.is_empty() { 0 } else { count }
}
