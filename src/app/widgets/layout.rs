//! Rows, columns, panels, pages and pictures.

use bevy::prelude::*;

use super::{small, text};
use crate::{
    app::assets::{Icon, Picture, palette},
    grid::Dir,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stack_layer);
}

/// Where a root of the interface is, from back to front.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Layer {
    Popups,
    Hud,
    Banner,
    Tags,
    Reasons,
    Page,
    Curtain,
    Notices,
    FrameTimes,
}

/// Puts a new root in front of the layers before its own.
fn stack_layer(added: On<Add, Layer>, layers: Query<&Layer>, mut commands: Commands) -> Result {
    let layer = *layers.get(added.entity)?;
    commands.entity(added.entity).try_insert(GlobalZIndex(layer as i32));
    Ok(())
}

/// Children side by side, centred, `gap` apart.
pub(in crate::app) fn row(gap: f32) -> Node {
    Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(gap),
        column_gap: px(gap),
        flex_shrink: 0.0,
        ..default()
    }
}

/// Children one above the other, centred, `gap` apart.
pub(in crate::app) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, ..row(gap) }
}

/// A column of a set size.
pub(in crate::app) fn sized(width: f32, height: f32) -> Node {
    Node { width: px(width), height: px(height), ..column(0.0) }
}

/// A text of a set width, for a row. Without the box, Bevy would make the text as tall as if it
/// wrapped at every letter.
pub(in crate::app) fn cell(width: f32, justify: Justify, text: impl Bundle) -> impl Bundle {
    (Node { width: px(width), ..column(0.0) }, children![(text, super::paragraph(width, justify))])
}

/// A column that covers the window.
pub(in crate::app) fn full_window() -> Node {
    let position_type = PositionType::Absolute;
    Node { position_type, width: percent(100), height: percent(100), ..column(0.0) }
}

/// A column across the window's top.
pub(in crate::app) fn top_bar() -> Node {
    Node { top: px(0), height: Val::Auto, ..full_window() }
}

/// A column across the window's foot.
pub(in crate::app) fn bottom_bar() -> Node {
    Node { bottom: px(0), height: Val::Auto, ..full_window() }
}

/// A bordered box, whose children stand in a column.
pub(in crate::app) fn panel() -> impl Bundle {
    (
        Node { padding: UiRect::axes(px(7), px(5)), border: UiRect::all(px(1)), ..column(5.0) },
        BackgroundColor(palette::PANEL),
        BorderColor::all(palette::EDGE),
        Outline::new(px(1), px(0), palette::INK),
    )
}

/// The root of a page, which dims the field behind it.
pub(in crate::app) fn page(name: &'static str) -> impl Bundle {
    (Name::new(name), Layer::Page, full_window(), BackgroundColor(palette::VEIL))
}

/// A panel with a title. `body` is its `children![...]`.
pub(in crate::app) fn titled<B: Bundle>(title: &str, body: B) -> impl Bundle + use<B> {
    (
        panel(),
        children![(text(title.to_uppercase()), TextColor(palette::GOLD)), (column(6.0), body)],
    )
}

/// A picture at its own size.
pub(in crate::app) fn picture(picture: Picture) -> impl Bundle {
    tinted((picture, Color::WHITE))
}

pub(in crate::app) fn tinted((picture, color): (Picture, Color)) -> impl Bundle {
    let size = picture.size();
    (picture, ImageNode { color, ..default() }, sized(size.x, size.y), Pickable::IGNORE)
}

/// A picture made to fit a square of `side`, as a boss must in a list.
pub(in crate::app) fn fitted((picture, color): (Picture, Color), side: f32) -> impl Bundle {
    let size = picture.size() * side / picture.size().max_element();
    (picture, ImageNode { color, ..default() }, sized(size.x, size.y), Pickable::IGNORE)
}

/// Turns a picture that points right.
pub(in crate::app) fn turned(dir: Option<Dir>) -> UiTransform {
    let quarters = dir.map_or(0, |dir| 3 - dir as u8);
    UiTransform::from_rotation(Rot2::degrees(90.0 * f32::from(quarters)))
}

/// An icon and a figure.
pub(in crate::app) fn stat(icon: Icon, value: String) -> impl Bundle {
    (
        Node { height: px(8), ..row(1.0) },
        children![picture(Picture::Icon(icon)), (small(value), TextColor(palette::TEXT))],
    )
}
