//! Descriptions become `bevy_ui` entities.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    text::{FontSmoothing, LineHeight},
    ui::FocusPolicy,
};

use super::{
    Canvas, El, Layer, column,
    element::{Content, Size},
    palette,
};
use crate::{
    app::{
        art::{seat_colour, theme_colours},
        assets::Art,
    },
    grid::Mark,
    level::Theme,
};

/// The description that a layer's entities were built from.
#[derive(Component)]
pub(super) struct Built(El);

pub(super) fn rebuild_layers(
    mut canvas: ResMut<Canvas>,
    layers: Query<(Entity, &Layer, &Built)>,
    art: Res<Art>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let mut wanted = std::mem::take(&mut canvas.0);
    for (entity, layer, built) in &layers {
        match wanted.iter().position(|(other, element)| other == layer && *element == built.0) {
            Some(index) => _ = wanted.swap_remove(index),
            None => commands.entity(entity).despawn(),
        }
    }
    for (layer, element) in wanted {
        let root = column([element.clone()])
            .full()
            .with(|node| node.position_type = PositionType::Absolute);
        let root = spawn(root, &mut commands, &art, &mut images);
        commands.entity(root).insert((layer, GlobalZIndex(layer as i32), Built(element)));
    }
}

fn spawn(element: El, commands: &mut Commands, art: &Art, images: &mut Assets<Image>) -> Entity {
    // Directly in a row, Bevy makes text of a set width as tall as if it wrapped at every letter.
    let in_row = element.node.flex_direction == FlexDirection::Row;
    let boxed = |child: El| match (&child.content, child.node.width) {
        (Content::Text { .. }, Val::Px(width)) if in_row => column([child]).width(width),
        _ => child,
    };
    let children: Vec<Entity> = element
        .children
        .into_iter()
        .map(|child| spawn(boxed(child), commands, art, images))
        .collect();
    let mut entity = commands.spawn((
        element.node,
        BackgroundColor(element.fill),
        BorderColor::all(element.edge),
    ));
    entity.add_children(&children);
    if let Some(hit) = element.hit {
        entity.insert((hit, Interaction::None, FocusPolicy::Pass));
    }
    match element.content {
        Content::Nothing => {}
        Content::Text { text, size, justify } => {
            // Both fonts are drawn on a grid of 8, so these sizes are whole pixels.
            let (font, pixels, line) = match size {
                Size::Small => (&art.small_font, 8.0, 9.0),
                Size::Normal => (&art.font, 8.0, 8.0),
                Size::Big => (&art.font, 16.0, 16.0),
            };
            entity.insert((
                Text(text),
                TextFont {
                    font: font.clone().into(),
                    font_size: FontSize::Px(pixels),
                    font_smoothing: FontSmoothing::None,
                    ..default()
                },
                LineHeight::Px(line),
                TextLayout::new(justify, LineBreak::WordOrCharacter),
                TextColor(element.colour),
                TextShadow { offset: Vec2::splat(pixels / 8.0), color: palette::INK },
            ));
        }
        Content::Picture(frame) => {
            entity.insert((frame, ImageNode::default().with_color(element.colour)));
        }
        Content::Preview(rows, theme, scale) => {
            _ = entity.insert(ImageNode::new(images.add(draw_map(&rows, theme, scale))))
        }
    }
    entity.id()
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
