//! Draws a game of the bot arena, with the real-time game's art.

use bevy::prelude::*;

use super::{
    ContestShow,
    contest::{BLAST, PANEL_WIDTH},
    point,
    reel::BAR_HEIGHT,
};
use crate::{
    app::{
        AppSystems,
        art::{Frame, Pose, TileArt, seat_colour},
        state::Screen,
        ui::{Canvas, Layer, palette, row, small},
        view::{Depth, HOT, Key, Lens, Painter, Stamp, draw_ground},
        window::Display,
    },
    contest::{Action, PowerUp, Square, protocol},
    grid::{Dir, Tile},
    level::Theme,
};

/// How many turns after the blast each picture of a flame gives way to the next.
const FLAME_AGES: [f32; 5] = [0.1, 0.3, 0.55, 0.8, 1.0];

/// In art pixels. On a smaller cell, a bomb's timer would hide what stands there.
const ROOM_FOR_A_TIMER: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    let draw = (draw_squares, draw_bombs, draw_players).in_set(AppSystems::Describe);
    let on_show = in_state(Screen::Contest);
    app.add_systems(Update, (aim.in_set(AppSystems::Aim), draw).run_if(on_show));
}

fn aim(show: Res<ContestShow>, display: Res<Display>, mut lens: ResMut<Lens>) {
    let squares = show.board().squares();
    let cells = vec2(squares.width() as f32, squares.height() as f32);
    let area = Rect::from_corners(
        vec2(PANEL_WIDTH, 0.0) * display.scale,
        display.size - vec2(0.0, BAR_HEIGHT) * display.scale,
    );
    // Half of the outer wall may be cut off, if that allows a larger scale.
    *lens =
        Lens::framing(cells, (cells - 1.0).max(Vec2::ONE), (cells - 1.0) / 2.0, area, display.size);
}

fn draw_squares(show: Res<ContestShow>, lens: Res<Lens>, mut painter: ResMut<Painter>) {
    let ((before, after), squares) = (show.boards(), show.board().squares());
    let tiles = squares.map(|square| match square {
        Square::Hard => Tile::Hard,
        Square::Soft(_) => Tile::Soft,
        _ => Tile::Floor,
    });
    draw_ground(&mut painter, &lens, &tiles, Theme::Meadow, |_, _| None);
    for (cell, square) in squares.iter() {
        let Square::PowerUp(kind) = square else { continue };
        let frame = Frame::item(if *kind == PowerUp::Bomb { "bomb" } else { "fire" }, false);
        frame.into_iter().for_each(|frame| {
            painter.draw(Key::Tile(cell, 2), Stamp::on(frame, cell, Depth::Item))
        });
    }
    let since = show.reel.progress - BLAST;
    let Some(age) = FLAME_AGES.iter().position(|&end| (0.0..end).contains(&since)) else { return };
    for (flame, index) in after.flames().iter().zip(0..) {
        let (tile, age) = (flame.tile, age as u32);
        let stamp = match (before.squares()[tile.cell], tile.dir) {
            (Square::Soft(_), _) => Stamp::on(
                Frame::Tile(Theme::Meadow, TileArt::Crumbling(age.min(3))),
                tile.cell,
                Depth::Block,
            ),
            (_, None) => Stamp::on(Frame::Flame { shape: 0, age }, tile.cell, Depth::FlameCentre),
            (_, Some(dir)) => {
                let frame = Frame::Flame { shape: 1 + u32::from(tile.tip), age };
                Stamp::on(frame, tile.cell, Depth::Flame).pointing(dir)
            }
        };
        painter.draw(Key::Overlay(index), stamp);
    }
}

fn draw_bombs(
    show: Res<ContestShow>,
    (lens, display, time): (Res<Lens>, Res<Display>, Res<Time>),
    mut painter: ResMut<Painter>,
    mut canvas: ResMut<Canvas>,
) {
    let beat = [2, 1, 0, 1][(time.elapsed_secs_wrapped() * 6.0) as usize % 4];
    let mut timers = Vec::new();
    for bomb in show.board().bombs() {
        let stamp = Stamp::on(Frame::Bomb { kind: 0, beat }, bomb.cell, Depth::Bomb);
        painter
            .draw(Key::Tile(bomb.cell, 3), if bomb.timer == 1 { stamp.tinted(HOT) } else { stamp });
        let timer = small(bomb.timer.to_string()).colour(seat_colour(bomb.owner as u8 + 1));
        let corner = lens.to_window(point(bomb.cell) + 0.33) / display.scale;
        timers.push(timer.pad(1.0, 0.0).fill(palette::INK).centred_on(corner.round()));
    }
    let cell = (lens.to_window(Vec2::X) - lens.to_window(Vec2::ZERO)).x / display.scale;
    if cell >= ROOM_FOR_A_TIMER {
        canvas.show(Layer::Popups, row(timers).full());
    }
}

fn draw_players(show: Res<ContestShow>, time: Res<Time>, mut painter: ResMut<Painter>) {
    let ((before, after), walked) = (show.boards(), show.reel.between(0.0, BLAST));
    for (seat, (was, is)) in
        before.players().iter().zip(after.players()).enumerate().filter(|(_, (was, _))| was.alive)
    {
        let mut at = point(was.cell).lerp(point(is.cell), walked);
        // Those who share a cell stand a little apart, or one would hide the other.
        if after.survivors().any(|other| other != seat && after.players()[other].cell == is.cell) {
            at.x += walked * [-0.2, 0.2, -0.07, 0.07][seat];
        }
        let last_move =
            show.broadcast.record.turns[..show.reel.state].iter().rev().find_map(|turn| {
                if let Action::Move(dir) = turn[seat].as_ref()?.action() { Some(dir) } else { None }
            });
        let stride = if was.cell != is.cell && walked < 1.0 { 1 + after.tick() % 2 } else { 0 };
        let pose = if !is.alive && walked == 1.0 {
            // The last to fall stay where they can be seen.
            Pose::Die(u32::from(show.reel.progress > 0.8))
        } else if show.verdict().is_some_and(|verdict| verdict.winner == Some(protocol::name(seat)))
        {
            Pose::Cheer((time.elapsed_secs_wrapped() * 4.0) as u32 % 2)
        } else {
            Pose::Walk(last_move.unwrap_or(Dir::Down), stride)
        };
        painter.draw(Key::Thing(seat as u32, 0), Stamp::bomber(seat as u8 + 1, pose, at));
        painter.draw(Key::Thing(seat as u32, 1), Stamp::shadow(at));
    }
}
