//! The ground, blocks, items, bombs and flames.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{Depth, HOT, Key, Lens, Painter, Stamp, actors::bomb_position, place};
use crate::{
    app::{
        art::{Frame, Mark, TileArt, item_look},
        saved::Settings,
        session::Session,
        ui::palette,
    },
    game::Game,
    grid::{Cell, Dir, Grid, Tile},
    level::Theme,
    sim::{
        FPS, Phase,
        config::Effect,
        field::{Bomb, FlameShape, Motion},
    },
};

/// How many frames before it lands a pressure block's shadow shows, and the block itself.
const WARNING: u32 = FPS;
const FALL: u32 = 12;

pub(super) fn draw_field(
    session: Res<Session>,
    (lens, settings, fixed): (Res<Lens>, Res<Settings>, Res<Time<Fixed>>),
    mut painter: ResMut<Painter>,
) {
    let (game, theme, field) = (session.game(), session.theme(), session.game().field());
    let rows = game
        .config()
        .battle()
        .and_then(|b| [&b.map].into_iter().chain(&b.other_maps).nth(game.arena_index()));
    let has_fallen = |cell: Cell| {
        rows.is_some_and(|rows| rows[cell.y as usize].as_bytes()[cell.x as usize] != b'#')
    };
    let burn = field.index().rules.burn;
    let block = |cell, tile| match tile {
        Tile::Hard => has_fallen(cell).then_some(TileArt::Weight),
        _ => field.block_at(cell)?.burns_until.map(|until| {
            TileArt::Crumbling(3 - (until.saturating_sub(field.now()) * 4 / (burn + 1)).min(3))
        }),
    };
    draw_ground(&mut painter, &lens, field.tiles(), theme, block);
    if game.config().campaign().is_some_and(|campaign| campaign.progress.mark_hidden) {
        for block in field.blocks().filter(|block| block.hidden.is_some()) {
            painter.draw(
                Key::Thing(block.id, 0),
                Stamp::on(Frame::Decal(Mark::Cursor), block.cell, Depth::Bomb)
                    .tinted(palette::GOLD),
            );
        }
    }
    draw_items(&mut painter, game, &settings);
    draw_flames(&mut painter, game);
    draw_pressure(&mut painter, game, theme);
    field.bombs().for_each(|bomb| draw_bomb(&mut painter, bomb, &session, &settings, &fixed));
}

/// Draws the tiles in sight, and dim ground round the map. `block` may choose a block's picture.
pub(in crate::app) fn draw_ground(
    painter: &mut Painter,
    lens: &Lens,
    tiles: &Grid<Tile>,
    theme: Theme,
    block: impl Fn(Cell, Tile) -> Option<TileArt>,
) {
    let (first, last) = lens.in_sight();
    // Far zoomed out, the trimmings are specks that would cost thousands of sprites.
    let detailed = lens.zoom() >= 1.0;
    for cell @ Cell { x, y } in
        (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    {
        let specks = (x.wrapping_mul(73) ^ y.wrapping_mul(151)).rem_euclid(7) < 2;
        let floor = Stamp::on(
            Frame::Tile(
                theme,
                TileArt::Floor((x + y).rem_euclid(2) as u32 + 2 * u32::from(specks)),
            ),
            cell,
            Depth::Floor,
        );
        let Some(&tile) = tiles.get(cell) else {
            if detailed {
                painter.draw(Key::Tile(cell, 0), floor.tinted(Color::srgb(0.3, 0.28, 0.4)));
            }
            continue;
        };
        if tile != Tile::Hard {
            painter.draw(Key::Tile(cell, 0), floor);
        }
        let on_edge = || cell.neighbours().iter().any(|&side| !tiles.contains(side));
        let stamp = match tile {
            Tile::Floor if detailed && tiles.tile(cell.step(Dir::Up)) != Tile::Floor => {
                Stamp::on(Frame::Decal(Mark::Ledge), cell, Depth::Shadow)
            }
            Tile::Floor => continue,
            _ => {
                let usual = if tile == Tile::Soft {
                    TileArt::Soft
                } else if on_edge() {
                    TileArt::Border
                } else {
                    TileArt::Pillar
                };
                Stamp::on(
                    Frame::Tile(theme, block(cell, tile).unwrap_or(usual)),
                    cell,
                    Depth::Block,
                )
            }
        };
        painter.draw(Key::Tile(cell, 1), stamp);
    }
}

fn draw_items(painter: &mut Painter, game: &Game, settings: &Settings) {
    let glint = settings.flashing && game.steps() % 40 < 8;
    let door_open = game.stage().is_some_and(|stage| stage.door_open);
    for item in game.field().items() {
        let (mut frame, tint) = item_look(game.config(), &item.traits.kind, glint);
        let is_exit = || {
            game.config()
                .item_kinds
                .iter()
                .any(|kind| kind.id == item.traits.kind && kind.effect == Effect::Exit)
        };
        if door_open && is_exit() {
            frame = Frame::item("exit-open", glint).unwrap_or(frame);
        }
        let fading = item.until.is_some_and(|until| until < game.field().now() + 2 * FPS);
        painter.draw(
            Key::Thing(item.id, 0),
            Stamp::on(frame, item.cell, Depth::Item).tinted(tint.with_alpha(if fading {
                0.6
            } else {
                1.0
            })),
        );
    }
}

fn draw_flames(painter: &mut Painter, game: &Game) {
    let field = game.field();
    let length = field.index().rules.flame;
    for flame in field.flames() {
        let spent = 1.0 - flame.until.saturating_sub(field.now()) as f32 / length as f32;
        let age = [0.1, 0.4, 0.7, 0.87].into_iter().filter(|&mark| spent > mark).count() as u32;
        let depth =
            if flame.shape == FlameShape::Centre { Depth::FlameCentre } else { Depth::Flame };
        let stamp = Stamp::on(Frame::Flame { shape: flame.shape as u32, age }, flame.cell, depth);
        painter.draw(Key::Thing(flame.id, 0), flame.dir.map_or(stamp, |dir| stamp.pointing(dir)));
    }
}

fn draw_pressure(painter: &mut Painter, game: &Game, theme: Theme) {
    for (cell, frames) in game
        .coming_blocks()
        .take_while(|&(_, frames)| frames < WARNING && game.phase() == Phase::Playing)
    {
        let darkness = 0.85 - 0.6 * frames as f32 / WARNING as f32;
        painter.draw(
            Key::Tile(cell, 2),
            Stamp::on(Frame::Decal(Mark::Square), cell, Depth::Bomb)
                .tinted(palette::INK.with_alpha(darkness)),
        );
        if frames < FALL {
            let block = Stamp::on(Frame::Tile(theme, TileArt::Weight), cell, Depth::Air);
            painter.draw(Key::Tile(cell, 3), block.lifted(frames as f32 * 5.0));
        }
    }
}

fn draw_bomb(
    painter: &mut Painter,
    bomb: &Bomb,
    session: &Session,
    settings: &Settings,
    fixed: &Time<Fixed>,
) {
    let (game, field) = (session.game(), session.game().field());
    let left = bomb.due.map(|due| due.saturating_sub(field.now()));
    let urgent = left.is_some_and(|left| left < 2 * FPS / 3);
    let pulse = left.unwrap_or(game.steps() as u32) / if urgent { 4 } else { 10 };
    let kind = if bomb.remote {
        1
    } else if bomb.pierce {
        2
    } else {
        0
    };
    let frame = Frame::Bomb { kind, beat: [2, 1, 0, 1][pulse as usize % 4] };
    let hot = urgent && (!settings.flashing || pulse.is_multiple_of(2));
    let tint = if hot { HOT } else { Color::WHITE };
    let (mut at, mut lift, mut depth) =
        (place(session, fixed, bomb.id, bomb_position(bomb, field.now())), 0.0, Depth::Bomb);
    if let Motion::Flying { since, lands, bounces, .. } = bomb.motion {
        let flown = field.now().saturating_sub(since) as f32 / (lands + 1 - since) as f32;
        (lift, depth) =
            ((flown.min(1.0) * PI).sin() * if bounces == 0 { 22.0 } else { 9.0 }, Depth::Air);
        let size = vec2(field.tiles().width() as f32, field.tiles().height() as f32);
        at = (at + 0.5).rem_euclid(size) - 0.5;
    }
    let shadow = Stamp::new(
        Frame::Decal(Mark::Shadow),
        at,
        if depth == Depth::Air { Depth::Bomb } else { Depth::Shadow },
    );
    painter.draw(Key::Thing(bomb.id, 1), shadow.lifted(-6.0));
    painter.draw(Key::Thing(bomb.id, 0), Stamp::new(frame, at, depth).tinted(tint).lifted(lift));
}
