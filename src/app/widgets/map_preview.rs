//! A small picture of a map.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::sized;
use crate::{
    app::assets::palette::{self, seat_colour, theme_colours},
    grid::{Cell, Mark},
    level::Theme,
};

/// The map of these ASCII `rows`, as large as fits in `room`.
pub(in crate::app) fn map_preview(
    rows: &[String],
    theme: Theme,
    room: Vec2,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let cells = vec2(rows.first().map_or(1, String::len) as f32, rows.len() as f32);
    let fit = (room / cells).min_element();
    let scale = if fit >= 1.0 { fit.floor() } else { fit };
    let size = (cells * scale).max(Vec2::ONE);
    let [floor, soft, hard] = theme_colours(theme);
    let colour = |cell: Cell| {
        let mark = rows[cell.y as usize].as_bytes()[cell.x as usize];
        match Mark::from_char(mark.into()) {
            Some(Mark::Hard) => (hard, true),
            Some(Mark::Soft | Mark::Exit | Mark::PowerUp) => (soft, true),
            Some(Mark::Maybe) => (soft.mix(&palette::INK, 0.15), true),
            Some(Mark::Start(seat)) => (seat_colour(seat), true),
            Some(Mark::Monster) => (palette::BAD, true),
            _ => (floor, false),
        }
    };
    let image = images.add(map_image(cells.as_uvec2(), (scale as u32).max(1), colour));
    (ImageNode::new(image), sized(size.x, size.y))
}

/// `cells` squares of `scale` pixels. `colour` gives each one's, and whether it has a dark seam.
pub(in crate::app) fn map_image(
    cells: UVec2,
    scale: u32,
    colour: impl Fn(Cell) -> (Color, bool),
) -> Image {
    // A very long map is thinned out, as textures have a largest side.
    let thin = cells.max_element().div_ceil(1024);
    let (width, height) = (cells.x.div_ceil(thin) * scale, cells.y.div_ceil(thin) * scale);
    let pixel = &|x: u32, y: u32| {
        let (colour, has_seam) =
            colour(Cell::new((x / scale * thin) as i32, (y / scale * thin) as i32));
        let is_on_seam = has_seam && scale > 2 && (x % scale).max(y % scale) == scale - 1;
        if is_on_seam { colour.mix(&palette::INK, 0.4) } else { colour }
    };
    let pixels = (0..height)
        .flat_map(|y| (0..width).flat_map(move |x| pixel(x, y).to_srgba().to_u8_array()));
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        pixels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
