//! One sprite entity for each thing that is drawn, kept from frame to frame under a stable key.

use bevy::{platform::collections::HashMap, prelude::*};

use super::Lens;
use crate::{
    app::{
        AppSystems,
        art::{Frame, Mark, Pose},
    },
    grid::{Cell, Dir},
};

/// The tint of what is about to explode, or has just been hit.
pub(in crate::app) const HOT: Color = Color::linear_rgb(5.0, 0.7, 0.5);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painter>().add_systems(Update, sync_sprites.in_set(AppSystems::Present));
}

/// What a sprite stands for. The number tells the several sprites of one thing apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::app) enum Key {
    Tile(Cell, u8),
    /// A stable id of the simulation.
    Thing(u32, u8),
    Particle(u32),
    Overlay(u32),
}

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Depth {
    Floor,
    Shadow,
    Item,
    Flame,
    FlameCentre,
    Block,
    Bomb,
    /// Sorted by height on the screen.
    Actor,
    Air,
    Overlay,
}

/// A picture at a place, in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Stamp {
    pub frame: Frame,
    pub at: Vec2,
    pub depth: Depth,
    /// Art pixels above its place.
    pub lift: f32,
    pub tint: Color,
    pub flip: bool,
    /// Quarter turns anticlockwise.
    pub turns: u8,
}

impl Stamp {
    pub fn new(frame: Frame, at: Vec2, depth: Depth) -> Self {
        Self { frame, at, depth, lift: 0.0, tint: Color::WHITE, flip: false, turns: 0 }
    }

    pub fn on(frame: Frame, cell: Cell, depth: Depth) -> Self {
        Self::new(frame, vec2(cell.x as f32, cell.y as f32), depth)
    }

    pub fn bomber(seat: u8, pose: Pose, at: Vec2) -> Self {
        let hop = if pose == Pose::Cheer(1) { 3.0 } else { 0.0 };
        let stamp = Self::new(Frame::Bomber { seat, pose }, at, Depth::Actor).lifted(5.0 + hop);
        Self { flip: matches!(pose, Pose::Walk(Dir::Left, _)), ..stamp }
    }

    /// The shadow of what stands at `at`.
    pub fn shadow(at: Vec2) -> Self {
        Self::new(Frame::Decal(Mark::Shadow), at, Depth::Shadow).lifted(-6.0)
    }

    /// Turns a picture that points right.
    pub fn pointing(self, dir: Dir) -> Self {
        Self { turns: dir as u8 + 1, ..self }
    }

    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    pub fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    fn sprite(&self) -> (Frame, Sprite) {
        (self.frame, Sprite { color: self.tint, flip_x: self.flip, ..default() })
    }

    fn transform(&self, lens: &Lens) -> Transform {
        let pixel = lens.to_window(self.at) - vec2(0.0, (self.lift * lens.zoom()).round());
        let z = self.depth as u8 as f32
            + if self.depth == Depth::Actor { (self.at.y + 2.0) / 20_000.0 } else { 0.0 };
        Transform::from_xyz(pixel.x, -pixel.y, z)
            .with_scale(Vec3::new(lens.zoom(), lens.zoom(), 1.0))
            .with_rotation(Quat::from_rotation_z(
                f32::from(self.turns) * std::f32::consts::FRAC_PI_2,
            ))
    }
}

#[derive(Resource, Default)]
pub(in crate::app) struct Painter {
    stamps: Vec<(Key, Stamp)>,
    /// Each key's entity, what it shows, and whether it was drawn in this frame.
    sprites: HashMap<Key, (Entity, Stamp, bool)>,
}

impl Painter {
    /// Whatever is not drawn again in the next frame goes.
    pub fn draw(&mut self, key: Key, stamp: Stamp) {
        self.stamps.push((key, stamp));
    }
}

fn sync_sprites(
    painter: ResMut<Painter>,
    lens: Res<Lens>,
    mut entities: Query<(&mut Frame, &mut Sprite, &mut Transform)>,
    mut commands: Commands,
) {
    let Painter { stamps, sprites } = painter.into_inner();
    for (key, stamp) in stamps.drain(..) {
        let spawn = || (commands.spawn((stamp.sprite(), stamp.transform(&lens))).id(), stamp, true);
        let (entity, shown, drawn) = sprites.entry(key).or_insert_with(spawn);
        if let Ok((mut frame, mut sprite, mut transform)) = entities.get_mut(*entity) {
            if (shown.frame, shown.tint, shown.flip) != (stamp.frame, stamp.tint, stamp.flip) {
                (*frame, *sprite) = stamp.sprite();
            }
            transform.set_if_neq(stamp.transform(&lens));
        }
        (*shown, *drawn) = (stamp, true);
    }
    sprites.retain(|_, (entity, _, drawn)| {
        if !*drawn {
            commands.entity(*entity).despawn();
        }
        std::mem::take(drawn)
    });
}
