//! Which part of the map the window shows, and how large.

use bevy::{camera::ScalingMode, prelude::*};

use crate::{
    app::{
        assets::TILE_PIXELS,
        state::AppSystems,
        widgets::{Layer, sized},
        window::WindowSize,
    },
    grid::Cell,
};

/// A map is made smaller by at most this, to give each art pixel a whole number of the window's.
const LEAST_FILL: f32 = 0.9;
/// Keeps the edge between two art pixels off the centre of a window pixel, where a graphics card
/// could round either way.
const NUDGE: f32 = 1.0 / 64.0;
/// The box in whose middle a pinned node stands.
const PIN_ROOM: Vec2 = vec2(160.0, 60.0);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Framing { tile: TILE_PIXELS, corner: Vec2::ZERO })
        .add_systems(Update, (move_camera, move_pinned_nodes).in_set(AppSystems::Present));
}

/// Set in [`AppSystems::Aim`] by whatever is on show. It is in the window's physical pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Framing {
    /// A tile's side: a whole number.
    pub tile: f32,
    /// The map's top left corner.
    pub corner: Vec2,
}

impl Framing {
    /// The side of a tile at which `span` tiles fill `room`.
    pub fn tile_to_fit(span: Vec2, room: Rect) -> f32 {
        let fit = (room.size() / span).min_element();
        let whole = (fit / TILE_PIXELS).floor() * TILE_PIXELS;
        if whole >= fit * LEAST_FILL { whole } else { fit.floor() }.max(1.0)
    }

    /// A map of `cells` in the middle of `room`, with at least `span` tiles in view.
    pub fn centred(cells: Vec2, span: Vec2, room: Rect) -> Self {
        Self::looking_at((cells - 1.0) / 2.0, cells, Self::tile_to_fit(span, room), room)
    }

    /// With `focus` as near the middle of `room` as the map's edges allow.
    pub fn looking_at(focus: Vec2, cells: Vec2, tile: f32, room: Rect) -> Self {
        let centred = room.center() - cells * tile / 2.0;
        let slack = (room.min - centred).max(Vec2::ZERO);
        // Rounded as a sprite is, so that the one who is followed stands quite still.
        let wanted = (room.center() - tile / 2.0).round() - (focus * tile).round();
        Self { tile, corner: wanted.clamp(centred - slack, centred + slack).round() }
    }

    /// Window pixels to an art pixel.
    pub fn zoom(self) -> f32 {
        self.tile / TILE_PIXELS
    }

    pub fn to_window(self, tiles: Vec2) -> Vec2 {
        self.corner + (tiles + 0.5) * self.tile
    }

    pub fn to_tiles(self, pixel: Vec2) -> Vec2 {
        (pixel - self.corner) / self.tile - 0.5
    }

    pub fn cell_at(self, pixel: Vec2) -> Cell {
        let tiles = self.to_tiles(pixel).round();
        Cell::new(tiles.x as i32, tiles.y as i32)
    }
}

/// Makes the camera show what the framing says.
fn move_camera(
    framing: Res<Framing>,
    window: Res<WindowSize>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera>>,
) {
    if !framing.is_changed() && !window.is_changed() {
        return;
    }
    let (mut transform, mut projection) = camera.into_inner();
    let middle = framing.to_tiles(window.pixels / 2.0 + NUDGE) * TILE_PIXELS;
    transform.translation = vec3(middle.x, -middle.y, 0.0);
    let size = window.pixels / framing.zoom();
    *projection = Projection::Orthographic(OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width: size.x, height: size.y },
        ..OrthographicProjection::default_2d()
    });
}

/// Holds a node of the interface over a point of the map, in tiles.
#[derive(Component, PartialEq)]
pub(in crate::app) struct Pinned(pub Vec2);

/// A root whose children are centred on `at`.
pub(in crate::app) fn pinned(at: Vec2, layer: Layer) -> impl Bundle {
    let node = Node { position_type: PositionType::Absolute, ..sized(PIN_ROOM.x, PIN_ROOM.y) };
    (Pinned(at), layer, node, Pickable::IGNORE)
}

/// Keeps pinned nodes over their points as those or the camera move.
fn move_pinned_nodes(
    framing: Res<Framing>,
    window: Res<WindowSize>,
    mut nodes: Query<(&Pinned, &mut Node)>,
) {
    for (pinned, mut node) in &mut nodes {
        let corner = (framing.to_window(pinned.0) / window.scale).round() - PIN_ROOM / 2.0;
        if (node.left, node.top) != (px(corner.x), px(corner.y)) {
            node.left = px(corner.x);
            node.top = px(corner.y);
        }
    }
}
