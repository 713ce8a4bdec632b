//! Text in the game's two fonts.

use bevy::{
    prelude::*,
    text::{FontFeatureTag, FontFeatures, FontSmoothing, LineHeight},
};

use crate::app::{
    assets::{Art, palette},
    input::MenuInput,
    state::AppSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(set_font).add_systems(Update, update_hints.in_set(AppSystems::Present));
}

#[derive(Component, Clone, Copy)]
#[require(
    Node { flex_shrink: 0.0, ..default() },
    TextLayout::new(Justify::Center, LineBreak::WordOrCharacter),
    Pickable::IGNORE,
)]
enum Lettering {
    Small,
    Normal,
    /// As `Normal`, with room between the lines.
    Prose,
    Big,
}

// A required component is only a default, so a bundle can still bring a colour or node of its own.

#[derive(Component)]
#[require(Lettering::Small, TextColor(palette::SOFT))]
struct SmallText;

#[derive(Component)]
#[require(Lettering::Normal, TextColor(palette::TEXT))]
struct NormalText;

#[derive(Component)]
#[require(Lettering::Big, TextColor(palette::GOLD))]
struct BigText;

/// Bevy gives an empty text the height of a much larger font, so a space stands in.
pub(super) fn one_line(words: String) -> Text {
    Text(if words.is_empty() { " ".into() } else { words })
}

pub(in crate::app) fn small(words: impl Into<String>) -> impl Bundle {
    (SmallText, one_line(words.into()))
}

pub(in crate::app) fn text(words: impl Into<String>) -> impl Bundle {
    (NormalText, one_line(words.into()))
}

/// For sentences that take several lines.
pub(in crate::app) fn prose(words: impl Into<String>) -> impl Bundle {
    (Lettering::Prose, text(words))
}

pub(in crate::app) fn big(words: impl Into<String>) -> impl Bundle {
    (BigText, one_line(words.into()))
}

/// A small text on a dark plate, to be read over the field.
pub(in crate::app) fn label(words: String, colour: Color) -> impl Bundle {
    (
        Node { padding: UiRect::horizontal(px(2)), ..default() },
        BackgroundColor(palette::INK),
        Pickable::IGNORE,
        children![(small(words), TextColor(colour))],
    )
}

/// Makes a text wrap at `width`. In a row, put it in a [`cell`](super::cell) instead.
pub(in crate::app) fn paragraph(width: f32, justify: Justify) -> impl Bundle {
    (
        Node { width: px(width), flex_shrink: 0.0, ..default() },
        TextLayout::new(justify, LineBreak::WordOrCharacter),
    )
}

/// Gives new text its font.
fn set_font(
    added: On<Add, Lettering>,
    letterings: Query<&Lettering>,
    art: Res<Art>,
    mut commands: Commands,
) -> Result {
    // Both fonts are drawn on a grid of 8, so these sizes are whole pixels.
    let (font, size, line_height) = match letterings.get(added.entity)? {
        Lettering::Small => (&art.small_font, 8.0, 9.0),
        Lettering::Normal => (&art.font, 8.0, 8.0),
        Lettering::Prose => (&art.font, 8.0, 11.0),
        Lettering::Big => (&art.font, 16.0, 16.0),
    };
    commands.entity(added.entity).try_insert((
        TextFont {
            font: font.clone().into(),
            font_size: FontSize::Px(size),
            font_smoothing: FontSmoothing::None,
            // The font would squeeze "fi" into the room of one letter.
            font_features: FontFeatures::builder()
                .set(FontFeatureTag::STANDARD_LIGATURES, 0)
                .build(),
            ..default()
        },
        LineHeight::Px(line_height),
        TextShadow { offset: Vec2::splat(size / 8.0), color: palette::INK },
    ));
    Ok(())
}

#[derive(Component)]
struct Hint {
    keys: &'static str,
    pad: &'static str,
}

/// A line of help, for the kind of device that was last used.
pub(in crate::app) fn hint(keys: &'static str, pad: &'static str) -> impl Bundle {
    (small(keys), TextColor(palette::DIM), Hint { keys, pad })
}

/// Rewords the hints when someone picks up a pad, or goes back to the keys.
fn update_hints(input: Res<MenuInput>, mut hints: Query<(&Hint, &mut Text)>) {
    for (hint, mut text) in &mut hints {
        let words = if input.on_pad { hint.pad } else { hint.keys };
        if text.0 != words {
            text.0 = words.into();
        }
    }
}
