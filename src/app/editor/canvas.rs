//! Draws the map being edited, and the cursor on it.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Editor,
    brushes::Brush,
    toolbar::{FOOT_HEIGHT, TOOLBAR_HEIGHT},
};
use crate::{
    app::{
        assets::{
            Decal, FloorArt, MonsterPose, Picture, Pose, TileArt, item_look, monster_look, palette,
        },
        state::{AppSystems, Screen},
        view::{Counterparts, Depth, Framing, Ground, Spot, point, sprite, stand, tinted_sprite},
        window::WindowSize,
    },
    grid::{Cell, Tile},
    level::{self, Theme},
    sim::config::{BlockKind, Config},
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
    look: (Picture, Color),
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
    let (marks, brushes) = (editor.draft.marks(), editor.draft.brushes());
    let ground_of = |brush: &Brush| match brush.meaning.block {
        Some(BlockKind::Hard) if brush.meaning.opens.is_none() => (Tile::Hard, brush.floor),
        Some(BlockKind::Soft) => (Tile::Soft, brush.floor),
        _ => (Tile::Floor, brush.floor),
    };
    let grounds: HashMap<_, _> = brushes.iter().map(|it| (it.character, ground_of(it))).collect();
    let grounds = marks.map(|mark| grounds.get(mark).copied().unwrap_or((Tile::Floor, default())));
    let plain = Ground::new(editor.draft.theme(), &grounds.map(|ground| ground.0));
    ground.set_if_neq(Ground { floors: grounds.map(|ground| ground.1), ..plain });
    let room = Rect::from_corners(
        vec2(0.0, TOOLBAR_HEIGHT) * window.scale,
        window.pixels - vec2(0.0, FOOT_HEIGHT) * window.scale,
    );
    let tile = Framing::tile_to_fit(ground.size(), room);
    framing.set_if_neq(Framing::looking_at(point(editor.cursor), ground.size(), tile, room));
}

/// The config whose items and monsters the draft names.
pub(super) fn kinds(editor: &Editor) -> &Config {
    static USUAL: std::sync::LazyLock<Config> = std::sync::LazyLock::new(level::battle);
    editor.draft.level().as_ref().map_or(&USUAL, |level| &level.config)
}

/// What a brush's character has on top of its floor and its block, if anything.
pub(super) fn look(brush: &Brush, theme: Theme, kinds: &Config) -> Option<(Picture, Color)> {
    let Brush { character, meaning, .. } = brush;
    let soft = Picture::Tile(theme, TileArt::Soft);
    let picture = if let Some(&seat @ 1..=16) = meaning.start.first() {
        Picture::Bomber { character: seat, pose: Pose::STANDING }
    } else if let Some(item) = &meaning.item {
        return Some(item_look(kinds, item, false));
    } else if let Some(monster) = &meaning.monster {
        return Some(monster_look(kinds, monster, MonsterPose::Standing));
    } else {
        match character {
            'e' => Picture::Monster { row: 0, frame: 0 },
            'x' => Picture::Decal(Decal::Spark),
            _ if meaning.bomb.is_some() => Picture::Bomb { kind: 0, beat: 0 },
            _ if meaning.opens.is_some() => Picture::Floor(theme, FloorArt::Gate(0)),
            _ if meaning.closes.is_some() => Picture::Floor(theme, FloorArt::Closing),
            _ if meaning.regrow.is_some() => Picture::Floor(theme, FloorArt::Regrowing(1)),
            _ if meaning.block == Some(BlockKind::Maybe) => {
                return Some((soft, Color::WHITE.with_alpha(0.5)));
            }
            _ => return None,
        }
    };
    Some((picture, Color::WHITE))
}

/// Gives an entity to each character that the ground does not show. An unknown one is red.
fn copy_marks(editor: Res<Editor>, mut marks: Counterparts<Mark>) {
    let (draft, kinds) = (&editor.draft, kinds(&editor));
    let brushes = draft.brushes().iter();
    let mut looks: HashMap<_, _> =
        brushes.map(|brush| (brush.character, look(brush, draft.theme(), kinds))).collect();
    looks.insert(' ', None);
    let unknown = Some((Picture::Decal(Decal::Square), palette::BAD));
    let shown = (0..).zip(draft.marks().iter()).filter_map(|(index, (cell, character))| {
        Some((index, Mark { cell, look: looks.get(character).copied().unwrap_or(unknown)? }))
    });
    marks.update(shown, |_| {
        let look = (sprite(Picture::Decal(Decal::Square)), Spot::default());
        (Name::new("Mark"), DespawnOnExit(Screen::Editor), look)
    });
}

/// Pictures and places each mark that is new or has changed.
fn dress_marks(mut marks: Query<(&Mark, &mut Picture, &mut Sprite, &mut Spot), Changed<Mark>>) {
    for (mark, mut picture, mut sprite, mut spot) in &mut marks {
        (*picture, sprite.color) = mark.look;
        // A boss must not hide the tiles round it.
        sprite.custom_size = Some(picture.size() / picture.tiles_across());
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
