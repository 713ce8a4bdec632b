//! Draws the map being edited, the brushes, and what the checker says of it.

use bevy::prelude::*;

use super::{
    Editor,
    paint::{BRUSHES, MENU, MIRROR, TEST},
};
use crate::{
    app::{
        AppSystems,
        art::{Frame, Mark, Pose, TileArt},
        input::Nav,
        ui::{Canvas, El, Layer, clip, hint, palette, picture, row, small},
        view::{Depth, Key, Lens, Painter, Stamp, draw_ground, shows_game},
        window::Display,
    },
    grid::Tile,
    level::Theme,
};

// The heights of the two bars, in art pixels.
const TOP: f32 = 22.0;
const FOOT: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let editing = || not(shows_game).and_then(resource_exists::<Editor>);
    app.add_systems(
        Update,
        (
            aim.in_set(AppSystems::Aim).run_if(editing()),
            (draw_map, draw_bars).in_set(AppSystems::Describe).run_if(editing()),
        ),
    );
}

fn aim(editor: Res<Editor>, display: Res<Display>, mut lens: ResMut<Lens>) {
    let marks = editor.draft.marks();
    let cells = vec2(marks.width() as f32, marks.height() as f32);
    let area = Rect::from_corners(
        vec2(0.0, TOP * display.scale),
        display.size - vec2(0.0, FOOT * display.scale),
    );
    *lens = Lens::framing(
        cells,
        cells,
        vec2(editor.cursor.x as f32, editor.cursor.y as f32),
        area,
        display.size,
    );
}

/// How a map character shows on top of the floor.
fn look(mark: char, theme: Theme) -> (Frame, Color) {
    match mark {
        '#' => (Frame::Tile(theme, TileArt::Pillar), Color::WHITE),
        '%' | 'D' | 'P' => (Frame::Tile(theme, TileArt::Soft), Color::WHITE),
        '?' => (Frame::Tile(theme, TileArt::Soft), Color::WHITE.with_alpha(0.5)),
        '.' | ' ' => (Frame::Tile(theme, TileArt::Floor(0)), Color::WHITE),
        'x' => (Frame::Decal(Mark::Spark), Color::WHITE),
        'e' => (Frame::Monster { row: 0, frame: 0 }, Color::WHITE),
        '1'..='9' => {
            (Frame::Bomber { seat: mark as u8 - b'0', pose: Pose::STANDING }, Color::WHITE)
        }
        _ => (Frame::Decal(Mark::Square), palette::BAD),
    }
}

fn draw_map(editor: Res<Editor>, lens: Res<Lens>, mut painter: ResMut<Painter>) {
    let (marks, theme) = (editor.draft.marks(), editor.draft.theme());
    draw_ground(
        &mut painter,
        &lens,
        &marks.map(|&mark| if mark == '#' { Tile::Hard } else { Tile::Floor }),
        theme,
        |_, _| None,
    );
    for (cell, &mark) in marks.iter().filter(|(_, mark)| !"#. ".contains(**mark)) {
        let ((frame, tint), is_start) = (look(mark, theme), mark.is_ascii_digit());
        let stamp = Stamp::on(frame, cell, if is_start { Depth::Actor } else { Depth::Bomb });
        painter
            .draw(Key::Tile(cell, 2), stamp.tinted(tint).lifted(if is_start { 5.0 } else { 0.0 }));
    }
    for (cell, nth) in editor.mirror.images(editor.cursor, marks).into_iter().zip(0..) {
        let colour = if nth == 0 { palette::GOLD } else { palette::TEXT };
        painter.draw(
            Key::Overlay(2 * nth),
            Stamp::on(Frame::Decal(Mark::Square), cell, Depth::Air).tinted(colour.with_alpha(0.25)),
        );
        painter.draw(
            Key::Overlay(2 * nth + 1),
            Stamp::on(Frame::Decal(Mark::Cursor), cell, Depth::Overlay).tinted(colour),
        );
    }
}

fn draw_bars(editor: Res<Editor>, nav: Res<Nav>, mut canvas: ResMut<Canvas>) {
    let draft = &editor.draft;
    let brush = |(index, &(mark, _)): (usize, &(char, &str))| -> El {
        let (frame, tint) = match look(mark, draft.theme()) {
            (Frame::Bomber { seat, .. }, tint) => (Frame::Face { seat, alive: true }, tint),
            other => other,
        };
        let edge = if index == editor.brush { palette::GOLD } else { palette::PANEL };
        row([picture(frame).colour(tint)])
            .size(vec2(18.0, 19.0))
            .fill(palette::INK)
            .edge(edge)
            .hit(index, 0)
    };
    let button = |label: String, target| {
        small(label).colour(palette::TEXT).pad(3.0, 2.0).fill(palette::FOCUS).hit(target, 0)
    };
    let buttons = [
        button(format!("Mirror: {:?}", editor.mirror), MIRROR),
        button("Test".into(), TEST),
        button("Menu".into(), MENU),
    ];
    let tools = row([row(BRUSHES.iter().enumerate().map(brush)), row(buttons).gap(2.0)])
        .spread()
        .width(396.0);

    let (report, colour) = draft
        .level()
        .as_ref()
        .map_or_else(|errors| (errors, palette::BAD), |level| (&level.warnings, palette::GOLD));
    let problem = report.diagnostics().first().map(|first| {
        let message = first
            .message
            .strip_prefix("map")
            .and_then(|rest| rest.split_once(": "))
            .map_or(&*first.message, |(_, cause)| cause);
        let more = if report.diagnostics().len() > 1 {
            format!(" (+{})", report.diagnostics().len() - 1)
        } else {
            String::new()
        };
        small(format!("{}{more}", clip(message, 68))).colour(colour)
    });
    let help = hint(
        &nav,
        "Space paints  Tab brush  R mirror  T test  Esc menu",
        "A paints  B brush  Y mirror  X test  Start menu",
    );
    let status = format!(
        "{}{}  {},{}",
        if draft.is_unsaved() { "* " } else { "" },
        BRUSHES[editor.brush].1,
        editor.cursor.x,
        editor.cursor.y
    );
    let foot = row([small(status), problem.unwrap_or(help)]).spread().width(396.0);
    let bars = [
        row([tools]).height(TOP).fill(palette::PANEL).bar(false),
        row([foot]).height(FOOT).fill(palette::PANEL).bar(true),
    ];
    canvas.show(Layer::Hud, row(bars).full());
}
