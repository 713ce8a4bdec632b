//! A small picture of a map.

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::sized;
use crate::{
    app::assets::palette::{self, character_colour, theme_colours},
    grid::Cell,
    level::Theme,
    sim::{
        Floor,
        config::{BlockKind, Legend},
    },
};

/// The map of these `rows`, as large as fits in `room`. A start has the colour of its seat's
/// character, as far as `characters` lists them.
pub(in crate::app) fn map_preview(
    rows: &[String],
    legend: &Legend,
    theme: Theme,
    characters: &[u8],
    room: Vec2,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let cells = vec2(rows.first().map_or(1, Vec::len) as f32, rows.len() as f32);
    let fit = (room / cells).min_element();
    let scale = if fit >= 2.0 { fit.floor() } else { fit };
    let size = (cells * scale).max(Vec2::ONE);
    let used: HashSet<char> = rows.iter().flatten().copied().collect();
    let colours: HashMap<char, _> =
        used.into_iter().map(|mark| (mark, mark_colour(mark, legend, theme, characters))).collect();
    let colour = |cell: Cell| colours[&rows[cell.y as usize][cell.x as usize]];
    let image = images.add(map_image(cells.as_uvec2(), (scale as u32).max(1), colour));
    (ImageNode::new(image), sized(size.x, size.y))
}

/// A map character's colour, and whether it stands on the floor and so has a seam.
fn mark_colour(mark: char, legend: &Legend, theme: Theme, characters: &[u8]) -> (Color, bool) {
    let [floor, soft, hard] = theme_colours(theme);
    let meaning = legend.meaning(mark).unwrap_or_default();
    let colour = match (meaning.block, meaning.start.first()) {
        (Some(BlockKind::Hard), _) if meaning.opens.is_some() => hard.mix(&palette::GOLD, 0.5),
        (Some(BlockKind::Hard), _) => hard,
        (Some(BlockKind::Soft), _) => soft,
        (Some(BlockKind::Maybe), _) => soft.mix(&palette::INK, 0.15),
        (_, Some(&seat @ 1..)) => {
            character_colour(*characters.get(usize::from(seat) - 1).unwrap_or(&seat))
        }
        _ if meaning.monster.is_some() || mark == 'e' => palette::BAD,
        _ if meaning.item.is_some() => palette::GOLD,
        _ if meaning.closes.is_some() => return (floor.mix(&palette::BAD, 0.4), false),
        _ => return (floor_colour(legend.floor(mark)).unwrap_or(floor), false),
    };
    (colour, true)
}

/// The colour of a floor that is not plain.
pub(in crate::app) fn floor_colour(floor: Floor) -> Option<Color> {
    Some(match floor {
        Floor::Plain => return None,
        Floor::Belt { .. } => palette::rgb(0x33304a),
        Floor::Arrow { .. } => palette::TEXT,
        Floor::Ice => palette::rgb(0xa9e6f5),
        Floor::Warp { link, .. } => palette::link_colour(link.into()),
        Floor::Trampoline { .. } => palette::GOOD,
        Floor::Hole => Color::BLACK,
        Floor::Void => palette::rgb(0x3d7fe0),
        Floor::Mortar { .. } => palette::rgb(0xff9a45),
    })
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
