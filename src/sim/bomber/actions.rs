//! What bombers do with their intents: lay, act, walk and kick.

use bevy_ecs::prelude::*;

use super::{Bomber, BomberView, Control, Intent, Powers, view};
use crate::{
    grid::{Cell, Dir},
    sim::{
        Gait, Walker,
        config::{Disease, RemoteMode, Rules},
        field::{Bomb, Field, Motion, NewBomb, TileIndex},
        world::{Cast, Life, Streams},
    },
};

/// Bombs walked into in this frame. They are kicked once everyone has moved.
#[derive(Resource, Default)]
pub(crate) struct Kicks(Vec<(Cell, Dir, u8)>);

/// Runs in every phase, so that a press during a banner is spent there.
pub(crate) fn take_intents(mut bombers: Query<(&mut Control, &mut Walker)>) {
    for (mut control, mut walker) in &mut bombers {
        control.used = control.next;
        (control.next.bomb, control.next.action) = (false, false);
        walker.moving = false;
    }
}

/// The living bombers for which `wants` holds, by seat.
fn asking(world: &World, wants: impl Fn(Intent, &Powers) -> bool) -> Vec<BomberView> {
    let asks = |&&entity: &&Entity| {
        let parts = world.get::<Control>(entity).zip(world.get::<Powers>(entity));
        parts.is_some_and(|(control, powers)| wants(control.used, powers))
    };
    let bombers = world.resource::<Cast>().bombers.iter().filter(asks);
    bombers.filter_map(|&entity| view(world, entity)).filter(BomberView::alive).collect()
}

pub(crate) fn lay_bombs(world: &mut World) {
    let layers = asking(world, |intent, powers| intent.bomb || powers.has(Disease::Diarrhea));
    let mut bombs: Vec<NewBomb> =
        layers.iter().filter(|bomber| bomber.spare_bombs > 0).map(|b| b.next_bomb).collect();
    if bombs.len() > 1 {
        // The first to ask for a tile gets it, and no seat may always be first.
        world.resource_mut::<Streams>().luck.shuffle(&mut bombs);
    }
    for bomb in bombs {
        Field::of(&mut *world).place(bomb);
    }
}

/// The action button does the first that applies: punch, stop a kicked bomb, detonate.
pub(crate) fn use_actions(world: &mut World) {
    for bomber in asking(world, |intent, _| intent.action) {
        let fires = match world.resource::<Rules>().bomber.remote_mode {
            RemoteMode::Oldest => 1,
            RemoteMode::All => usize::MAX,
        };
        let mut field = Field::of(&mut *world);
        let (seat, facing) = (Some(bomber.seat), bomber.walker.facing);
        if bomber.loadout.punch && field.punch(bomber.cell().step(facing), facing, seat) {
            continue;
        }
        let ids = |test: &dyn Fn(&Bomb) -> bool| -> Vec<u32> {
            field.bombs().filter(|bomb| test(bomb)).map(|bomb| bomb.id).collect()
        };
        let kicked =
            ids(&|b| matches!(b.motion, Motion::Sliding { by, halting: false, .. } if by == seat));
        let waiting = ids(&|b| b.owner == seat && b.awaits_button() && !b.is_airborne());
        for &id in &kicked {
            field.stop(id);
        }
        for &id in waiting.iter().take(if kicked.is_empty() { fires } else { 0 }) {
            field.detonate(id, 1);
        }
    }
}

pub(crate) fn walk(
    rules: Res<Rules>,
    index: Res<TileIndex>,
    mut kicks: ResMut<Kicks>,
    mut bombers: Query<(&Bomber, &Control, &Powers, &Life, &mut Walker)>,
) {
    for (bomber, control, powers, life, mut walker) in &mut bombers {
        if !life.alive() {
            continue;
        }
        let reversed = powers.has(Disease::Reverse);
        let meant = |dir: Option<Dir>| dir.map(|dir| if reversed { dir.opposite() } else { dir });
        let gait = Gait {
            speed: powers.speed(&rules.bomber),
            corner_reach: rules.bomber.corner_reach,
            kick: powers.loadout.kick,
        };
        let passage = |cell| index.passage(cell, powers.loadout.passes());
        if let Some(cell) =
            walker.walk(meant(control.used.dir), meant(control.used.older), gait, passage)
        {
            kicks.0.push((cell, walker.facing, bomber.seat));
        }
    }
}

pub(crate) fn kick_bombs(world: &mut World) {
    let mut kicks = std::mem::take(&mut world.resource_mut::<Kicks>().0);
    kicks.sort_by_key(|&(_, dir, seat)| (dir as u8, seat));
    for (cell, dir, seat) in kicks {
        Field::of(&mut *world).kick(cell, dir, Some(seat));
    }
}
