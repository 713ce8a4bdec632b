//! Where a sprite is on the map, and turning that into its `Transform`.
//!
//! A unit of the world is an art pixel. Tile (0, 0) is at the origin, and rows go down from it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::Framing;
use crate::{
    app::{
        assets::{Decal, Picture},
        state::AppSystems,
    },
    grid::{Cell, Dir},
};

/// The `z` of a child that is sorted with its parent: less than between actors a pixel apart.
pub(in crate::app) const JUST_IN_FRONT: f32 = 0.000015;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (place_sprites, lay_on_ground).chain().in_set(AppSystems::Present));
}

/// From back to front.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::app) enum Depth {
    #[default]
    Floor,
    Paint,
    Shadow,
    Item,
    Flame,
    FlameCentre,
    Block,
    /// Marks on top of blocks.
    Marking,
    /// Sorted so that the lower on the screen is in front.
    Actor,
    Air,
    Overlay,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub(in crate::app) struct Spot {
    /// In tiles.
    pub at: Vec2,
    pub depth: Depth,
    /// Art pixels above the ground.
    pub lift: f32,
    /// An actor is sorted as if it were this many tiles lower.
    pub forward: f32,
    /// From 0 at its full size to 1 when it has vanished.
    pub shrunk: f32,
    /// The way to turn a picture that points right.
    pub pointing: Option<Dir>,
}

impl Spot {
    pub fn new(at: Vec2, depth: Depth) -> Self {
        Self { at, depth, ..default() }
    }

    pub fn on(cell: Cell, depth: Depth) -> Self {
        Self::new(point(cell), depth)
    }

    /// A bomb is drawn in front of whoever stands on it.
    pub fn bomb(at: Vec2) -> Self {
        Self { forward: 0.45, ..Self::new(at, Depth::Actor) }
    }

    pub fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    pub fn pointing(self, dir: Dir) -> Self {
        Self { pointing: Some(dir), ..self }
    }

    fn z(self) -> f32 {
        let row = if self.depth == Depth::Actor { self.at.y + self.forward + 2.0 } else { 0.0 };
        f32::from(self.depth as u8) * 10.0 + row / 2000.0
    }
}

/// A cell's centre, in tiles.
pub(in crate::app) fn point(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

pub(in crate::app) fn sprite(picture: Picture) -> impl Bundle {
    tinted_sprite(picture, Color::WHITE)
}

pub(in crate::app) fn tinted_sprite(picture: Picture, color: Color) -> impl Bundle {
    (picture, Sprite { color, ..default() })
}

/// On a child that stays under its parent's feet, however high that is lifted.
#[derive(Component)]
pub(super) struct OnTheGround;

/// A child for anything that has a [`Spot`].
pub(in crate::app) fn shadow() -> impl Bundle {
    (Name::new("Shadow"), sprite(Picture::Decal(Decal::Shadow)), OnTheGround)
}

/// Puts sprites on whole pixels of the window. A picture then covers its pixels in the same way
/// wherever it goes, so it does not shimmer even when the zoom is not a whole number.
fn place_sprites(
    framing: Res<Framing>,
    mut last_tile: Local<f32>,
    mut sprites: Query<(Ref<Spot>, &mut Transform)>,
) {
    let has_zoomed = std::mem::replace(&mut *last_tile, framing.tile) != framing.tile;
    for (spot, mut transform) in &mut sprites {
        if !has_zoomed && !spot.is_changed() {
            continue;
        }
        let mut pixel = (spot.at * framing.tile).round() * vec2(1.0, -1.0);
        pixel.y += (spot.lift * framing.zoom()).round();
        let turns = spot.pointing.map_or(0, |dir| dir as u8 + 1);
        transform.set_if_neq(
            Transform::from_translation((pixel / framing.zoom()).extend(spot.z()))
                .with_rotation(Quat::from_rotation_z(f32::from(turns) * FRAC_PI_2))
                .with_scale(Vec2::splat(1.0 - spot.shrunk).extend(1.0)),
        );
    }
}

/// Undoes a parent's lift and depth for its shadow.
fn lay_on_ground(
    framing: Res<Framing>,
    spots: Query<&Spot>,
    mut children: Query<(&ChildOf, &mut Transform), With<OnTheGround>>,
) {
    const FEET: f32 = 6.0;
    for (child_of, mut transform) in &mut children {
        let Ok(&spot) = spots.get(child_of.parent()) else { continue };
        // What flies over the blocks has its shadow on them.
        let depth = if spot.depth == Depth::Air { Depth::Marking } else { Depth::Shadow };
        let lift = (spot.lift * framing.zoom()).round() / framing.zoom();
        let z = Spot { depth, ..spot }.z() - spot.z() + 1.0;
        transform.set_if_neq(Transform::from_xyz(0.0, -FEET - lift, z));
    }
}
