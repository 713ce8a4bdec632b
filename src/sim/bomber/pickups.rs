//! Taking items, and catching and losing diseases.

use bevy_ecs::prelude::*;

use super::{Bomber, Powers, Sickness, record};
use crate::{
    grid::Cell,
    sim::{
        EventKind, Walker, campaign,
        config::{Effect, ItemSpec, Rules},
        event::Events,
        field::Field,
        world::{Cast, Life, Streams},
    },
};

pub(crate) fn wear_off(mut bombers: Query<&mut Powers>) {
    for mut powers in &mut bombers {
        powers.invincible = powers.invincible.saturating_sub(1);
        let lingering = powers.sickness.filter(|sickness| sickness.left > 1);
        powers.sickness =
            lingering.map(|sickness| Sickness { left: sickness.left - 1, ..sickness });
    }
}

pub(crate) fn pick_up_items(world: &mut World) {
    let field = Field::of(&*world);
    let finds = world.resource::<Cast>().bombers.iter().zip(1..).filter_map(|(&entity, seat)| {
        let cell = world.get::<Walker>(entity)?.cell();
        let item = world.resource::<Rules>().item(&field.item_at(cell)?.traits.kind)?;
        (item.effect != Effect::Exit && world.get::<Life>(entity)?.alive())
            .then_some((entity, seat, cell))
    });
    let mut finds: Vec<(Entity, u8, Cell)> = finds.collect();
    if finds.len() > 1 {
        // The first to reach for an item gets it, and no seat may always be first.
        world.resource_mut::<Streams>().luck.shuffle(&mut finds);
    }
    for (entity, seat, cell) in finds {
        let rules = world.resource::<Rules>().clone();
        let Some(item) = Field::of(&mut *world).take_item(cell) else { continue };
        let Some(spec) = rules.item(&item.traits.kind) else { continue };
        let points = if rules.campaign().is_some() { spec.points.into() } else { 0 };
        record(world, seat, |tally| tally.score = tally.score.saturating_add(points));
        let picked = EventKind::Picked { seat, item: item.id, kind: item.traits.kind, points };
        world.resource_mut::<Events>().emit_at(cell, picked);
        apply(world, (entity, seat, cell), spec, &rules);
    }
}

fn apply(
    world: &mut World,
    (entity, seat, cell): (Entity, u8, Cell),
    item: &ItemSpec,
    rules: &Rules,
) {
    let mut sickness = None;
    if item.effect == Effect::Skull
        && let Some(disease) = world.resource_mut::<Streams>().luck.pick(&rules.bomber.diseases)
    {
        sickness = Some(Sickness { disease, left: rules.bomber.disease_frames });
        world
            .resource_mut::<Events>()
            .emit_at(cell, EventKind::Infected { seat, disease, by: None });
    }
    let Some(mut powers) = world.get_mut::<Powers>(entity) else { return };
    match item.effect {
        Effect::Skull => powers.sickness = sickness,
        Effect::Invincible => powers.invincible = powers.invincible.max(item.frames),
        Effect::Life if rules.campaign().is_some() => {
            campaign::add_lives(world, item.amount.into())
        }
        Effect::Life => powers.spare_lives = powers.spare_lives.saturating_add(item.amount),
        _ => powers.gain(item, &rules.bomber),
    }
}

/// A copy keeps the time that is left, so both recover together and neither re-infects the other.
pub(crate) fn spread_diseases(
    rules: Res<Rules>,
    cast: Res<Cast>,
    mut bombers: Query<(&Bomber, &Walker, &Life, &mut Powers)>,
    mut events: ResMut<Events>,
) {
    if !rules.bomber.spread_disease || bombers.iter().all(|(.., powers)| powers.sickness.is_none())
    {
        return;
    }
    let living = bombers.iter_many(&cast.bombers).filter(|(_, _, life, _)| life.alive());
    let carriers: Vec<_> = living
        .filter_map(|(bomber, walker, _, powers)| Some((bomber.seat, walker.pos, powers.sickness?)))
        .collect();
    let mut by_seat = bombers.iter_many_mut(&cast.bombers);
    while let Some((bomber, walker, life, mut powers)) = by_seat.fetch_next() {
        if life.alive()
            && powers.sickness.is_none()
            && let Some(&(by, _, sickness)) =
                carriers.iter().find(|(_, pos, _)| pos.within(walker.pos, rules.bomber.touch))
        {
            powers.sickness = Some(sickness);
            let (seat, disease) = (bomber.seat, sickness.disease);
            events.emit_at(walker.cell(), EventKind::Infected { seat, disease, by: Some(by) });
        }
    }
}
