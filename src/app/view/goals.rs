//! The paint on the floor, and the crown.

use bevy::prelude::*;

use super::{Counterparts, Depth, Draw, Spot, bombers::bomber_spot, shadow, sprite};
use crate::{
    app::{
        assets::{Picture, Prop},
        saved::Settings,
        session::Session,
        state::ShowsGame,
    },
    grid::{Cell, Dir},
    sim::Crown,
};

/// Thin enough for belts to show through, and never to be taken for a flame.
const PAINT_OPACITY: f32 = 0.72;

/// From a bomber's centre to its crown's, in art pixels.
const ON_THE_HEAD: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (copy_paint, copy_crown).in_set(Draw::Copy))
        .add_systems(Update, (colour_paint, animate_crown).in_set(Draw::Animate));
}

#[derive(Component, PartialEq)]
struct Splat(Cell, Color);

#[derive(Component, PartialEq)]
struct TheCrown(Crown);

/// Gives each painted tile an entity.
fn copy_paint(session: Res<Session>, mut splats: Counterparts<Splat>) {
    let splat = |(cell, seat)| (session.tile_id(cell), Splat(cell, session.side_colour(seat)));
    splats.update(session.game().paint().map(splat), |_| {
        (
            Name::new("Paint"),
            DespawnOnExit(ShowsGame),
            sprite(Picture::Prop(Prop::Splat)),
            Spot::default(),
        )
    });
}

/// Colours each splat, and turns it so that neighbours differ.
fn colour_paint(mut splats: Query<(&Splat, &mut Sprite, &mut Spot), Changed<Splat>>) {
    for (&Splat(cell, colour), mut sprite, mut spot) in &mut splats {
        // Lighter, so that green shows on grass.
        sprite.color = colour.lighter(0.1).with_alpha(PAINT_OPACITY);
        *spot = Spot::on(cell, Depth::Paint).pointing(Dir::ALL[(cell.x + 2 * cell.y) as usize % 4]);
    }
}

fn copy_crown(session: Res<Session>, mut crowns: Counterparts<TheCrown>) {
    crowns.update(session.game().crown().map(|crown| (0, TheCrown(crown))), |_| {
        let look = (sprite(Picture::Prop(Prop::Crown)), Spot::default());
        (Name::new("Crown"), DespawnOnExit(ShowsGame), look, children![shadow()])
    });
}

/// Keeps the crown on its wearer's head, or bobbing over its tile.
fn animate_crown(
    (session, settings): (Res<Session>, Res<Settings>),
    fixed: Res<Time<Fixed>>,
    crown: Single<(&TheCrown, &mut Picture, &mut Spot)>,
) {
    let (crown, mut picture, mut spot) = crown.into_inner();
    let steps = session.game().steps();
    let glints = settings.flashing && steps % 40 < 10;
    picture.set_if_neq(Picture::Prop(if glints { Prop::GlintingCrown } else { Prop::Crown }));
    match crown.0 {
        Crown::Lying(cell) => {
            *spot = Spot::on(cell, Depth::Air).lifted(3.0 + 2.0 * (steps as f32 / 10.0).sin());
        }
        Crown::Worn(seat) => {
            let Some(wearer) = session.game().bomber(seat) else { return };
            let head = bomber_spot(&wearer, &session, &fixed);
            *spot = Spot { depth: Depth::Air, lift: head.lift + ON_THE_HEAD, ..head };
        }
    }
}
