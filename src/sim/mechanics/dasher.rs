//! The dasher, a mount: Action sends it three tiles straight ahead, and then it needs a rest.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Gift, Mechanic, mount::Mount};
use crate::{
    grid::Dir,
    sim::{
        BomberView, EventKind, FPS, TILE, Walker,
        actors::Roster,
        bomber::{Modifiers, SparePresses},
        config::Rulebook,
        event::Events,
        field::{Board, TileIndex},
        frame::{FramePlan, FrameSet},
        registry::{Carrier, Registrations},
        scope::Scope,
    },
};

const TILES: u8 = 3;
const FRAMES: u32 = FPS / 4;
const SPEED: i32 = TILES as i32 * TILE / FRAMES as i32;

/// Frames from the end of one dash to the soonest start of the next.
const REST: u32 = FPS;

/// A dash, and the rest after it. Times are on the field's clock.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dash {
    /// The way it goes, whatever its rider holds.
    pub dir: Dir,
    /// The first frame on which the rider steers again.
    pub until: u32,
}

impl Dash {
    /// Whether the dasher is still running on frame `now`, and not yet resting.
    pub fn is_running(&self, now: u32) -> bool {
        now < self.until
    }
}

pub(super) struct Dasher;

impl Mechanic for Dasher {
    fn register(&self, state: &mut Registrations) {
        state.component::<Dash>("dash", Carrier::Bombers);
    }

    fn is_in(&self, scope: &Scope) -> bool {
        scope.has_mounts()
    }

    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::Press, start_dashes);
        frame.add(FrameSet::AfterItems, run_on.run_if(any_with_component::<Dash>));
    }

    fn imagine_gift(&self, rider: &BomberView, _: Dir, _: &Board) -> Option<Gift> {
        let is_ready = rider.mount == Some(Mount::Dasher) && rider.dash.is_none();
        (is_ready && rider.speed < SPEED).then_some(Gift::Dash { tiles: TILES, frames: FRAMES })
    }
}

/// Sets off each rested dasher whose rider has pressed Action.
fn start_dashes(
    index: Res<TileIndex>,
    roster: Res<Roster>,
    presses: Res<SparePresses>,
    mut riders: Query<(Entity, &Mount, &Walker, &mut Modifiers), Without<Dash>>,
    mut events: ResMut<Events>,
    mut commands: Commands,
) {
    for &seat in &presses.actions {
        let rider = roster.seat(seat).and_then(|entity| riders.get_mut(entity).ok());
        if let Some((entity, Mount::Dasher, walker, mut modifiers)) = rider {
            let dir = walker.facing;
            modifiers.rush = Some((dir, SPEED));
            commands.entity(entity).insert(Dash { dir, until: index.now + FRAMES });
            events.emit_at(walker.cell(), EventKind::Dashed { seat, dir });
        }
    }
}

/// Keeps each dash going in the next frame, and ends the rests that are over.
fn run_on(
    index: Res<TileIndex>,
    mut riders: Query<(Entity, &Dash, Option<&Mount>, &mut Modifiers)>,
    mut commands: Commands,
) {
    let next = index.now + 1;
    for (entity, dash, mount, mut modifiers) in &mut riders {
        if mount != Some(&Mount::Dasher) || next >= dash.until + REST {
            commands.entity(entity).remove::<Dash>();
        } else if dash.is_running(next) {
            modifiers.rush = Some((dash.dir, SPEED));
        }
    }
}
