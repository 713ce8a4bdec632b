//! Draws the map being edited, with the cursor, the selection, and what the tool is about to paint.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Editor, Zoom,
    balance::{REPORT_HEIGHT, Survey},
    bars::{FOOT_HEIGHT, SIDEBAR_WIDTH, TOOLBAR_HEIGHT},
    looks::{MarkLook, TileLook},
    size,
    tools::{Clipboard, Tool},
};
use crate::{
    app::{
        assets::{Decal, Picture, TILE_PIXELS, palette},
        packs::PackOnShow,
        state::{AppSystems, EditorPage, Screen},
        view::{Counterparts, Depth, Framing, Ground, Spot, point, sprite, stand, tinted_sprite},
        window::WindowSize,
    },
    grid::Cell,
};

pub(super) fn plugin(app: &mut App) {
    let draw = (dress_marks, copy_cursors, place_cursors).chain();
    app.init_resource::<Room>().add_systems(
        Update,
        ((copy_tiles, aim).chain().in_set(AppSystems::Aim), draw.in_set(AppSystems::Describe))
            .run_if(in_state(Screen::Editor)),
    );
}

/// A map character that is more than the ground shows.
#[derive(Component, PartialEq)]
struct Mark {
    cell: Cell,
    look: MarkLook,
}

#[derive(Component, PartialEq)]
struct Cursor {
    cell: Cell,
    kind: CursorKind,
}

#[derive(Clone, Copy, PartialEq)]
enum CursorKind {
    Main,
    Reflection,
    Selected,
    /// A tile that the tool is about to paint.
    Pending,
}

/// The part of the window that the bars leave free, in its physical pixels.
#[derive(Resource, Default)]
pub(super) struct Room(pub Rect);

/// Sets the ground, and gives an entity to each tile that is more than that shows.
fn copy_tiles(
    (mut editor, clipboard): (ResMut<Editor>, Res<Clipboard>),
    (mut ground, mut pack): (ResMut<Ground>, ResMut<PackOnShow>),
    mut marks: Counterparts<Mark>,
) {
    // Any change may have made the map smaller.
    editor.cursor = editor.draft.nearest(editor.cursor);
    let draft = &editor.draft;
    pack.show(&draft.styling());
    let mut looks = HashMap::new();
    let mut tiles = draft.marks().map(|&mark| {
        *looks.entry(mark).or_insert_with(|| match draft.legend().meaning(mark) {
            Some(_) => TileLook::of(draft.brush_for(mark), draft),
            None => TileLook::UNKNOWN,
        })
    });
    for (cell, brush) in editor.preview(&clipboard) {
        tiles[cell] = TileLook::of(&brush, draft);
    }
    let plain = Ground::new(draft.theme(), &tiles.map(|look| look.tile));
    ground.set_if_neq(Ground { floors: tiles.map(|look| look.floor), ..plain });
    let shown = (0..).zip(tiles.iter());
    let shown = shown.filter_map(|(id, (cell, tile))| Some((id, Mark { cell, look: tile.mark? })));
    marks.update(shown, |_| {
        let look = (sprite(Picture::Decal(Decal::Square)), Spot::default());
        (Name::new("Mark"), DespawnOnExit(Screen::Editor), look)
    });
}

/// Fits the map between the bars. Zoomed in, the view moves when the cursor nears its edge.
fn aim(
    editor: Res<Editor>,
    (window, page): (Res<WindowSize>, Res<State<EditorPage>>),
    (ground, survey): (Res<Ground>, Option<Res<Survey>>),
    (mut framing, mut free): (ResMut<Framing>, ResMut<Room>),
) {
    let is_resizing = *page == EditorPage::Size;
    let left = if is_resizing { size::PANEL_ROOM } else { SIDEBAR_WIDTH };
    let below = FOOT_HEIGHT + survey.map_or(0.0, |_| REPORT_HEIGHT);
    let room = Rect::from_corners(
        vec2(left, TOOLBAR_HEIGHT) * window.scale,
        window.pixels - vec2(0.0, below) * window.scale,
    );
    free.0 = room;
    let fit = Framing::tile_to_fit(ground.size(), room);
    let tile = match editor.zoom {
        _ if is_resizing => fit,
        Zoom::Fit => fit,
        Zoom::Far => TILE_PIXELS / 2.0 * window.scale,
        Zoom::Near => TILE_PIXELS * window.scale,
        Zoom::Close => 2.0 * TILE_PIXELS * window.scale,
    };
    let reach = (room.half_size() / tile - 1.5).max(Vec2::ZERO);
    let cursor = point(editor.cursor);
    let focus = framing.to_tiles(room.center()).clamp(cursor - reach, cursor + reach);
    // In halves of a tile, or rounding to pixels would make it creep.
    framing.set_if_neq(Framing::looking_at((focus * 2.0).round() / 2.0, ground.size(), tile, room));
}

/// Pictures and places each mark that is new or has changed.
fn dress_marks(mut marks: Query<(&Mark, &mut Picture, &mut Sprite, &mut Spot), Changed<Mark>>) {
    for (mark, mut picture, mut sprite, mut spot) in &mut marks {
        (*picture, sprite.color) = (mark.look.picture, mark.look.colour);
        // A boss must not hide the tiles round it.
        sprite.custom_size = Some(picture.size() / picture.tiles_across() * mark.look.scale);
        *spot = match *picture {
            Picture::Bomber { pose, .. } => stand(point(mark.cell), pose),
            _ => Spot::on(mark.cell, Depth::Marking),
        };
    }
}

/// Gives an entity to the cursor, each of its reflections, and each tile that is picked out.
fn copy_cursors(editor: Res<Editor>, clipboard: Res<Clipboard>, mut cursors: Counterparts<Cursor>) {
    let marks = editor.draft.marks();
    let is_mirrored = !matches!(editor.tool, Tool::Pick | Tool::Select);
    let reflections = editor.mirror.images(editor.cursor, marks).into_iter().skip(1);
    let pending = editor.preview(&clipboard).into_iter().map(|(cell, _)| cell);
    let kinds = [
        (CursorKind::Main, vec![editor.cursor]),
        (CursorKind::Reflection, reflections.filter(|_| is_mirrored).collect()),
        (CursorKind::Selected, editor.selected()),
        (CursorKind::Pending, pending.collect()),
    ];
    let all = kinds.into_iter().flat_map(|(kind, cells)| {
        let id = move |cell: Cell| ((cell.y * marks.width() + cell.x) * 4) as u32 + kind as u32;
        cells.into_iter().map(move |cell| (id(cell), Cursor { cell, kind }))
    });
    cursors.update(all, |cursor| {
        let (fill, corners) = match cursor.kind {
            CursorKind::Main => (palette::GOLD.with_alpha(0.25), palette::GOLD),
            CursorKind::Reflection => (palette::TEXT.with_alpha(0.25), palette::TEXT),
            CursorKind::Selected => (palette::rgb(0x62a0ff).with_alpha(0.45), Color::NONE),
            CursorKind::Pending => (palette::TEXT.with_alpha(0.12), Color::NONE),
        };
        (
            Name::new("Cursor"),
            DespawnOnExit(Screen::Editor),
            tinted_sprite(Picture::Decal(Decal::Square), fill),
            Spot::default(),
            children![(
                tinted_sprite(Picture::Decal(Decal::Cursor), corners),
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
