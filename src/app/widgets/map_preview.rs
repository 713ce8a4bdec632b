//! A small picture of a map.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::sized;
use crate::{
    app::assets::palette::{self, seat_colour, theme_colours},
    grid::Mark,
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
    let image = images.add(draw_map(rows, theme, (scale as u32).max(1)));
    (ImageNode::new(image), sized(size.x, size.y))
}

fn draw_map(rows: &[String], theme: Theme, scale: u32) -> Image {
    // A very long map is thinned out, as textures have a largest side.
    let thin = rows.len().max(rows[0].len()).div_ceil(1024);
    let [floor, soft, hard] = theme_colours(theme);
    let (width, height) =
        (rows[0].len().div_ceil(thin) as u32 * scale, rows.len().div_ceil(thin) as u32 * scale);
    let pixel = |x: u32, y: u32| {
        let mark = rows[(y / scale) as usize * thin].as_bytes()[(x / scale) as usize * thin];
        let on_seam = scale > 2 && (x % scale == scale - 1 || y % scale == scale - 1);
        let colour = match Mark::from_char(mark.into()) {
            Some(Mark::Hard) => hard,
            Some(Mark::Soft | Mark::Exit | Mark::PowerUp) => soft,
            Some(Mark::Maybe) => soft.mix(&palette::INK, 0.15),
            Some(Mark::Start(seat)) => seat_colour(seat),
            Some(Mark::Monster) => palette::BAD,
            _ => return floor,
        };
        if on_seam { colour.mix(&palette::INK, 0.4) } else { colour }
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
