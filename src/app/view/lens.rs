//! The camera: how tiles map to the window's pixels.

use bevy::prelude::*;

use super::{effects::Effects, place, shows_game};
use crate::{
    app::{AppSystems, art::TILE_PIXELS, hud, session::Session, window::Display},
    grid::Cell,
};

/// The most rows of a campaign's map that are in view at once.
const CAMPAIGN_ROWS: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Lens { tile: TILE_PIXELS, origin: Vec2::ZERO, window: Vec2::ONE })
        .add_systems(Update, aim.in_set(AppSystems::Aim).run_if(shows_game));
}

/// All in physical pixels, from the window's top left.
#[derive(Resource, Clone, Copy, Debug)]
pub(in crate::app) struct Lens {
    /// A tile's side.
    pub tile: f32,
    /// The centre of tile (0, 0).
    origin: Vec2,
    window: Vec2,
}

impl Lens {
    /// Shows at least `span` tiles of a map of `cells` in `area`, as near `focus` as its edges allow.
    pub fn framing(cells: Vec2, span: Vec2, focus: Vec2, area: Rect, window: Vec2) -> Self {
        let fit = (area.size() / span).min_element();
        // Whole art pixels wherever the map fits, and whole screen pixels to a tile where it does not.
        let tile = if fit >= TILE_PIXELS {
            (fit / TILE_PIXELS).floor() * TILE_PIXELS
        } else {
            fit.floor().max(1.0)
        };
        let slack = ((cells * tile - area.size()) / 2.0).max(Vec2::ZERO);
        let middle = (cells - 1.0) / 2.0;
        let shift = ((focus - middle) * tile).clamp(-slack, slack);
        Self { tile, origin: (area.center() - middle * tile - shift).round(), window }
    }

    /// Window pixels to an art pixel.
    pub fn zoom(&self) -> f32 {
        self.tile / TILE_PIXELS
    }

    /// A point in tiles, snapped to the window's pixels rather than the art's, so motion is smooth.
    pub fn to_window(self, tiles: Vec2) -> Vec2 {
        (self.origin + tiles * self.tile).round()
    }

    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        let tiles = ((pixel - self.origin) / self.tile).round();
        Cell::new(tiles.x as i32, tiles.y as i32)
    }

    /// The first and last cell that the window shows any of.
    pub fn in_sight(&self) -> (Cell, Cell) {
        (self.cell_at(Vec2::ZERO), self.cell_at(self.window))
    }
}

fn aim(
    session: Res<Session>,
    display: Res<Display>,
    effects: Res<Effects>,
    fixed: Res<Time<Fixed>>,
    mut lens: ResMut<Lens>,
) {
    let (game, field) = (session.game(), session.game().field());
    let cells = vec2(field.tiles().width() as f32, field.tiles().height() as f32);
    let mut area = Rect::from_corners(vec2(0.0, hud::HEIGHT * display.scale), display.size);
    let (mut span, mut focus) = (cells, cells / 2.0);
    if session.is_demo() {
        let cover =
            (display.size / cells / TILE_PIXELS).max_element().round().max(1.0) * TILE_PIXELS;
        area = Rect::from_center_size(display.size / 2.0, cells * cover + 1.0);
    } else if game.stage().is_some()
        && game.config().seats.iter().filter(|seat| seat.is_human()).count() < 2
    {
        // Two or more people get the whole map, so that nobody is ever out of view.
        let followed = game
            .bombers()
            .find(|bomber| bomber.dead_for.is_none_or(|frames| frames < 60))
            .or(game.bomber(1));
        focus = followed.map_or(focus, |bomber| place(&session, &fixed, bomber.id, bomber.pos()));
        span = cells.min(vec2(CAMPAIGN_ROWS + 2.0, CAMPAIGN_ROWS));
    }
    *lens = Lens::framing(cells, span, focus, area, display.size);
    let shake = effects.shake() * lens.zoom();
    lens.origin += shake.round();
}
