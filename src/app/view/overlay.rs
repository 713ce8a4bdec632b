//! F3: the danger map, and each bot's path and reason.

use bevy::prelude::*;

use super::{Depth, Key, Lens, Painter, Stamp, shows_game};
use crate::{
    app::{
        AppSystems,
        art::{Frame, Mark, seat_colour},
        input::{Hotkey, Hotkeys},
        session::Session,
        ui::{Canvas, Layer, palette, row, small},
        window::Display,
    },
    sim::{DangerMap, DangerOptions},
};

pub(super) fn plugin(app: &mut App) {
    let toggled = |hotkeys: Res<Hotkeys>, mut on: Local<bool>| {
        *on ^= hotkeys.pressed(Hotkey::BotOverlay);
        *on
    };
    app.add_systems(Update, draw.in_set(AppSystems::Describe).run_if(toggled).run_if(shows_game));
}

fn draw(
    session: Res<Session>,
    (lens, display): (Res<Lens>, Res<Display>),
    mut painter: ResMut<Painter>,
    mut canvas: ResMut<Canvas>,
) {
    let (game, board) = (session.game(), session.game().field().board());
    let danger = DangerMap::new(&board, &DangerOptions::default());
    let mut keys = (0..).map(Key::Overlay);
    let mut draw = |stamp| keys.next().into_iter().for_each(|key| painter.draw(key, stamp));
    for (cell, threat) in board.tiles.cells().filter_map(|cell| Some((cell, danger.threat(cell)?)))
    {
        let colour = Color::srgb(1.0, 0.1, 0.1)
            .mix(&palette::GOLD, (threat.starts as f32 / board.rules.fuse as f32).min(1.0));
        draw(
            Stamp::on(Frame::Decal(Mark::Square), cell, Depth::Air).tinted(colour.with_alpha(0.45)),
        );
    }
    let mut labels = Vec::new();
    for (bomber, memory) in game
        .bombers()
        .filter(|bomber| bomber.alive())
        .filter_map(|b| Some((b, game.bot(b.seat)?.memory())))
    {
        let mark = |mark, cell| {
            Stamp::on(Frame::Decal(mark), cell, Depth::Overlay).tinted(seat_colour(bomber.seat))
        };
        memory.path().for_each(|cell| draw(mark(Mark::Spark, cell)));
        memory.target().into_iter().for_each(|cell| draw(mark(Mark::Cursor, cell)));
        let (x, y) = bomber.pos().tiles();
        let point = lens.to_window(vec2(x as f32, y as f32 + 0.8)) / display.scale;
        let label = small(format!("{:?}", memory.reason()))
            .colour(seat_colour(bomber.seat))
            .pad(2.0, 0.0)
            .fill(palette::INK);
        labels.push(label.centred_on(point.round()));
    }
    canvas.show(Layer::Reasons, row(labels).full());
}
