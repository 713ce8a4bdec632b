//! Flames, which flare up and die down.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, sprite};
use crate::{
    app::{assets::Picture, session::Session, state::ShowsGame},
    grid::{Cell, Dir},
    sim::field::Flame,
};

/// The shares of a flame's life at which it takes its next picture.
const AGES: [f32; 4] = [0.1, 0.4, 0.7, 0.87];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, copy_flames.in_set(Draw::Copy))
        .add_systems(Update, animate_flames.in_set(Draw::Animate));
}

/// The spot of an arm that points toward `dir`, or of a centre.
pub(in crate::app) fn flame_spot(cell: Cell, dir: Option<Dir>) -> Spot {
    match dir {
        Some(dir) => Spot::on(cell, Depth::Flame).pointing(dir),
        None => Spot::on(cell, Depth::FlameCentre),
    }
}

/// Gives each tile of a blast an entity.
fn copy_flames(session: Res<Session>, mut flames: Counterparts<Flame>) {
    let field = session.game().field();
    flames.update(field.flames().map(|&flame| (flame.id, flame)), |_| {
        let look = (sprite(Picture::Flame { shape: 0, age: 0 }), Spot::default());
        (Name::new("Flame"), DespawnOnExit(ShowsGame), look)
    });
}

/// Ages each flame.
fn animate_flames(session: Res<Session>, mut flames: Query<(&Flame, &mut Picture, &mut Spot)>) {
    let now = session.game().field().now();
    for (flame, mut picture, mut spot) in &mut flames {
        let spent = now.saturating_sub(flame.lit) as f32 / flame.length().max(1) as f32;
        let age = AGES.into_iter().filter(|&share| spent > share).count() as u32;
        picture.set_if_neq(Picture::Flame { shape: flame.shape as u32, age });
        spot.set_if_neq(flame_spot(flame.cell, flame.dir));
    }
}
