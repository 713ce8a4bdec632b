//! Descriptions become `bevy_ui` entities.

use bevy::{
    prelude::*,
    text::{FontSmoothing, LineHeight},
    ui::FocusPolicy,
};

use super::{
    Canvas, El, Layer, column,
    element::{Content, Size},
    palette,
};
use crate::app::assets::Art;

/// The description that a layer's entities were built from.
#[derive(Component)]
pub(super) struct Built(El);

pub(super) fn rebuild_layers(
    mut canvas: ResMut<Canvas>,
    layers: Query<(Entity, &Layer, &Built)>,
    art: Res<Art>,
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
        let root = spawn(root, &mut commands, &art);
        commands.entity(root).insert((layer, GlobalZIndex(layer as i32), Built(element)));
    }
}

fn spawn(element: El, commands: &mut Commands, art: &Art) -> Entity {
    // Directly in a row, Bevy makes text of a set width as tall as if it wrapped at every letter.
    let in_row = element.node.flex_direction == FlexDirection::Row;
    let boxed = |child: El| match (&child.content, child.node.width) {
        (Content::Text { .. }, Val::Px(width)) if in_row => column([child]).width(width),
        _ => child,
    };
    let children: Vec<Entity> =
        element.children.into_iter().map(|child| spawn(boxed(child), commands, art)).collect();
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
    }
    entity.id()
}
