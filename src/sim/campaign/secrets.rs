//! The six secrets of the 1985 game.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CampaignState, state_mut, uncovered_exit};
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        EventKind, Walker,
        bomber::Control,
        config::{MAX_SEATS, Rules, Secret},
        event::Events,
        field::Field,
        monster,
        world::{Cast, Life, Streams},
    },
};

const PRIZE_FRAMES: u32 = 512;
const COLA_FRAMES: u32 = 992;
const CONSOLE_BOMBS: u32 = 248;
const MASCOT_EXIT_HITS: u32 = 3;

/// What has been done toward a secret in this attempt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Feats {
    kills: u32,
    blocks: u32,
    blasts: u32,
    pub exit_hits: u32,
    /// By seat: one bit for each corner visited.
    corners: [u8; MAX_SEATS],
    /// By seat: frames walked since standing on the exit.
    walked: [Option<u32>; MAX_SEATS],
}

pub(crate) fn watch_secret(world: &mut World) {
    let state = world.resource::<CampaignState>();
    let secret = state.stage_spec(world.resource::<Rules>()).secret;
    let Some((secret, prize)) = secret.filter(|_| !state.secret_found && !state.bonus) else {
        return;
    };
    let mut feats = state.attempt.feats.clone();
    feats.count(world.resource::<Events>());
    let met = feats.meet(secret, world);
    state_mut(world).attempt.feats = feats;
    if met {
        let free = Field::of(&*world).free_cells();
        let Some(cell) = world.resource_mut::<Streams>().luck.pick(&free) else { return };
        let traits = world.resource::<Rules>().items[usize::from(prize)].traits.clone();
        Field::of(&mut *world).drop_item(cell, traits, Some(PRIZE_FRAMES));
        world.resource_mut::<Events>().emit_at(cell, EventKind::Secret { secret });
        state_mut(world).secret_found = true;
    }
}

impl Feats {
    fn count(&mut self, events: &Events) {
        for event in events.this_frame() {
            match event.kind {
                EventKind::EnemyDied { .. } => self.kills += 1,
                EventKind::SoftHit { .. } => self.blocks += 1,
                EventKind::Exploded { triggered: false, .. } => self.blasts += 1,
                _ => {}
            }
        }
    }

    fn meet(&mut self, secret: Secret, world: &World) -> bool {
        let (field, exit) = (Field::of(world), uncovered_exit(world));
        let all_dead = || monster::count_living(world) == 0;
        let mut bombers =
            world.resource::<Cast>().bombers.iter().enumerate().filter_map(|(seat, &e)| {
                let held = world.get::<Control>(e)?.used.dir.is_some();
                world.get::<Life>(e)?.alive().then_some((
                    seat,
                    world.get::<Walker>(e)?.cell(),
                    held,
                ))
            });
        match secret {
            Secret::Badge => self.kills == 0 && bombers.any(|(_, cell, _)| Some(cell) == exit),
            Secret::Goddess => {
                all_dead() && bombers.any(|(seat, cell, _)| self.tour(seat, cell, field.tiles()))
            }
            Secret::Cola => bombers.any(|(seat, cell, held)| {
                let on = self.walked[seat].filter(|_| held).map(|frames| frames + 1);
                self.walked[seat] = on.or_else(|| (Some(cell) == exit && !all_dead()).then_some(0));
                self.walked[seat] >= Some(COLA_FRAMES)
            }),
            Secret::Console => self.blasts >= CONSOLE_BOMBS,
            Secret::Portrait => self.kills > 0 && self.blocks == 0 && all_dead(),
            Secret::Mascot => {
                self.kills == 0
                    && self.exit_hits >= MASCOT_EXIT_HITS
                    && field.blocks().next().is_none()
            }
        }
    }

    /// Follows a bomber round the outer lane. True once it has seen all four corners.
    fn tour(&mut self, seat: usize, cell: Cell, tiles: &Grid<Tile>) -> bool {
        let (right, bottom) = (tiles.width() - 2, tiles.height() - 2);
        let (on_side, on_end) = (cell.x == 1 || cell.x == right, cell.y == 1 || cell.y == bottom);
        if !on_side && !on_end {
            self.corners[seat] = 0;
        } else if on_side && on_end {
            self.corners[seat] |= 1 << (u8::from(cell.x == right) + 2 * u8::from(cell.y == bottom));
        }
        self.corners[seat] == 0b1111
    }
}
