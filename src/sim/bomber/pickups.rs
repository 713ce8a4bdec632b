//! Taking items, and timed powers wearing off.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Modifiers, Powers, Tally, Transit};
use crate::{
    grid::Cell,
    sim::{
        EventKind, Walker,
        actors::{Life, Roster, Streams},
        config::{Effect, Id, Rules},
        event::Events,
        field::LiveField,
    },
};

/// Every item that a bomber has taken in this round or stage, as indices into the item kinds.
#[derive(Component, Default, Serialize, Deserialize)]
pub(crate) struct Picked(pub Vec<u16>);

/// An item taken in this frame.
pub(crate) struct Pickup {
    pub seat: u8,
    pub cell: Cell,
    pub kind: Id,
}

/// This frame's pick-ups of one effect, for the rule that gives it its meaning.
pub(crate) fn pickups(events: &Events, wanted: Effect) -> impl Iterator<Item = Pickup> {
    events.this_frame().iter().filter_map(move |event| match &event.kind {
        &EventKind::Picked { seat, ref kind, effect, .. } if effect == wanted => {
            Some(Pickup { seat, cell: event.cell?, kind: kind.clone() })
        }
        _ => None,
    })
}

/// Counts invincibility down, and wipes the modifiers for the mechanics to set again.
pub(crate) fn wear_off(mut bombers: Query<(&mut Powers, &mut Modifiers)>) {
    for (mut powers, mut modifiers) in &mut bombers {
        powers.invincible = powers.invincible.saturating_sub(1);
        *modifiers = Modifiers::default();
    }
}

/// Gives each living bomber the item on its tile.
pub(crate) fn pick_up_items(
    rules: Res<Rules>,
    roster: Res<Roster>,
    places: Query<(Entity, &Walker, &Life, Has<Transit>)>,
    mut bombers: Query<(&mut Powers, &mut Tally)>,
    mut streams: ResMut<Streams>,
    mut field: LiveField,
    mut commands: Commands,
) {
    let mut finds = Vec::new();
    for ((entity, walker, life, is_away), seat) in places.iter_many(&roster.bombers).zip(1..) {
        if let Some(item) = field.item_at(walker.cell()).filter(|_| life.alive() && !is_away)
            && let Some(kind) = rules.item_index(&item.traits.kind)
            && rules.items[kind].effect != Effect::Exit
        {
            finds.push((entity, seat, item.cell, kind));
        }
    }
    // The first to reach for an item gets it, and no seat may always be first.
    streams.luck.shuffle(&mut finds);
    for (entity, seat, cell, kind) in finds {
        let Some(item) = field.take_item(cell) else { continue };
        let Ok((mut powers, mut tally)) = bombers.get_mut(entity) else { continue };
        let spec = &rules.items[kind];
        let is_rival = Some(seat) == rules.rival();
        match spec.effect {
            // No bomb could beat it then.
            Effect::Flamepass if is_rival => {}
            Effect::Invincible => powers.invincible = powers.invincible.max(spec.frames),
            // The campaign gives its side a life instead.
            Effect::Life if rules.battle().is_some() => {
                powers.spare_lives = powers.spare_lives.saturating_add(spec.amount);
            }
            _ => powers.gain(spec, &rules.bomber),
        }
        let points = if rules.campaign().is_some() && !is_rival { spec.points.into() } else { 0 };
        tally.score = tally.score.saturating_add(points);
        let note = move |mut picked: Mut<Picked>| picked.0.push(kind as u16);
        commands.entity(entity).entry::<Picked>().or_default().and_modify(note);
        let (kind, effect) = (item.traits.kind, spec.effect);
        field.emit(cell, EventKind::Picked { seat, item: item.id, kind, points, effect });
    }
}
