//! The plain floor under the map, and the dim ground round it.

use bevy::prelude::*;

use super::{
    Draw,
    ground::{Ground, Plot},
};
use crate::{
    app::{
        assets::{Art, PackArt, TILE_PIXELS, TileArt},
        state::AppSystems,
    },
    grid::Grid,
};

/// How far the dim ground reaches beyond the map, in tiles.
const SURROUNDINGS: f32 = 512.0;
const DIM: Color = Color::srgb(0.3, 0.28, 0.4);

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Ground>.or_eager(resource_changed::<PackArt>);
    let lay = lay_backdrop.after(Draw::Copy).run_if(has_changed);
    app.add_systems(Update, lay.in_set(AppSystems::Describe));
}

#[derive(Component)]
struct Backdrop;

/// Spawns a sprite for each stretch of floor and each side. Their image repeats.
///
/// The floor under hard blocks is left out: it never shows, and a slow card would still draw it.
/// A pack's blocks may have holes in them, so they get theirs.
fn lay_backdrop(
    ground: Res<Ground>,
    (art, pack): (Res<Art>, Res<PackArt>),
    pieces: Query<Entity, With<Backdrop>>,
    mut laid: Local<Option<(Handle<Image>, Grid<bool>)>>,
    mut commands: Commands,
) {
    let own = pack.floor(ground.theme);
    let image = own.cloned().unwrap_or_else(|| art.floor(ground.theme));
    let is_hard = |plot: &Plot| matches!(plot, Plot::Block(TileArt::Pillar | TileArt::Border));
    let shows = ground.plots.map(|plot| own.is_some() || !is_hard(plot));
    if laid.as_ref().is_some_and(|(floor, before)| (floor, before) == (&image, &shows)) {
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
            Sprite { image: image.clone(), rect: Some(rect), color, ..default() },
            Transform::from_xyz(centre.x, -centre.y, -1.0),
        ));
    }
    *laid = Some((image, shows));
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
