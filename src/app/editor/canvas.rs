//! Draws the map being edited, and the cursor on it.

use bevy::prelude::*;

use super::{
    Editor,
    toolbar::{FOOT_HEIGHT, TOOLBAR_HEIGHT},
};
use crate::{
    app::{
        assets::{Decal, Picture, Pose, TileArt, palette},
        state::{AppSystems, Screen},
        view::{Counterparts, Depth, Framing, Ground, Spot, point, sprite, stand, tinted_sprite},
        window::WindowSize,
    },
    grid::{Cell, Tile},
    level::Theme,
};

pub(super) fn plugin(app: &mut App) {
    let draw = (copy_marks, dress_marks, copy_cursors, place_cursors).chain();
    app.add_systems(
        Update,
        (aim.in_set(AppSystems::Aim), draw.in_set(AppSystems::Describe))
            .run_if(in_state(Screen::Editor)),
    );
}

/// A map character that is more than the ground shows.
#[derive(Component, PartialEq)]
struct Mark {
    cell: Cell,
    character: char,
    theme: Theme,
}

/// The cursor, or one of its reflections.
#[derive(Component, PartialEq)]
struct Cursor {
    cell: Cell,
    is_reflection: bool,
}

/// Sets the ground, and fits it between the bars.
fn aim(
    editor: Res<Editor>,
    window: Res<WindowSize>,
    mut ground: ResMut<Ground>,
    mut framing: ResMut<Framing>,
) {
    let tiles = editor.draft.marks().map(|mark| match mark {
        '#' => Tile::Hard,
        '%' | 'D' | 'P' => Tile::Soft,
        _ => Tile::Floor,
    });
    ground.set_if_neq(Ground::new(editor.draft.theme(), &tiles));
    let room = Rect::from_corners(
        vec2(0.0, TOOLBAR_HEIGHT) * window.scale,
        window.pixels - vec2(0.0, FOOT_HEIGHT) * window.scale,
    );
    let tile = Framing::tile_to_fit(ground.size(), room);
    framing.set_if_neq(Framing::looking_at(point(editor.cursor), ground.size(), tile, room));
}

/// How a map character shows on top of the floor.
pub(super) fn look(mark: char, theme: Theme) -> (Picture, Color) {
    match mark {
        '#' => (Picture::Tile(theme, TileArt::Pillar), Color::WHITE),
        '%' => (Picture::Tile(theme, TileArt::Soft), Color::WHITE),
        '?' => (Picture::Tile(theme, TileArt::Soft), Color::WHITE.with_alpha(0.5)),
        '.' => (Picture::Tile(theme, TileArt::Floor(0)), Color::WHITE),
        'x' => (Picture::Decal(Decal::Spark), Color::WHITE),
        'e' => (Picture::Monster { row: 0, frame: 0 }, Color::WHITE),
        '1'..='9' => {
            (Picture::Bomber { seat: mark as u8 - b'0', pose: Pose::STANDING }, Color::WHITE)
        }
        _ => (Picture::Decal(Decal::Square), palette::BAD),
    }
}

/// Gives an entity to each character that the ground does not show.
fn copy_marks(editor: Res<Editor>, mut marks: Counterparts<Mark>) {
    let theme = editor.draft.theme();
    let all = editor.draft.marks().iter().map(|(cell, &character)| Mark { cell, character, theme });
    let shown = (0..).zip(all).filter(|(_, mark)| !"#%DP. ".contains(mark.character));
    marks.update(shown, |_| {
        let look = (sprite(Picture::Decal(Decal::Square)), Spot::default());
        (Name::new("Mark"), DespawnOnExit(Screen::Editor), look)
    });
}

/// Pictures and places each mark that is new or has changed.
fn dress_marks(mut marks: Query<(&Mark, &mut Picture, &mut Sprite, &mut Spot), Changed<Mark>>) {
    for (mark, mut picture, mut sprite, mut spot) in &mut marks {
        (*picture, sprite.color) = look(mark.character, mark.theme);
        *spot = match *picture {
            Picture::Bomber { pose, .. } => stand(point(mark.cell), pose),
            _ => Spot::on(mark.cell, Depth::Marking),
        };
    }
}

/// Gives the cursor and each of its reflections an entity.
fn copy_cursors(editor: Res<Editor>, mut cursors: Counterparts<Cursor>) {
    let cells = editor.mirror.images(editor.cursor, editor.draft.marks());
    let all = (0..).zip(cells).map(|(nth, cell)| (nth, Cursor { cell, is_reflection: nth > 0 }));
    cursors.update(all, |cursor| {
        let colour = if cursor.is_reflection { palette::TEXT } else { palette::GOLD };
        (
            Name::new("Cursor"),
            DespawnOnExit(Screen::Editor),
            tinted_sprite(Picture::Decal(Decal::Square), colour.with_alpha(0.25)),
            Spot::default(),
            children![(
                tinted_sprite(Picture::Decal(Decal::Cursor), colour),
                Transform::from_xyz(0.0, 0.0, 1.0),
            )],
        )
    });
}

fn place_cursors(mut cursors: Query<(&Cursor, &mut Spot), Changed<Cursor>>) {
    for (cursor, mut spot) in &mut cursors {
        *spot = Spot::on(cursor.cell, Depth::Overlay);
    }
}
