//! Mounts: an egg hatches a creature, which takes one hit for its rider. Each creature's gift is a
//! mechanic of its own, and gets the presses of Action that nothing else has used.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::sim::{
    EventKind, Walker,
    actors::{Life, Roster, Streams},
    bomber::{Bomber, Powers, pickups},
    config::{Effect, Loadout, Rulebook, Rules},
    event::Events,
    frame::{FramePlan, FrameSet},
    registry::{Carrier, Registrations},
    scope::Scope,
};

/// A creature to ride.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mount {
    /// Runs three tiles straight ahead, very fast.
    Dasher,
    /// Jumps the block, bomb or gap in front.
    Hopper,
    /// Sends the soft block in front sliding.
    Shover,
}

impl Mount {
    pub(crate) fn all() -> Vec<Self> {
        vec![Self::Dasher, Self::Hopper, Self::Shover]
    }
}

pub(super) struct Mounts;

impl Mechanic for Mounts {
    fn register(&self, state: &mut Registrations) {
        state.component::<Mount>("mount", Carrier::Bombers).outlasts_stages();
    }

    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_mounts()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::AfterItems, (dismount, hatch).run_if(any_mount_or_egg));
    }

    fn take_hit(&self, loadout: &mut Loadout) -> bool {
        std::mem::take(&mut loadout.mount)
    }
}

fn any_mount_or_egg(bombers: Query<(&Powers, Has<Mount>)>, events: Res<Events>) -> bool {
    bombers.iter().any(|(powers, rides)| rides || powers.loadout.mount)
        || pickups(&events, Effect::Mount).next().is_some()
}

/// Takes the mount from under those for whom it has taken a hit, and from the dead.
fn dismount(
    roster: Res<Roster>,
    mut riders: Query<(Entity, &Bomber, &Walker, &Life, &Mount, &mut Powers)>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let mut by_seat = riders.iter_many_mut(&roster.bombers);
    while let Some((entity, bomber, walker, life, &mount, mut powers)) = by_seat.fetch_next() {
        powers.loadout.mount &= life.alive();
        if !powers.loadout.mount {
            commands.entity(entity).remove::<Mount>();
            events.emit_at(walker.cell(), EventKind::Dismounted { seat: bomber.seat, mount });
        }
    }
}

/// Gives a random creature to whoever has just taken an egg, or begun the round with one.
fn hatch(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut bombers: Query<(Entity, &Bomber, &Walker, &mut Powers, Has<Mount>)>,
    mut streams: ResMut<Streams>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    let finders: Vec<u8> = pickups(&events, Effect::Mount).map(|pickup| pickup.seat).collect();
    let mut by_seat = bombers.iter_many_mut(&roster.bombers);
    while let Some((entity, &Bomber { seat, .. }, walker, mut powers, rides)) = by_seat.fetch_next()
    {
        if (finders.contains(&seat) || (powers.loadout.mount && !rides))
            && let Some(mount) = streams.luck.pick(&rules.bomber.mounts)
        {
            powers.loadout.mount = true;
            commands.entity(entity).insert(mount);
            events.emit_at(walker.cell(), EventKind::Mounted { seat, mount });
        }
    }
}
