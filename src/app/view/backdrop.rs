//! The plain floor under the map, and the dim ground round it.

use bevy::prelude::*;

use super::{
    Draw,
    ground::{Ground, Plot},
};
use crate::{
    app::{
        assets::{Art, TILE_PIXELS, TileArt},
        state::AppSystems,
    },
    grid::Grid,
    level::Theme,
};

/// How far the dim ground reaches beyond the map, in tiles.
const SURROUNDINGS: f32 = 512.0;
const DIM: Color = Color::srgb(0.3, 0.28, 0.4);

pub(super) fn plugin(app: &mut App) {
    let lay = lay_backdrop.after(Draw::Copy).run_if(resource_changed::<Ground>);
    app.add_systems(Update, lay.in_set(AppSystems::Describe));
}

#[derive(Component)]
struct Backdrop;

/// Spawns a sprite for each stretch of floor and each side. Their image repeats.
///
/// The floor under hard blocks is left out: it never shows, and a slow card would still draw it.
fn lay_backdrop(
    ground: Res<Ground>,
    art: Res<Art>,
    pieces: Query<Entity, With<Backdrop>>,
    mut laid: Local<Option<(Theme, Grid<bool>)>>,
    mut commands: Commands,
) {
    let shows =
        ground.plots.map(|plot| !matches!(plot, Plot::Block(TileArt::Pillar | TileArt::Border)));
    if laid.as_ref().is_some_and(|(theme, before)| (*theme, before) == (ground.theme, &shows)) {
        return;
    }
    pieces.iter().for_each(|piece| commands.entity(piece).despawn());

    let (Vec2 { x: width, y: height }, far) = (ground.size(), SURROUNDINGS);
    let sides = [
        Rect::new(-far, -far, width + far, 0.0),
        Rect::new(-far, height, width + far, height + far),
        Rect::new(-far, 0.0, 0.0, height),
        Rect::new(width, 0.0, width + far, height),
    ];
    let floor = stretches(&shows).into_iter().map(|tiles| (tiles, Color::WHITE));
    for (tiles, color) in floor.chain(sides.map(|tiles| (tiles, DIM))) {
        let rect = Rect::from_corners(tiles.min * TILE_PIXELS, tiles.max * TILE_PIXELS);
        let centre = (tiles.center() - 0.5) * TILE_PIXELS;
        commands.spawn((
            Name::new("Floor"),
            Backdrop,
            Sprite { image: art.floor(ground.theme), rect: Some(rect), color, ..default() },
            Transform::from_xyz(centre.x, -centre.y, -1.0),
        ));
    }
    *laid = Some((ground.theme, shows));
}

/// The unbroken stretches of each row in which the floor shows, in tiles.
fn stretches(shows: &Grid<bool>) -> Vec<Rect> {
    let mut stretches = Vec::new();
    for (y, row) in shows.values().chunks(shows.width() as usize).enumerate() {
        let mut corner = vec2(0.0, y as f32);
        for alike in row.chunk_by(|left, right| left == right) {
            let size = vec2(alike.len() as f32, 1.0);
            if alike[0] {
                stretches.push(Rect::from_corners(corner, corner + size));
            }
            corner.x += size.x;
        }
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;

    #[test]
    fn a_pillar_parts_its_row_of_floor() {
        let mut shows = Grid::new(4, 2, true);
        shows[Cell::new(1, 1)] = false;
        let expected = [(0.0, 0.0, 4.0, 1.0), (0.0, 1.0, 1.0, 2.0), (2.0, 1.0, 4.0, 2.0)];
        let expected =
            expected.map(|(left, top, right, bottom)| Rect::new(left, top, right, bottom));
        assert_eq!(stretches(&shows), expected);
    }
}
