//! The six secrets of the 1985 game.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::CampaignState;
use crate::{
    grid::{Cell, Grid, Tile},
    sim::{
        EventKind, Walker,
        actors::{BySeat, Life, Roster, Streams},
        bomber::{Bomber, Control},
        config::{Rules, Secret},
        event::Events,
        field::{LiveField, TileIndex},
    },
};

const PRIZE_FRAMES: u32 = 512;
const COLA_FRAMES: u32 = 992;
const CONSOLE_BOMBS: u32 = 248;
const MASCOT_EXIT_HITS: u32 = 3;

/// What has been done toward a secret in this attempt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Feats {
    pub kills: u32,
    pub blocks: u32,
    pub blasts: u32,
    pub exit_hits: u32,
    /// One bit for each corner visited.
    pub corners: BySeat<u8>,
    /// Frames walked since standing on the exit.
    pub walked: BySeat<Option<u32>>,
}

/// A living bomber, as far as secrets care.
struct Seeker {
    seat: u8,
    cell: Cell,
    holds_a_direction: bool,
}

/// Follows the stage's secret, and drops its prize once the feat is done.
pub(super) fn watch_secret(
    rules: Res<Rules>,
    roster: Res<Roster>,
    bombers: Query<(&Bomber, &Walker, &Control, &Life)>,
    lives: Query<&Life>,
    mut state: ResMut<CampaignState>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
) {
    let secret = state.stage_spec(&rules).secret;
    let Some((secret, prize)) = secret.filter(|_| !state.secret_found && !state.bonus) else {
        return;
    };
    let living = bombers.iter_many(&roster.bombers).filter(|(.., life)| life.alive());
    let living = living.filter(|(bomber, ..)| Some(bomber.seat) != rules.rival());
    let seekers = living.map(|(bomber, walker, control, _)| Seeker {
        seat: bomber.seat,
        cell: walker.cell(),
        holds_a_direction: control.used.dir.is_some(),
    });
    let all_dead = lives.iter_many(&roster.monsters).all(|life| !life.alive());
    let exit = state.uncovered_exit(field.index());
    let feats = &mut state.attempt.feats;
    feats.count(field.events());
    if feats.meet(secret, seekers, all_dead, exit, field.index())
        && let Some(cell) = streams.luck.pick(&field.free_cells())
    {
        field.drop_item(cell, rules.items[usize::from(prize)].traits.clone(), Some(PRIZE_FRAMES));
        field.emit(cell, EventKind::Secret { secret });
        state.secret_found = true;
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

    fn meet(
        &mut self,
        secret: Secret,
        mut seekers: impl Iterator<Item = Seeker>,
        all_dead: bool,
        exit: Option<Cell>,
        index: &TileIndex,
    ) -> bool {
        match secret {
            Secret::Badge => self.kills == 0 && seekers.any(|seeker| Some(seeker.cell) == exit),
            Secret::Goddess => all_dead && seekers.any(|seeker| self.tour(&seeker, &index.tiles)),
            Secret::Cola => seekers.any(|seeker| {
                let walked = self.walked.seat_mut(seeker.seat);
                let going_on = walked.filter(|_| seeker.holds_a_direction).map(|frames| frames + 1);
                *walked = going_on.or((Some(seeker.cell) == exit && !all_dead).then_some(0));
                *walked >= Some(COLA_FRAMES)
            }),
            Secret::Console => self.blasts >= CONSOLE_BOMBS,
            Secret::Portrait => self.kills > 0 && self.blocks == 0 && all_dead,
            Secret::Mascot => {
                self.kills == 0
                    && self.exit_hits >= MASCOT_EXIT_HITS
                    && index.blocks().next().is_none()
            }
        }
    }

    /// Follows a bomber round the outer lane. True once it has seen all four corners.
    fn tour(&mut self, seeker: &Seeker, tiles: &Grid<Tile>) -> bool {
        let (cell, corners) = (seeker.cell, self.corners.seat_mut(seeker.seat));
        let (right, bottom) = (tiles.width() - 2, tiles.height() - 2);
        let (on_side, on_end) = (cell.x == 1 || cell.x == right, cell.y == 1 || cell.y == bottom);
        if !on_side && !on_end {
            *corners = 0;
        } else if on_side && on_end {
            *corners |= 1 << (u8::from(cell.x == right) + 2 * u8::from(cell.y == bottom));
        }
        *corners == 0b1111
    }
}
