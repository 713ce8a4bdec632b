//! Monsters that come in mid-stage: from a bombed exit or power-up, a time-out, or a bonus stage.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CampaignState, spec};
use crate::{
    grid::Cell,
    sim::{
        EventKind, FPS, ReleaseSource,
        config::{Rulebook, Rules},
        event::Events,
        monster::Monsters,
        phase::Clock,
    },
};

/// How long released monsters shrug flames off.
const IMMUNITY: u32 = FPS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Releases {
    /// Each with the frame of the field on which the flames will have died down.
    pub pending: Vec<(u32, Cell, ReleaseSource)>,
    /// The blast groups that have had their release.
    pub groups: Vec<u32>,
}

/// Monsters that will come out of a bombed exit or power-up, once the flames have died down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PendingRelease {
    /// Where.
    pub cell: Cell,
    /// What was bombed.
    pub from: ReleaseSource,
    /// Frames until they do.
    pub frames: u32,
}

impl Releases {
    /// Those still to come after frame `now` of the field, soonest first.
    pub fn coming(&self, now: u32) -> impl Iterator<Item = PendingRelease> {
        self.pending.iter().map(move |&(due, cell, from)| PendingRelease {
            cell,
            from,
            frames: due.saturating_sub(now),
        })
    }
}

/// Keeps a bonus stage full. In any other, lets out what a blast or the clock calls for.
pub(super) fn release_monsters(
    rules: Res<Rules>,
    clock: Res<Clock>,
    mut state: ResMut<CampaignState>,
    mut monsters: Monsters,
    mut events: ResMut<Events>,
) {
    let campaign = spec(&rules);
    if let Some(kind) = state.horde(&rules) {
        let missing = campaign.bonus_population.saturating_sub(monsters.count_living());
        monsters.spawn_away(kind, missing, campaign.enemy_distance);
        return;
    }
    note_hits(&mut state, &events, &rules, monsters.now());
    open_pending(&mut state, &mut monsters, &mut events, &rules);
    if Some(clock.played) == state.clock(campaign)
        && let Some((kind, count)) = campaign.timeout
    {
        monsters.remove_all_but_bosses(&rules);
        let count = monsters.spawn_away(kind, count, campaign.enemy_distance);
        let kind = rules.monsters[usize::from(kind)].id.clone();
        events.emit(EventKind::Released { from: ReleaseSource::Timeout, kind, count });
    }
}

fn note_hits(state: &mut CampaignState, events: &Events, rules: &Rulebook, now: u32) {
    let power_up = state.stage_spec(rules).power_up;
    let id = |kind: u16| &rules.items[usize::from(kind)].traits.kind;
    let hits = events.this_frame().iter().filter_map(|event| {
        let EventKind::ItemHit { kind, group, .. } = &event.kind else { return None };
        let door = (kind == id(spec(rules).exit)).then_some(ReleaseSource::Door);
        let source = door.or((Some(kind) == power_up.map(id)).then_some(ReleaseSource::Item))?;
        Some((*group, event.cell?, source))
    });
    let attempt = &mut state.attempt;
    for (group, cell, source) in hits {
        if !attempt.releases.groups.contains(&group) {
            attempt.releases.groups.push(group);
            attempt.releases.pending.push((now + rules.field.flame, cell, source));
            attempt.feats.exit_hits += u32::from(source == ReleaseSource::Door);
        }
    }
}

fn open_pending(
    state: &mut CampaignState,
    monsters: &mut Monsters,
    events: &mut Events,
    rules: &Rulebook,
) {
    let campaign = spec(rules);
    let now = monsters.now();
    let power_up = state.stage_spec(rules).power_up.map(|kind| &rules.items[usize::from(kind)]);
    let kind = power_up.and_then(|item| item.spawns).unwrap_or(campaign.release_kind);
    for (_, cell, from) in state.attempt.releases.pending.extract_if(.., |(due, ..)| *due <= now) {
        let room = campaign.monster_cap.saturating_sub(monsters.count_living());
        let count = campaign.release.min(room);
        (0..count).for_each(|_| monsters.spawn(kind, cell, IMMUNITY));
        let kind = rules.monsters[usize::from(kind)].id.clone();
        events.emit_at(cell, EventKind::Released { from, kind, count });
    }
}
