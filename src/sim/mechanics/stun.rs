//! Stun: a bomber on whom a flying bomb comes down cannot act for a while, and drops an item.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Mechanic;
use crate::{
    grid::{Cell, Stream, Tile},
    sim::{
        EventKind, Transit, Walker,
        actors::{Life, Roster, Streams},
        bomber::{Bomber, Modifiers, Powers},
        config::{Id, Rulebook, Rules},
        field::{LiveField, TileIndex},
        frame::{FramePlan, FrameSet},
        registry::{Carrier, Registrations},
    },
};

/// A bomber who sees stars.
#[derive(Component, Serialize, Deserialize)]
pub(crate) struct Stunned {
    /// The first frame on which it can act again.
    pub until: u32,
}

pub(super) struct Stun;

impl Mechanic for Stun {
    fn register(&self, state: &mut Registrations) {
        state.component::<Stunned>("stunned", Carrier::Bombers);
    }

    fn add_systems(&self, frame: &mut FramePlan, rules: &Rulebook) {
        if rules.every_variant().any(|rules| rules.field.stun > 0) {
            frame.add(FrameSet::AfterDeaths, strike);
            frame.add(FrameSet::AfterItems, keep_still.run_if(any_with_component::<Stunned>));
        }
    }
}

/// Those who are stunned already are spared, so that nobody can be kept helpless.
type Exposed = (Without<Stunned>, Without<Transit>);

/// Stuns the survivors on whose nearest tile a flying bomb has just bounced.
fn strike(
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut bombers: Query<(Entity, &Bomber, &Walker, &Life, &mut Powers), Exposed>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
    mut commands: Commands,
) {
    // Some stages of a campaign may stun, and others not.
    let bounces = if rules.field.stun > 0 { bounces(&field) } else { Vec::new() };
    let mut by_seat = bombers.iter_many_mut(&roster.bombers);
    while let Some((entity, &Bomber { seat, .. }, walker, life, mut powers)) = by_seat.fetch_next()
    {
        let hit = bounces.iter().find(|&&(cell, _)| cell == walker.cell() && life.alive());
        let Some(&(cell, bomb)) = hit else { continue };
        commands.entity(entity).insert(Stunned { until: field.now() + 1 + rules.field.stun });
        let dropped =
            drop_an_item(&mut powers, seat, walker, &rules, &mut streams.luck, &mut field);
        field.emit(cell, EventKind::Stunned { seat, bomb, dropped });
    }
}

/// The tile and the id of each flying bomb that has bounced in this frame.
fn bounces(field: &LiveField) -> Vec<(Cell, u32)> {
    let is_flying = |id| field.bombs().any(|bomb| bomb.id == id && bomb.is_airborne());
    let bounces = field.events().this_frame().iter().filter_map(|event| match event.kind {
        EventKind::Bounced { bomb, .. } if is_flying(bomb) => Some((event.cell?, bomb)),
        _ => None,
    });
    bounces.collect()
}

/// Moves a random one of a bomber's lasting items to a random free tile, and returns its kind.
///
/// It keeps what it is using: a bomb that is on the field, and wallpass inside a block.
fn drop_an_item(
    powers: &mut Powers,
    seat: u8,
    walker: &Walker,
    rules: &Rulebook,
    luck: &mut Stream,
    field: &mut LiveField,
) -> Option<Id> {
    let bombs_out = field.bombs().filter(|bomb| bomb.owner == Some(seat)).count();
    let mut touched = walker.cell().neighbours().into_iter().chain([walker.cell()]);
    let in_a_block =
        touched.any(|cell| walker.pos.overlaps(cell) && field.tiles().tile(cell) == Tile::Soft);
    let can_spare = |&index: &usize| {
        let left = powers.without(index, rules).loadout;
        usize::from(left.bombs) >= bombs_out && (left.wallpass || !in_a_block)
    };
    let spare: Vec<usize> = (0..powers.items.len()).filter(can_spare).collect();
    let index = luck.pick(&spare)?;
    let traits = &rules.item(&powers.items[index])?.traits;
    let cell = luck.pick(&field.free_cells())?;
    field.drop_item(cell, traits.clone(), None);
    *powers = powers.without(index, rules);
    Some(traits.kind.clone())
}

/// Keeps the stunned from acting in the next frame, unless they have come round by then.
fn keep_still(
    index: Res<TileIndex>,
    mut bombers: Query<(Entity, &Stunned, &Life, &mut Modifiers)>,
    mut commands: Commands,
) {
    for (entity, stunned, life, mut modifiers) in &mut bombers {
        if index.now + 1 < stunned.until && life.alive() {
            modifiers.cannot_act = true;
        } else {
            commands.entity(entity).remove::<Stunned>();
        }
    }
}
